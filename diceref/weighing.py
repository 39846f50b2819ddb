"""From a recogniser's scored guesses to one meaning: sure, one of two, unclear, or table talk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from lexicon.context import Context
from lexicon.meanings import Either, Meaning, Question, TableTalk, Unclear
from lexicon.parser import parse
from lexicon.phrasebook import dice_words
from voice.conversion import RATE
from voice.gate import FRAME
from voice.listener import Utterance
from voice.recogniser import ANY_WORD, Guess

# All in nats.
OVER_TALK = 0.0
ATTEMPTED = -2.0
SURE = 1.2
EXPECTED = 0.5
MUDDLE = 0.0
ASTRAY = 0.0
TALK = 0.0
FAINT_DB, FAINT = 14, 0.3
BRIEF_SECONDS, BRIEF = 0.2, 20
NOISY_SURE = 0


@dataclass(frozen=True)
class Candidate:
    meaning: Meaning
    guess: Guess
    """The likeliest of the guesses that mean this."""
    score: float
    """Of all of them together."""


def wording(guess: Guess) -> str:
    """The text to parse, with one made-up word for each stretch that is not the grammar's."""
    runs = groupby(word.text for word in guess.words)
    return " ".join("blah" if text == ANY_WORD else " ".join(run) for text, run in runs)


def candidates(utterance: Utterance, context: Context) -> list[Candidate]:
    """Each meaning that was guessed, the likeliest first."""
    levels = 10 * np.log10(np.mean(utterance.samples.reshape(-1, FRAME) ** 2, axis=1))
    by_meaning: dict[Meaning, dict[str, Guess]] = {}
    for guess in utterance.guesses:
        meaning = parse(wording(guess), context)
        doubt = sum(_imagined(word, levels - levels.max()) for word in guess.words if word.text in dice_words() - {"a", "half"})
        doubt += MUDDLE * isinstance(meaning, Unclear)
        if meaning == TableTalk():
            doubt += TALK if ANY_WORD in guess.text else ASTRAY
        by_meaning.setdefault(meaning, {}).setdefault(wording(guess), replace(guess, score=guess.score - doubt))
    found = [
        Candidate(meaning, max(guesses.values(), key=lambda guess: guess.score), np.logaddexp.reduce([guess.score for guess in guesses.values()]))
        for meaning, guesses in by_meaning.items()
    ]
    return sorted(found, key=lambda candidate: -candidate.score)


def _imagined(word, levels) -> float:
    """A grammar that wants another die will find one in a breath or an echo. A real one is loud, and takes time."""
    during = levels[round(word.start * RATE / FRAME) : round(word.end * RATE / FRAME)]
    faintness = -during.max(initial=-40)
    return FAINT * max(0, faintness - FAINT_DB) + BRIEF * max(0, BRIEF_SECONDS - (word.end - word.start))


def decide(ranked: Sequence[Candidate], expects: Callable[[Meaning], bool], clearness: float) -> Candidate:
    talk = next((each for each in ranked if each.meaning == TableTalk()), None)
    moves = [each for each in ranked if each is not talk]
    if not moves or (talk and moves[0].score - talk.score < OVER_TALK):
        return talk
    first, *rivals = moves
    if rivals and first.score - rivals[0].score < SURE + NOISY_SURE * max(0, 20 - clearness):
        return Candidate(Either(first.meaning, rivals[0].meaning), first.guess, first.score)
    return first
