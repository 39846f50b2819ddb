"""Puts replies through the loudspeaker as they are rendered, and tells the echo guard what was played."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Self

import soxr

from voice.audio.conversion import RATE, SPEECH_RATE, Samples
from voice.audio.devices import Devices
from voice.echo.guard import EchoGuard
from voice.speech.renderer import Speech

POLL_SECONDS = 0.005


class Playback:
    """Has a thread of its own, so that a reply does not break off while the caller builds a grammar."""

    def __init__(self, speech: Speech, devices: Devices, guard: EchoGuard, warn: Callable[[str], None]) -> None:
        self._speech = speech
        self._loudspeaker = devices.loudspeaker
        self._microphone = devices.microphone
        self._guard = guard
        self._warn = warn
        self._unsaid: deque[Future[Samples]] = deque()
        self._failing = self._closed = False
        self._changed = threading.Condition()

    def __enter__(self) -> Self:
        threading.Thread(target=self._work, name="playback", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    @property
    def speaking(self) -> bool:
        with self._changed:
            return bool(self._unsaid) or self._loudspeaker.playing

    def say(self, text: str) -> None:
        """After whatever is being said."""
        if self._loudspeaker.is_open:
            with self._changed:
                self._unsaid += self._speech.request(text)
                self._play_what_is_ready()
                self._changed.notify()

    def hush(self) -> None:
        with self._changed:
            while self._unsaid:
                self._unsaid.pop().cancel()
            if self._loudspeaker.playing:
                self._guard.stopped(round(self._loudspeaker.stop() * RATE))

    def _work(self) -> None:
        with self._changed:
            while not self._closed:
                self._play_what_is_ready()
                self._changed.wait(POLL_SECONDS if self._unsaid else None)

    def _play_what_is_ready(self) -> None:
        ready = []
        while self._unsaid and self._unsaid[0].done() and not self._loudspeaker.playing:
            if failure := self._unsaid[0].exception():
                if not self._failing:
                    self._warn(f"{failure} Replies are only printed.")
                self._failing = True
                self.hush()
            else:
                self._failing = False
                ready.append(self._unsaid.popleft().result())
        if ready and self._loudspeaker.is_open:
            sound = self._speech.join(ready)
            behind = self._microphone.backlog + self._microphone.undelivered
            self._guard.playing(soxr.resample(sound, SPEECH_RATE, RATE), behind)
            self._loudspeaker.play(sound)
