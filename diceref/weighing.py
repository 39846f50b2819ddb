"""From a recogniser's scored guesses to one meaning: sure, one of two, unclear, or table talk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from lexicon.context import Context
from lexicon.grammar import oddness
from lexicon.meanings import Either, Meaning, TableTalk, Unclear
from lexicon.parser import parse
from voice.recogniser import Guess

# All in nats.
OVER_TALK = 0.0
ATTEMPTED = -2.0
SURE = 1.2
EXPECTED = 0.5
MUDDLE = 3.5
TALK = 0.0


@dataclass(frozen=True)
class Candidate:
    meaning: Meaning
    guess: Guess
    """The likeliest of the guesses that mean this."""
    score: float
    """Of all of them together."""


def candidates(guesses: Sequence[Guess], context: Context) -> list[Candidate]:
    """Each meaning that was guessed, the likeliest first."""
    wordings: dict[Meaning, dict[str, tuple[float, Guess]]] = {}
    for guess in guesses:
        meaning = parse(guess.text.replace("...", "blah"), context)
        score = guess.score - oddness(guess.text) - MUDDLE * isinstance(meaning, Unclear)
        wordings.setdefault(meaning, {}).setdefault(guess.text, (score, guess))
    found = []
    for meaning, scored in wordings.items():
        _, guess = max(scored.values(), key=lambda each: each[0])
        found.append(Candidate(meaning, guess, np.logaddexp.reduce([score for score, _ in scored.values()])))
    return sorted(found, key=lambda candidate: -candidate.score)


def decide(ranked: Sequence[Candidate], expects: Callable[[Meaning], bool]) -> Candidate:
    talk = next((each for each in ranked if each.meaning == TableTalk()), None)
    moves = [each for each in ranked if each is not talk]
    if not moves or (talk and moves[0].score - talk.score < OVER_TALK):
        return talk
    first, *rivals = moves
    if rivals and first.score - rivals[0].score < SURE:
        return Candidate(Either(first.meaning, rivals[0].meaning), first.guess, first.score)
    return first
