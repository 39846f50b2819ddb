import numpy as np
import pytest

from diceref.hearing.weighing import candidates, described_guesses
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


def chances(*guesses):
    levels = np.repeat([0.0, 30.0], [HISTORY_FRAMES, 50])
    utterance = Utterance(guesses, np.full(RATE, 0.1, np.float32), 0, clearness=30, levels=levels)
    return {each.meaning: each.chance for each in candidates(utterance, CONTEXT, weights_of(Backend.VOSK).guess)}


def test_wordings_of_one_meaning_add_up():
    found = chances(guess("six five five"), guess("six fifty five"), guess("six five four"))
    assert found == pytest.approx({HIGH: 2 / 3, LOW: 1 / 3})


def test_a_faint_first_word_is_doubted():
    said = [guess("no six five five", seconds=(0.25,) * 4), guess("oh six five four", seconds=(0.25,) * 4)]
    levels = np.repeat([0.0, 16.0, 30.0], [HISTORY_FRAMES, 12, 38])
    faint = Utterance(said, np.full(RATE, 0.1, np.float32), 0, clearness=30, levels=levels)
    assert all(features["faint_start"] > 0.5 for features in described_guesses(faint, CONTEXT).values())
    assert not any(features["faint_end"] for features in described_guesses(faint, CONTEXT).values())


def test_a_hurried_die_is_doubted():
    found = chances(guess("six five five", seconds=(0.3, 0.54, 0.06)), guess("six five four"))
    assert found[LOW] > found[HIGH]
