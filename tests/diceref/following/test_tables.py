"""What tables really say, with each line's speaker."""

from math import log

import pytest

from diceref.evening.questions import MOST_ASKINGS
from diceref.following.accounts import Account
from diceref.following.costs import BY_EAR, Choice, Decision, decide
from diceref.following.evidence import Reading
from diceref.following.positions import Position
from diceref.hearing.heard import Heard
from diceref.understanding import parse
from engine.actions import Dice, SwitchHouseRule, Total
from engine.games.bluffing.moves import Believe
from engine.habits import Wording
from lexicon.meanings import Choose, Move
from tests.diceref.evening.transcripts import start

FOUR = ("Ann", "Bob", "Cat", "Dev")
WARM_UP = "[Ann] four three one", "[Bob] five two one", "[Cat] five four two"


def played(*lines, game="mexican", rule=None):
    conversation = start(game, FOUR)
    if rule:
        conversation.understand("", Move((SwitchHouseRule(rule, True),), addressed=True))
    conversation.replies = [conversation.read(line) for line in lines]
    return conversation


def rolling(*lines):
    return played("Cat is three man", "[Cat] six four", "[Dev] five four", *lines, game="three-man")


def charged(conversation):
    return {name: drinks for name, drinks in conversation.table.drinks.items() if drinks}


def turn(conversation):
    return conversation.table.seats.name(conversation.table.standing.turn)


@pytest.mark.parametrize("labelled", [True, False])
def test_a_missed_call_never_becomes_ten_drinks(labelled):
    lines = ["[Ann] six five three", "[Bob] nah", "[Ann] six four three, so close", "[Cat] yeah"]
    conversation = played(*(line if labelled else line[6:] for line in lines))
    assert charged(conversation) in ([{"Ann": 2}] if labelled else [{"Ann": 2}, {}])


@pytest.mark.parametrize(
    ("lines", "drinks"),
    [
        (("[Dev] nah", "[Cat] four two one"), {"Cat": 2}),
        (("[Dev] codswallop", "[Cat] four two one"), {"Cat": 2}),
        (("[Dev] bullshit", "[Ann] six four one"), {"Dev": 2}),
        (("[Dev] bullshit", "[Cat] ah, damn it", "[Bob] drink up, Cat"), {"Cat": 2}),
        (("[Dev] bullshit", "[Bob] drink up, Dev"), {"Dev": 2}),
    ],
)
def test_a_round_is_settled_by_what_follows(lines, drinks):
    conversation = played(*WARM_UP, *lines, "[Dev] four four one")
    assert (charged(conversation), turn(conversation)) == (drinks, "Ann")


def test_a_bare_yes_believes_and_a_bystanders_no_is_talk():
    conversation = played(*WARM_UP, "[Bob] nah", "[Dev] yep")
    assert [reply.said for reply in conversation.replies[-2:]] == ["", "Believed. Dev, beat five four two."]


def test_a_round_that_nobody_settled_aloud_charges_nobody():
    conversation = played(*WARM_UP, "[Dev] bullshit", "[Dev] six four one", "[Ann] six five one", "[Bob] six five two")
    assert (charged(conversation), turn(conversation)) == ({}, "Cat")


def test_a_claim_from_the_next_player_but_one_means_that_one_went_unheard():
    conversation = played(
        *WARM_UP, "[Ann] six three two", "[Bob] six four two", "[Cat] bullshit", "[Bob] five four one"
    )
    assert any("I missed" in reply.said and reply.change.late for reply in conversation.replies)
    assert charged(conversation) == {"Bob": 2}


@pytest.mark.parametrize("remark", ["[Cat] just five two one", "[Ann] four two one", "[Bob] I had six six one"])
def test_dice_in_a_remark_after_a_round_are_no_claim(remark):
    conversation = played(*WARM_UP, "[Dev] bullshit", "[Cat] four two one", remark)
    assert not conversation.replies[-1].said and turn(conversation) == "Dev"


def test_a_remark_that_is_taken_for_a_claim_is_put_right_by_the_next_claim():
    lines = "[Dev] bullshit", "[Cat] four two one", "[Cat] like six two one", "[Dev] five two one", "[Ann] bullshit"
    conversation = played(*WARM_UP, *lines, "[Dev] four three one")
    assert charged(conversation) == {"Cat": 2, "Dev": 2}


def test_one_player_may_call_out_every_move():
    moves = ["431", "521", "542", "bullshit", "421", "441", "621", "I believe you", "652", "I call", "it's true"]
    assert played(*(f"[Ann] {move}" for move in moves)).table.drinks == played(*moves).table.drinks


def test_whoever_calls_under_anyone_calls_is_the_caller():
    conversation = played(*WARM_UP, "[Bob] bullshit", "[Cat] it's true", rule="anyone-calls")
    assert charged(conversation) == {"Bob": 2}


