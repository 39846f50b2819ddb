"""The utterances that the ear would judge in a take, each with what was really said."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

from benchmarks.fitting.regression import Choice
from benchmarks.scenes import Take
from diceref.hearing.ear import Ear, SoFar
from diceref.hearing.heard import Heard
from diceref.hearing.second_hearing import heard_again
from diceref.hearing.table_talk import table_talk
from diceref.hearing.weighing import Candidate, gist, guessed, moves_among, outcomes
from lexicon.context import Context
from lexicon.meanings import Correction, Meaning, TableTalk
from lexicon.parser import parse_phrase
from voice.recognition.recogniser import Recogniser, Word
from voice.recognition.utterances import Utterance

# Takes are cut into utterances by these, so that a fit owes nothing to the one before it.
ROUGH_WEIGHTS = {"score": 0.6, "loud_seconds_in_words": 1.5, "brief": -2.5, "talk_before": -1.5, "talk_after": -2}
ROUGH_WEIGHTS |= {"move if misheard": -3, "move if talk": -3}
# An utterance holds a move if it has this share of it, and holds none if it has less than the rest.
WHOLE = 0.8


@dataclass(frozen=True)
class Example:
    utterance: Utterance
    transcript: Sequence[Word]
    context: Context
    meant: Meaning

    def choices(self) -> Iterator[Choice]:
        """As it stands after the first hearing, and after the second."""
        first = guessed(self.utterance, self.context)
        yield self._choice(first)
        yield self._choice(list(heard_again(first, self.transcript, self.utterance, self.context)))

    def is_meant(self, meaning: Meaning) -> bool:
        is_as_new = isinstance(meaning, Correction) == isinstance(self.meant, Correction)
        return gist(meaning) == gist(self.meant) and is_as_new

    def _choice(self, candidates: Sequence[Candidate]) -> Choice:
        is_talk = self.meant == TableTalk()
        is_misheard = not (is_talk or any(self.is_meant(each.meaning) for each in candidates))
        labelled = [
            pair
            for each in candidates
            for pair in zip(
                outcomes(each, self.utterance), (self.is_meant(each.meaning), is_misheard, is_talk), strict=False
            )
        ]
        return Choice([features for features, _ in labelled], [is_true for _, is_true in labelled])


class _Recording(Ear):
    def __init__(self, recogniser: Recogniser, context: Context) -> None:
        super().__init__(recogniser, lambda: context, defaultdict(float, ROUGH_WEIGHTS))
        self.judged: list[Utterance] = []

    def _understand(self, so_far: SoFar, until: float = inf) -> Iterator[Heard]:
        self.judged.append(so_far.utterance)
        yield from ()

    def _transcribe(self, utterance: Utterance, until: float = inf) -> Sequence[Word]:
        return ()


def examples_in(take: Take, recogniser: Recogniser, context: Context) -> Iterator[Example]:
    ear = _Recording(recogniser, context)
    list(ear.feed(take.samples))
    for utterance in (each for each in ear.judged if each.guesses):
        start, end = utterance.start, utterance.start + utterance.seconds
        moves = (each for each in take.said if each.line.plainly)
        shares = [((min(end, each.end) - max(start, each.start)) / (each.end - each.start), each) for each in moves]
        share, said = max(shares, key=lambda each: each[0], default=(0, None))
        if not 1 - WHOLE < share < WHOLE:
            meant = parse_phrase(said.line.plainly, context) if said and share >= WHOLE else TableTalk()
            is_heard_again = recogniser.common_words or moves_among(guessed(utterance, context))
            topic = table_talk(context, recogniser)
            transcript = recogniser.transcribe(utterance.samples, topic) if is_heard_again else ()
            yield Example(utterance, transcript, context, meant)
