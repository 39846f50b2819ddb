"""From whatever a device or a file gives to the one format that is heard: mono float32 at 16 kHz."""

import math

import numpy as np
import numpy.typing as npt
import soxr

RATE = 16_000
SPEECH_RATE = 22_050
"""Of the referee's own voice."""

Samples = npt.NDArray[np.float32]

# A channel this far below the strongest (30 dB) has nothing plugged in.
DEAD_CHANNEL = 1e-3
# Two microphones in one room agree more than this; a channel that disagrees so is wired backwards.
INVERTED = -0.5
MEMORY_SECONDS = 10


def loudness(samples: Samples) -> float:
    """In decibels below full scale, leaving out any constant offset."""
    return 20 * math.log10(max(float(samples.std()) if len(samples) else 0.0, 1e-6))


class Converter:
    """Mixes down and resamples one stream, block by block."""

    def __init__(self, rate: float, channels: int) -> None:
        self._rate = rate
        self._covariance = np.zeros((channels, channels))
        self._resampler = soxr.ResampleStream(rate, RATE, 1)

    def convert(self, frames: Samples) -> Samples:
        """Take frames by channels. What comes back may lag a little, until `finish`."""
        frames = np.nan_to_num(frames, posinf=0, neginf=0)
        mono = frames[:, 0] if frames.shape[1] == 1 else frames @ self._weights(frames)
        return self._resample(mono, last=False)

    def finish(self) -> Samples:
        return self._resample(np.zeros(0, np.float32), last=True)

    def _resample(self, mono: Samples, last: bool) -> Samples:
        if self._rate == RATE:
            return mono
        return np.asarray(self._resampler.resample_chunk(np.ascontiguousarray(mono), last), np.float32)

    def _weights(self, frames: Samples) -> Samples:
        """An average, but one that a dead channel does not dilute and an inverted one does not cancel."""
        centred = frames - frames.mean(axis=0, dtype=np.float64)
        self._covariance *= np.exp(-len(frames) / self._rate / MEMORY_SECONDS)
        self._covariance += centred.T @ centred
        power = self._covariance.diagonal()
        strongest = power.argmax()
        inverted = self._covariance[strongest] < INVERTED * np.sqrt(power * power[strongest])
        live = power >= DEAD_CHANNEL * power[strongest]
        return np.asarray(np.where(inverted, -1, 1) * live / live.sum(), np.float32)
