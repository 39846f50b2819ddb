"""Keeps the microphone and the loudspeaker open all evening: notices when one fails, and when it returns."""

import queue
import subprocess
import sys
import threading
import time
from enum import StrEnum, auto
from typing import Self

from voice.audio.streams import BLOCK_SECONDS, Device, Loudspeaker, Microphone, restart_portaudio
from voice.errors import VoiceError

TICK_SECONDS = 0.25
# Counted in ticks and not by the clock, so that a laptop waking from sleep is no fault.
DEAD_TICKS = 6
RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 8.0
PROBE_SECONDS = 10.0
# A headset's noise gate gives zeros between words too, so a microphone that has worked is given longer.
SILENT_AT_FIRST_SECONDS = 5
SILENT_LATER_SECONDS = 20
OVERFLOW_NEWS_SECONDS = 60


class Trouble(StrEnum):
    MICROPHONE_LOST = auto()
    MICROPHONE_BACK = auto()
    MICROPHONE_SILENT = auto()
    MICROPHONE_SOUNDING = auto()
    OVERFLOW = auto()
    LOUDSPEAKER_LOST = auto()
    LOUDSPEAKER_BACK = auto()


class Devices:
    """Entering fails without a microphone. A loudspeaker that is missing is waited for."""

    def __init__(self, microphone: Microphone, loudspeaker: Loudspeaker) -> None:
        self.microphone = microphone
        self.loudspeaker = loudspeaker
        self.news: queue.SimpleQueue[Trouble] = queue.SimpleQueue()
        self._lost: set[Device] = set()
        self._closed = threading.Event()
        self._opening = threading.Lock()

    def __enter__(self) -> Self:
        self.microphone.open()
        self._open(self.loudspeaker)
        for job in (self._watch_for_loss, self._watch_the_input, self._recover):
            threading.Thread(target=job, name="devices", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        if self._opening.acquire(timeout=1):
            self.loudspeaker.close()
            self.microphone.close()
            self._opening.release()

    def _watch_for_loss(self) -> None:
        pulse: dict[Device, tuple[int, int]] = {self.microphone: (0, 0), self.loudspeaker: (0, 0)}
        while not self._closed.wait(TICK_SECONDS):
            with self._opening:
                for device, (beats, missed) in pulse.items():
                    missed = missed + 1 if device.is_open and device.beats == beats else 0
                    pulse[device] = device.beats, missed
                    if missed >= DEAD_TICKS:
                        self._mark(device, lost=True)
                        device.close()

    def _watch_the_input(self) -> None:
        microphone, silent, overflows, told_at = self.microphone, False, 0, -float("inf")
        while not self._closed.wait(TICK_SECONDS):
            has_sounded = microphone.beats > microphone.silent_beats + 1
            patience = SILENT_LATER_SECONDS if has_sounded else SILENT_AT_FIRST_SECONDS
            if silent != (microphone.silent_beats * BLOCK_SECONDS > patience):
                silent = not silent
                self.news.put(Trouble.MICROPHONE_SILENT if silent else Trouble.MICROPHONE_SOUNDING)
            if microphone.overflows > overflows and time.monotonic() - told_at > OVERFLOW_NEWS_SECONDS:
                told_at = time.monotonic()
                self.news.put(Trouble.OVERFLOW)
            overflows = microphone.overflows

    def _recover(self) -> None:
        wait = RETRY_SECONDS
        while not self._closed.wait(wait):
            wait = min(wait * 1.1, LONGEST_RETRY_SECONDS) if self._lost else RETRY_SECONDS
            if any(map(_works_afresh, list(self._lost))):
                self.loudspeaker.wait()
                with self._opening:
                    if not self._closed.is_set():
                        self._reopen()

    def _reopen(self) -> None:
        if self.loudspeaker.close() & self.microphone.close():
            restart_portaudio()
        self._open(self.loudspeaker)
        self._open(self.microphone)

    def _open(self, device: Device) -> None:
        try:
            device.open()
        except VoiceError:
            self._mark(device, lost=True)
        else:
            self._mark(device, lost=False)

    def _mark(self, device: Device, lost: bool) -> None:
        if lost != (device in self._lost):
            self._lost ^= {device}
            self.news.put(Trouble(f"{device.noun}_{'lost' if lost else 'back'}"))


def _works_afresh(device: Device) -> bool:
    """Try the device in another process, which has a fresh list of devices and is free to hang.

    Looking in this one would mean restarting PortAudio again and again under the device that still works.
    """
    command = [sys.executable, "-P", "-m", "voice.audio.devices", device.noun, device.wanted or ""]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PROBE_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


def check_alive(device: Device) -> str:
    """Open the device, see that callbacks keep coming after those that fill its buffer, and give its name."""
    name = str(device.find()["name"])
    with device:
        time.sleep(TICK_SECONDS)
        beats = device.beats
        for _ in range(DEAD_TICKS):
            time.sleep(TICK_SECONDS)
            if device.beats > beats:
                return name
    raise VoiceError(f"The {device.noun} {name!r} is frozen. Unplug it and plug it back in, or choose another.")


if __name__ == "__main__":
    check_alive((Microphone if sys.argv[1] == Microphone.noun else Loudspeaker)(sys.argv[2]))
