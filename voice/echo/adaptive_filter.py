"""Learns the way from the loudspeaker to the microphone, and predicts the echo.

A partitioned-block frequency-domain Kalman filter. It weighs each correction by how sure it already is against how
much else can be heard, so a player talking over the echo does not unteach it.
"""

import numpy as np

from voice.audio.conversion import Samples

BLOCK = 256
PARTITIONS = 24
TAPS = BLOCK * PARTITIONS
# Each transform spans two blocks, and the error is known for one of them.
OBSERVED = 0.5

# The prior: a first arrival, then reverberation that starts weaker and dies away.
FIRST_DOUBT = 1.0
TAIL_DOUBT = 0.3
TAIL_DECAY = 0.72
# How far the room is thought to change in one block.
DRIFT = 5e-5
# The volume and the timing are two numbers and not thousands, so they are followed far faster than the path.
# These are how much each is doubted in a block: as a share of the volume, and in samples.
VOLUME_DOUBT = 0.02
TIMING_DOUBT = 0.06
# A small loudspeaker flattens loud sounds, and how much is a third such number. Taking it to leave an ordinary sample
# unchanged keeps it apart from the volume.
FLATTENING_DOUBT, ORDINARY = 0.1, 0.15
SLIP_RATE = 0.015
MOST_SLIP = 300e-6 * BLOCK
RADIANS = np.linspace(0, np.pi, BLOCK + 1)


class EchoFilter:
    def __init__(self, gain: float, slip: float) -> None:
        """`gain` is roughly the echo's level over that of what is played."""
        self.lateness = 0.0
        """By how many samples what is played should be delayed before it is given to `predict`."""
        self.slip = slip
        """The lateness gained in each block, when the two devices have different clocks."""
        shape = PARTITIONS, BLOCK + 1
        prior = np.concatenate([[FIRST_DOUBT], TAIL_DOUBT * TAIL_DECAY ** np.arange(PARTITIONS - 1)])
        self._path = np.zeros(shape, complex)
        self._doubt = np.broadcast_to(gain**2 * prior[:, np.newaxis], shape).copy()
        self._history = np.zeros((2, *shape), complex)
        """The spectra of what was played, and of what flattening adds to it."""
        self._flattening = 0.0
        self._other_sound = np.zeros(BLOCK + 1)

    def echo_of(self, sound: Samples) -> Samples:
        """How a whole sound would come back, without its tail."""
        size = 1 << (len(sound) + TAPS).bit_length()
        response = np.fft.rfft(np.fft.irfft(self._path)[:, :BLOCK].ravel(), size)
        return np.fft.irfft(np.fft.rfft(sound, size) * response)[: len(sound)].astype(np.float32)

    def predict(self, played: Samples, captured: Samples) -> Samples:
        """The echo in one captured block, given what was played in that block and the one before."""
        self._history = np.roll(self._history, 1, axis=1)
        self._history[:, 0] = np.fft.rfft(np.stack([played, played * (ORDINARY - np.abs(played))]))
        plain, flattened = np.fft.irfft((self._path * self._history).sum(axis=1))[:, BLOCK:]
        echo: Samples = plain + self._flattening * flattened
        self._learn(*np.fft.rfft(np.pad([echo, flattened, captured - echo], ((0, 0), (BLOCK, 0)))))
        return echo.astype(np.float32)

    def _learn(self, echo: np.ndarray, flattened: np.ndarray, error: np.ndarray) -> None:
        played = self._history[0] + self._flattening * self._history[1]
        power = np.abs(played) ** 2
        self._other_sound += (np.abs(error) ** 2 - self._other_sound) / 2
        trust = 1 / (OBSERVED * (self._doubt * power).sum(axis=0) + self._other_sound + 1e-10)
        self._path *= 1 + _share(echo, error, trust, VOLUME_DOUBT)
        self._flattening += _share(flattened, error, trust, FLATTENING_DOUBT)
        late = _share(-1j * RADIANS * echo, error, trust, TIMING_DOUBT)
        self.slip = min(MOST_SLIP, max(-MOST_SLIP, self.slip + SLIP_RATE * late))
        self.lateness += late + self.slip
        step = self._doubt * trust
        correction = np.fft.irfft(step * played.conj() * error)
        correction[:, BLOCK:] = 0
        self._path += np.fft.rfft(correction)
        self._doubt *= 1 - OBSERVED**2 * step * power
        self._doubt += DRIFT * np.abs(self._path) ** 2


def _share(change: np.ndarray, error: np.ndarray, trust: np.ndarray, doubt: float) -> float:
    """How much of a change to the echo the error calls for: a Kalman step in one dimension."""
    return float((trust * change.conj() * error).real.sum() / ((trust * np.abs(change) ** 2).sum() + doubt**-2))
