import numpy as np
import pytest

from diceref.hearing.weighing import Candidate, candidates, decide
from engine.actions import Dice
from lexicon.context import Context, Dialect
from lexicon.meanings import Doubt, Either, Move, TableTalk, Unclear
from voice.audio.conversion import RATE
from voice.recognition.recogniser import Guess, Word
from voice.recognition.utterances import Utterance

CONTEXT = Context.mid_game("mexican", ("Ann", "Bob"), Dialect(), spoken=True)
HIGH, LOW, OTHER = (Move((Dice(roll),)) for roll in ((6, 5, 5), (6, 5, 4), (6, 4, 4)))


def guess(text, score=0, seconds=(0.3, 0.3, 0.3)):
    ends = np.cumsum(seconds)
    return Guess(tuple(map(Word, text.split(), ends - seconds, ends)), score)


def chances(*guesses):
    utterance = Utterance(guesses, np.full(RATE, 0.1, np.float32), 0, clearness=30, after_deafness=False)
    return {each.meaning: each.chance for each in candidates(utterance, CONTEXT)}


def decided(chances, expects=lambda meaning: True, clearness=30):
    return decide(
        [Candidate(meaning, guess("x"), chance) for meaning, chance in chances.items()], clearness, expects
    ).meaning


def test_wordings_of_one_meaning_add_up():
    found = chances(guess("six five five"), guess("six fifty five"), guess("six five four"))
    assert found == pytest.approx({HIGH: 2 / 3, LOW: 1 / 3})


def test_a_hurried_die_is_doubted():
    found = chances(guess("six five five", seconds=(0.3, 0.54, 0.06)), guess("six five four"))
    assert found[LOW] > 2 * found[HIGH]


@pytest.mark.parametrize(
    ("chances", "meant"),
    [
        ({HIGH: 0.9, LOW: 0.1}, HIGH),
        ({HIGH: 0.55, LOW: 0.45}, Either(HIGH, LOW)),
        ({HIGH: 0.55, TableTalk(): 0.25, LOW: 0.1, OTHER: 0.1}, Unclear()),
        ({HIGH: 0.55, Unclear(Doubt.COUNT, 3): 0.45}, Unclear()),
        ({TableTalk(): 0.7, HIGH: 0.3}, TableTalk()),
    ],
)
def test_only_a_sure_reading_is_acted_on(chances, meant):
    assert decided(chances) == meant


def test_a_din_calls_for_more_certainty():
    assert decided({HIGH: 0.8, LOW: 0.2}, clearness=9) == Either(HIGH, LOW)


def test_the_game_breaks_a_tie_but_never_overrules():
    def only_high(meaning):
        return meaning == HIGH

    assert decided({HIGH: 0.55, LOW: 0.45}, only_high) == HIGH
    assert decided({LOW: 0.55, HIGH: 0.45}, only_high) == Either(LOW, HIGH)
    assert decided({LOW: 0.8, HIGH: 0.2}, only_high) == LOW
