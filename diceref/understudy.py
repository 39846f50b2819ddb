"""A script's lines as sound: from a recording named after the words if there is one, else synthesised."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from diceref.script import AUDIO_SUFFIXES
from lexicon.words import words_of
from voice.conversion import RATE, Converter, Samples
from voice.files import read_blocks
from voice.speech import Speech
from voice.synthesiser import SPEECH_RATE

PAUSE_SECONDS = 1
# No microphone gives digital silence.
HISS = 0.0004


def speak_line(utterance: str, folder: Path, speech: Speech) -> Iterator[Samples]:
    pause = np.random.default_rng(0).normal(0, HISS, PAUSE_SECONDS * RATE).astype(np.float32)
    yield pause
    if recording := _recording_of(utterance, folder):
        yield from read_blocks(recording)
    else:
        converter = Converter(SPEECH_RATE, channels=1)
        yield converter.convert(speech.render(utterance)[:, np.newaxis])
        yield converter.finish()
    yield pause


def _recording_of(utterance: str, folder: Path) -> Path | None:
    def letters(text: str) -> str:
        return "".join(words_of(text)).replace("'", "")

    audio = (path for path in sorted(folder.iterdir()) if path.suffix.casefold() in AUDIO_SUFFIXES)
    return next((path for path in audio if letters(path.stem) == letters(utterance)), None)
