"""Make an utterance easier to recognise: quieten the room's noise, and bring every voice to one level."""

import numpy as np
import numpy.typing as npt

from voice.audio.conversion import RATE, Samples
from voice.recognition.gate import FRAME, Gate, Spectrum

SIZE, HOP = 2 * FRAME, FRAME // 2
DELAY = SIZE - HOP
# Any deeper, and what the filter does to the voice costs more than the noise did.
DEEPEST_CUT = 10 ** (-8 / 20)
STEADINESS = 0.98
PEAK_DB = -22
# The model never heard perfect silence.
HISS_DB = -75
# With no treble at all, the model is sure that there was no "s" or "f". With noise there instead, it cannot tell.
TREBLE_HERTZ, TREBLE_HISS_DB = 3800, -40

_WINDOW = np.hanning(SIZE + 1)[:-1]
_OVERLAP = (_WINDOW**2).sum() / HOP
_HERTZ = np.fft.rfftfreq(SIZE, 1 / RATE)


class Cleaner:
    """A Wiener filter for one utterance. What comes out is DELAY samples behind what went in."""

    def __init__(self, gate: Gate, peak_db: float) -> None:
        self.peak_db = peak_db
        self._gain = 10 ** ((PEAK_DB - peak_db) / 20)
        noise = np.interp(_HERTZ, _HERTZ[::2], gate.while_shut.spectrum) * SIZE / FRAME
        self._noise = noise * self._gain**2 + 1e-12
        hiss_db = np.where(gate.lacks_treble & (_HERTZ > TREBLE_HERTZ), TREBLE_HISS_DB, HISS_DB)
        self._hiss = 10 ** (hiss_db / 20) * np.sqrt(SIZE * _OVERLAP / 2)
        self._voice = np.zeros(len(_HERTZ))
        self._before: npt.NDArray[np.floating] = np.zeros(DELAY)
        self._after: npt.NDArray[np.floating] = np.zeros(DELAY)
        self._chance = np.random.default_rng(0)

    def clean(self, frame: Samples) -> Samples:
        heard = np.concatenate([self._before, frame * self._gain])
        made = np.concatenate([self._after, np.zeros(FRAME)])
        for start in range(0, FRAME, HOP):
            piece = heard[start : start + SIZE]
            spectrum = np.fft.rfft((piece - piece.mean()) * _WINDOW)
            spectrum *= self._filter(np.abs(spectrum) ** 2)
            spectrum += self._hiss * self._chance.normal(size=2 * len(spectrum)).view(complex)
            made[start : start + SIZE] += np.fft.irfft(spectrum) * _WINDOW / _OVERLAP
        self._before, self._after = heard[FRAME:], made[FRAME:]
        return made[:FRAME].astype(np.float32)

    def _filter(self, power: Spectrum) -> Spectrum:
        voice = STEADINESS * self._voice + (1 - STEADINESS) * np.maximum(power - self._noise, 0)
        kept: Spectrum = np.maximum(voice / (voice + self._noise), DEEPEST_CUT)
        self._voice = kept**2 * power
        return kept
