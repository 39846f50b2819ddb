import numpy as np
import pytest

from diceref.hearing.second_hearing import heard_again
from diceref.hearing.weighing import guessed, outcomes, weighed
from diceref.hearing.weights import weights_of
from engine.actions import Dice
from lexicon.context import Context, Dialect
from lexicon.meanings import Move
from voice.audio.conversion import RATE
from voice.recognition.backends import Backend
from voice.recognition.recogniser import Guess, Word
from voice.recognition.utterances import HISTORY_FRAMES, Utterance

CONTEXT = Context.mid_game("mexican", ("Ann", "Bob"), Dialect(), spoken=True)
HIGH, LOW = (Move((Dice(roll),)) for roll in ((6, 5, 5), (6, 5, 4)))


def guess(text, seconds=(0.3, 0.3, 0.3)):
    ends = np.cumsum(seconds)
    return Guess(tuple(map(Word, text.split(), ends - seconds, ends)), 0)


def utterance_of(*guesses, levels=((30, 50),)):
    levels = np.repeat(*zip((0.0, HISTORY_FRAMES), *levels, strict=True))
    return Utterance(guesses, np.full(RATE, 0.1, np.float32), 0, clearness=30, levels=levels)


def chances(*guesses, transcript=None):
    utterance = utterance_of(*guesses)
    candidates = guessed(utterance, CONTEXT)
    if transcript:
        candidates = list(heard_again(candidates, guess(transcript).words, utterance, CONTEXT))
    return {each.meaning: each.chance for each in weighed(candidates, utterance, weights_of(Backend.VOSK))}


@pytest.mark.parametrize("backend", Backend)
def test_every_feature_has_a_weight_and_every_weight_a_feature(backend):
    """If this fails, run `python -m benchmarks.fitting`."""
    utterance = utterance_of(guess("six five five"), guess("~ ~ ~"), guess("~ ~ mexican"))
    candidates = first = guessed(utterance, CONTEXT)
    for transcript in ("six five five", "who wants chips"):
        candidates = [*candidates, *heard_again(first, guess(transcript).words, utterance, CONTEXT)]
    features = {name for each in candidates for outcome in outcomes(each, utterance) for name in outcome}
    assert features == weights_of(backend).keys()


def test_wordings_of_one_meaning_add_up():
    one = chances(guess("six five five"), guess("six five four"))
    two = chances(guess("six five five"), guess("six fifty five"), guess("six five four"))
    assert two[HIGH] / two[LOW] > 1.3 * one[HIGH] / one[LOW]


def test_a_faint_first_word_is_noted():
    utterance = utterance_of(guess("no six five five", seconds=(0.25,) * 4), levels=((16, 12), (30, 38)))
    (found,) = guessed(utterance, CONTEXT)
    assert found.evidence["faint_start"] > 0.5 > found.evidence["faint_end"]


def test_a_hurried_die_is_doubted():
    found = chances(guess("six five five", seconds=(0.3, 0.54, 0.06)), guess("six five four"))
    assert found[LOW] > found[HIGH]


def test_the_second_hearing_tells_a_move_from_talk():
    guesses = guess("six five five"), guess("~ ~ ~")
    agreeing, differing = (chances(*guesses, transcript=each)[HIGH] for each in ("six five five", "who wants chips"))
    assert agreeing > 0.7 > differing
