import numpy as np
import pytest

from benchmarks import corpus
from benchmarks.fitting.regression import Choice, fit
from benchmarks.fitting.takes import MOVERS, TALKERS
from diceref.hearing.weights import chances


def test_the_regression_finds_the_weights_that_made_the_choices():
    chance, weights, choices = np.random.default_rng(0), {"a": 1.5, "b": -0.7}, []
    for _ in range(1500):
        options = [dict(zip(weights, chance.normal(size=2), strict=True)) for _ in range(3)]
        choices.append(Choice(options, np.arange(3) == chance.choice(3, p=chances(options, weights))))
    assert fit(choices) == pytest.approx(weights, abs=0.15)


def test_no_voice_is_both_fitted_and_reported_on():
    assert not {*MOVERS, *TALKERS} & {*corpus.REPORTED_VOICES}
