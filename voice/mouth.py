"""Puts replies through the loudspeaker as they are rendered, and tells the echo guard what was played."""

from collections import deque
from concurrent.futures import Future, wait

import soxr

from voice.conversion import RATE, Samples
from voice.devices import Devices
from voice.echo import EchoGuard
from voice.speech import Speech
from voice.synthesiser import SPEECH_RATE

# A sentence that is nearly ready is waited for, since the caller may be about to do something slow.
MOMENT_SECONDS = 0.1


class Mouth:
    """Call `carry_on` many times a second."""

    def __init__(self, speech: Speech, devices: Devices, guard: EchoGuard) -> None:
        self._speech = speech
        self._loudspeaker = devices.loudspeaker
        self._microphone = devices.microphone
        self._guard = guard
        self._unsaid: deque[Future[Samples]] = deque()

    @property
    def speaking(self) -> bool:
        return bool(self._unsaid) or self._loudspeaker.playing

    def say(self, text: str) -> None:
        """After whatever is being said."""
        if self._loudspeaker.is_open:
            self._unsaid += self._speech.request(text)
            wait(list(self._unsaid)[:1], MOMENT_SECONDS)

    def hush(self) -> None:
        while self._unsaid:
            self._unsaid.pop().cancel()
        if self._loudspeaker.playing:
            self._guard.stopped(round(self._loudspeaker.stop() * RATE))

    def carry_on(self) -> bool:
        """Start on the sentences that are ready, and say whether there were any. Raises if the voice has failed."""
        ready = []
        while self._unsaid and self._unsaid[0].done() and not self._loudspeaker.playing:
            if failure := self._unsaid[0].exception():
                self.hush()
                raise failure
            ready.append(self._unsaid.popleft().result())
        if ready and self._loudspeaker.is_open:
            sound = self._speech.join(ready)
            self._guard.playing(soxr.resample(sound, SPEECH_RATE, RATE), self._microphone.backlog)
            self._loudspeaker.play(sound)
        return bool(ready)
