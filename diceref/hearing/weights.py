"""The fitted weights of each recogniser. `python -m benchmarks.fitting` writes them."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from voice.recognition.backends import Backend

FOLDER = Path(__file__).with_name("fitted")

Features = Mapping[str, float]


@dataclass(frozen=True)
class Weights:
    guess: Features
    """For choosing among the guesses at one utterance."""
    verdict: Features
    """For judging whether the chosen move was made."""


@cache
def weights_of(backend: Backend) -> Weights:
    return Weights(**tomllib.loads((FOLDER / f"{backend}.toml").read_text(encoding="utf-8")))


def chances(options: Sequence[Features], weights: Features) -> list[float]:
    """Of each option being the true one. The weighted sum of an option's features is its log odds."""
    scores = np.array([sum(weights.get(name, 0) * value for name, value in each.items()) for each in options])
    odds = np.exp(scores - scores.max())
    return list(map(float, odds / odds.sum()))


def ramp(value: float, zero: float, one: float) -> float:
    """How far the value has gone from `zero` towards `one`, held between 0 and 1."""
    return min(1, max(0, (value - zero) / (one - zero)))
