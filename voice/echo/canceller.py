"""Takes a known echo out of the microphone's sound, and hides what is left of it unless a player is talking."""

from collections import deque

import numpy as np

from voice.audio.conversion import Samples
from voice.echo.adaptive_filter import BLOCK, EchoFilter

# The leak is the share of the echo's power that survives the filter, judged over the last few seconds of echo.
LEAK_BLOCKS = 250
LEAST_LEAK_BLOCKS = 50
TRUSTED_LEAK = 10 ** (-17 / 10)
LEAST_LEAK = 10 ** (-32 / 10)
LEAST_NOISE = 1e-9
# A player is talking when the remainder is this much above the usual leak.
PLAYER_MARGIN = 10 ** (12 / 10)
# The leak lingers after the echo that caused it: about 1 dB a block.
LINGER = 0.8
# The first moment of each word is cancelled worst, so a player must be loud for longer than this.
ONSET_BLOCKS = 2
# Kept on either side of a player's loud blocks, for the soft edges of words.
BLOCKS_BEFORE = 8
BLOCKS_AFTER = 10


def power(samples: Samples) -> float:
    return float(np.mean(samples**2))


class Canceller:
    """Blocks come back a sixth of a second late, or on `flush`."""

    def __init__(self, echo_filter: EchoFilter) -> None:
        self.filter = echo_filter
        self.failing = False
        """It has had its time to learn, so the room has changed or the echo cannot be cancelled."""
        self._leaks: deque[float] = deque(maxlen=LEAK_BLOCKS)
        self._leak = 1.0
        self._echo_power = 0.0
        self._room_tone: Samples = np.zeros((1, BLOCK), np.float32)
        self._noise = LEAST_NOISE
        self._chance = np.random.default_rng(0)
        self._held: deque[tuple[Samples, Samples]] = deque()
        self._loud_for = self._open_for = 0

    @property
    def trusted(self) -> bool:
        return self._leak < TRUSTED_LEAK

    def begin(self, lately: Samples) -> None:
        """Before each sound is played: take stock of the leak, and of how the room has sounded `lately`."""
        if len(self._leaks) >= LEAST_LEAK_BLOCKS:
            # Below the median, since players talk over many a reply.
            self._leak = max(LEAST_LEAK, float(np.quantile(self._leaks, 0.4)))
            self.failing = len(self._leaks) == LEAK_BLOCKS and not self.trusted
        blocks = sorted(lately[: len(lately) // BLOCK * BLOCK].reshape(-1, BLOCK), key=power)
        if quiet := blocks[len(blocks) // 10 : len(blocks) // 2]:
            self._room_tone, self._noise = np.array(quiet), max(LEAST_NOISE, power(quiet[-1]))

    def cancel(self, played: Samples, captured: Samples) -> tuple[Samples, list[Samples]]:
        """The echo predicted in this block, and the cleaned blocks that are due."""
        echo = self.filter.predict(played, captured)
        remainder = captured - echo
        self._echo_power = max(power(echo), self._echo_power * LINGER)
        if power(echo) > max(3 * self._noise, self._echo_power / 2) and played.any():
            self._leaks.append(max(0.0, power(remainder) - self._noise) / self._echo_power)
        leaking = self._echo_power * min(self._leak, TRUSTED_LEAK) * PLAYER_MARGIN
        self._held.append((remainder, self._hidden(remainder, leaking)))
        self._loud_for = self._loud_for + 1 if power(remainder) > leaking + 3 * self._noise else 0
        if self._loud_for > ONSET_BLOCKS:
            self._open_for = BLOCKS_BEFORE + 1 + BLOCKS_AFTER
        return echo, self._release(keep=BLOCKS_BEFORE + ONSET_BLOCKS)

    def flush(self) -> list[Samples]:
        return self._release(keep=0)

    def _hidden(self, remainder: Samples, leaking: float) -> Samples:
        """Room tone and not silence stands in, or the room's own noise would seem to start up like a voice."""
        kept = self._noise / (self._noise + leaking)
        return np.asarray(kept * remainder + (1 - kept**2) ** 0.5 * self._chance.choice(self._room_tone), np.float32)

    def _release(self, keep: int) -> list[Samples]:
        blocks = []
        while len(self._held) > keep:
            remainder, hidden = self._held.popleft()
            blocks.append(remainder if self._open_for else hidden)
            self._open_for = max(0, self._open_for - 1)
        return blocks
