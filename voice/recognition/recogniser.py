"""What every recogniser is told to listen for, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from voice.audio.conversion import Samples
from voice.recognition.backends import Backend

ANY_WORD = "..."
"""In a grammar, a place for any word. In a guess, the word that came there."""
TALK = "~"
"""In a guess, a word that is part of no sentence of the grammar."""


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
    backend: Backend
    folder: Path | None
    """Its model's, if that is a Vosk model."""
    common_words: tuple[str, ...]
    """With these in it, a topic can hold any talk. Empty if this recogniser cannot lean towards a topic."""
    weighs_guesses: bool
    """One quick decoding gives many guesses, talk among them. Otherwise rivals take further decodings."""

    def listen_for(self, grammar: Grammar) -> None:
        """Call it between utterances. A grammar that is new takes about a second to learn."""

    def accept(self, samples: Samples) -> None:
        """Decode some more of an utterance."""

    def words_so_far(self) -> list[str]:
        """The best guess at the utterance, which may lag the sound by most of a second."""

    def discard(self) -> None:
        """Forget the utterance so far."""

    def finish(self) -> list[Guess]:
        """End the utterance. Each guess is talk, with any sentences or starts of sentences in it. The best is first."""

    def transcribe(self, samples: Samples, topic: Sequence[str] = ()) -> tuple[Word, ...]:
        """Decode a whole utterance with an open vocabulary or, given a `topic`, with the words and wordings of that."""


def as_pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()
