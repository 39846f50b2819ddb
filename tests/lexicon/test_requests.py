"""Running the table in plain words.

requests.txt is model-written and model-labelled. A heading gives the game and the plain wording of the lines below it:
after `?` if the referee should check first, only `?` if it should say that it did not understand.
"""

from pathlib import Path

import pytest

from benchmarks.sentences import sections
from diceref.understanding import parse
from engine.actions import Join, Leave, SwitchHouseRule
from engine.game import Awaiting
from lexicon.context import Context, Dialect
from lexicon.meanings import Adjust, Doubt, Likely, Move, Question, TableTalk, Unclear
from lexicon.parser import parse_phrase

PLAYERS = ("Ann", "Bob", "Cat", "Dev")


@pytest.mark.parametrize(("games", "plain", "line"), list(sections(Path(__file__).with_name("requests.txt"))))
def test_a_request_means_what_its_plain_wording_does(games, plain, line):
    context = Context.mid_game(games[0], PLAYERS, Dialect(), spoken=False)
    text, _, own = line.partition(" => ")
    wanted = {"question": Question(text), "?": Unclear(Doubt.REQUEST)}.get(plain)
    if not wanted:
        command = parse_phrase(f"referee, {own or plain.removeprefix('? ')}", context)
        assert isinstance(command, Move | Adjust)
        wanted = Likely(command) if plain.startswith("?") else command
    assert parse(f"referee, {text}", context) == wanted


@pytest.mark.parametrize("text", ["Dev's gone home", "everybody drinks", "let's start again", "Eve's joining us later"])
def test_a_request_needs_the_wake_word_during_play(text):
    assert parse(text, Context("mexican", Awaiting.RESPONSE, PLAYERS)) == TableTalk()


@pytest.mark.parametrize("awaiting", [Awaiting.SETUP_GAME, Awaiting.SETUP_PLAYERS, Awaiting.SETUP_CHECK])
@pytest.mark.parametrize("wake", ["referee, ", ""])
@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("Eve's joining us", Join("Eve")),
        ("Dev has gone home", Leave("Dev")),
        ("turn on retaliation", SwitchHouseRule("retaliation", on=True)),
        ("nine is across", SwitchHouseRule("9", on=True, value="across")),
    ],
)
def test_seats_and_house_rules_can_be_changed_while_setting_up(text, action, wake, awaiting):
    assert parse(wake + text, Context("three-man", awaiting, PLAYERS)) == Move((action,))
