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
FLITE_VOICES = ("rms", "slt", "awb", "kal16")
# When the voices run out, they are played this much faster, and so higher.
PITCHES = (1, 0.86, 1.16, 0.93, 1.08, 0.8, 1.24, 0.97)


def speak_line(utterance: str, folder: Path, speech: Speech | None, speaker: int = 0) -> Iterator[Samples]:
    """With no `speech`, Flite speaks. Each number of a speaker has a voice of its own."""
    if recording := _recording_of(utterance, folder):
        sound = np.concatenate(list(read_blocks(recording)))
    elif speech:
        sound = _pitched(speech.render(utterance), SPEECH_RATE, speaker)
    else:
        pitch, voice = divmod(speaker, len(FLITE_VOICES))
        sound = _pitched(_flite(utterance, FLITE_VOICES[voice]), RATE, pitch)
    take = np.pad(sound, round(PAUSE_SECONDS * RATE))
    yield take + np.random.default_rng(0).normal(0, HISS, len(take)).astype(np.float32)


def has_flite() -> bool:
    """It is far easier to recognise than espeak, and unlike Piper it says a line the same way every time."""
    return shutil.which("flite") is not None


def _pitched(sound: Samples, rate: int, pitch: int) -> Samples:
    converter = Converter(round(rate * PITCHES[pitch % len(PITCHES)]), channels=1)
    return np.concatenate([converter.convert(sound[:, np.newaxis]), converter.finish()])


def _flite(utterance: str, voice: str) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        line = Path(folder, "line.wav")
        # Flite reads only ASCII.
        text = unicodedata.normalize("NFKD", plain_words(utterance)).encode("ascii", "ignore").decode()
        subprocess.run(["flite", "-voice", voice, "-t", f"{text} ", "-o", line], check=False)
        return np.concatenate(list(read_blocks(line)))


def _recording_of(utterance: str, folder: Path) -> Path | None:
    def letters(text: str) -> str:
        return "".join(words_of(text)).replace("'", "")

    audio = (path for path in sorted(folder.iterdir()) if path.suffix.casefold() in AUDIO_SUFFIXES)
    return next((path for path in audio if letters(path.stem) == letters(utterance)), None)
