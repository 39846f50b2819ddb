"""What every recogniser is told to listen for, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from voice.audio.conversion import Samples

ANY_WORD = "..."
"""In a grammar, a place for any word. In a guess, a word that is not the grammar's."""


class Grammar(Protocol):
    """A deterministic acceptor of sentences that starts in state 0. Costs are in nats."""

    @property
    def arcs(self) -> Sequence[Mapping[str, tuple[int, float]]]:
        """For each state, where each word leads and what it costs."""

    @property
    def endings(self) -> Mapping[int, float]: ...


class Word(NamedTuple):
    text: str
    start: float
    end: float


@dataclass(frozen=True)
class Guess:
    words: tuple[Word, ...]
    """Timed from the first sample of the utterance."""
    score: float
    """A log likelihood, comparable only with the other guesses at the same sound."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


class Recogniser(Protocol):
    def listen_for(self, grammar: Grammar) -> None:
        """Call it between utterances. A grammar that is new takes about a second to learn."""

    def accept(self, samples: Samples) -> None:
        """Decode some more of an utterance."""

    def discard(self) -> None:
        """Forget the utterance so far."""

    def finish(self) -> list[Guess]:
        """End the utterance. Each guess is a sentence, the start of one, or other talk; the best is first."""

    def transcribe(self, samples: Samples, topic: Sequence[str] = ()) -> tuple[Word, ...]:
        """Decode a whole utterance with an open vocabulary, leaning towards the wording of `topic`."""


def as_pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()
