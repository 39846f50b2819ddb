"""From samples to meanings, for a microphone or a file alike. See docs/contributing/hearing.md."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf

import numpy as np

from diceref.hearing import patience
from diceref.hearing.deciding import decide, may_be_dice
from diceref.hearing.evidence import attempt_in
from diceref.hearing.heard import Heard
from diceref.hearing.patience import WORTH_CUTTING
from diceref.hearing.pooling import pooled
from diceref.hearing.spotting import seconds, wording
from diceref.hearing.table_talk import table_talk
from diceref.hearing.weighing import Candidate, candidates
from diceref.hearing.weights import weights_of
from lexicon.context import Context
from lexicon.grammar import word_graph
from lexicon.meanings import Either, Likely, Meaning, TableTalk, Unclear
from voice.audio.conversion import Samples
from voice.recognition.gate import FRAME
from voice.recognition.recogniser import Recogniser
from voice.recognition.utterances import Listener, Phase, Utterance

# Seconds. Speech that never pauses is read this often, and at once if a move shows in it and no pause follows.
READ_EVERY, PAUSE_EXPECTED = 4.0, 0.3
# With no pause, it takes this much more sound to show that a sentence is over.
OVER_WITHOUT_A_PAUSE = 0.55
LEAST_BETWEEN_READINGS, LONGEST = 0.4, 15
# A word that starts this soon after the referee stops may be the end of "I don't believe you".
CUT_OFF_SECONDS = 0.1
# Anything fainter is the room's own noise.
FAINTEST_DB = 7
# The room is too loud when this many of the latest attempts at a move failed in noise, or barely rose above it.
SPOILT, ATTEMPTS = 3, 6
NOISY_DB, DIN_DB = 18, 12


@dataclass(frozen=True)
class Reading:
    """What an utterance may mean, if it goes no further."""

    utterance: Utterance
    ranked: list[Candidate]
    deadline: float
    """When it is over, on the stream's clock."""