def test_an_onlooker_makes_no_claim_with_an_idle_word():
    conversation = played(*WARM_UP, "[Zed] nah", "[Zed] yep")
    assert [(reply.said, reply.speaker) for reply in conversation.replies[-3:]][1:] == [("", None), ("", None)]
    assert conversation.replies[-3].as_json()["speaker"] == "Cat"


@pytest.mark.parametrize(("bob", "said"), [(0.9, "Bob calls. Ann, lift the cup."), (0.05, "")])
def test_a_voice_may_be_in_doubt(bob, said):
    conversation = played("[Ann] 431", "[Bob] 521", "[Cat] 542", "[Dev] 621", "[Ann] 653")
    voices = {"Bob": bob, "Cat": 0.95 - bob, None: 0.05}
    assert conversation.hear(Heard("nah", parse("nah", conversation.context()), 5, 6, voices=voices)).said == said


def test_a_seven_pours_what_every_seven_pours():
    conversation = rolling("[Ann] seven", "[Bob] seven, that's me", "[Ann] nothing")
    assert (charged(conversation), turn(conversation)) == ({"Bob": 1}, "Bob")


def test_the_dice_of_a_seven_can_still_be_given():
    conversation = rolling("[Ann] seven")
    assert conversation.replies[-1].said.endswith("Which two dice?")
    conversation.read("[Ann] four three")
    assert charged(conversation) == {"Bob": 1, "Cat": 1}


def test_a_number_for_a_player_gives_out_doubles():
    conversation = rolling("[Ann] double sixes", "[Ann] six for Bob", "[Ann] and Dev rolls", "[Dev] two")
    assert (charged(conversation), turn(conversation)) == ({"Bob": 6, "Dev": 2}, "Ann")


def test_a_cheer_is_no_rule():
    conversation = rolling("[Ann] two one", "[Bob] ooh, make a rule", "[Ann] the rule is no pointing")
    assert conversation.table.rules == ("no pointing",)


def test_a_roll_from_the_next_player_means_that_the_dice_passed():
    conversation = rolling("[Bob] six two", "[Bob] six five", "[Bob] six four")
    assert (charged(conversation), turn(conversation)) == ({"Ann": 1}, "Cat")


def in_doubt():
    conversation = played(*WARM_UP, "[Dev] bullshit")
    for line in ("[Cat] hm", "[Dev] four four one", "[Ann] six two one"):
        if (reply := conversation.read(line)).question:
            return conversation, reply
    raise AssertionError("nothing was asked")


@pytest.mark.parametrize("loser", ["Cat", "Dev"])
def test_who_lost_can_be_answered_by_name_or_by_button(loser):
    (spoken, asked), (tapped, _) = in_doubt(), in_doubt()
    assert asked.said.endswith("Who lost that one?")
    spoken.read(f"[Bob] {loser} did")
    tapped.understand(loser, Choose([option.label for option in asked.question.options].index(loser)))
    assert charged(spoken) == charged(tapped) == {loser: 2}


def test_no_second_question_comes_on_top_of_the_games_own():
    round_one = "[Ann] five three two", "[Bob] five four four", "[Cat] I call", "[Bob] it was a bluff"
    lines = "[Cat] six two one", "[Dev] six four two", "[Ann] I call", "[Dev] it's true", "[Ann] four four one"
    after_a_miss = "[Cat] six five one", "[Dev] I don't buy it", "[Cat] four three one"
    assert played(*round_one, *lines, *after_a_miss).replies[-1].said.count("?") == 1


def test_a_question_that_nobody_answers_is_let_go():
    conversation, asked = in_doubt()
    lines = ["[Bob] anybody hungry", "[Ann] six three one", "[Bob] six four one", "[Cat] six five one"] * 2
    assert sum(asked.question.text in conversation.read(line).said for line in lines) < MOST_ASKINGS
    assert not conversation.read("[Bob] Cat did").said


def test_a_likely_penalty_stands_however_long_ago_it_was_in_doubt():
    announced = Position(played("six three three", "I call", "five two two", "six five five").table)
    unpaid = Position(played("five two two", "six five five").table)
    assert announced.play == unpaid.play and announced.charged_since(unpaid) == {"Ann": 2}
    rival = Account(unpaid, score=log(0.4), actions=(Believe(),) * 6, back=4)
    assert decide([Account(announced, score=log(0.6)), rival], announced, BY_EAR).choice is Choice.SILENCE


def test_a_large_penalty_roll_is_taken_as_it_was_most_likely_said():
    paying = Position(played("mexican", "I call", "it's true", "missed").table)

    def rolled(action, chance, wording):
        return Account(
            paying.after(action), score=log(chance), actions=(action,), latest=Reading((action,), chance, wording)
        )

    twelve, six = rolled(Dice((6, 6)), 0.97, Wording.PHRASE), rolled(Total(6), 0.03, Wording.SENTENCE)
    assert decide([twelve, six], paying, BY_EAR) == Decision(Choice.ANNOUNCE, (twelve,))
