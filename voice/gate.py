"""How loud the voice band is now, and how loud the room's noise has lately been. It never looks ahead."""

from collections import deque
from math import log10

import numpy as np
import numpy.typing as npt

from voice.conversion import RATE, Samples

FRAME = RATE // 50
# Rumble and a microphone's offset lie below, and most of the clatter of glasses above.
LOW_HERTZ, HIGH_HERTZ = 100, 3800
# About a syllable. Over this long a crowd's noise is steady, and a voice stands out from it.
SMOOTHING_FRAMES = 8
MEMORY_FRAMES = 500
SILENCE_DB = -85
ONSET_DB = 4.5
SPECTRUM_FRAMES = 50

Spectrum = npt.NDArray[np.float64]

_WINDOW = np.hanning(FRAME)
_FULL_SCALE = FRAME * (_WINDOW**2).sum() / 2
_BAND = slice(LOW_HERTZ * FRAME // RATE, HIGH_HERTZ * FRAME // RATE)


class Gate:
    def __init__(self) -> None:
        # A recording may begin with a word, so the room is taken for silent during its first two seconds.
        self._levels: deque[float] = deque([SILENCE_DB] * 12, maxlen=MEMORY_FRAMES)
        self.level = self.noise = float(SILENCE_DB)
        """Both in decibels below full scale."""
        self.noise_spectrum: Spectrum = np.zeros(FRAME // 2 + 1)
        self._spectra: deque[Spectrum] = deque(maxlen=SMOOTHING_FRAMES)

    @property
    def is_open(self) -> bool:
        return self.level > self.noise + ONSET_DB

    def measure(self, frame: Samples) -> None:
        self._spectra.append(np.abs(np.fft.rfft((frame - frame.mean()) * _WINDOW)) ** 2)
        spectrum = sum(self._spectra) / len(self._spectra)
        self.level = 10 * log10(spectrum[_BAND].sum() / _FULL_SCALE + 10 ** (SILENCE_DB / 10))
        self._levels.append(self.level)
        # Talk may fill most of the time, so only the quietest tenth is trusted to be noise.
        self.noise = sorted(self._levels)[len(self._levels) // 10]
        if not self.is_open:
            self.noise_spectrum += (spectrum - self.noise_spectrum) / SPECTRUM_FRAMES

    def restart(self) -> None:
        """After a gap in the stream. The room is still the same room."""
        self._spectra.clear()
