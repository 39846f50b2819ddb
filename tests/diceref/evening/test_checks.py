"""Asking, where acting might be wrong and silence would lose a move."""

from collections import Counter

import pytest

from diceref.evening.house import House
from diceref.evening.questions import LAPSE_SECONDS, LAPSE_UTTERANCES, MOST_ASKINGS
from diceref.hearing.heard import Heard
from engine.actions import Dice, End
from engine.games.bluffing.moves import Call
from lexicon.meanings import Doubt, Either, Likely, Move, TableTalk, Unclear
from lexicon.parser import Interpretation
from tests.diceref.evening.transcripts import after, check, hear, start

LIKELY_CLAIM = Likely(Move((Dice((6, 5, 4)),)))


def checking(conversation):
    before = conversation.table
    assert hear(conversation, "", 1, LIKELY_CLAIM) == "Six five four?"
    assert conversation.table == before
    return conversation


@pytest.mark.parametrize(("words", "meaning"), [("yes", None), ("six five four", None), ("", LIKELY_CLAIM)])
def test_yes_or_the_move_again_applies_it(words, meaning):
    assert hear(checking(start()), words, 4, meaning) == "Six five four. Bob?"


def test_a_doubtful_end_is_asked_about_only_once():
    conversation = start()
    assert hear(conversation, "", 1, Likely(Move((End(),), addressed=True))) == "End the game: yes or no?"
    hear(conversation, "yes", 4)
    assert conversation.table.over


def test_no_drops_it():
    conversation = checking(start())
    assert [hear(conversation, "no", 4), hear(conversation, "yes", 6)] == ["Okay. Ann rolls.", ""]


def test_a_check_outlasts_talk_but_not_the_next_move():
    conversation = checking(start())
    assert [hear(conversation, "nice hat", 3), hear(conversation, "yes", 5)] == ["", "Six five four. Bob?"]
    conversation = checking(start())
    assert [hear(conversation, "four two one", 3), hear(conversation, "yes", 6)] == ["Four two one. Bob?", ""]


@pytest.mark.parametrize(("wait", "said"), [(LAPSE_SECONDS - 1, "Six five four. Bob?"), (LAPSE_SECONDS + 1, "")])
def test_a_check_lapses_heard_or_typed(wait, said):
    assert hear(checking(start()), "yes", 2 + wait) == said
    clock = [0]
    conversation = start(house=House(clock=lambda: clock[0]))
    conversation.understand("", LIKELY_CLAIM)
    clock[0] = wait
    check(conversation, ("yes", said))


def test_a_doubtful_yes_is_asked_about_again():
    conversation = checking(start())
    assert hear(conversation, "", 4, Likely(conversation.interpret("yes"))) == "Six five four?"
    assert hear(conversation, "yes", 7) == "Six five four. Bob?"


def test_a_likely_move_that_cannot_be_made_was_talk():
    assert hear(start(), "", 1, Likely(Move((Call(),)))) == ""
    assert hear(after("referee, pause"), "", 1, LIKELY_CLAIM) == ""


def test_a_slip_of_dictation_is_checked():
    check(start(), ("six five too", "Six five two?"), ("yeah", "Six five two. Bob?"))


def test_an_ignored_line_gets_a_hint_and_help_gives_help():
    conversation = start()
    ignored, helped = conversation.read("pass the crisps"), conversation.read("help")
    assert not ignored.said and "table talk" in ignored.hint
    assert helped.said.startswith("Ann") and not helped.hint


def after_a_lost_claim():
    conversation = after("543")
    assert hear(conversation, "", 3, Unclear(Doubt.CLAIM)) == "I missed the dice. Again?"
    return conversation


def test_talk_that_may_have_been_a_claim_gets_silence_but_the_call_is_checked():
    conversation = after("543")
    readings = [Interpretation(Unclear(Doubt.CLAIM), 0.4)]
    assert not conversation.hear(Heard("six ...", TableTalk(), 3, 4, readings)).said
    assert hear(conversation, "bullshit", 8).startswith("I may have missed a claim.")


def test_a_call_after_a_claim_that_was_not_made_out_is_checked():
    conversation = after_a_lost_claim()
    question = hear(conversation, "bullshit", 8)
    assert "five four three" in question.casefold() and conversation.table.standing.awaiting == "response"
    assert hear(conversation, "yes", 13) == "Bob calls. Ann, lift the cup."


def test_the_call_can_be_of_the_claim_that_was_lost():
    conversation = after_a_lost_claim()
    hear(conversation, "bullshit", 8)
    assert hear(conversation, "no", 11) == "I missed Bob's claim. Cat calls. Bob, lift the cup."
    assert hear(conversation, "six five five", 15) == "I missed the claim. Was it true, or a bluff?"
    assert hear(conversation, "it's true", 19) == "True. Cat drinks two. Cat rolls."


def test_the_lost_claim_can_be_given():
    conversation = after_a_lost_claim()
    assert hear(conversation, "six five five", 6) == "Six five five. Cat?"
    assert hear(conversation, "bullshit", 9) == "Cat calls. Bob, lift the cup."


@pytest.mark.parametrize(("at", "said"), [(5, "Six five four. Bob?"), (600, "")])
def test_a_choice_lapses(at, said):
    conversation = start()
    hear(conversation, "", 1, Either(Move((Dice((6, 5, 5)),)), LIKELY_CLAIM.meaning))
    assert hear(conversation, "the second one", at) == said


def test_a_question_lapses_when_the_table_talks_on():
    conversation = checking(start())
    talk = [hear(conversation, "nice hat", 3 + at / 2) for at in range(LAPSE_UTTERANCES)]
    assert [*talk, hear(conversation, "yes", 6)] == [""] * (LAPSE_UTTERANCES + 1)


def test_an_old_yes_does_not_confirm_ten_drinks():
    conversation = start()
    hear(conversation, "six five four", 1)
    assert "Ten drinks" in hear(conversation, "four two one", 5)
    assert hear(conversation, "yes", 60) == "Ten drinks for Bob: yes or no?"
    assert conversation.table.drinks["Bob"] == 0
    assert "Bob drinks ten" in hear(conversation, "yes", 63)


def test_nothing_is_asked_more_than_twice():
    conversation = after("Ann is three man", game="three-man")
    replies = Counter(
        conversation.read(line).said for line in ["I rolled a total of seven", "seven", "I got a six"] * 6
    )
    assert max(count for said, count in replies.items() if said) <= MOST_ASKINGS
    assert conversation.read("six one").change
