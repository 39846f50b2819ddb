"""Putting things right, taking them back, and asking about them."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from diceref.understanding import parse
from engine import actions as do
from engine.game import Awaiting
from engine.games.bluffing.moves import Believe, Call
from engine.games.three_man.moves import GiveDoubles
from lexicon import meanings as mean
from lexicon.context import Context
from lexicon.meanings import Doubt, Likely, LookBack, Move, Past, Question, Retracted, TableTalk, Unclear

PLAYERS = ("Ann", "Bob", "Cat", "Dev")
MEXICAN = Context("mexican", Awaiting.RESPONSE, PLAYERS)
DOUBLES = Context("three-man", Awaiting.NAMES, PLAYERS, asking="doubles")


def move(*actions):
    return Move(actions)


def each_wording(table):
    return [pytest.param(text, meaning, id=text) for meaning, texts in table.items() for text in texts.split(" | ")]


REQUESTS = {
    move(do.TakeOff("Bob", 2)): "take two off Bob | add -2 to Bob's score | give Bob minus two | Bob drinks −2"
    " | can you knock two drinks off Bob's total? | Bob has two too many | take two off Bob, he didn't swear",
    Likely(move(do.TakeOff("Bob", 2))): "Bob deserves minus two drinks",
    move(do.SetTotal("Cat", 5)): "Cat is on five | set Cat's score to 5 | Cat should be on five, not six",
    move(do.SetTotal("Cat", 0)): "Cat's on 0 | reset Cat's score",
    move(do.SetTotal("Cat", 120)): "Cat is on 120",
    move(do.MovePenalty("Bob", "Cat")): "that was Cat's drink, not Bob's | that wasn't Bob's drink, it was Cat's"
    " | Cat should drink, not Bob | give Bob's last drink to Cat",
    move(do.MovePenalty("Bob", "Cat", 2)): "move 2 from Bob to Cat | take two off Bob and give them to Cat",
    move(do.MovePenalty(None, "Cat")): "that was Cat's drink | no, that drink was Cat's",
    move(do.MovePenalty("Bob")): "strike out Bob's drink | Bob's last penalty doesn't count",
    move(do.NewRound()): "new round | can we start this round again?",
    move(do.LastRound()): "last round | okay, this is the final round | one more round and then we're done",
    move(do.LastRound(minutes=10)): "ten more minutes | give us 10 more minutes | end the game in ten minutes",
    move(do.LastRound(minutes=90)): "let's play for another hour and a half",
    move(do.LastRound(on=False)): "cancel the last round | it's not the last round after all",
    LookBack(Past.MOVES): "what just happened? | wait, what happened | what did I miss?",
    LookBack(Past.LAST_TIME): "who won last time? | what were the scores last week",
    LookBack(Past.ALL_TIME): "what's the all-time table? | who's won the most ever?",
    mean.Forget("Dev"): "forget Dev | delete Dev's history",
    mean.Forget("Eve"): "forget about Eve",
    Unclear(Doubt.WHO): "I play for points | I'm not drinking | can I play for points?",
    mean.RemindOfWater(60): "remind us to drink water every hour | remind us about water once an hour",
    mean.RemindOfWater(120): "remind us to drink water every two hours",
    move(do.Penalise("Bob", 3)): "Bob drinks two for swearing, and Bob drinks one for pointing"
    " | Bob drinks two for swearing and one for pointing | Bob drinks two, sorry, Bob drinks three"
    " | Bob drinks three, Bob drinks three | Bob drinks three for saying never mind"
    " | Cat drinks two, scratch that, Bob drinks three",
    move(do.Penalise("Bob", 2)): "Bob drinks for swearing and he drinks for pointing",
    Retracted(): "Cat is leaving, never mind | start again, just kidding | Eve is joining only joking | never mind"
    " | Bob drinks two, I'm kidding, he doesn't | add a rule: no pointing. Never mind | end the game lol jk",
    move(do.AddRule("no saying never mind")): "add a rule: no saying never mind",
    move(do.Join("Oisín", "Cat")): "Oisín's just arrived, he's next to Cat | Oisín's just arrived he's next to Cat"
    " | Oisín is here and he's sat on Cat's left | Oisín's just joined next to Cat",
    move(do.Nickname("Bob", "Bobby")): "Bob is also called Bobby | Bob also goes by Bobby | call Bob Bobby too",
    move(do.Leave("Bob")): "Bob is also leaving",
    Move((Call(),), by="Bob"): "Bob called | Bob's just called Ann's bluff",
    Move((Believe(),), by="Bob"): "Bob believed her",
    Likely(move(do.SwitchGame("mia"))): "let's play Mia after this round | can we play Mia next?",
}


@pytest.mark.parametrize(("text", "meaning"), each_wording(REQUESTS))
def test_requests(text, meaning):
    assert parse(f"referee, {text}", MEXICAN) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    each_wording(
        {
            Retracted(): "five five two, maybe not | bullshit! Just kidding | I've got a lovely 654 here, not really",
            TableTalk(): "nice weather, just kidding | never mind | take two off the shelf | I won one",
            mean.Undo(): "no that's wrong, scratch that",
            move(do.Dice((6, 5, 4))): "6 -5 -4 | -654 | six five four, believe it or not",
            Likely(move(do.Dice((6, 4, 2)))): "six for too",
        }
    ),
)
def test_without_the_wake_word(text, meaning):
    assert parse(text, MEXICAN) == meaning


@given(
    st.sampled_from([each.values[0] for each in each_wording(REQUESTS) if isinstance(each.values[1], Move)]),
    st.sampled_from(["never mind", "just kidding", "no, only joking", "oh wait, forget it", "maybe not"]),
)
def test_any_request_can_be_taken_back(text, second_thought):
    assert parse(f"referee, {text}, {second_thought}", MEXICAN) == Retracted()


@pytest.mark.parametrize(
    "text",
    ["655 what are the odds", "6 5 who drinks", "655？", "655? really", "655 is that good", "Mexican what happens"],
)
def test_a_question_that_starts_with_dice_is_not_played(text):
    assert parse(f"referee, {text}", MEXICAN) == Question(text)


@pytest.mark.parametrize(
    ("text", "meaning"),
    each_wording(
        {
            move(do.Penalise("Dev", 2)): "Dev drinks two | give Dev two | two for Dev | Dev drinks two, he swore",
            move(do.Penalise("Dev", 1)): "Dev drinks for swearing",
            move(GiveDoubles("Dev", "Cat")): "Dev drinks six, Cat rolls",
            move(GiveDoubles(None, "Cat")): "Cat rolls",
        }
    ),
)
def test_a_penalty_leaves_the_doubles_open(text, meaning):
    assert parse(f"referee, {text}", DOUBLES) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    each_wording(
        {
            move(do.Answer(True)): "go ahead | absolutely | aye | yeah, go on then | y | of course | I think so",
            move(do.Answer(False)): "no way | absolutely not | no, never mind | nope, not yet | I don't think so",
        }
    ),
)
def test_yes_and_no(text, meaning):
    assert parse(text, replace(MEXICAN, checking=True)) == parse(text, replace(MEXICAN, awaiting=Awaiting.CONFIRM))
    assert parse(text, replace(MEXICAN, checking=True)) == meaning


@pytest.mark.parametrize("text", ["that one", "referee, that one", "the rule is that one", "yeah, let's go with that"])
def test_the_suggested_rule_is_not_called_that_one(text):
    assert parse(text, Context("three-man", Awaiting.RULE, PLAYERS)) == mean.SuggestedRule()


@pytest.mark.parametrize(
    ("awaiting", "text", "meaning"),
    [
        (Awaiting.SETUP_GAME, "the Mexican one", move(do.SwitchGame("mexican"))),
        (Awaiting.SETUP_GAME, "which is easiest?", Question("which is easiest")),
        (Awaiting.SETUP_PLAYERS, "how many can play?", Question("how many can play?")),
        (Awaiting.SETUP_PLAYERS, "just me, Sam", mean.Introduce(("Sam",))),
        (Awaiting.SETUP_PLAYERS, "it's me, Sam, then Priya", mean.Introduce(("Sam", "Priya"))),
        (Awaiting.SETUP_PLAYERS, "I'm Sam and this is Priya", mean.Introduce(("Sam", "Priya"))),
        (Awaiting.SETUP_PLAYERS, "me, Sam and Priya", Unclear(Doubt.WHO)),
    ],
)
def test_setting_up(awaiting, text, meaning):
    assert parse(text, Context("mexican", awaiting)) == meaning
