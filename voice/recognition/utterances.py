"""From a stream of samples to utterances: where speech begins and pauses, and the recogniser's guesses at it.

The listener goes by sound alone. Its caller, who knows what the words mean, says when an utterance is over.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from math import log10
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from voice.audio.conversion import RATE, Samples
from voice.recognition.cleaning import DELAY, Cleaner
from voice.recognition.gate import FRAME, SILENCE_DB, SMOOTHING_FRAMES, Gate
from voice.recognition.recogniser import Guess, Recogniser, Word

# Frames are 20 ms. An utterance begins this long before the gate opens.
LEAD_FRAMES = 22
# By now the voice's level is known, and decoding can begin.
FIRST_FRAMES = LEAD_FRAMES + 20
BATCH_FRAMES = 5
# Levels are kept from this long before an utterance, to show whether anybody was talking then.
HISTORY_FRAMES = 75
# The noisier the room, the more weak syllables hide in it, and the longer a lull must be to count as a pause.
CLEARNESS_DB, PAUSE_FRAMES = (12, 30), (14, 3)

# A room rings on after a word, and others talk further off. Neither is this speaker going on.
FADED_DB = 22
FADING_DB_PER_FRAME = 0.5
# How far up from the noise to the utterance's peak a sound must reach to go on with it, and to resume it.
GOING_ON, RESUMING = 0.35, 0.55
# Between two people's turns the level stays this far down, and unlike weak syllables it touches the second depth.
LULL_DB, DEEPEST_DB, LULL_FRAMES = 11, 25, 12
# A murmur stands this far above the noise, and hides how deep a lull is.
MURMUR_DB = 15
# A voice this much louder than talk that has gone on so long is somebody else's. It takes a few frames to get there.
LOUDER_DB, LOUDER_AFTER_FRAMES, RISING_FRAMES = 6, LEAD_FRAMES + 45, 12
# If the level was set by something this much fainter than the voice that followed, decoding starts over.
OVERLOAD_DB = 12
# Below an utterance's loudest frame, sound goes from counting as loud to not at all.
LOUD_DB = (-15, -10)


class Phase(Enum):
    QUIET = auto()
    SPEECH = auto()
    PAUSE = auto()
    AFTER_A_LULL = auto()
    """Speech goes on after a gap too short for a pause, as when somebody else chimes in. It lasts one frame."""
    LOUDER_VOICE = auto()
    """Somebody nearer has begun to talk over the rest. It lasts one frame."""


@dataclass(frozen=True, eq=False)
class Utterance:
    """Its times are seconds from its first sample."""

    guesses: Sequence[Guess]
    samples: Samples
    """As the recogniser heard them: cleaned, and at a standard level."""
    start: float
    """The time of the first sample, on the stream's clock."""
    clearness: float
    """From the room's noise up to the loudest syllable, in decibels."""
    levels: npt.NDArray[np.float64]
    """Decibels above the room's noise, for each frame from HISTORY_FRAMES before it until it was decoded."""
    below_loudest: float = 0
    """How much fainter it is than the loudest voice of the last ten seconds."""
    after_deafness: bool = False
    """What came just before the first sample went unheard."""

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE

    def levels_between(self, start: float, end: float) -> npt.NDArray[np.float64]:
        first, last = (max(0, HISTORY_FRAMES + round((time * RATE - DELAY) / FRAME)) for time in (start, end))
        return self.levels[first:last]

    def peak(self, start: float, end: float) -> float:
        """The level of the loudest syllable between these times."""
        power = 10 ** (self.levels_between(start, end) / 10)
        return 10 * log10(np.convolve(power, np.ones(6) / 6).max()) if len(power) else 0

    def loud_seconds(self, words: Sequence[Word]) -> float:
        """How much of the utterance's loud sound these words account for."""
        frames = np.reshape([word[1:] for word in words], (-1, 2)) * RATE / FRAME
        return float(np.diff(np.interp(frames, np.arange(1, len(self._loud) + 1), self._loud)).sum())

    @cached_property
    def _loud(self) -> npt.NDArray[np.float64]:
        levels = 10 * np.log10(np.mean(self.samples.reshape(-1, FRAME) ** 2, axis=1))
        return np.cumsum(np.interp(levels - levels.max(), LOUD_DB, (0, FRAME / RATE)))


