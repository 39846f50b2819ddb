"""Dry clips laid out as one continuous take: a simulated room, soft and loud talkers, pauses and noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np

from benchmarks.corpus import Clip, Line, background_talkers
from voice.audio.conversion import RATE, Samples

SPEECH_LEVEL = 0.04
HISS_DB = -40
TALKERS_DIFFER_DB = 3
NOISE_SECONDS = 45
# Between turns people leave about a fifth of a second, and seldom more than half.
TURN_GAP_SECONDS = (0.2, 0.5)
BANTER_SAMPLES = 3 * RATE // 2
SEATS, POSITIONS, SHIFT_METRES = 8, 40, 0.15


@dataclass(frozen=True)
class Scene:
    reverberant: bool = True
    noise: Samples | None = None
    noise_below_db: float = 10
    banter: bool = False
    """Others talk as loudly, until just before each clip and from just after it."""
    rattle: bool = False
    """Dice land just before each clip."""
    neighbour_below_db: float | None = None
    """One other person talks throughout."""


@dataclass(frozen=True)
class Said:
    line: Line
    start: float
    end: float


@dataclass(frozen=True)
class Take:
    samples: Samples
    said: tuple[Said, ...]


def stage(clips: Sequence[Clip], scene: Scene, remarks: Sequence[Clip] = (), seed: int = 0) -> Take:
    """The banter and the neighbour's talk are cut from `remarks`."""
    chance = np.random.default_rng(seed)
    sounds: list[tuple[int, Samples]] = []

    def place(dry: Samples, start: int, seat: int, decibels: float) -> int:
        sound = through(dry, seats()[seat % len(seats())]) if scene.reverberant else dry
        sounds.append((start, sound * np.float32(SPEECH_LEVEL * 10 ** (decibels / 20) / level(sound))))
        return start + len(dry)

    def remark() -> Samples:
        return remarks[int(chance.integers(len(remarks)))].samples

    def turn_gap() -> int:
        return int(RATE * chance.uniform(*TURN_GAP_SECONDS))

    said, at = [], 3 * RATE
    for clip in clips:
        seat, decibels = int(chance.integers(len(seats()))), chance.uniform(-TALKERS_DIFFER_DB, TALKERS_DIFFER_DB, 3)
        if scene.banter:
            at = place(remark()[-BANTER_SAMPLES:], at, seat + 1, decibels[1]) + turn_gap()
        if scene.rattle:
            dice = _rattle(chance)
            place(dice, at - turn_gap() - len(dice), seat, 0)
        start, at = at, place(clip.samples, at, seat, decibels[0])
        said.append(Said(clip.line, start / RATE, at / RATE))
        if scene.banter:
            at = place(remark()[:BANTER_SAMPLES], at + turn_gap(), seat + 2, decibels[2])
        at += int(RATE * chance.uniform(1.6, 2))
    since = 0
    while scene.neighbour_below_db is not None and since < at:
        since = place(remark(), since, 0, -scene.neighbour_below_db) + turn_gap()
    return Take(mixed(sounds, at, scene.noise, scene.noise_below_db, chance), tuple(said))


def mixed(
    sounds: Sequence[tuple[int, Samples]],
    length: int,
    noise: Samples | None,
    below_db: float,
    chance: np.random.Generator,
) -> Samples:
    """Each sound comes with the sample at which it starts."""
    samples = chance.normal(0, SPEECH_LEVEL * 10 ** (HISS_DB / 20), length)
    for start, sound in sounds:
        samples[start : start + len(sound)] += sound[: length - start]
    if noise is not None:
        samples += np.resize(noise, length) * SPEECH_LEVEL * 10 ** (-below_db / 20) / noise.std()
    return samples.clip(-1, 1).astype(np.float32)


def scenes() -> dict[str, Scene]:
    """All but those of babble, whose level the benchmark varies."""
    return {
        "close": Scene(reverberant=False),
        "room": Scene(),
        "music 10 dB": Scene(noise=music()),
        "clatter 10 dB": Scene(noise=clatter()),
        "banter": Scene(banter=True),
        "party": Scene(noise=music(), noise_below_db=15, banter=True, rattle=True),
        "neighbour 10 dB": Scene(neighbour_below_db=10),
    }


@cache
def seats() -> list[Samples]:
    """Four round a table."""
    return [_way_to_the_laptop(angle) for angle in (0.3, 1.9, 3.4, 5.1)]


def shifted_seat(seat: int, random: Random) -> Samples:
    """Nobody sits still. With only a few positions, the room's echoes alone would tell the speakers apart."""
    return _position(seat, random.randrange(POSITIONS))


@cache
def _position(seat: int, number: int) -> Samples:
    shift = np.random.default_rng([seat, number]).uniform(-SHIFT_METRES, SHIFT_METRES, 3)
    return _way_to_the_laptop(0.3 + 2 * np.pi * seat / SEATS, *shift)


def _way_to_the_laptop(angle: float, east: float = 0, north: float = 0, up: float = 0) -> Samples:
    """It is a metre off, in a living room that rings for 0.4 s."""
    import pyroomacoustics

    size = (5.5, 4.2, 2.6)
    absorption, order = pyroomacoustics.inverse_sabine(0.4, size)
    room = pyroomacoustics.ShoeBox(size, RATE, materials=pyroomacoustics.Material(absorption), max_order=order)
    room.add_microphone((2.4, 1.9, 0.8))
    room.add_source((2.4 + 0.9 * np.cos(angle) + east, 1.9 + 0.9 * np.sin(angle) + north, 1.2 + up))
    room.compute_rir()
    response: Samples = room.rir[0][0][:RATE].astype(np.float32)
    return response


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


def _rattle(chance: np.random.Generator) -> Samples:
    """Dice bounce ever faster and more softly."""
    sound, click = np.zeros(RATE * 3 // 4), np.arange(RATE // 40) / RATE
    for bounce in range(14):
        start = int(RATE * 0.7 * (1 - 0.82**bounce) * chance.uniform(0.9, 1))
        ringing = np.sin(np.outer(chance.uniform(900, 5000, 5), 2 * np.pi * click)).sum(axis=0)
        sound[start : start + len(click)] += 0.9**bounce * ringing * np.exp(-250 * click)
    return sound.astype(np.float32)
