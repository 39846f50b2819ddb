"""Three ways to ask whether one sound is another come back: by its waves, its swells or its melody."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice.audio.conversion import RATE, Samples
from voice.audio.ring_buffer import REACH, between

# Every loudspeaker and microphone carries this much.
BAND_HERTZ = (200, 5_000)
SMOOTHING_HERTZ = 60
FINE_STEPS = np.linspace(-0.6, 0.6, 61)
SHORT_FRAME = 512
# Long enough to hold a room's early reflections, and to tell one harmonic from the next.
LONG_FRAME = 2048
HARMONIC_BINS = 11


@dataclass(frozen=True)
class Match:
    lag: float
    """In samples."""
    likeness: float
    """Up to 1, for a copy at any volume."""


def match_waves(part: Samples, whole: Samples) -> Match:
    """The normalised cross-correlation, whitened so that no one vowel decides it. Good to a fiftieth of a sample."""
    size = 1 << (len(whole) + RATE // 10).bit_length()
    wanted, searched = _whitened(part, size), _whitened(whole, size)
    correlation = np.fft.irfft(searched * wanted.conj())
    energy = _running_sum(np.fft.irfft(searched)[: len(whole)] ** 2, len(part))
    likeness = _normalised(np.abs(correlation[: len(energy)]), np.sum(np.fft.irfft(wanted) ** 2), energy)
    peak = int(likeness.argmax())
    near = correlation.take(range(peak - REACH, peak + REACH + 1), mode="wrap").astype(np.float32)
    fraction = max(FINE_STEPS, key=lambda step: abs(between(near, step)[0]))
    return Match(peak + float(fraction), float(likeness[peak]))


def match_swells(first: Samples, second: Samples) -> float:
    """How far two sounds of one length rise and fall together. Unlike the waves, that survives a change in the room."""
    one, other = (np.sqrt(_spectrogram(sound, SHORT_FRAME)) for sound in (first, second))
    one, other = one - one.mean(axis=0), other - other.mean(axis=0)
    return float(np.sum(one * other) / np.sqrt(np.sum(one**2) * np.sum(other**2) + 1e-12))


def match_melody(part: Samples, whole: Samples) -> Match:
    """Where the harmonics move together. That survives distortion and the length of a room, but takes a second."""
    wanted, searched = _harmonics(part), _harmonics(whole)
    wanted -= wanted.mean(axis=0)
    windows = sliding_window_view(searched, len(wanted), axis=0)
    energy = _running_sum(np.sum(searched**2, axis=1), len(wanted)) - np.sum(windows.sum(axis=2) ** 2, 1) / len(wanted)
    likeness = _normalised(np.einsum("lft,tf->l", windows, wanted), np.sum(wanted**2), energy)
    return Match(float(likeness.argmax() * LONG_FRAME // 4), float(likeness.max()))


def _normalised(correlation: np.ndarray, part_energy: float, energy: np.ndarray) -> np.ndarray:
    # The floor keeps a stretch of near silence from matching by chance.
    return np.asarray(correlation / np.sqrt(part_energy * np.maximum(energy, energy.max() / 30) + 1e-24))


def _running_sum(values: np.ndarray, length: int) -> np.ndarray:
    total = np.cumsum(np.concatenate([[0], values]))
    return np.asarray(total[length:] - total[:-length])


def _whitened(sound: Samples, size: int) -> np.ndarray:
    spectrum, hertz = np.fft.rfft(sound.astype(float), size), np.fft.rfftfreq(size, 1 / RATE)
    width = max(1, round(SMOOTHING_HERTZ * size / RATE))
    power = _running_sum(np.pad(np.abs(spectrum) ** 2, (width // 2, (width - 1) // 2)), width).clip(0) / width
    in_band = (hertz > BAND_HERTZ[0]) & (hertz < BAND_HERTZ[1])
    return np.asarray(spectrum * in_band / np.sqrt(power + power[in_band].mean() / 30 + 1e-12))


def _spectrogram(sound: Samples, frame: int) -> np.ndarray:
    """Power by time and pitch, each pitch against its own average."""
    frames = sliding_window_view(np.pad(sound, (0, max(0, frame - len(sound)))), frame)[:: frame // 4]
    lowest, highest = (hertz * frame // RATE for hertz in BAND_HERTZ)
    power = np.abs(np.fft.rfft(frames * np.hanning(frame))[:, lowest:highest]) ** 2
    return np.asarray(power / (power.mean(axis=0) + power.mean() / 30 + 1e-12))


def _harmonics(sound: Samples) -> np.ndarray:
    levels = _spectrogram(sound, LONG_FRAME) ** 0.25
    around = sliding_window_view(levels, HARMONIC_BINS, axis=1)
    return np.asarray(around[..., HARMONIC_BINS // 2] - around.mean(axis=2))