def is_a_lull(levels: Sequence[float], voice: float) -> bool:
    """Whether this run of low levels comes between two people's turns. All are decibels above the noise."""
    return len(levels) >= LULL_FRAMES and min(levels) < max(voice - DEEPEST_DB, MURMUR_DB)


class _Frame(NamedTuple):
    samples: Samples
    level: float
    """Over the syllable that ends with it."""
    own_level: float


@dataclass
class _Decoding:
    cleaner: Cleaner
    cleaned: list[Samples] = field(default_factory=list)
    frames: int = 0


class Listener:
    def __init__(self, recogniser: Recogniser) -> None:
        self.phase = Phase.QUIET
        self._recogniser = recogniser
        self._gate = Gate()
        self._clock = 0
        self._deaf_until = -1
        self._earlier: list[_Frame] = []
        self._frames: list[_Frame] = []
        """Those of the utterance in progress."""
        self._peak = self._ringing = float(SILENCE_DB)
        self._quiet = 0
        """Frames since the last loud one."""
        self._low: list[float] = []
        """The levels above the noise since the last one that was near the peak."""
        self._gap = 0
        self._louder_at = 0
        self._decoding: _Decoding | None = None

    @property
    def now(self) -> float:
        """On the same clock as an utterance's words, which the cleaning delays."""
        return (self._clock - DELAY) / RATE

    @property
    def start(self) -> float:
        """Of the utterance in progress."""
        return self.now - len(self._frames) * FRAME / RATE

    @property
    def is_decoding(self) -> bool:
        return self._decoding is not None

    @property
    def speech_resumed(self) -> float:
        """Just after a pause or a lull: the time within it from which to hear what follows."""
        return self.now - min(self._gap, LEAD_FRAMES) * FRAME / RATE

    def hear(self, samples: Samples) -> None:
        """Take one frame."""
        gate = self._gate
        gate.measure(samples)
        self._clock += FRAME
        self._ringing -= FADING_DB_PER_FRAME
        self._frames.append(_Frame(samples, gate.level, gate.frame_level))
        if self.phase is not Phase.QUIET:
            self._follow()
            return
        self._drop(len(self._frames) - LEAD_FRAMES)
        if gate.is_open and gate.level > self._ringing:
            self.phase, self._peak, self._quiet, self._low = Phase.SPEECH, gate.level, 0, []

    def keep_up(self) -> list[str]:
        """Decode while the speaker speaks. Whenever a batch is done, give the words so far."""
        if len(self._frames) < (self._decoding.frames + BATCH_FRAMES if self._decoding else FIRST_FRAMES):
            return []
        self._decode(self._frames, self._peak)
        return self._recogniser.words_so_far()

    def utterance(self) -> Utterance:
        """All of it so far. Only ending it gets the last word out of a recogniser, so if more comes it starts over."""
        return self._decoded(0, len(self._frames), self._peak)

    def part(self, start: float, end: float) -> Utterance:
        """A stretch of the utterance in progress, decoded alone."""
        self._discard()
        first = min(self._frame_at(start), len(self._frames) - 1)
        last = max(self._frame_at(end), first + 1)
        return self._decoded(first, last, _peak_of(self._frames[first:last]))

    def forget_before(self, time: float) -> None:
        """The utterance in progress is taken to begin here."""
        self._discard()
        self._drop(min(self._frame_at(time), len(self._frames) - 1))
        self._peak = _peak_of(self._frames)

    def close(self) -> None:
        """The utterance is over."""
        self._discard()
        self._drop(len(self._frames) - min(self._quiet, LEAD_FRAMES))
        self.phase = Phase.QUIET

    def skip(self, count: int) -> None:
        """So many samples pass unheard."""
        self.close()
        self._deaf_until = self._clock = self._clock + count
        self._earlier, self._frames, self._ringing = [], [], SILENCE_DB
        self._gate.restart()

    def _follow(self) -> None:
        level, noise = self._gate.level, self._gate.noise
        self._ringing = self._peak - FADED_DB
        bar = noise + (RESUMING if self.phase is Phase.PAUSE else GOING_ON) * (self._peak - noise)
        self._peak = max(self._peak, level)
        if self._gate.is_open and level > max(bar, self._ringing):
            if self.phase is Phase.PAUSE:
                self._low, self._gap = [], self._quiet + SMOOTHING_FRAMES
            self.phase, self._quiet = self._kind_of_speech(), 0
        else:
            self._quiet += 1
            if self._quiet >= np.interp(self._peak - noise, CLEARNESS_DB, PAUSE_FRAMES):
                self.phase = Phase.PAUSE
            elif self.phase is not Phase.PAUSE:
                self.phase = Phase.SPEECH
        self._look_for_a_lull()

    def _look_for_a_lull(self) -> None:
        noise = self._gate.noise
        level = 10 * log10(sum(10 ** (frame.own_level / 10) for frame in self._frames[-3:]) / 3)
        if level < self._peak - LULL_DB:
            self._low.append(level - noise)
        elif self.phase is Phase.PAUSE or not is_a_lull(self._low, self._peak - noise):
            self._low = []
        elif not self._quiet:
            self.phase, self._low, self._gap = Phase.AFTER_A_LULL, [], len(self._low)

    def _kind_of_speech(self) -> Phase:
        if len(self._frames) < LOUDER_AFTER_FRAMES or self._gate.level < self._peak or self.phase is Phase.PAUSE:
            return Phase.SPEECH
        if self._clock < self._louder_at or self._peak < _peak_of(self._frames[:-RISING_FRAMES]) + LOUDER_DB:
            return Phase.SPEECH
        self._louder_at = self._clock + RATE
        return Phase.LOUDER_VOICE

    def _frame_at(self, time: float) -> int:
        return min(max(0, round((time - self.start) * RATE / FRAME)), len(self._frames))

    def _drop(self, count: int) -> None:
        if count > 0:
            self._earlier = (self._earlier + self._frames[:count])[-HISTORY_FRAMES:]
            del self._frames[:count]

    def _discard(self) -> None:
        if self._decoding:
            self._recogniser.discard()
            self._decoding = None

    def _decode(self, frames: Sequence[_Frame], peak: float) -> _Decoding:
        if self._decoding and peak > self._decoding.cleaner.peak_db + OVERLOAD_DB:
            self._discard()
        decoding = self._decoding = self._decoding or _Decoding(Cleaner(self._gate, peak))
        if fresh := [frame.samples for frame in frames[decoding.frames :]]:
            decoding.cleaned.append(decoding.cleaner.clean(np.concatenate(fresh)))
            decoding.frames = len(frames)
            self._recogniser.accept(decoding.cleaned[-1])
        return decoding

    def _decoded(self, first: int, last: int, peak: float) -> Utterance:
        samples = np.concatenate(self._decode(self._frames[first:last], peak).cleaned)
        self._decoding = None
        around = (self._earlier + self._frames[:first])[-HISTORY_FRAMES:] + self._frames[first:]
        unheard = [SILENCE_DB] * max(0, HISTORY_FRAMES - len(self._earlier) - first)
        power = 10 ** (np.array(unheard + [frame.own_level for frame in around]) / 10)
        return Utterance(
            self._recogniser.finish(),
            samples,
            self.start + first * FRAME / RATE,
            clearness=peak - self._gate.noise,
            levels=10 * np.log10(np.convolve(power, np.ones(3) / 3, "same")) - self._gate.noise,
            below_loudest=self._gate.loudest - peak,
            after_deafness=self._clock - (len(self._frames) - first) * FRAME == self._deaf_until,
        )


def _peak_of(frames: Sequence[_Frame]) -> float:
    # The first few levels are smoothed over whatever came before.
    return max(frame.level for frame in frames[SMOOTHING_FRAMES:] or frames[-1:])
