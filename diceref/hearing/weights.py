"""The fitted weights of each recogniser. `python -m benchmarks.fitting` writes them."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from voice.recognition.backends import Backend

FOLDER = Path(__file__).with_name("fitted")

Features = Mapping[str, float]


@cache
def weights_of(backend: Backend) -> Features:
    return tomllib.loads((FOLDER / f"{backend}.toml").read_text(encoding="utf-8"))


def chances(options: Sequence[Features], weights: Features) -> list[float]:
    """Of each option being the true one. The weighted sum of an option's features is its log odds."""
    scores = np.array([sum(weights[name] * value for name, value in each.items()) for each in options])
    return list(map(float, np.exp(scores - np.logaddexp.reduce(scores))))
