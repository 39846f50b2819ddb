"""From samples to meanings, for a microphone or a file alike. See docs/contributing/hearing.md."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from diceref.hearing import patience
from diceref.hearing.deciding import LIKELY, POSSIBLE, decide
from diceref.hearing.heard import Heard
from diceref.hearing.own_words import with_own_words
from diceref.hearing.patience import SLIGHT, WORTH_CUTTING
from diceref.hearing.second_hearing import heard_again, punctuated
from diceref.hearing.spotting import during, seconds, wording
from diceref.hearing.table_talk import table_talk
from diceref.hearing.weighing import Candidate, chance_of_a_move, guessed, moves_among, weighed
from diceref.hearing.weights import Features, weights_of
from lexicon.context import Context
from lexicon.grammar import word_graph
from lexicon.meanings import Doubt, Either, Likely, TableTalk, Unclear, dice_of
from lexicon.parser import Interpretation
from voice.audio.conversion import RATE, Samples
from voice.recognition.gate import FRAME
from voice.recognition.recogniser import Recogniser, Word
from voice.recognition.utterances import Listener, Phase, Utterance

# Seconds. Speech that never pauses is read this often, and at once if a move shows in it and no pause follows.
READ_EVERY, PAUSE_EXPECTED = 4.0, 0.3
# With no pause, it takes this much more sound to show that a sentence is over.
OVER_WITHOUT_A_PAUSE = 0.55
LEAST_BETWEEN_READINGS, LONGEST = 0.4, 15
# A word that starts this soon after the referee stops may be the end of "I don't believe you".
CUT_OFF_SECONDS = 0.1
# After a gap this long, talk may be somebody else's.
TURN_SECONDS = 0.25
# The room is too loud when this many of the latest six attempts at a move failed in noise, or barely rose above it.
SPOILT = 3
FAINTEST_DB, DIN_DB, NOISY_DB = 7, 12, 18


class SoFar(NamedTuple):
    """What an utterance may mean by the grammar, if it goes no further."""

    utterance: Utterance
    guesses: list[Candidate]
    ranked: list[Candidate]
    deadline: float
    """When it is over, on the stream's clock."""


