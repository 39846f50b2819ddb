from dataclasses import replace

import numpy as np
import pytest

from benchmarks.corpus import CONTEXT, flite
from diceref.hearing.pooling import pooled
from diceref.hearing.weighing import candidates
from diceref.hearing.weights import weights_of
from lexicon.grammar import word_graph
from lexicon.meanings import dice_of
from voice.audio.conversion import RATE
from voice.recognition.gate import FRAME
from voice.recognition.recogniser import Guess
from voice.recognition.utterances import Listener


@pytest.fixture
def utterance(recogniser):
    recogniser.listen_for(word_graph(CONTEXT))
    listener = Listener(recogniser)
    sound = np.concatenate([np.zeros(RATE, np.float32), flite("six five four", "rms"), np.zeros(RATE // 3, np.float32)])
    for frame in sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME):
        listener.hear(frame)
    return listener.utterance()


def with_last_words(utterance, *texts):
    *start, last = utterance.guesses[0].words
    return replace(utterance, guesses=[Guess((*start, last._replace(text=text)), 0) for text in texts])


def weighed(utterance, recogniser):
    weights = weights_of(recogniser.backend).guess
    return pooled(candidates(utterance, CONTEXT, weights), utterance, CONTEXT, recogniser, weights)


def test_a_second_decoding_breaks_a_tie(recogniser, utterance):
    best, rival, *_ = weighed(with_last_words(utterance, "two", "four"), recogniser)
    assert (dice_of(best.meaning), dice_of(rival.meaning)) == ((6, 5, 4), (6, 5, 2))
    assert (best.chance, rival.chance) == pytest.approx((0.75, 0.25), abs=0.03)
    assert best.spot.phrase[-1].end == pytest.approx(utterance.guesses[0].words[-1].end, abs=0.06)


def test_a_sure_reading_is_not_decoded_again(recogniser, utterance):
    (only,) = weighed(with_last_words(utterance, "two"), recogniser)
    assert dice_of(only.meaning) == (6, 5, 2)
