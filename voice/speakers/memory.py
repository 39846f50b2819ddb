"""The voices that have been heard, and how like each speaker's the latest one is.

Nothing is learnt for good. Each time, every utterance is shared out afresh among the speakers, going by its label if it
has one and by its likeness to the rest. So a wrong label is outvoted, and one that is taken away leaves no trace.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from voice.speakers.voiceprints import Array, Voiceprint

MOST_KEPT = 240
ROUNDS = 3
# Before the sound is heard: the odds of a stranger against any one speaker, and of any other against the label.
STRANGER, MISLABELLED = 0.3, 0.02
# A voice is half known from so many seconds, and an utterance shows no more of it after so many.
HALF_KNOWN_SECONDS, ENOUGH_SECONDS = 0.5, 1.5


@dataclass(eq=False)
class Remembered:
    voiceprint: Voiceprint
    label: Hashable = None
    """Who is believed to have spoken, for some other reason than the sound."""
    is_certain: bool = False


class VoiceMemory:
    def __init__(self, weights: dict[str, float]) -> None:
        self._weights = weights
        self._kept: list[Remembered] = []
        self._products: Array = np.zeros((0, 0))
        """Of each pair of timbres."""

    def add(self, voiceprint: Voiceprint) -> Remembered:
        if len(self._kept) >= MOST_KEPT:
            # However long the table only talks, half of the memory keeps its labels.
            unlabelled = [at for at, each in enumerate(self._kept) if each.label is None]
            oldest = unlabelled[0] if len(unlabelled) > MOST_KEPT / 2 else 0
            del self._kept[oldest]
            self._products = np.delete(np.delete(self._products, oldest, axis=0), oldest, axis=1)
        self._kept.append(Remembered(voiceprint))
        self._products = np.pad(self._products, (0, 1))
        self._products[-1] = self._products[:, -1] = [each.voiceprint.timbre @ voiceprint.timbre for each in self._kept]
        return self._kept[-1]

    def likelihoods(self, speakers: Sequence[Hashable]) -> list[float]:
        """Of the latest utterance for each speaker, where a voice that has not been learnt gives 1."""
        return list(map(float, np.exp(self._log_odds(self.features(speakers))[-1])))

    def features(self, speakers: Sequence[Hashable]) -> dict[str, Array]:
        """Each has a row for every utterance, and a column for every speaker."""
        labels = np.array([[each.label == speaker for speaker in speakers] for each in self._kept], float)
        doubt = np.array([[0 if each.is_certain else MISLABELLED] for each in self._kept])
        doubt = np.where(labels.any(axis=1, keepdims=True), doubt, 1)
        pitches = np.array([each.voiceprint.pitch for each in self._kept])
        seconds = np.array([[each.voiceprint.seconds] for each in self._kept])
        likeness = _centred_cosines(self._products), pitches @ pitches.T
        features = _features(labels, seconds, *likeness)
        for _ in range(ROUNDS):
            odds = (labels + doubt) * np.exp(self._log_odds(features))
            # Only a label can say whose a new voice is.
            shares = odds / (odds.sum(axis=1, keepdims=True) + STRANGER * doubt) * labels.any(axis=0)
            features = _features(shares, seconds, *likeness)
        return features

    def _log_odds(self, features: dict[str, Array]) -> Array:
        return np.asarray(sum(self._weights[name] * value for name, value in features.items()))


def _features(shares: Array, seconds: Array, timbres: Array, pitches: Array) -> dict[str, Array]:
    """No utterance is compared with itself."""
    others = (shares * seconds).sum(axis=0) - shares * seconds
    known, length = others / (others + HALF_KNOWN_SECONDS), np.sqrt(np.minimum(seconds / ENOUGH_SECONDS, 1))
    timbre, pitch = (_to_the_mean(cosines, shares * np.sqrt(seconds)) for cosines in (timbres, pitches))
    signs = {"known": np.ones_like(known), "better_known": known, "timbre": timbre, "pitch": np.log(pitch.clip(0.02))}
    return {
        **{name: known * sign for name, sign in signs.items()},
        **{f"{name}_by_length": known * sign * length for name, sign in signs.items()},
    }


def _to_the_mean(cosines: Array, weights: Array) -> Array:
    """The cosine between each utterance and the weighted mean of each speaker's other utterances."""
    own = weights * cosines.diagonal()[:, np.newaxis]
    products = cosines @ weights
    squares = (weights * products).sum(axis=0) - 2 * weights * products + weights * own
    return np.asarray((products - own) / np.sqrt(squares.clip(1e-6)))


def _centred_cosines(products: Array) -> Array:
    """Measured from the table's mean, which holds what the room does to every voice."""
    means = products.sum(axis=0) / (len(products) + 1)
    centred = products - means - means[:, np.newaxis] + means.sum() / (len(products) + 1)
    lengths = np.sqrt(centred.diagonal().clip(1e-6))
    return np.asarray(centred / np.outer(lengths, lengths))
