"""Names that look like dice, like numbers or like one another."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from diceref.understanding import parse
from engine import actions as do
from engine.game import Awaiting
from engine.games.bluffing.moves import Call
from engine.table import as_spoken
from lexicon.context import Context
from lexicon.meanings import Likely, Move, TableTalk
from lexicon.words import words_of

PLAYERS = ("John", "Paul", "John-Paul", "Sam", "Sam 2", "Mick", "R2D2")
CROWDED = Context("mexican", Awaiting.RESPONSE, PLAYERS, nicknames=(("Mickey", "Mick"),))


def move(*actions):
    return Move(actions)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("John-Paul is leaving", move(do.Leave("John-Paul"))),
        ("john paul is leaving", move(do.Leave("John-Paul"))),
        ("John, Paul and Sam drink", move(*(do.Penalise(each, 1) for each in ("John", "Paul", "Sam")))),
        ("John and John-Paul drink", move(do.Penalise("John", 1), do.Penalise("John-Paul", 1))),
        ("John-Paul swore, so he drinks", move(do.Penalise("John-Paul", 1))),
        ("Sam 2 is getting an uber", Likely(move(do.Leave("Sam 2")))),
        ("it's Sam 2's turn", move(do.GiveTurn("Sam 2"))),
        ("it's R2D2's turn", move(do.GiveTurn("R2D2"))),
        ("give Sam two", move(do.Penalise("Sam", 2))),
        ("C-3PO is joining", move(do.Join("C-3PO"))),
        ("B2B2 is joining", move(do.Join("B2B2"))),
        ("Mickey drinks two", move(do.Penalise("Mick", 2))),
        ("it's Mickey's turn", move(do.GiveTurn("Mick"))),
    ],
)
def test_each_name_finds_its_own_player(text, meaning):
    assert parse(f"referee, {text}", CROWDED) == meaning


@pytest.mark.parametrize("name", ["Søren", "Łukasz", "Yıldız", "Þóra", "Æsa", "Strauß", "Ann\u3164"])
def test_words_fold_a_name_as_the_table_does(name):
    assert "".join(words_of(name)) == as_spoken(name)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        *((text, TableTalk()) for text in ("Mia, your turn", "hey Mia", "come on Mia, it's your go")),
        *((text, move(do.Dice((2, 1)))) for text in ("Mia!", "I got Mia", "oh look, I've got a Mia here")),
        ("Mia, six five", move(do.Dice((6, 5)))),
        ("I call, Mia", move(Call())),
        ("referee, let's play Mia after this round", Likely(move(do.SwitchGame("mia")))),
    ],
)
def test_a_player_called_mia(text, meaning):
    assert parse(text, Context("mia", Awaiting.RESPONSE, ("Ann", "Mia", "Bob"))) == meaning


@pytest.mark.parametrize("player", ["Una", "Vic", "Wes"])
def test_threads_may_meet_a_table_at_one_moment(player):
    context, start = Context("mexican", Awaiting.CLAIM, (player, "Zed")), Barrier(6)

    def read(count):
        start.wait()
        return parse(f"referee, {player} drinks {count}", context)

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(read, range(1, 7))) == [move(do.Penalise(player, count)) for count in range(1, 7)]
