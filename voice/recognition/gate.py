"""How loud the room is now, and what its noise and its voices have lately been like. It never looks ahead."""

from collections import deque
from math import log10

import numpy as np
import numpy.typing as npt

from voice.audio.conversion import RATE, Samples

FRAME = RATE // 50
# About a syllable. Over this long a crowd's noise is steady, and a voice stands out from it.
SMOOTHING_FRAMES = 8
MEMORY_FRAMES = 500
SILENCE_DB = -85
ONSET_DB = 4.5
# Even a dull voice has more treble than this, against its upper middle.
LEAST_TREBLE = 0.001

Spectrum = npt.NDArray[np.float64]


def _band(low_hertz: int, high_hertz: int) -> slice:
    return slice(low_hertz * FRAME // RATE, high_hertz * FRAME // RATE)


# Below the first lie rumble and mains hum.
_VOICE, _UPPER_MIDDLE, _TREBLE = _band(100, 7000), _band(2500, 3700), _band(4500, 7000)
_WINDOW = np.hanning(FRAME)
_FULL_SCALE = FRAME * (_WINDOW**2).sum() / 2


def _decibels(spectrum: Spectrum) -> float:
    return 10 * log10(spectrum[_VOICE].sum() / _FULL_SCALE + 10 ** (SILENCE_DB / 10))


class Average:
    """A spectrum, over about the latest so many frames."""

    def __init__(self, frames: int) -> None:
        self.spectrum: Spectrum = np.zeros(FRAME // 2 + 1)
        self._frames, self._count = frames, 0

    def add(self, spectrum: Spectrum) -> None:
        self._count += 1
        self.spectrum = self.spectrum + (spectrum - self.spectrum) / min(self._count, self._frames)


class Gate:
    def __init__(self) -> None:
        self._spectra: deque[Spectrum] = deque(maxlen=SMOOTHING_FRAMES)
        # A recording may begin with a word, so the room is taken for silent during its first two seconds.
        self._levels: deque[float] = deque([SILENCE_DB] * 12, maxlen=MEMORY_FRAMES)
        self._while_open, self.while_shut = Average(250), Average(50)
        self.level = self.frame_level = self.noise = float(SILENCE_DB)
        """Over the latest syllable, over the latest frame, and of the room. All are decibels below full scale."""

    @property
    def is_open(self) -> bool:
        return self.level > self.noise + ONSET_DB

    @property
    def loudest(self) -> float:
        return max(self._levels)

    @property
    def lacks_treble(self) -> bool:
        """The voices have come through a telephone's band, as from a Bluetooth headset."""
        voices, noise = self._while_open.spectrum, self.while_shut.spectrum
        treble = abs(voices[_TREBLE].mean() - noise[_TREBLE].mean())
        # Loud noise would hide the treble if it were there.
        return bool(treble + noise[_TREBLE].mean() / 20 < LEAST_TREBLE * voices[_UPPER_MIDDLE].mean())

    def measure(self, frame: Samples) -> None:
        self._spectra.append(np.abs(np.fft.rfft((frame - frame.mean()) * _WINDOW)) ** 2)
        spectrum = np.add.reduce(self._spectra) / len(self._spectra)
        self.level, self.frame_level = _decibels(spectrum), _decibels(self._spectra[-1])
        self._levels.append(self.level)
        # Talk may fill most of the time, so only the quietest tenth is trusted to be noise.
        self.noise = sorted(self._levels)[len(self._levels) // 10]
        (self._while_open if self.is_open else self.while_shut).add(spectrum)

    def restart(self) -> None:
        """After a gap in the stream. The room is still the same room."""
        self._spectra.clear()
