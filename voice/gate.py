"""Is somebody speaking? Each frame is measured against the room's recent noise, and never against the future."""

import numpy as np

from voice.conversion import RATE, Samples

FRAME = 320
FRAME_SECONDS = FRAME / RATE
# Where voices are strong. Bass and hum lie below, and the clatter of glasses mostly above.
BAND_EDGES_HERTZ = (200, 400, 650, 950, 1400, 2000, 2800, 3800)
MEMORY_FRAMES = 400
FRAMES_BETWEEN_UPDATES = 10
SMOOTHING_FRAMES = 3
LEAST_RISE_DB = 4.0
SPREADS = 2.0
DIGITAL_SILENCE = 1e-8

_WINDOW = np.hanning(FRAME).astype(np.float32)
_EDGES = [hertz * FRAME // RATE for hertz in BAND_EDGES_HERTZ]


class Gate:
    def __init__(self) -> None:
        self._bands = np.zeros((MEMORY_FRAMES, len(_EDGES) - 1))
        self._latest = np.zeros((SMOOTHING_FRAMES, len(_EDGES) - 1))
        self._count = 0
        self._noise = np.full(len(_EDGES) - 1, DIGITAL_SILENCE)
        self.threshold = LEAST_RISE_DB
        """How far above the noise a frame must be to be more than the noise's own ups and downs."""

    def rise(self, frame: Samples) -> float:
        """How far the frame stands above the noise, in decibels."""
        power = np.abs(np.fft.rfft(frame * _WINDOW)) ** 2
        self._latest[self._count % SMOOTHING_FRAMES] = np.add.reduceat(power, _EDGES)[:-1] + DIGITAL_SILENCE
        bands = self._latest.sum(axis=0) / min(self._count + 1, SMOOTHING_FRAMES)
        self._bands[self._count % MEMORY_FRAMES] = bands
        self._count += 1
        if self._count % FRAMES_BETWEEN_UPDATES == 0 or self._count < FRAMES_BETWEEN_UPDATES:
            self._learn_noise(self._bands[: self._count])
        return float(10 * np.log10((bands / self._noise).mean()))

    def _learn_noise(self, bands: Samples) -> None:
        # Speech may fill most of the memory, so only the quieter frames are trusted to be noise.
        self._noise = np.sort(bands, axis=0)[len(bands) // 4]
        rises = np.sort(10 * np.log10((bands / self._noise).mean(axis=1)))
        low, usual = rises[len(rises) // 20], rises[len(rises) // 4]
        self.threshold = usual + min(8, max(LEAST_RISE_DB, SPREADS * (usual - low)))
