"""From a stream of samples to utterances, decoded while they are spoken and ended as soon as is safe."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from voice.audio.conversion import RATE, Samples
from voice.recognition.cleaning import DELAY, Cleaner
from voice.recognition.gate import FRAME, SILENCE_DB, SMOOTHING_FRAMES, Gate
from voice.recognition.recogniser import Guess, Recogniser

# Frames are 20 ms.
LEAD_FRAMES = 22
# By now the voice's level is known, and decoding can begin.
FIRST_FRAMES = LEAD_FRAMES + 20
BATCH_FRAMES = 5
LONGEST_FRAMES = 750
# Talk that has gone on this long is not worth decoding again when it resumes.
SETTLED_FRAMES = 100
# What is said either side of a lull this long may be two utterances.
BREAK_FRAMES = 18
# The noisier the room, the more weak syllables hide in it, and the longer a lull must be to count as a pause.
CLEARNESS_DB, PAUSE_FRAMES = (12, 30), (14, 3)

# A room rings on after a word, and others talk further off. Neither is this speaker going on.
FADED_DB = 22
FADING_DB_PER_FRAME = 0.5
# How far up from the noise to the utterance's peak a sound must reach to go on with it, and to resume it.
GOING_ON, RESUMING = 0.35, 0.55
# A voice this much louder than the talk before the pause is somebody else's.
LOUDER_DB = 7
# If the level was set by something this much fainter than the voice that followed, decoding starts over.
OVERLOAD_DB = 12


@dataclass(frozen=True)
class Utterance:
    guesses: Sequence[Guess]
    samples: Samples
    """As the recogniser heard them: cleaned, and at a standard level."""
    start: float
    """The time of the first sample, on the stream's clock."""
    clearness: float
    """From the room's noise up to the loudest syllable, in decibels."""
    after_deafness: bool
    """What came just before the first sample went unheard."""


@dataclass(frozen=True)
class Patience:
    seconds: float
    """How long after the last word the utterance is over."""
    is_talk: bool = False
    """It seems to be neither a sentence nor the start of one."""


@dataclass
class _Speech:
    """An utterance in progress."""

    start: int
    frames: list[Samples]
    levels: list[float]
    quiet: int = 0
    """Frames since the last loud one."""
    cleaner: Cleaner | None = None
    cleaned: list[Samples] = field(default_factory=list)
    """What the recogniser has been given, frame by frame."""
    paused: Utterance | None = None
    """What it is, if no more comes."""
    patience: Patience = Patience(0)
    before_break: tuple[Utterance, int] | None = None
    """The utterance up to the latest long lull, and the frame at which the rest begins."""

    @property
    def peak(self) -> float:
        return max(self.levels)

    @property
    def is_settled_talk(self) -> bool:
        return bool(self.paused) and self.patience.is_talk and len(self.frames) - self.quiet > SETTLED_FRAMES

    def since(self, frame: int) -> "_Speech":
        return _Speech(self.start + frame * FRAME, self.frames[frame:], self.levels[frame:], self.quiet)


