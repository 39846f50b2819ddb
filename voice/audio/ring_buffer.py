"""The recent part of an endless stream."""

import numpy as np

from voice.audio.conversion import RATE, Samples

KEPT = 30 * RATE
SPARE = 5 * RATE
REACH = 32


def between(samples: Samples, fraction: float) -> Samples:
    """The sound a fraction of a sample further on. REACH samples are used up at either end."""
    distance = np.arange(-REACH, REACH + 1) - fraction
    window = np.cos(np.pi * distance / (2 * REACH + 2)) ** 2
    return np.correlate(samples, np.sinc(distance) * window).astype(np.float32)


class RingBuffer:
    """Addressed by sample number since the start. What was never written, or is long past, reads as silence."""

    def __init__(self) -> None:
        self._first = 0
        self._samples: Samples = np.zeros(0, np.float32)

    def read(self, start: int, stop: int) -> Samples:
        samples = np.zeros(stop - start, np.float32)
        kept = self._samples[max(0, start - self._first) : max(0, stop - self._first)]
        samples[max(0, self._first - start) :][: len(kept)] = kept
        return samples

    def read_between(self, start: float, length: int) -> Samples:
        whole = round(start)
        return between(self.read(whole - REACH, whole + length + REACH), start - whole)

    def write(self, start: int, samples: Samples) -> None:
        stop = start + len(samples)
        if start < self._first or stop > self._first + len(self._samples):
            self._samples, self._first = self.read(start - KEPT, stop + SPARE), start - KEPT
        self._samples[start - self._first : stop - self._first] = samples
