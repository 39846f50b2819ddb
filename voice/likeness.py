"""Where one sound lies within another, and how alike the two are there."""

from dataclasses import dataclass

import numpy as np

from voice.conversion import RATE, Samples
from voice.tape import REACH, between

# Every loudspeaker and microphone carries this much.
BAND_HERTZ = (200, 5_000)
SMOOTHING_HERTZ = 60
FRAME = 512
FINE_STEPS = np.linspace(-0.6, 0.6, 61)


@dataclass(frozen=True)
class Match:
    lag: float
    """In samples, to a fiftieth of one."""
    likeness: float
    """1 for a copy at any volume, and about 0.1 for another voice."""


def best_match(part: Samples, whole: Samples) -> Match:
    """The normalised cross-correlation of the two, whitened so that no one vowel or bass line decides it."""
    size = 1 << (len(whole) + RATE // 10).bit_length()
    wanted, searched = _whitened(part, size), _whitened(whole, size)
    correlation = np.fft.irfft(searched * wanted.conj())
    lags = len(whole) - len(part) + 1
    running = np.cumsum(np.concatenate([[0], np.fft.irfft(searched)[: len(whole)] ** 2]))
    energy = running[len(part) :] - running[:lags]
    # The floor keeps a stretch of near silence from matching by chance.
    scale = np.sqrt(np.sum(np.fft.irfft(wanted) ** 2) * np.maximum(energy, energy.max() / 100))
    likeness = np.abs(correlation[:lags]) / np.maximum(scale, 1e-12)
    peak = int(likeness.argmax())
    return Match(_refined(correlation, peak), float(likeness[peak]))


def kinship(first: Samples, second: Samples) -> float:
    """How far two sounds of one length rise and fall together at each pitch, from -1 to 1.

    It ignores phase, so it knows a voice through distortion or a changed room, where the waves no longer match.
    """
    one, other = _swells(first), _swells(second)
    return float(np.sum(one * other) / np.sqrt(np.sum(one**2) * np.sum(other**2) + 1e-12))


def _swells(sound: Samples) -> np.ndarray:
    frames = np.lib.stride_tricks.sliding_window_view(sound, FRAME)[:: FRAME // 2]
    lowest, highest = (hertz * FRAME // RATE for hertz in BAND_HERTZ)
    levels = np.abs(np.fft.rfft(frames * np.hanning(FRAME)))[:, lowest:highest]
    levels /= np.sqrt(np.mean(levels**2, axis=0) + np.mean(levels**2) / 30 + 1e-12)
    return np.asarray(levels - levels.mean(axis=0))


def _whitened(sound: Samples, size: int) -> np.ndarray:
    spectrum, hertz = np.fft.rfft(sound.astype(float), size), np.fft.rfftfreq(size, 1 / RATE)
    width = max(1, round(SMOOTHING_HERTZ * size / RATE))
    power = np.convolve(np.abs(spectrum) ** 2, np.ones(width) / width, "same")
    in_band = (hertz > BAND_HERTZ[0]) & (hertz < BAND_HERTZ[1])
    return np.asarray(spectrum * in_band / np.sqrt(power + power[in_band].mean() / 30 + 1e-12))


def _refined(correlation: Samples, peak: int) -> float:
    near = correlation.take(range(peak - REACH, peak + REACH + 1), mode="wrap")
    return peak + float(max(FINE_STEPS, key=lambda step: abs(between(near, step)[0])))
