"""Transcripts, through the real lexicon and engine."""

import pytest

from diceref.evening.house import House
from engine.actions import Dice
from engine.games.bluffing.moves import Believe, Call
from engine.table import Stakes
from lexicon.meanings import Either, Move, Unclear
from tests.diceref.evening.transcripts import check, hear, start


def claim(*faces):
    return Move((Dice(faces),))


def test_a_true_claim_costs_the_caller_two():
    check(
        start(),
        ("devil with a pair of tits", "Six five five. Bob?"),
        ("pass the crisps", ""),
        ("bullshit", "Bob calls. Ann, lift the cup."),
        ("no, six five four", "Too late: it's been called. Ann, lift the cup."),
        ("it's true", "True. Bob drinks two. Bob rolls."),
    )


def test_slang_is_spoken_only_when_asked_for():
    check(
        start(slang=True),
        ("533", "Titty, Schmitty. Bob?"),
        ("referee, no more slang", "Numbers it is."),
        ("655", "Six five five. Cat?"),
    )


def test_the_ten_drinks_are_confirmed_at_the_stakes_in_force():
    check(
        start(stakes=Stakes("sips", cap=6, for_points=frozenset({"cat"}))),
        ("642", "Six four two. Bob?"),
        ("yes", ""),
        ("554", "Five five four doesn't beat six four two. Six sips for Bob: yes or no?"),
        ("oh no", ""),
        ("yes", "Bob takes six sips. Cat rolls."),
        ("referee, Cat drinks two", "Cat gets two points. Cat rolls."),
        ("referee, Cat passes", "Cat passes. Cat rolls."),
    )


def test_a_social_does_not_tell_a_points_player_to_drink():
    conversation = start("three-man", stakes=Stakes(for_points=frozenset({"Bob"})))
    conversation.read("Ann is three man")
    check(conversation, ("one five", "Five one. Social! Bob gets a point. Everybody else drinks. Ann again."))


def test_a_loose_title_and_a_streak_are_mentioned():
    conversation = start("three-man")
    for line in ("Ann is three man", *["six one"] * 7):
        conversation.read(line)
    check(
        conversation,
        ("six three", "Six three. Ann drinks. Ann may pass the title. Bob and Cat haven't had it. Ann again."),
        ("six one", "Six one. Seven. Bob drinks. Nine in a row: one in ten! Ann again."),
    )


def test_names_are_spelt_as_given():
    check(
        start(players=("deLuca", "{turn}")),
        ("421", "Four two one. {turn}?"),
        ("undo", "Undone: deLuca's four two one. deLuca rolls."),
    )


def test_a_correction_keeps_what_was_done_since_and_can_be_undone():
    conversation = start("three-man")
    for line in ("Ann is three man", "four four", "Bob drinks, Cat rolls", "referee, Dev is joining", "no, five five"):
        conversation.read(line)
    assert conversation.table.drinks == {"Ann": 0, "Bob": 5, "Cat": 0, "Dev": 0}
    conversation.read("undo")
    assert conversation.table.drinks == {"Ann": 0, "Bob": 4, "Cat": 0, "Dev": 0}


def test_i_said_answers_again_and_does_not_replace_the_claim_before():
    check(
        start(),
        ("421", "Four two one. Bob?"),
        ("six five", "I need three dice. Again?"),
        ("I said six five four", "Six five four. Cat?"),
    )


@pytest.mark.parametrize(("answer", "said"), [("the second", "Six five four. Bob?"), ("655", "Six five five. Bob?")])
def test_close_readings_are_asked_about(answer, said):
    conversation = start()
    before = conversation.table
    assert hear(conversation, "", 1, Either(claim(6, 5, 5), claim(6, 5, 4))) == "Six five five, or six five four?"
    assert conversation.table == before
    assert hear(conversation, "nice hat", 3) == ""
    assert hear(conversation, answer, 5) == said
    assert hear(conversation, "the first", 9) == ""


def test_other_close_readings():
    conversation = start()
    conversation.read("655")
    assert hear(conversation, "", 5, Either(claim(6, 5, 5), claim(6, 5, 4))) == "Six five four?"
    assert hear(conversation, "", 7, Either(Move((Believe(),)), Move((Call(),)))) == "Believe, or call?"
    assert hear(conversation, "", 9, Either(Move((Call(),)), Unclear())) == "Bob calls?"


def test_the_same_dice_are_an_echo_until_a_moment_after_the_reply():
    conversation = start("three-man")
    conversation.read("Ann is three man")
    assert hear(conversation, "six one", 10)
    conversation.finished_speaking(14)
    assert (hear(conversation, "one six", 14.2), hear(conversation, "seven", 15.4)) == ("", "")
    assert hear(conversation, "six one", 16.5)
    assert conversation.table.drinks["Bob"] == 2


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("the reveal", "Four two one. A bluff. Ann drinks two. Bob rolls."),
        ("new claim", "New round. Four two one. Cat?"),
    ],
)
def test_late_dice_may_be_the_reveal_or_a_new_claim(answer, said):
    conversation = start()
    hear(conversation, "six five five", 1)
    hear(conversation, "bullshit", 5)
    assert hear(conversation, "four two one", 22) == "Four two one: the reveal, or a new claim?"
    assert hear(conversation, answer, 26) == said


def test_a_name_that_was_heard_for_the_first_time_can_be_spelt():
    conversation = start()
    assert "it's spelt" in hear(conversation, "referee neve is joining", 1)
    assert hear(conversation, "referee it's spelt n i a m h", 9) == "Neve is now Niamh. Ann rolls."


def test_water_is_mentioned_between_turns_when_it_is_due():
    clock = [0]
    conversation = start(house=House(clock=lambda: clock[0]), water_minutes=20)
    clock[0] = 20 * 60
    check(
        conversation,
        ("421", "Four two one. Bob?"),
        ("I believe you", "Believed. Bob, beat four two one. Time for some water."),
        ("I give up", "Bob drinks ten. Cat rolls."),
    )


def test_the_likely_replies_hold_the_real_one():
    conversation = start()
    conversation.read("642")
    likely = conversation.likely_replies()
    assert not any("doesn't beat" in reply for reply in likely)
    assert conversation.read("655").said in likely
