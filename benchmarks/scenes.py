"""Dry clips laid out as one continuous take: a simulated room, soft and loud talkers, pauses and noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from benchmarks.corpus import Clip, background_talkers
from lexicon.meanings import Meaning
from voice.audio.conversion import RATE, Samples

SPEECH_LEVEL = 0.04
HISS_DB = -40
TALKERS_DIFFER_DB = 3
NOISE_SECONDS = 45


@dataclass(frozen=True)
class Said:
    meaning: Meaning
    start: float
    end: float


@dataclass(frozen=True)
class Take:
    samples: Samples
    said: tuple[Said, ...]


def stage(clips: Sequence[Clip], reverberant: bool, noise: Samples | None = None, below_db: float = 0) -> Take:
    chance = np.random.default_rng(0)
    starts = 3 * RATE + np.cumsum([0, *(len(clip.samples) + int(RATE * chance.uniform(1.6, 2)) for clip in clips)])
    samples = chance.normal(0, SPEECH_LEVEL * 10 ** (HISS_DB / 20), starts[-1])
    said = []
    for clip, start in zip(clips, starts, strict=False):
        seat, decibels = chance.integers(len(seats())), chance.uniform(-TALKERS_DIFFER_DB, TALKERS_DIFFER_DB)
        voice = through(clip.samples, seats()[seat]) if reverberant else clip.samples
        samples[start : start + len(voice)] += voice * SPEECH_LEVEL * 10 ** (decibels / 20) / level(voice)
        said.append(Said(clip.meaning, start / RATE, (start + len(clip.samples)) / RATE))
    if noise is not None:
        samples += np.resize(noise, len(samples)) * SPEECH_LEVEL * 10 ** (-below_db / 20) / noise.std()
    return Take(samples.clip(-1, 1).astype(np.float32), tuple(said))


@cache
def seats() -> list[Samples]:
    """The way from each of four seats to a laptop a metre off, in a living room that rings for 0.4 s."""
    import pyroomacoustics

    size = (5.5, 4.2, 2.6)
    absorption, order = pyroomacoustics.inverse_sabine(0.4, size)
    room = pyroomacoustics.ShoeBox(size, RATE, materials=pyroomacoustics.Material(absorption), max_order=order)
    room.add_microphone((2.4, 1.9, 0.8))
    for angle in (0.3, 1.9, 3.4, 5.1):
        room.add_source((2.4 + 0.9 * np.cos(angle), 1.9 + 0.9 * np.sin(angle), 1.2))
    room.compute_rir()
    return [response[:RATE].astype(np.float32) for response in room.rir[0]]


def through(sound: Samples, room: Samples) -> Samples:
    length = len(sound) + len(room)
    size = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(room, size))[:length].astype(np.float32)


def level(sound: Samples) -> float:
    """Of the 20 ms frames within 20 dB of the loudest."""
    power = (sound[: len(sound) // 320 * 320].reshape(-1, 320) ** 2).mean(axis=1)
    return float(np.sqrt(power[power > power.max() / 100].mean()))


@cache
def babble() -> Samples:
    """Eight people talking at once."""
    voices = [np.resize(voice / level(voice), NOISE_SECONDS * RATE) for voice in background_talkers(8)]
    return through(np.sum(voices, axis=0), seats()[0])[: NOISE_SECONDS * RATE]


def music() -> Samples:
    """Sawtooth chords, a tune and a drum, at 120 beats a minute."""
    chance, seconds, beats = np.random.default_rng(0), np.arange(RATE // 2) / RATE, []
    for beat in range(2 * NOISE_SECONDS):
        root = (0, 7, 9, 5)[beat // 4 % 4]
        notes = (root - 12, root, root + 7, 12 + chance.choice((0, 2, 4, 7, 9, 12)))
        phases = np.outer([131 * 2 ** (note / 12) for note in notes], 2 * np.pi * seconds)
        chord = sum(np.sin(phases * harmonic).sum(axis=0) / harmonic for harmonic in range(1, 12))
        drum = chance.normal(0, 2, len(seconds)) if beat % 2 else 8 * np.sin(2 * np.pi * 60 * seconds)
        beats.append(chord * np.exp(-2 * seconds) + drum * np.exp(-25 * seconds))
    return through(np.concatenate(beats), seats()[1])[: NOISE_SECONDS * RATE]


def clatter() -> Samples:
    """Glasses and dice, twice a second, over a running tap."""
    chance, seconds = np.random.default_rng(0), np.arange(RATE // 4) / RATE
    sound = chance.normal(0, 0.05, NOISE_SECONDS * RATE)
    for start in chance.integers(0, len(sound) - len(seconds), 2 * NOISE_SECONDS):
        ringing = np.sin(np.outer(chance.uniform(600, 6000, 6), 2 * np.pi * seconds)).sum(axis=0)
        sound[start : start + len(seconds)] += (
            chance.uniform(0.1, 0.6) * ringing * np.exp(-chance.uniform(20, 90) * seconds)
        )
    return through(sound.astype(np.float32), seats()[2])[: NOISE_SECONDS * RATE]