class Listener:
    def __init__(self, recogniser: Recogniser, patience: Callable[[Utterance], Patience]) -> None:
        self._recogniser = recogniser
        self._patience = patience
        self._gate = Gate()
        self._clock = 0
        self._deaf_until = -1
        self._spare: Samples = np.zeros(0, np.float32)
        self._lead: deque[Samples] = deque(maxlen=LEAD_FRAMES)
        self._ringing: float = SILENCE_DB
        self._speech: _Speech | None = None

    @property
    def hearing_speech(self) -> bool:
        return self._speech is not None

    def feed(self, samples: Samples) -> Iterator[Utterance]:
        self._spare = np.concatenate([self._spare, samples])
        while len(self._spare) >= FRAME:
            frame, self._spare = self._spare[:FRAME], self._spare[FRAME:]
            self._clock += FRAME
            self._gate.measure(frame)
            self._lead.append(frame)
            self._ringing -= FADING_DB_PER_FRAME
            if self._speech:
                yield from self._go_on(self._speech, frame)
            elif self._gate.is_open and self._gate.level > self._ringing:
                levels = [self._gate.level] * len(self._lead)
                self._speech = _Speech(self._clock - len(self._lead) * FRAME, list(self._lead), levels)

    def skip(self, count: int) -> None:
        self._deaf_until = self._clock = self._clock + len(self._spare) + count
        if self._speech and self._speech.cleaned:
            self._recogniser.discard()
        self._spare, self._speech, self._ringing = self._spare[:0], None, SILENCE_DB
        self._lead.clear()
        self._gate.restart()

    def finish(self) -> Iterator[Utterance]:
        speech, self._speech = self._speech, None
        if speech:
            yield speech.paused or self._so_far(speech)

    def _go_on(self, speech: _Speech, frame: Samples) -> Iterator[Utterance]:
        if speech.paused and speech.patience.is_talk and self._gate.level > speech.peak + LOUDER_DB:
            yield from self.finish()
            return
        self._follow(speech, frame)
        needed = np.interp(speech.peak - self._gate.noise, CLEARNESS_DB, PAUSE_FRAMES)
        if not speech.paused and speech.quiet >= needed:
            self._pause(speech)
            if speech.before_break and speech.patience.is_talk:
                # The two make no sentence together, but either may alone.
                earlier, first_frame = speech.before_break
                self._speech = speech = speech.since(first_frame)
                self._pause(speech)
                yield earlier
                return
        silence = (speech.quiet + SMOOTHING_FRAMES) * FRAME / RATE
        if (speech.paused and silence >= speech.patience.seconds) or len(speech.frames) >= LONGEST_FRAMES:
            yield from self.finish()
        elif not speech.paused and len(speech.frames) >= max(FIRST_FRAMES, len(speech.cleaned) + BATCH_FRAMES):
            self._decode(speech)

    def _follow(self, speech: _Speech, frame: Samples) -> None:
        level, noise = self._gate.level, self._gate.noise
        self._ringing = speech.peak - FADED_DB
        bar = noise + (RESUMING if speech.paused else GOING_ON) * (speech.peak - noise)
        speech.frames.append(frame)
        speech.levels.append(level)
        if not self._gate.is_open or level <= max(bar, self._ringing):
            speech.quiet += 1
            return
        if not speech.is_settled_talk:
            if speech.paused and speech.quiet >= BREAK_FRAMES:
                speech.before_break = speech.paused, len(speech.frames) - len(self._lead)
            speech.paused = None
            self._lead.clear()
        speech.quiet = 0

    def _pause(self, speech: _Speech) -> None:
        speech.paused = self._so_far(speech)
        speech.patience = self._patience(speech.paused)

    def _decode(self, speech: _Speech) -> None:
        if speech.cleaner and speech.peak > speech.cleaner.peak_db + OVERLOAD_DB:
            self._recogniser.discard()
            speech.cleaner, speech.cleaned = None, []
        speech.cleaner = speech.cleaner or Cleaner(self._gate, speech.peak)
        if cleaned := [speech.cleaner.clean(frame) for frame in speech.frames[len(speech.cleaned) :]]:
            self._recogniser.accept(np.concatenate(cleaned))
            speech.cleaned += cleaned

    def _so_far(self, speech: _Speech) -> Utterance:
        """Only ending an utterance gets the last word out of a recogniser, so if more comes it starts over."""
        self._decode(speech)
        samples, speech.cleaned, speech.cleaner = np.concatenate(speech.cleaned), [], None
        return Utterance(
            self._recogniser.finish(),
            samples,
            (speech.start - DELAY) / RATE,
            clearness=speech.peak - self._gate.noise,
            after_deafness=speech.start == self._deaf_until,
        )