class Ear:
    def __init__(
        self,
        recogniser: Recogniser,
        context: Callable[[], Context],
        expects: Callable[[Meaning], bool] = lambda meaning: True,
    ) -> None:
        """`expects` says whether the state of the game makes a meaning likely. It only ever breaks a tie."""
        self._recogniser = recogniser
        self._context = context
        self._expects = expects
        self._weights = weights_of(recogniser.backend)
        self._listener = Listener(recogniser)
        self._spare: Samples = np.zeros(0, np.float32)
        self._at_pause: Reading | None = None
        self._read_at = inf
        """When to read speech that does not pause."""
        self._spoilt: deque[bool] = deque(maxlen=ATTEMPTS)
        self._not_caught = ""
        self._prepare()

    @property
    def hearing_speech(self) -> bool:
        return self._listener.phase is not Phase.QUIET

    @property
    def too_loud(self) -> bool:
        return sum(self._spoilt) >= SPOILT

    def warm_up(self) -> None:
        """Load what a second hearing needs, which would otherwise delay the first reply by a second or two."""
        self._recogniser.transcribe(np.zeros(FRAME, np.float32), table_talk(self._context(), self._recogniser))

    def feed(self, samples: Samples) -> Iterator[Heard]:
        """It is lazy, so the caller's answer to one utterance sets the context for the next."""
        self._prepare()
        self._spare = np.concatenate([self._spare, samples])
        while len(self._spare) >= FRAME:
            frame, self._spare = self._spare[:FRAME], self._spare[FRAME:]
            self._listener.hear(frame)
            match self._listener.phase:
                case Phase.SPEECH:
                    yield from self._during_speech()
                case Phase.PAUSE:
                    yield from self._during_pause()
                case Phase.AFTER_A_LULL | Phase.LOUDER_VOICE:
                    yield from self._read_in_speech(least_wait=0)

    def skip(self, sample_count: int) -> None:
        """Time passes unheard, and any utterance in progress is dropped."""
        self._listener.skip(len(self._spare) + sample_count)
        self._spare, self._at_pause, self._read_at = self._spare[:0], None, inf
        self._prepare()

    def finish(self) -> Iterator[Heard]:
        while self.hearing_speech:
            yield from self._conclude(self._at_pause or self._read_so_far(), is_last=True)

    def _prepare(self) -> None:
        if not self._listener.is_decoding:
            self._recogniser.listen_for(word_graph(self._context()))

    def _during_pause(self) -> Iterator[Heard]:
        self._at_pause = self._at_pause or self._read_so_far()
        if self._listener.now >= self._at_pause.deadline:
            yield from self._conclude(self._at_pause, is_last=True)

    def _during_speech(self) -> Iterator[Heard]:
        listener = self._listener
        if reading := self._at_pause:
            self._at_pause = None
            yield from self._go_on(reading, Phase.PAUSE)
        if self._read_at == inf and patience.has_a_move(listener.keep_up(), self._context()):
            self._read_at = listener.now + PAUSE_EXPECTED
        elif self._read_at < inf:
            listener.keep_up()
        if listener.now >= (self._read_at if self._read_at < inf else listener.start + READ_EVERY):
            yield from self._read_in_speech(OVER_WITHOUT_A_PAUSE)

    def _read_in_speech(self, least_wait: float) -> Iterator[Heard]:
        listener = self._listener
        reading = self._read_so_far(least_wait)
        has_attempt = patience.attempts_span(reading.ranked, reading.utterance)
        is_over = has_attempt and listener.now >= min(reading.deadline, listener.start + LONGEST)
        yield from self._conclude(reading) if is_over else self._go_on(reading, listener.phase)

    def _read_so_far(self, least_wait: float = 0) -> Reading:
        utterance = self._listener.utterance()
        reading = self._read(utterance, least_wait)
        if span := patience.voice_over_talk(reading.ranked, utterance):
            alone = self._read_part(utterance, span, least_wait)
            if patience.attempts_span(alone.ranked, alone.utterance, patience.POSSIBLE):
                return alone
        return reading

    def _read_part(self, utterance: Utterance, span: tuple[float, float], least_wait: float = 0) -> Reading:
        return self._read(self._listener.part(utterance.start + span[0], utterance.start + span[1]), least_wait)

    def _read(self, utterance: Utterance, least_wait: float = 0) -> Reading:
        context = self._context()
        ranked = candidates(utterance, context, self._weights.guess)
        return Reading(utterance, ranked, utterance.start + patience.deadline(ranked, utterance, context, least_wait))

    def _go_on(self, reading: Reading, phase: Phase) -> Iterator[Heard]:
        """The speech has not ended. Let go of what was only talk, and choose when to read the rest again."""
        listener, utterance = self._listener, reading.utterance
        kept = patience.worth_keeping_from(reading.ranked, utterance, phase)
        kept = min(kept, listener.speech_resumed - utterance.start)
        if utterance.start + kept - listener.start > WORTH_CUTTING:
            listener.forget_before(utterance.start + kept)
            yield from _talk(reading, kept)
        self._read_at = inf
        if (
            patience.attempts_span(reading.ranked, utterance, patience.POSSIBLE)
            or listener.now - listener.start > READ_EVERY / 2
        ):
            # Each reading decodes from the start again, so a long sentence is read less often.
            gap = max(LEAST_BETWEEN_READINGS, (listener.now - listener.start) / 4)
            self._read_at = max(reading.deadline, listener.now + gap)

    def _conclude(self, reading: Reading, is_last: bool = False) -> Iterator[Heard]:
        """`is_last` says that no speech has come since the reading."""
        listener, utterance = self._listener, reading.utterance
        self._at_pause, self._read_at = None, inf
        span = patience.attempts_span(reading.ranked, utterance)
        found = next((each.spot for each in reading.ranked if each.meaning != TableTalk()), None)
        chosen = reading
        if span and found and seconds(found.others) > WORTH_CUTTING:
            chosen = self._read_part(utterance, span)
        heard = self._understand(chosen)
        # What follows the sentence may hold the next move.
        end = span[1] if span and found else utterance.seconds - patience.MARGIN_SECONDS
        if is_last and not (span and found and seconds(w for w in found.others if w.start >= end) > WORTH_CUTTING):
            listener.close()
        else:
            listener.forget_before(utterance.start + max(end, WORTH_CUTTING))
        yield from [heard] if heard else _talk(chosen)
        self._prepare()

    def _understand(self, reading: Reading) -> Heard | None:
        utterance = reading.utterance
        if utterance.clearness < FAINTEST_DB:
            return None
        context, recogniser = self._context(), self._recogniser
        ranked = pooled(reading.ranked, utterance, context, recogniser, self._weights.guess)
        attempt = attempt_in(ranked, utterance, context, recogniser, self._expects, self._not_caught)
        if not attempt or (utterance.after_deafness and attempt.spot.sentence[0].start < CUT_OFF_SECONDS):
            return None
        meaning, words = decide(attempt, self._weights.verdict), attempt.spot.sentence
        if meaning != TableTalk():
            failed = isinstance(meaning, Unclear | Either | Likely)
            self._not_caught = attempt.understood.text if failed else ""
            self._spoilt.append(utterance.clearness < (NOISY_DB if failed else DIN_DB))
        start, end = max(0, utterance.start + words[0].start), utterance.start + words[-1].end
        like_a_claim = meaning == TableTalk() and may_be_dice(attempt, self._weights.verdict)
        return Heard(attempt.understood.text, meaning, start, end, like_a_claim)


def _talk(reading: Reading, until: float = inf) -> Iterator[Heard]:
    utterance = reading.utterance
    words = [word for each in reading.ranked[:1] for word in each.spot.guess.words if word.end <= until]
    if words and utterance.clearness >= FAINTEST_DB:
        start, end = utterance.start + words[0].start, utterance.start + words[-1].end
        yield Heard(wording(words), TableTalk(), max(0, start), end)
