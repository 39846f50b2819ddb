"""A microphone and a loudspeaker through PortAudio, each at its own rate and channel count."""

import atexit
import os
import queue
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import soxr

from voice.audio.conversion import RATE, SPEECH_RATE, Converter, Samples
from voice.errors import NoMicrophone, VoiceError

BLOCK_SECONDS = 0.02
# Room for a callback to wait its turn for the interpreter. A gap in either stream spoils the cancelling of an echo.
INPUT_BUFFER_SECONDS = 0.2
OUTPUT_BUFFER_SECONDS = 0.06
QUEUE_SECONDS = 10
CLOSING_SECONDS = 0.5
_PERMISSIONS = {
    "win32": "Settings > Privacy & security > Microphone, let desktop apps use it",
    "darwin": "System Settings > Privacy & Security > Microphone, allow this terminal",
}


def permission_cure() -> str:
    """A microphone that is not allowed will not open on Windows, and gives only zeros on macOS."""
    return f"In {_PERMISSIONS[sys.platform]}." if sys.platform in _PERMISSIONS else ""


def portaudio() -> Any:
    _hush_native_code()
    try:
        import sounddevice
    except OSError as error:
        raise NoMicrophone(
            "PortAudio is missing, so there is no microphone or loudspeaker. "
            "Install it (apt install libportaudio2), or play with --typed."
        ) from error
    except Exception as error:  # PortAudio starts on import, and its error's class is lost with the module.
        raise NoMicrophone(
            f"Sound does not start ({error}). Restart the sound server, or play with --typed."
        ) from error
    # Its farewell waits for every stream to close, which a frozen one may never do.
    atexit.unregister(sounddevice._exit_handler)
    return sounddevice


def restart_portaudio() -> None:
    """The only way to refresh the list of devices. Every stream must be closed."""
    sounddevice = portaudio()
    for step in (sounddevice._terminate, sounddevice._initialize):
        with suppress(sounddevice.PortAudioError):
            step()


def _hush_native_code() -> None:
    """ALSA and PortAudio print their own complaints at any moment. From now on, only Python reaches standard error."""
    original = sys.__stderr__
    if original is None or sys.stderr is not original:
        return
    original.flush()
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, encoding=original.encoding, errors="replace")
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)


class Device:
    """One stream that stays open. `wanted` is part of a device's name, or None for the system's default."""

    noun: ClassVar[str]
    direction: ClassVar[str]
    buffer_seconds: ClassVar[float]

    def __init__(self, wanted: str | None) -> None:
        self.wanted = wanted
        self.beats = 0
        """Counts callbacks. A device that is unplugged or frozen raises nothing: they just stop."""
        self._stream: Any = None

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_open(self) -> bool:
        return self._stream is not None

    def find(self) -> dict[str, Any]:
        sounddevice = portaudio()
        try:
            usual = sounddevice.query_devices(kind=self.direction)
        except (sounddevice.PortAudioError, ValueError):
            usual = None
        devices = [each for each in (usual, *sounddevice.query_devices()) if each and self._channels(each)]
        if not devices:
            raise self._unusable(f"There is no {self.noun}.")
        wanted = (self.wanted or "").casefold()
        matches = [each for each in devices if wanted in each["name"].casefold()]
        if not matches:
            names = "; ".join(dict.fromkeys(each["name"] for each in devices))
            raise VoiceError(f"No {self.noun} is called {self.wanted!r}. Give part of one of these names: {names}.")
        return dict(max(matches, key=lambda each: each["name"].casefold() == wanted))

    def open(self) -> None:
        sounddevice, device = portaudio(), self.find()
        rate, most = round(device["default_samplerate"]), self._channels(device)
        # Some refuse mono, some stereo, and ALSA's default claims dozens of channels.
        for channels in dict.fromkeys((min(2, most), 1, most)):
            with suppress(sounddevice.PortAudioError):
                self._prepare(rate, channels)
                self._stream = getattr(sounddevice, f"{self.direction.title()}Stream")(
                    samplerate=rate,
                    blocksize=round(rate * BLOCK_SECONDS),
                    device=device["index"],
                    channels=channels,
                    latency=self.buffer_seconds,
                    callback=self._exchange,
                )
                self._stream.start()
                return
            self.close()
        raise self._refused(device["name"])

    def close(self) -> bool:
        """Whether it closed in time. stop() would wait for ever on a frozen device, and even abort() might."""
        stream, self._stream = self._stream, None
        if stream is None:
            return True
        closing = threading.Thread(target=lambda: (stream.abort(), stream.close()), daemon=True)
        closing.start()
        closing.join(CLOSING_SECONDS)
        return not closing.is_alive()

    def _channels(self, device: dict[str, Any]) -> int:
        return int(device[f"max_{self.direction}_channels"])

    def _refused(self, name: str) -> VoiceError:
        return self._unusable(f"The {self.noun} {name!r} will not open, so it is unplugged or something else has it.")

    def _unusable(self, problem: str) -> VoiceError:
        raise NotImplementedError

    def _prepare(self, rate: int, channels: int) -> None:
        raise NotImplementedError

    def _exchange(self, frames: Samples, count: int, times: object, status: Any) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Capture:
    samples: Samples
    """Mono at 16 kHz."""
    lost: int = 0
    """About how many samples went missing before these."""


