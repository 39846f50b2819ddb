"""A recogniser that remembers what it made of each sound, so that fitting again decodes only what has changed."""

import hashlib
from collections.abc import Callable, MutableMapping, Sequence
from typing import Any, TypeVar

import numpy as np

from voice.audio.conversion import Samples
from voice.recognition.recogniser import Grammar, Guess, Recogniser, Word, as_pcm

Result = TypeVar("Result")


class Remembering:
    def __init__(self, recogniser: Recogniser, results: MutableMapping[str, Any]) -> None:
        """`results` must be emptied when the grammar or the recogniser changes."""
        self.backend, self.common_words = recogniser.backend, recogniser.common_words
        self.weighs_guesses, self.folder = recogniser.weighs_guesses, recogniser.folder
        self._recogniser, self._results = recogniser, results
        self._grammar: Grammar | None = None
        self._sound = hashlib.sha1()
        self._waiting: list[Samples] = []
        self._has_begun = False

    def listen_for(self, grammar: Grammar) -> None:
        self._grammar = grammar

    def accept(self, samples: Samples) -> None:
        self._sound.update(as_pcm(samples))
        self._waiting.append(samples)

    def words_so_far(self) -> list[str]:
        return self._recall(f"so far {self._sound.hexdigest()}", lambda: self._caught_up().words_so_far())

    def discard(self) -> None:
        if self._has_begun:
            self._recogniser.discard()
        self._sound, self._waiting, self._has_begun = hashlib.sha1(), [], False

    def finish(self) -> list[Guess]:
        def finish() -> list[Guess]:
            guesses, self._has_begun = self._caught_up().finish(), False
            return guesses

        guesses = self._recall(f"guesses {self._sound.hexdigest()}", finish)
        self.discard()
        return guesses

    def transcribe(self, samples: Samples, topic: Sequence[str] = ()) -> tuple[Word, ...]:
        key = hashlib.sha1(as_pcm(samples) + "|".join(topic).encode()).hexdigest()
        return self._recall(f"transcript {key}", lambda: self._recogniser.transcribe(samples, topic))

    def _recall(self, key: str, work: Callable[[], Result]) -> Result:
        if key not in self._results:
            self._results[key] = work()
        result: Result = self._results[key]
        return result

    def _caught_up(self) -> Recogniser:
        if self._grammar and not self._has_begun:
            self._recogniser.listen_for(self._grammar)
        if self._waiting:
            self._recogniser.accept(np.concatenate(self._waiting))
            self._waiting, self._has_begun = [], True
        return self._recogniser
