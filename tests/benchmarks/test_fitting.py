import numpy as np
import pytest

from benchmarks import corpus
from benchmarks.corpus import Line, spoken
from benchmarks.fitting.examples import examples_in
from benchmarks.fitting.regression import Choice, fit
from benchmarks.fitting.takes import MOVERS, TALKERS
from benchmarks.scenes import Scene, stage
from diceref.hearing.model_choice import open_recogniser
from diceref.hearing.weights import chances


def test_the_regression_finds_the_weights_that_made_the_choices():
    chance, weights, choices = np.random.default_rng(0), {"a": 1.5, "b": -0.7}, []
    for _ in range(1500):
        options = [dict(zip(weights, chance.normal(size=2), strict=True)) for _ in range(3)]
        choices.append(Choice(options, np.arange(3) == chance.choice(3, p=chances(options, weights))))
    assert fit(choices) == pytest.approx(weights, abs=0.15)


def test_a_take_gives_the_same_weights_each_time(vosk_model):
    lines = [Line("six five four", "six five four"), Line("who wants more chips", "")]

    def fitted():
        examples = examples_in(stage(spoken(lines, ["rms"]), Scene()), open_recogniser(vosk_model), corpus.CONTEXT)
        return fit([choice for example in examples for choice in example.choices()])

    assert (weights := fitted()) == fitted()
    assert any(weights.values())


def test_no_voice_is_both_fitted_and_reported_on():
    assert not {*MOVERS, *TALKERS} & {*corpus.REPORTED_VOICES}
