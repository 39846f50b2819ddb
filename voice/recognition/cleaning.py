"""Make an utterance easier to recognise: quieten the room's noise, and bring every voice to one level."""

import numpy as np
import numpy.typing as npt
from numpy.lib.stride_tricks import sliding_window_view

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

    def clean(self, frames: Samples) -> Samples:
        """Takes any whole number of frames."""
        heard = np.concatenate([self._before, frames * self._gain])
        pieces = sliding_window_view(heard, SIZE)[::HOP]
        spectra = np.fft.rfft((pieces - pieces.mean(axis=1, keepdims=True)) * _WINDOW)
        spectra *= [self._filter(power) for power in np.abs(spectra) ** 2]
        spectra += self._hiss * self._chance.normal(size=(len(spectra), 2 * len(_HERTZ))).view(complex)
        made = np.concatenate([self._after, np.zeros(len(frames))])
        for number, piece in enumerate(np.fft.irfft(spectra) * _WINDOW / _OVERLAP):
            made[number * HOP : number * HOP + SIZE] += piece
        self._before, self._after = heard[len(frames) :], made[len(frames) :]
        return made[: len(frames)].astype(np.float32)

    def _filter(self, power: Spectrum) -> Spectrum:
        voice = STEADINESS * self._voice + (1 - STEADINESS) * np.maximum(power - self._noise, 0)
        kept: Spectrum = np.maximum(voice / (voice + self._noise), DEEPEST_CUT)
        self._voice = kept**2 * power
        return kept
