"""Make an utterance easier to recognise: quieten the room's noise, and bring every voice to one level."""

import numpy as np

from voice.conversion import Samples
from voice.gate import FRAME, Spectrum

SIZE, HOP = 2 * FRAME, FRAME // 2
DELAY = SIZE - HOP
# Any deeper, and what the filter does to the voice costs more than the noise did.
DEEPEST_CUT = 10 ** (-9 / 20)
STEADINESS = 0.98
PEAK_DB = -18
# The model never heard perfect silence or a telephone's missing treble, and a faint hiss hides both.
HISS_DB = PEAK_DB - 31

_WINDOW = np.hanning(SIZE + 1)[:-1]
_OVERLAP = (_WINDOW**2).sum() / HOP


class Cleaner:
    """A Wiener filter for one utterance. What comes out is DELAY samples behind what went in."""

    def __init__(self, noise: Spectrum, peak_db: float) -> None:
        self._noise = np.interp(np.arange(SIZE // 2 + 1) / 2, np.arange(len(noise)), noise) * SIZE / FRAME + 1e-12
        self._gain = 10 ** ((PEAK_DB - peak_db) / 20)
        self._voice = np.zeros(SIZE // 2 + 1)
        self._before, self._after = np.zeros(DELAY), np.zeros(DELAY)
        self._chance = np.random.default_rng(0)

    def clean(self, samples: Samples) -> Samples:
        """Takes whole frames."""
        heard = np.concatenate([self._before, samples])
        made = np.concatenate([self._after, np.zeros(len(samples))])
        for start in range(0, len(samples), HOP):
            piece = heard[start : start + SIZE]
            spectrum = np.fft.rfft((piece - piece.mean()) * _WINDOW)
            made[start : start + SIZE] += np.fft.irfft(spectrum * self._filter(np.abs(spectrum) ** 2)) * _WINDOW
        self._before, self._after = heard[-DELAY:], made[-DELAY:]
        hiss = self._chance.normal(0, 10 ** (HISS_DB / 20), len(samples))
        return np.asarray(made[:-DELAY] * self._gain / _OVERLAP + hiss, np.float32)

    def _filter(self, power: Spectrum) -> Spectrum:
        voice = STEADINESS * self._voice + (1 - STEADINESS) * np.maximum(power - self._noise, 0)
        kept = np.maximum(voice / (voice + self._noise), DEEPEST_CUT)
        self._voice = kept**2 * power
        return kept
