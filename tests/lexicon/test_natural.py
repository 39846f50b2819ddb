"""Moves inside sentences. The benchmark measures how many are found; these pin what must hold of any fit."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.language import examples, tally, unseen
from benchmarks.sentences import SITUATIONS, Sentence, example_of, same_effect, sentences
from diceref.understanding import parse
from engine.actions import Dice
from engine.dice import FACES, roll_of
from engine.game import Awaiting
from engine.games.bluffing.moves import Believe, Call
from lexicon.context import Context
from lexicon.meanings import Likely, Move, TableTalk, Undo, dice_of
from lexicon.parser import interpret, parse_phrase
from lexicon.words import UNITS

REMARKS = [
    "",
    "oh",
    "okay so",
    "damn",
    "baby",
    "beat that",
    "I think",
    "sorry Bob",
    "last time",
    "if",
    "give me a",
    "zebra",
]
remarks = st.sampled_from(REMARKS)


@pytest.mark.parametrize(
    ("situation", "text", "plain"),
    [
        ("response", "well aren't I lucky, five five one, have fun", "five five one"),
        ("response", "six bloody five, uh, two, there you go", "six five two"),
        ("response", "five four one no sorry five four two", "five four two"),
        ("response", "okay I trust you and I've got six three one, ha", "I believe you, six three one"),
        ("response", "you know what, nah, let's see those dice", "I call"),
        ("response", "alright alright, hand them over then", "I believe you"),
        ("reveal", "oh no, she really was telling the truth", "it's true"),
        ("reveal", "yeah alright, I made that up", "it's a bluff"),
        ("flip", "damn, it's gone on the floor", "missed"),
        ("roll", "ha, a three and a five, drink up", "three five"),
        ("roll", "look, Cat just rolled five six", "Cat rolled five six"),
        ("doubles", "Dev can roll and I'll give the drinks to Bob", "Bob drinks, Dev rolls"),
        ("minority", "anyone in shorts, so that's Ann and Dev", "Ann and Dev"),
        ("nose", "ha, Dev was way too slow", "Dev"),
        ("mia", "oh lovely, sixty three, beat that", "sixty three"),
        ("mia", "Mia, baby, what are you going to do", "Mia"),
    ],
)
def test_a_move_in_a_sentence_is_its_plain_wording(situation, text, plain):
    context = SITUATIONS[situation]
    assert isinstance(parse_phrase(plain, context), Move)
    assert same_effect(parse(text, context), parse_phrase(plain, context))


@pytest.mark.parametrize(
    ("situation", "text"),
    [
        ("response", "she had six five four two rounds ago"),
        ("response", "come on, give me a six six five"),
        ("response", "if he says five five two I'm calling"),
        ("response", "you should call that"),
        ("response", "show me the photos later"),
        ("response", "my train leaves at six"),
        ("response", "no, there's no need to wash that one"),
        ("response", "yeah, you can keep it till Friday"),
        ("roll", "well I I"),
        ("reveal", "I bet she was bluffing"),
        ("flip", "I missed the bus this morning"),
        ("roll", "we lost four two on Sunday"),
        ("nose", "was it Bob or Cat"),
        ("mia", "my dad's turning sixty four next week"),
    ],
)
def test_talk_about_moves_is_no_move(situation, text):
    assert parse(text, SITUATIONS[situation]) == TableTalk()


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("Robo, you're lying", Call()),
        ("Robo's bluffing", Call()),
        ("I call Robo's bluff", Call()),
        ("nice try Robo, show me", Call()),
        ("I believe you, Robo", Believe()),
        ("okay Robo, give it here", Believe()),
    ],
)
def test_the_player_who_is_spoken_to_does_not_make_the_move(text, action):
    assert parse(text, Context("mexican", Awaiting.RESPONSE, ("Ann", "Robo"))) == Move((action,), by=None)


def test_a_sentence_that_ends_in_dice_and_a_question_mark_is_checked_at_most():
    context = SITUATIONS["response"]
    assert parse("holy crap, it's six five four", context) == Move((Dice((6, 5, 4)),))
    assert parse("holy crap, it's six five four?", context) == Likely(Move((Dice((6, 5, 4)),)))


@pytest.mark.parametrize("text", ["five five two maybe", "I won't call that yet", "I believe you, perhaps"])
def test_a_hedged_move_is_checked_at_most(text):
    assert isinstance(parse(text, SITUATIONS["response"]), Likely | TableTalk)


@pytest.mark.parametrize("text", ["I didn't say that", "no, that's not what I said"])
def test_a_complaint_undoes_nothing_unasked(text):
    assert parse(text, SITUATIONS["response"]) == Likely(Undo())


def test_a_long_run_of_words_is_never_acted_on_as_an_idiom():
    assert not isinstance(parse("give me on me you rolls large I smell cat with", SITUATIONS["response"]), Move)


@given(remarks, st.lists(st.sampled_from(FACES), min_size=1, max_size=5), remarks, st.sampled_from([" ", ", "]))
def test_no_remark_changes_the_dice(before, faces, after, pause):
    text = pause.join([before, " ".join(UNITS[face] for face in faces), after])
    found = dice_of(interpret(text, SITUATIONS["claim"]).meaning)
    assert found in (None, roll_of(*faces)) if len(faces) == 3 else found is None


@given(st.lists(st.sampled_from([*REMARKS, *UNITS[1:7], "Ann", "referee", "...", "?", ","]), max_size=8), st.data())
def test_a_chance_is_a_chance(words, data):
    text = " ".join(words)
    found = interpret(text, data.draw(st.sampled_from(list(SITUATIONS.values()))))
    assert 0 <= found.chance <= 1


def test_the_weights_fit_the_code():
    """Weights left over from other features or cues would fall far below this."""
    count = tally(examples(sentences("training")[::20]))
    assert count["right"] + count["ignored"] > 0.93 * count.total()


def test_a_held_out_sentence_is_dropped_if_it_is_a_wording_of_a_training_one():
    training = [Sentence((), "(oh|ah), # (baby|mate)", "#")]
    held_out = [Sentence((), text, "#") for text in ("ah, # mate", "ah, # pal", "well ah, # mate")]
    assert unseen(held_out, training) == held_out[1:]


def test_every_sentence_has_a_plain_wording_that_is_a_phrase():
    labels = {(each.situations, each.plain): each for each in (*sentences("training"), *sentences("held-out"))}
    for sentence in labels.values():
        for situation in sentence.situations:
            assert (example_of(sentence, situation, Random(0)).meaning == TableTalk()) == (sentence.plain == "-")
