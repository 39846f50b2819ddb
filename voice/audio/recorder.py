"""The recording that `--record` asks for: a WAV that is whole after every block, so a kill loses nothing."""

import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from voice.audio.conversion import RATE, Samples
from voice.errors import VoiceError


def check_recordable(path: Path) -> None:
    if path.suffix.casefold() != ".wav":
        raise VoiceError(f"Cannot record to {path}. Give a name that ends in .wav.")
    if not path.parent.is_dir():
        raise VoiceError(f"Cannot record to {path}. Make its folder first.")
    if path.exists():
        raise VoiceError(f"{path} is there already, and is never overwritten. Record to another name.")


@contextmanager
def recording(path: Path, warn: Callable[[str], None]) -> Iterator[Callable[[Samples], None]]:
    """Gives a function that appends to the file. If the disk fills, it warns once and the rest is not kept."""
    try:
        file = path.open("xb")
    except OSError as error:
        raise VoiceError(f"Cannot record to {path}: {error.strerror}. Choose another place.") from error
    sound = wave.Wave_write(file)
    sound.setparams((1, 2, RATE, 0, "NONE", ""))

    def close() -> None:
        for each in (sound, file):
            with suppress(OSError):
                each.close()

    def append(samples: Samples) -> None:
        if file.closed:
            return
        try:
            sound.writeframes((samples.clip(-1, 1) * 32767).round().astype("int16").tobytes())
            file.flush()
        except OSError as error:
            close()
            warn(f"The recording in {path} ends here: {error.strerror}. The game goes on.")

    try:
        yield append
    finally:
        close()
