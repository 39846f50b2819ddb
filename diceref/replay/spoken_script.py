"""A script's lines as sound: from a recording named after the words if there is one, else synthesised."""

import shutil
import subprocess
import tempfile
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from diceref.replay.script import AUDIO_SUFFIXES
from lexicon.words import words_of
from voice.audio.conversion import RATE, SPEECH_RATE, Converter, Samples
from voice.audio.files import read_blocks
from voice.speech.renderer import Speech
from voice.speech.synthesiser import plain_words

PAUSE_SECONDS = 1.5
# No microphone gives digital silence.
HISS = 0.0004


def speak_line(utterance: str, folder: Path, speech: Speech | None) -> Iterator[Samples]:
    """With no `speech`, Flite speaks."""
    if recording := _recording_of(utterance, folder):
        sound = np.concatenate(list(read_blocks(recording)))
    elif speech:
        converter = Converter(SPEECH_RATE, channels=1)
        sound = np.concatenate([converter.convert(speech.render(utterance)[:, np.newaxis]), converter.finish()])
    else:
        sound = _flite(utterance)
    take = np.pad(sound, round(PAUSE_SECONDS * RATE))
    yield take + np.random.default_rng(0).normal(0, HISS, len(take)).astype(np.float32)


def has_flite() -> bool:
    """It is far easier to recognise than espeak, and unlike Piper it says a line the same way every time."""
    return shutil.which("flite") is not None


def _flite(utterance: str) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        line = Path(folder, "line.wav")
        # Flite reads only ASCII.
        text = unicodedata.normalize("NFKD", plain_words(utterance)).encode("ascii", "ignore").decode()
        subprocess.run(["flite", "-voice", "rms", "-t", f"{text} ", "-o", line], check=False)
        return np.concatenate(list(read_blocks(line)))


def _recording_of(utterance: str, folder: Path) -> Path | None:
    def letters(text: str) -> str:
        return "".join(words_of(text)).replace("'", "")

    audio = (path for path in sorted(folder.iterdir()) if path.suffix.casefold() in AUDIO_SUFFIXES)
    return next((path for path in audio if letters(path.stem) == letters(utterance)), None)
