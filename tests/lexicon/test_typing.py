"""What people really type, and what a phone's dictation types for them."""

import pytest

from diceref.understanding import parse
from engine import actions as do
from engine.game import Awaiting
from engine.games.bluffing.moves import Call
from engine.games.three_man.moves import GiveDoubles
from lexicon.context import Context
from lexicon.meanings import Doubt, Likely, Move, TableTalk, Unclear
from lexicon.words import tidy

PLAYERS = ("James", "Chris", "Łukasz", "Yıldız", "Søren", "Mary-Jane", "Sam", "Sam 2", "Ann")
MEXICAN = Context("mexican", Awaiting.RESPONSE, PLAYERS)


def move(*actions):
    return Move(actions)


@pytest.mark.parametrize(
    ("text", "roll"),
    [
        ("sixty-four two", (6, 4, 2)),
        ("64 2", (6, 4, 2)),
        ("6 42", (6, 4, 2)),
        ("6-4-2", (6, 4, 2)),
        ("double 56", (6, 5, 5)),
        ("treble four", (4, 4, 4)),
        ("I've got 64 2, beat that", (6, 4, 2)),
    ],
)
def test_digits_may_come_in_groups(text, roll):
    assert parse(text, MEXICAN) == move(do.Dice(roll))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("six to one", Likely(move(do.Dice((6, 2, 1))))),
        ("six five too", Likely(move(do.Dice((6, 5, 2))))),
        ("five to six", TableTalk()),
        ("me too", TableTalk()),
    ],
)
def test_to_and_too_among_dice_get_a_question(text, meaning):
    assert parse(text, MEXICAN) == meaning


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("James' turn", do.GiveTurn("James")),
        ("James's turn", do.GiveTurn("James")),
        ("Chris’ turn", do.GiveTurn("Chris")),
        ("Lukasz drinks", do.Penalise("Łukasz", 1)),
        ("Yildiz drinks", do.Penalise("Yıldız", 1)),
        ("Soren drinks", do.Penalise("Søren", 1)),
        ("Maryjane drinks", do.Penalise("Mary-Jane", 1)),
        ("mary jane drinks", do.Penalise("Mary-Jane", 1)),
        ("Sam 2 drinks 3", do.Penalise("Sam 2", 3)),
        ("Sam drinks 2", do.Penalise("Sam", 2)),
        ("Will is joining", do.Join("Will")),
        ("Eve will join", do.Join("Eve")),
        ("Sam 3 is joining", do.Join("Sam 3")),
        ("علی\u200cرضا is joining", do.Join("علی\u200cرضا")),
        ("call Ann Annie please", do.Rename("Ann", "Annie")),
        ("Ann drinks 99", do.Penalise("Ann", 99)),
        ("cap penalties at 99", do.Cap(99)),
    ],
)
def test_names_and_numbers_in_requests(text, action):
    assert parse(f"referee, {text}", MEXICAN) == move(action)


@pytest.mark.parametrize("word", ["please", "now", "thanks", "again", "mate"])
def test_a_polite_word_is_no_new_name(word):
    assert parse(f"referee, call Ann {word}", MEXICAN) == Unclear(Doubt.NAME)


@pytest.mark.parametrize("mark", "'’‘ʼ`´")
def test_any_apostrophe_will_do(mark):
    assert parse(f"I don{mark}t believe you", MEXICAN) == move(Call())


def test_joiners_stay_inside_a_word_only():
    assert tidy("\u200dAnn 👩\u200d🚀\u200d\u202e") == "Ann 👩\u200d🚀"


@pytest.mark.parametrize("text", ["the rule is", "The rule is:", "new rule", "okay, my rule is..."])
def test_an_opening_alone_is_no_rule(text):
    assert parse(text, Context("three-man", Awaiting.RULE, PLAYERS)) == Unclear(Doubt.RULE)


def test_a_name_beats_a_die_only_while_names_are_due():
    doubles, roll = (
        Context("three-man", awaiting, ("Trey", "Ace", "Bob"), asking=asking)
        for awaiting, asking in ((Awaiting.NAMES, "doubles"), (Awaiting.ROLL, ""))
    )
    assert parse("Trey and Ace", doubles) == move(do.Name(("Trey", "Ace")))
    assert parse("Ace can roll, and Trey gets the drinks", doubles) == move(GiveDoubles("Trey", "Ace"))
    assert parse("referee, Trey and Ace drink", roll) == move(do.Penalise("Trey", 1), do.Penalise("Ace", 1))
    assert parse("trey and ace", roll) == move(do.Dice((3, 1)))
