"""From a recogniser's scored guesses to one meaning: sure, one of two, unclear, or table talk.

The weights come from a logistic regression on moves and talk in quiet and noisy rooms, adjusted to play safer.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from lexicon.context import Context
from lexicon.grammar import out_of_order, single_dice
from lexicon.meanings import Either, Meaning, Question, TableTalk, Unclear
from lexicon.parser import parse
from voice.audio.conversion import RATE
from voice.recognition.gate import FRAME
from voice.recognition.recogniser import ANY_WORD, Guess
from voice.recognition.utterances import Utterance

# A recogniser is surer of itself than it should be.
TRUST = 0.6
# Log odds, added to a guess.
NO_WORDS = 5.0
TALK = -2.3
# A sentence that strays into other words is as likely to be a move with one word misheard.
STRAYED = -3.3
# The start of a sentence, or a sentence that belongs to another moment of the game.
NOT_NOW = -1.0
WRONG_DICE = -1.2
# Noise hides words, and makes a whole move sound like any of the four above.
IN_NOISE, EACH_WORD_IN_NOISE = -1.8, -0.5
OUT_OF_ORDER = -2.3
QUESTION = -1.0
# For each second of loud sound that its words account for.
EXPLAINED = 5.0
# For each second too few that a die took. A grammar that wants another die will find one in a breath.
HURRIED, BRIEFEST_DIE = -7.0, 0.24
LOUD_DB, NOISY_DB = (-15, -10), (15, 25)

# Chances. In noise the truth is often not among the guesses at all, so the best of them must stand out more.
CLEARNESS_DB, SURE = (9.5, 12.5, 19, 21), (0.9, 0.68, 0.68, 0.6)
RIVAL = 0.15
ATTEMPTED = 0.6
# The odds against a move that the game does not expect: enough to break a tie, and no more.
UNEXPECTED = 0.4


@dataclass(frozen=True)
class Candidate:
    meaning: Meaning
    guess: Guess
    """The likeliest of the guesses that mean this."""
    chance: float
    """Of all of them together."""


def wording(guess: Guess) -> str:
    """The text to parse, with each run of unknown words as one."""
    runs = groupby(word.text for word in guess.words)
    return " ".join(text if text == ANY_WORD else " ".join(run) for text, run in runs)


def candidates(utterance: Utterance, context: Context) -> list[Candidate]:
    """Each meaning that was guessed, the likeliest first."""
    levels = 10 * np.log10(np.mean(utterance.samples.reshape(-1, FRAME) ** 2, axis=1))
    loud_seconds = np.cumsum(np.interp(levels - levels.max(), LOUD_DB, (0, FRAME / RATE)))
    times, noisy = np.arange(1, len(levels) + 1) * FRAME / RATE, np.interp(utterance.clearness, NOISY_DB, (1, 0))
    weighed = []
    for guess in {guess.text: guess for guess in reversed(utterance.guesses)}.values():
        meaning = parse(wording(guess), context)
        explained = np.diff(np.interp([word[1:] for word in guess.words], times, loud_seconds)).sum()
        evidence = TRUST * (guess.score - utterance.guesses[0].score) + EXPLAINED * explained
        weighed.append((np.exp(evidence + _prior(guess, meaning, noisy)), guess, meaning))
    total = sum(weight for weight, *_ in weighed)
    found: dict[Meaning, Candidate] = {}
    for weight, guess, meaning in sorted(weighed, key=lambda each: -each[0]):
        so_far = found.get(meaning, Candidate(meaning, guess, 0))
        found[meaning] = replace(so_far, chance=so_far.chance + weight / total)
    return sorted(found.values(), key=lambda candidate: -candidate.chance)


def _prior(guess: Guess, meaning: Meaning, noisy: float) -> float:
    words = guess.text.split()
    match meaning:
        case TableTalk() if not words:
            return NO_WORDS
        case TableTalk():
            kind = TALK if words[0] == ANY_WORD else STRAYED if ANY_WORD in words else NOT_NOW
            return kind + (IN_NOISE + EACH_WORD_IN_NOISE * words.count(ANY_WORD)) * noisy
        case Unclear():
            return WRONG_DICE + IN_NOISE * noisy
        case Question():
            return QUESTION
    dice = (word for word in guess.words if word.text in single_dice())
    hurry = sum(max(0, BRIEFEST_DIE - (word.end - word.start)) for word in dice)
    return OUT_OF_ORDER * out_of_order(words) + HURRIED * hurry


def decide(ranked: Sequence[Candidate], clearness: float, expects: Callable[[Meaning], bool]) -> Candidate | None:
    """A wrong move is far worse than a question, and a needless question is worse than silence."""
    talk = next((each for each in ranked if each.meaning == TableTalk()), None)
    attempts = [each for each in ranked if each is not talk]
    if sum(each.chance for each in attempts) < ATTEMPTED:
        return talk
    first, sure = attempts[0], np.interp(clearness, CLEARNESS_DB, SURE)
    # Answering a question changes nothing, so it needs no certainty.
    if first.chance >= sure or isinstance(first.meaning, Unclear | Question):
        return first
    second = next((each for each in attempts[1:2] if each.chance > RIVAL), None)
    if second and not expects(second.meaning) and first.chance / (1 - second.chance * (1 - UNEXPECTED)) >= sure:
        return first
    if second and _can_be_offered(first) and _can_be_offered(second):
        return replace(first, meaning=Either(first.meaning, second.meaning))
    return replace(first, meaning=Unclear())


def _can_be_offered(candidate: Candidate) -> bool:
    return not isinstance(candidate.meaning, Unclear) and ANY_WORD not in candidate.guess.text