class Microphone(Device):
    noun, direction, buffer_seconds = "microphone", "input", INPUT_BUFFER_SECONDS

    def __init__(self, wanted: str | None) -> None:
        super().__init__(wanted)
        self.overflows = 0
        self.silent_beats = 0
        """Blocks of exact zeros in a row, which is all that a muted or forbidden microphone gives."""
        self._blocks: queue.Queue[Samples] = queue.Queue(round(QUEUE_SECONDS / BLOCK_SECONDS))
        self._converter = Converter(RATE, 1)
        self._overflows_read = 0
        self._read_at = self._delivered_at = time.monotonic()

    @property
    def backlog(self) -> int:
        """Samples captured but not yet read."""
        return round(self._blocks.qsize() * BLOCK_SECONDS * RATE)

    @property
    def undelivered(self) -> int:
        """Samples that the system has yet to hand over. CoreAudio fills the whole buffer, and gives it in one lump."""
        overdue = time.monotonic() - self._delivered_at - BLOCK_SECONDS
        return round(min(max(overdue, 0), self.buffer_seconds) * RATE)

    def read(self, timeout: float) -> Capture:
        """The next block. While there is no microphone, the time that passes comes as lost."""
        blocks, converter = self._blocks, self._converter
        try:
            samples = converter.convert(blocks.get(timeout=timeout))
        except queue.Empty:
            samples = np.zeros(0, np.float32)
        lost = 0 if self.is_open else round((time.monotonic() - self._read_at) * RATE)
        if self._overflows_read != self.overflows:
            # What is queued lies before the gap, and half a move is worse than none.
            self._overflows_read, lost = self.overflows, self.backlog + round(BLOCK_SECONDS * RATE)
            self._blocks = queue.Queue(blocks.maxsize)
        self._read_at = time.monotonic()
        return Capture(samples, lost)

    def _refused(self, name: str) -> VoiceError:
        if sys.platform != "win32":
            return super()._refused(name)
        return NoMicrophone(
            f"The microphone {name!r} will not open, and Windows may be blocking it. {permission_cure()} "
            "If that is on, close whatever else has the microphone, or play with --typed."
        )

    def _unusable(self, problem: str) -> VoiceError:
        return NoMicrophone(f"{problem} Plug one in, or play with --typed.")

    def _prepare(self, rate: int, channels: int) -> None:
        self._blocks, self._converter = queue.Queue(self._blocks.maxsize), Converter(rate, channels)

    def _exchange(self, frames: Samples, count: int, times: object, status: Any) -> None:
        self.beats += 1
        self._delivered_at = time.monotonic()
        self.silent_beats = 0 if frames.any() else self.silent_beats + 1
        self.overflows += status.input_overflow or self._blocks.full()
        with suppress(queue.Full):
            self._blocks.put_nowait(frames.copy())


class Loudspeaker(Device):
    noun, direction, buffer_seconds = "loudspeaker", "output", OUTPUT_BUFFER_SECONDS

    def __init__(self, wanted: str | None) -> None:
        super().__init__(wanted)
        self._rate = SPEECH_RATE
        self._sound: Samples = np.zeros(0, np.float32)
        self._played = 0
        self._lock = threading.Lock()

    @property
    def playing(self) -> bool:
        return self.is_open and self._played < len(self._sound)

    def play(self, speech: Samples) -> None:
        """Start on samples at SPEECH_RATE, in place of whatever is playing."""
        sound = soxr.resample(speech, SPEECH_RATE, self._rate).clip(-1, 1)
        with self._lock:
            self._sound, self._played = sound, 0

    def stop(self) -> float:
        """Returns how many seconds had been played."""
        with self._lock:
            self._sound = self._sound[: self._played]
            return len(self._sound) / self._rate

    def wait(self) -> None:
        """Until the last sound has left the loudspeaker, or should have."""
        deadline = time.monotonic() + (len(self._sound) - self._played) / self._rate + 2
        while self.playing and time.monotonic() < deadline:
            time.sleep(BLOCK_SECONDS)
        time.sleep(self.buffer_seconds)

    def _unusable(self, problem: str) -> VoiceError:
        return VoiceError(f"{problem} Plug one in to hear the referee.")

    def _prepare(self, rate: int, channels: int) -> None:
        self.stop()
        self._rate = rate

    def _exchange(self, frames: Samples, count: int, times: object, status: Any) -> None:
        self.beats += 1
        with self._lock:
            block = self._sound[self._played : self._played + count]
            self._played += len(block)
        frames[: len(block)] = block[:, np.newaxis]
        frames[len(block) :] = 0
