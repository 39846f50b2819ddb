"""The referee's voice: replies rendered sentence by sentence, the likely ones ahead of time. Needs no device."""

import re
import textwrap
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from pathlib import Path
from typing import Self

import numpy as np

from voice.audio.conversion import SPEECH_RATE, Samples
from voice.errors import VoiceError
from voice.speech.synthesiser import PEAK, Synthesiser, plain_words

PACES = (0.7, 0.85, 1.0, 1.15, 1.3, 1.5)
GAINS = (0.15, 0.3, 0.55, 1.0, 1.6, 2.5)
PAUSE_SECONDS = 0.18
LONGEST_SENTENCE = 200

CACHE_SECONDS = 300
# Few enough to fit the cache together, or rendering the last would evict the first.
MOST_AHEAD = 160


def sentences(text: str) -> list[str]:
    parts = re.split(r"(?<=[.?!]) ", plain_words(text))
    return [piece for part in parts for piece in textwrap.wrap(part, LONGEST_SENTENCE)]


class Speech:
    """`warn` is told, from another thread, when the worker is restarted or the system's voice takes over from Piper."""

    def __init__(self, piper_voice: Path | None = None, warn: Callable[[str], None] = lambda _: None) -> None:
        self._synthesiser = Synthesiser(piper_voice, warn)
        self._warn = warn
        self._pace = self._gain = 1.0
        self._cache: OrderedDict[tuple[str, float], Samples] = OrderedDict()
        self._wanted: deque[tuple[str, Future[Samples]]] = deque()
        self._ahead: deque[str] = deque()
        self._closed = False
        self._changed = threading.Condition()
        threading.Thread(target=self._work, name="speech", daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._synthesiser.close()

    def render(self, text: str) -> Samples:
        """The whole text at SPEECH_RATE. Waits for it."""
        return self.join([sentence.result() for sentence in self.request(text)])

    def request(self, text: str) -> list[Future[Samples]]:
        """Each sentence, to `join` as they come. Those that were prepared are done already."""
        futures = []
        with self._changed:
            for sentence in sentences(text):
                future: Future[Samples] = Future()
                futures.append(future)
                if (ready := self._recall(sentence)) is None:
                    self._wanted.append((sentence, future))
                else:
                    future.set_result(ready)
            self._changed.notify()
        return futures

    def join(self, rendered: Iterable[Samples]) -> Samples:
        """Sentences at the present volume, each followed by a breath."""
        pause = np.zeros(round(SPEECH_RATE * PAUSE_SECONDS / self._pace), np.float32)
        sound = np.concatenate([pause[:0], *(part for sentence in rendered for part in (sentence, pause))])
        return np.tanh(sound * self._gain) if self._gain * PEAK > 1 else sound * self._gain

    def prepare(self, replies: Iterable[str]) -> None:
        """Render these when there is nothing else to do, in place of those given before. Likeliest first."""
        split = [sentences(reply) for reply in replies]
        # A reply can start once its first sentence is there, and the rest is rendered while that plays.
        ordered = [*(each for reply in split for each in reply[:1]), *(each for reply in split for each in reply[1:])]
        with self._changed:
            likely = list(dict.fromkeys(ordered))[:MOST_AHEAD]
            self._ahead = deque(sentence for sentence in likely if self._recall(sentence) is None)
            self._changed.notify()

    @property
    def preparing(self) -> bool:
        return bool(self._ahead)

    def adjust(self, manner: str) -> None:
        """One step "faster", "slower", "louder" or "quieter", as far as there are steps."""
        self._pace = _step(PACES, self._pace, (manner == "faster") - (manner == "slower"))
        self._gain = _step(GAINS, self._gain, (manner == "louder") - (manner == "quieter"))

    def _work(self) -> None:
        while job := self._next_job():
            sentence, future = job
            try:
                future.set_result(self._rendered(sentence))
            except VoiceError as error:
                future.set_exception(error)
                with self._changed:
                    self._ahead.clear()

    def _next_job(self) -> tuple[str, Future[Samples]] | None:
        with self._changed:
            while not self._closed:
                if self._wanted:
                    sentence, future = self._wanted.popleft()
                    if future.set_running_or_notify_cancel():
                        return sentence, future
                elif self._ahead:
                    return self._ahead.popleft(), Future()
                else:
                    self._changed.wait()
        return None

    def _rendered(self, sentence: str) -> Samples:
        with self._changed:
            pace, sound = self._pace, self._recall(sentence)
        if sound is None:
            sound = self._synthesise(sentence, pace)
            with self._changed:
                self._cache[sentence, pace] = sound
                while sum(map(len, self._cache.values())) > CACHE_SECONDS * SPEECH_RATE:
                    self._cache.popitem(last=False)
        return sound

    def _recall(self, sentence: str) -> Samples | None:
        key = sentence, self._pace
        if key in self._cache:
            self._cache.move_to_end(key)
        return self._cache.get(key)

    def _synthesise(self, sentence: str, pace: float) -> Samples:
        try:
            return self._synthesiser.render(sentence, pace)
        except VoiceError as error:
            if self._closed or not self._synthesiser.piper_voice:
                raise
            self._warn(f"{error} Using the system's voice.")
        self._synthesiser.piper_voice = None
        with self._changed:
            self._cache.clear()
        return self._synthesiser.render(sentence, pace)


def _step(scale: tuple[float, ...], value: float, steps: int) -> float:
    return scale[max(0, min(len(scale) - 1, scale.index(value) + steps))]
