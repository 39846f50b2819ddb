import pytest

from diceref.evening.speakers import as_their_line
from diceref.understanding import parse
from engine import actions as do
from engine.game import Awaiting
from lexicon.context import Context
from lexicon.meanings import Move, TableTalk

MEXICAN = Context("mexican", Awaiting.CLAIM, ("Ann", "Bob", "Cat"))


def from_bobs_phone(text):
    return as_their_line("Bob", text, parse(text, MEXICAN), MEXICAN)


@pytest.mark.parametrize("wake", ["", "referee, "])
@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("I play for points", do.PlayForPoints("Bob", on=True)),
        ("I'm not drinking", do.PlayForPoints("Bob", on=True)),
        ("I'd like to play for points", do.PlayForPoints("Bob", on=True)),
        ("no drinks for me", do.PlayForPoints("Bob", on=True)),
        ("I'll play for drinks", do.PlayForPoints("Bob", on=False)),
        ("I'm on five", do.SetTotal("Bob", 5)),
        ("that was my drink, not Cat's", do.MovePenalty("Cat", "Bob")),
    ],
)
def test_on_a_seated_phone_i_is_its_player(wake, text, action):
    assert from_bobs_phone(wake + text) == Move((action,))


@pytest.mark.parametrize("text", ["I need a drink", "Cat is leaving", "I think Cat is leaving", "start again"])
def test_other_requests_still_need_the_wake_word(text):
    assert from_bobs_phone(text) == TableTalk()
