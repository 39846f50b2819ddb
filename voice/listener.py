"""From a stream of samples to utterances, decoded while they are spoken and ended as soon as is safe."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from voice.conversion import RATE, Samples
from voice.gate import FRAME, FRAME_SECONDS, Gate
from voice.recogniser import Guess, Recogniser

LEAD_FRAMES = 15
ONSET_FRAMES = 3
PAUSE_FRAMES = 8
LONGEST_FRAMES = 750
# A room rings on after a word, and others talk further off. Neither is this speaker going on.
FADED_DB = 20
FADING_DB_PER_FRAME = 0.6
# Talk that has gone on this long is not worth decoding again when it resumes.
SETTLED_FRAMES = 125


@dataclass(frozen=True)
class Utterance:
    guesses: Sequence[Guess]
    samples: Samples
    start: float
    """The time of the first sample, on the stream's clock."""
    rises: Sequence[float]
    """How far each frame stands above the room's noise, in decibels."""


@dataclass(frozen=True)
class Patience:
    seconds: float
    """How long after the last word the utterance is over."""
    hopeless: bool = False
    """Nothing that follows could make a sentence of it."""


@dataclass
class _Speech:
    """An utterance in progress."""

    start: float
    frames: list[Samples]
    rises: list[float]
    decoded: int = 0
    quiet: int = 0
    peak: float = 0
    paused: Utterance | None = None
    """What it is, if no more comes."""
    patience: Patience = field(default=Patience(0))
    last_word: float = 0


class Listener:
    def __init__(self, recogniser: Recogniser, patience: Callable[[Utterance], Patience]) -> None:
        self._recogniser = recogniser
        self._patience = patience
        self._gate = Gate()
        self._clock = 0
        self._spare: Samples = np.zeros(0, np.float32)
        self._lead: deque[tuple[Samples, float]] = deque(maxlen=LEAD_FRAMES + ONSET_FRAMES)
        self._loud = 0
        self._ringing = 0.0
        self._speech: _Speech | None = None

    @property
    def hearing_speech(self) -> bool:
        return self._speech is not None

    def feed(self, samples: Samples) -> Iterator[Utterance]:
        self._spare = np.concatenate([self._spare, samples])
        while len(self._spare) >= FRAME:
            frame, self._spare = self._spare[:FRAME], self._spare[FRAME:]
            self._clock += FRAME
            rise = self._gate.rise(frame)
            if not self._speech:
                self._await_speech(frame, rise)
            elif self._is_over(self._speech, frame, rise):
                yield from self._end()

    def skip(self, count: int) -> None:
        self._clock += len(self._spare) + count
        self._spare = self._spare[:0]
        if self._speech and self._speech.decoded:
            self._recogniser.guesses()
        self._speech, self._loud, self._ringing = None, 0, 0
        self._lead.clear()

    def finish(self) -> Iterator[Utterance]:
        if self._speech and not self._speech.paused:
            self._pause(self._speech)
        yield from self._end()

    def _await_speech(self, frame: Samples, rise: float) -> None:
        self._lead.append((frame, rise))
        self._ringing -= FADING_DB_PER_FRAME
        self._loud = self._loud + 1 if rise > max(self._gate.threshold, self._ringing) else 0
        if self._loud == ONSET_FRAMES:
            frames, rises = [frame for frame, _ in self._lead], [rise for _, rise in self._lead]
            self._speech = _Speech((self._clock - len(frames) * FRAME) / RATE, frames, rises, peak=rise)
            self._lead.clear()
            self._loud = 0

    def _is_over(self, speech: _Speech, frame: Samples, rise: float) -> bool:
        speech.frames.append(frame)
        speech.rises.append(rise)
        speech.peak = max(speech.peak, rise)
        self._ringing = speech.peak - FADED_DB
        self._loud = self._loud + 1 if rise > max(self._gate.threshold, self._ringing) else 0
        if self._loud >= (ONSET_FRAMES if speech.paused else 1):
            speech.quiet = 0
            if not (speech.patience.hopeless and len(speech.frames) > SETTLED_FRAMES):
                speech.paused, speech.patience = None, Patience(0)
        else:
            speech.quiet += 1
        too_long = len(speech.frames) >= LONGEST_FRAMES
        if not speech.paused:
            if speech.quiet < PAUSE_FRAMES and not too_long:
                self._decode(speech)
                return False
            self._pause(speech)
        return too_long or (not self._loud and speech.quiet * FRAME_SECONDS >= speech.patience.seconds)

    def _decode(self, speech: _Speech) -> None:
        self._recogniser.accept(np.concatenate(speech.frames[speech.decoded :]))
        speech.decoded = len(speech.frames)

    def _pause(self, speech: _Speech) -> None:
        """Only ending an utterance gets the last word out of a recogniser. If more comes, it starts over."""
        if speech.decoded < len(speech.frames):
            self._decode(speech)
        speech.paused = Utterance(
            self._recogniser.guesses(), np.concatenate(speech.frames), speech.start, tuple(speech.rises)
        )
        speech.decoded, speech.patience = 0, self._patience(speech.paused)

    def _end(self) -> Iterator[Utterance]:
        speech, self._speech, self._loud = self._speech, None, 0
        if speech and speech.paused:
            yield speech.paused
