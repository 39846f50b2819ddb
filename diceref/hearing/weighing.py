"""From a recogniser's scored guesses to a chance for each meaning."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from diceref.hearing.spotting import Spot, seconds, spot
from diceref.hearing.weights import Features, chances, ramp
from lexicon.context import Context
from lexicon.grammar import out_of_order, single_dice
from lexicon.meanings import Meaning, Question, TableTalk, Unclear
from voice.audio.conversion import RATE
from voice.recognition.gate import FRAME
from voice.recognition.recogniser import ANY_WORD, TALK, Word
from voice.recognition.utterances import Utterance

# Below an utterance's loudest frame, sound goes from counting as loud to not at all.
LOUD_DB = (-15, -10)
FAINT_DB = (4, 12)
# Clearness, from a quiet room to a noisy one.
NOISY_DB = (35, 15)
# A grammar that wants another die will find one in a breath, and two dice in two people's talk.
BRIEFEST_DIE_SECONDS, HESITATION_SECONDS = 0.24, (0.25, 0.6)
BRIEF_SECONDS = (0.9, 0.3)
# "Ref" and then any words at all would fit every sentence.
OPENING_SECONDS = (0.45, 0.25)


@dataclass(frozen=True)
class Candidate:
    spot: Spot
    """The likeliest of the guesses that have one meaning."""
    chance: float
    """Of all of them together."""

    @property
    def meaning(self) -> Meaning:
        return self.spot.meaning


def candidates(utterance: Utterance, context: Context, weights: Features) -> list[Candidate]:
    """Each meaning that was guessed, the likeliest first."""
    described = described_guesses(utterance, context)
    if not described:
        return []
    return merged(map(Candidate, described, chances(list(described.values()), weights)))


def merged(weighed: Iterable[Candidate]) -> list[Candidate]:
    """One for each meaning, the likeliest first."""
    found: dict[Meaning, Candidate] = {}
    for each in sorted(weighed, key=lambda each: -each.chance):
        so_far = found.get(each.meaning, Candidate(each.spot, 0))
        found[each.meaning] = replace(so_far, chance=so_far.chance + each.chance)
    return sorted(found.values(), key=lambda each: -each.chance)


def chance_of_a_move(ranked: Iterable[Candidate]) -> float:
    return sum(each.chance for each in ranked if each.meaning != TableTalk())


def described_guesses(utterance: Utterance, context: Context) -> dict[Spot, Features]:
    levels = 10 * np.log10(np.mean(utterance.samples.reshape(-1, FRAME) ** 2, axis=1))
    loud_seconds = np.cumsum(np.interp(levels - levels.max(), LOUD_DB, (0, FRAME / RATE)))
    times, noisy = np.arange(1, len(levels) + 1) * FRAME / RATE, ramp(utterance.clearness, *NOISY_DB)

    def explained(words: Sequence[Word]) -> float:
        return float(np.diff(np.interp([word[1:] for word in words], times, loud_seconds)).sum())

    described: dict[Spot, Features] = {}
    for guess in {guess.text: guess for guess in reversed(utterance.guesses)}.values():
        found = spot(guess, utterance, context)
        shape = _shape(found) | _faint_ends(found, utterance)
        described[found] = {
            "score": guess.score - utterance.guesses[0].score,
            "loud_seconds_in_words": explained(guess.words),
            "loud_seconds_in_a_move": explained(found.phrase) * (found.meaning != TableTalk()),
            **shape,
            **{f"{name}_in_noise": value * noisy for name, value in shape.items()},
        }
    return described


def opening_is_brief(found: Spot) -> float:
    return ramp(seconds(found.known), *OPENING_SECONDS) if found.known and found.has_gaps else 0


def _faint_ends(found: Spot, utterance: Utterance) -> dict[str, float]:
    """A first or last word that is much fainter than the rest may be somebody else's: a "no" makes a correction."""
    if found.meaning == TableTalk():
        return {}
    first, last = found.phrase[0], found.phrase[-1]
    voice = utterance.peak(first.start, last.end)
    return {
        "faint_start": ramp(voice - utterance.peak(first.start, first.end), *FAINT_DB),
        "faint_end": ramp(voice - utterance.peak(last.start, last.end), *FAINT_DB),
    }


def _shape(found: Spot) -> dict[str, float]:
    """What kind of guess it is, and how like a move as people say them."""
    phrase = found.phrase
    shape = {"words_of_talk": float(sum(word.text in (TALK, ANY_WORD) for word in found.guess.words))}
    if found.meaning == TableTalk():
        kind = "talk" if not phrase else "strayed" if found.sentence != phrase else "unfinished"
        return shape | {kind if found.sentence else "no_words": 1}
    dice = [word for word in phrase if word.text in single_dice()]
    return shape | {
        "unclear": isinstance(found.meaning, Unclear),
        "question": isinstance(found.meaning, Question),
        "brief": ramp(seconds(found.known or phrase), *BRIEF_SECONDS),
        "brief_opening": opening_is_brief(found),
        "talk_before": bool(found.before),
        "talk_after": bool(found.after),
        "other_talk": bool(found.others),
        "out_of_order": out_of_order([word.text for word in phrase]),
        "hurried": sum(max(0, BRIEFEST_DIE_SECONDS - seconds([word])) for word in dice),
        "hesitant": sum(ramp(later.start - word.end, *HESITATION_SECONDS) for word, later in pairwise(phrase)),
    }
