"""One sentence at a time from a speech engine, in a worker that is replaced if it hangs."""

import json
import re
import subprocess
import sys
import threading
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import soxr

from voice.audio.conversion import SPEECH_RATE, Samples
from voice.errors import VoiceError

PEAK = 0.7
# Engines pad their speech with silence, which would be added to every reply's delay.
SILENCE = 0.01

STARTING_SECONDS = 30.0
RENDERING_SECONDS = 3.0
SECONDS_PER_LETTER = 0.05

WORKER = Path(__file__).with_name("worker.py")


def plain_words(text: str) -> str:
    """Drop whatever an engine might obey, such as control characters, [[phonemes]] and <markup>."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("&", " and ").replace("%", " percent")
    kept = (each if unicodedata.category(each)[0] in "LMN" or each in ".,?!:;'-" else " " for each in text)
    return re.sub(r" (?=[.,?!:;])", "", " ".join("".join(kept).split()))


class Synthesiser:
    """Speaks with a Piper voice's file, or with the system's voice through pyttsx3."""

    def __init__(self, piper_voice: Path | None, warn: Callable[[str], None]) -> None:
        self.piper_voice = piper_voice
        self.name, self.english = "", True
        """Of the voice that spoke last."""
        self._warn = warn
        self._worker: subprocess.Popen[bytes] | None = None
        self._closed = False

    def render(self, text: str, pace: float) -> Samples:
        """The text at SPEECH_RATE and an even loudness, with no silence at either end."""
        words = plain_words(text)
        if not any(map(str.isalnum, words)):
            return np.zeros(0, np.float32)
        if self._worker:
            with suppress(VoiceError):
                return self._ask(self._worker, words, pace, RENDERING_SECONDS)
            if self._closed:
                raise VoiceError(self._complaint())
            self._warn("The voice stopped answering, so it was restarted.")
        try:
            self._worker = self._start()
        except OSError as error:
            raise VoiceError(f"The voice cannot start: {error.strerror}. Close some other programs.") from error
        return self._ask(self._worker, words, pace, STARTING_SECONDS)

    def close(self) -> None:
        self._closed = True
        self._dismiss()

    def _ask(self, worker: "subprocess.Popen[bytes]", words: str, pace: float, patience: float) -> Samples:
        watchdog = threading.Timer(patience + SECONDS_PER_LETTER * len(words), worker.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            samples, rate, self.name, self.english = _exchange(worker, words, pace)
            return _tidy(samples, rate)
        except (OSError, ValueError) as error:
            self._dismiss()
            raise VoiceError(self._complaint()) from error
        finally:
            watchdog.cancel()

    def _dismiss(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with suppress(OSError), worker:
                worker.kill()

    def _start(self) -> "subprocess.Popen[bytes]":
        command = [sys.executable, "-P", str(WORKER), *([str(self.piper_voice)] if self.piper_voice else [])]
        # In a session of its own, so that Ctrl-C reaches only us.
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True
        )

    def _complaint(self) -> str:
        if self.piper_voice:
            return f"The voice {self.piper_voice} does not speak. Delete it and fetch it again."
        cure = "Check that espeak-ng is installed" if sys.platform == "linux" else "Check the system's speech settings"
        return f"The system's voice does not speak. {cure}."


def _exchange(worker: "subprocess.Popen[bytes]", words: str, pace: float) -> tuple[Samples, int, str, bool]:
    assert worker.stdin and worker.stdout
    worker.stdin.write(json.dumps([words, pace]).encode() + b"\n")
    worker.stdin.flush()
    rate, size, name, english = json.loads(worker.stdout.readline())
    sound = worker.stdout.read(size)
    if len(sound) < size:
        raise ValueError("the worker died in mid-sentence")
    return np.frombuffer(sound, "<f4"), rate, name, english


def _tidy(samples: Samples, rate: int) -> Samples:
    if not samples.any():
        return np.zeros(0, np.float32)
    if rate != SPEECH_RATE:
        samples = soxr.resample(samples, rate, SPEECH_RATE)
    samples = samples * (PEAK / np.abs(samples).max())
    audible = np.flatnonzero(np.abs(samples) > SILENCE * PEAK)
    return np.asarray(samples[audible[0] : audible[-1] + 1], np.float32)