class Ear:
    def __init__(self, recogniser: Recogniser, context: Callable[[], Context], weights: Features | None = None) -> None:
        self._recogniser = recogniser
        self._context = context
        self._weights = weights_of(recogniser.backend) if weights is None else weights
        self._transcript = lru_cache(1)(self._transcribe)
        self._listener = Listener(recogniser)
        self._spare: Samples = np.zeros(0, np.float32)
        self._at_pause: SoFar | None = None
        self._read_at = inf
        """When to read speech that does not pause."""
        self._spoilt: deque[bool] = deque(maxlen=2 * SPOILT)
        self._prepare()

    @property
    def hearing_speech(self) -> bool:
        return self._listener.phase is not Phase.QUIET

    @property
    def too_loud(self) -> bool:
        return sum(self._spoilt) >= SPOILT

    def warm_up(self) -> None:
        """Load what a second hearing needs, if it has lapsed. That would otherwise delay a reply by a second."""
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
        so_far = self._at_pause = self._at_pause or self._read_so_far()
        if self._listener.now >= so_far.deadline:
            yield from self._conclude(so_far, is_last=True)
        elif chance_of_a_move(so_far.ranked) > LIKELY and self._needs_a_second_hearing(so_far):
            self._transcript(so_far.utterance)  # It is done during the wait, so that the reply need not wait for both.

    def _during_speech(self) -> Iterator[Heard]:
        listener = self._listener
        if so_far := self._at_pause:
            self._at_pause = None
            yield from self._go_on(so_far, Phase.PAUSE)
        if self._read_at == inf and patience.has_a_move(listener.keep_up(), self._context()):
            self._read_at = listener.now + PAUSE_EXPECTED
        elif self._read_at < inf:
            listener.keep_up()
        if listener.now >= (self._read_at if self._read_at < inf else listener.start + READ_EVERY):
            yield from self._read_in_speech(OVER_WITHOUT_A_PAUSE)

    def _read_in_speech(self, least_wait: float) -> Iterator[Heard]:
        listener = self._listener
        so_far = self._read_so_far(least_wait)
        has_attempt = patience.attempts_span(so_far.ranked, so_far.utterance)
        is_over = has_attempt and listener.now >= min(so_far.deadline, listener.start + LONGEST)
        yield from self._conclude(so_far) if is_over else self._go_on(so_far, listener.phase)

    def _read_so_far(self, least_wait: float = 0) -> SoFar:
        utterance = self._listener.utterance()
        so_far = self._read(utterance, least_wait)
        if span := patience.voice_over_talk(so_far.ranked, utterance):
            alone = self._read_part(utterance, span, least_wait)
            if patience.attempts_span(alone.ranked, alone.utterance, POSSIBLE):
                return alone
        return so_far

    def _read_part(self, utterance: Utterance, span: tuple[float, float], least_wait: float = 0) -> SoFar:
        return self._read(self._listener.part(utterance.start + span[0], utterance.start + span[1]), least_wait)

    def _read(self, utterance: Utterance, least_wait: float = 0) -> SoFar:
        context = self._context()
        ranked = weighed(guesses := guessed(utterance, context), utterance, self._weights)
        deadline = utterance.start + patience.deadline(ranked, guesses, utterance, context, least_wait)
        return SoFar(utterance, guesses, ranked, deadline)

    def _go_on(self, so_far: SoFar, phase: Phase) -> Iterator[Heard]:
        """The speech has not ended. Let go of what was only talk, and choose when to read the rest again."""
        listener, utterance = self._listener, so_far.utterance
        kept = patience.worth_keeping_from(so_far.ranked, utterance, phase)
        kept = min(kept, listener.speech_resumed - utterance.start)
        if utterance.start + kept - listener.start > WORTH_CUTTING:
            listener.forget_before(utterance.start + kept)
            yield from self._talk(so_far, kept, has_ended=phase is not Phase.SPEECH)
        self._read_at = inf
        if patience.attempts_span(so_far.ranked, utterance, POSSIBLE) or listener.now - listener.start > READ_EVERY / 2:
            # Each reading decodes from the start again, so a long sentence is read less often.
            gap = max(LEAST_BETWEEN_READINGS, (listener.now - listener.start) / 4)
            self._read_at = max(so_far.deadline, listener.now + gap)

    def _conclude(self, so_far: SoFar, is_last: bool = False) -> Iterator[Heard]:
        """`is_last` says that no speech has come since the reading."""
        listener, utterance = self._listener, so_far.utterance
        self._at_pause, self._read_at = None, inf
        span = patience.attempts_span(so_far.ranked, utterance)
        others = moves_among(so_far.ranked)[0].spot.others if span else []
        # What follows the sentence may hold the next move.
        end = span[1] if span else utterance.seconds - patience.MARGIN_SECONDS
        is_all = is_last and seconds(word for word in others if word.start >= end) <= WORTH_CUTTING
        if span and seconds(others) > WORTH_CUTTING:
            heard = [*self._talk(so_far, span[0]), *self._understand(self._read_part(utterance, span))]
        else:
            heard = list(self._understand(so_far, inf if is_all else end))
        if is_all:
            listener.close()
        else:
            listener.forget_before(utterance.start + max(end, WORTH_CUTTING))
        yield from heard
        self._prepare()
        if is_all:
            self.warm_up()

    def _understand(self, so_far: SoFar, until: float = inf) -> Iterator[Heard]:
        utterance, moves = so_far.utterance, self._moves(so_far)
        if (meaning := decide(moves, self._context())) == TableTalk():
            yield from self._talk(so_far, until, moves)
            return
        self._spoilt.append(
            utterance.clearness < (NOISY_DB if isinstance(meaning, Unclear | Either | Likely) else DIN_DB)
        )
        yield replace(_heard(moves[0].text, moves[0].spot.sentence, utterance, moves), meaning=meaning)

    def _moves(self, so_far: SoFar) -> list[Candidate]:
        """All that it may have been but talk, the likeliest first."""
        (utterance, guesses, ranked, _), context = so_far, self._context()
        if utterance.clearness < FAINTEST_DB:
            return []
        if self._needs_a_second_hearing(so_far):
            again = heard_again(guesses, self._transcript(utterance), utterance, context)
            ranked = weighed(list(again), utterance, self._weights)
        moves = [each for each in moves_among(ranked) if each.chance + each.misheard > SLIGHT]
        if not moves or (utterance.after_deafness and moves[0].spot.sentence[0].start < CUT_OFF_SECONDS):
            return []
        if moves[0].spot.has_gaps and not isinstance(moves[0].meaning, Unclear) and chance_of_a_move(moves) >= LIKELY:
            moves[0] = with_own_words(moves[0], utterance, context, self._recogniser)
        return moves

    def _needs_a_second_hearing(self, so_far: SoFar) -> bool:
        """It tells a move from talk, and is no judge of which dice were said."""
        if (attempted := chance_of_a_move(so_far.ranked)) < SLIGHT:
            return bool(so_far.ranked) and self._is_a_remark(so_far.utterance)
        best = so_far.ranked[0]
        return not (attempted > 1 - SLIGHT and dice_of(best.meaning) and best.spot.sentence == best.spot.phrase)

    def _is_a_remark(self, utterance: Utterance) -> bool:
        """Brief talk at the table, whose words are worth the time that they take to make out."""
        is_near = utterance.clearness > DIN_DB and utterance.below_loudest < patience.DISTANT_DB
        return bool(self._recogniser.common_words) and is_near and utterance.seconds < READ_EVERY + 1

    def _transcribe(self, utterance: Utterance, until: float = inf) -> Sequence[Word]:
        samples = utterance.samples[: round(min(until, utterance.seconds) * RATE)]
        return self._recogniser.transcribe(samples, table_talk(self._context(), self._recogniser))

    def _talk(
        self, so_far: SoFar, until: float, moves: Sequence[Candidate] = (), has_ended: bool = True
    ) -> Iterator[Heard]:
        """A sentence at a time, since each may be another speaker's. One of them may have been one of the `moves`."""
        utterance = so_far.utterance
        said = [word for each in so_far.ranked[:1] for word in each.spot.guess.words if word.end <= until]
        if not said or utterance.clearness < FAINTEST_DB:
            return
        transcript: Sequence[Word] = ()
        if has_ended and (self._is_a_remark(utterance) or (moves and self._needs_a_second_hearing(so_far))):
            transcript = self._transcript(utterance) if until == inf else self._transcript(utterance, until)
        starts = [at for at, word in enumerate(said) if not at or word.start - said[at - 1].end > TURN_SECONDS]
        for words in (said[start:end] for start, end in pairwise([*starts, len(said)])):
            is_theirs = moves and during((moves[0].spot.phrase or moves[0].spot.sentence)[-1:], words)
            text = punctuated(during(transcript, words)) or wording(words)
            yield _heard(text, words, utterance, moves if is_theirs else ())


def _heard(text: str, words: Sequence[Word], utterance: Utterance, moves: Sequence[Candidate]) -> Heard:
    start, end = words[0].start, words[-1].end
    readings = [Interpretation(each.meaning, each.chance, each.wording, heard=each.by_sound) for each in moves]
    if (garbled := sum(each.misheard for each in moves if dice_of(each.meaning))) > SLIGHT:
        readings.append(Interpretation(Unclear(Doubt.CLAIM), garbled))
    sound = utterance.samples[round(start * RATE) : round(end * RATE)]
    return Heard(text, TableTalk(), max(0, utterance.start + start), utterance.start + end, readings, sound=sound)
