"""From what the decodings propose to a chance for each meaning, by one log-linear model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import exp

from diceref.hearing.evidence import LEAST_CHANCE, noise_of, of_a_guess
from diceref.hearing.spotting import Spot, spot, wording
from diceref.hearing.weights import Features, chances
from engine.actions import Join, MakeRule, Nickname, Rename
from engine.habits import Wording
from lexicon.context import Context
from lexicon.meanings import Introduce, Likely, Meaning, Question, Respell, TableTalk, actions_of, dice_of
from voice.recognition.utterances import Utterance


@dataclass(frozen=True)
class Candidate:
    """Something that may have been said. Once weighed, it stands for all that have its gist."""

    spot: Spot
    text: str
    meaning: Meaning
    evidence: Features
    wording: Wording = Wording.PHRASE
    chance: float = 0
    misheard: float = 0
    """The further chance that it stands for some move which nothing proposed."""

    @property
    def by_sound(self) -> float:
        """Its chance, with the parser's doubt of the wording taken out."""
        return min(1, max(self.chance, LEAST_CHANCE**2) / exp(self.evidence.get("wording", 0)))


def guessed(utterance: Utterance, context: Context) -> list[Candidate]:
    """What the grammar proposes, in the recogniser's order."""
    distinct = {each.text: each for each in reversed(utterance.guesses)}
    spots = (spot(each, utterance, context) for each in utterance.guesses if each is distinct[each.text])
    return [
        Candidate(each, wording(each.sentence), each.meaning, of_a_guess(each, utterance, context)) for each in spots
    ]


def outcomes(candidate: Candidate, utterance: Utterance) -> Iterator[Features]:
    """The features of its being right. For a move, also those of its being misheard, and of its being talk."""
    evidence, noise = candidate.evidence, noise_of(utterance)
    right = {**evidence, **{f"{name} in noise": value * noise for name, value in evidence.items()}}
    yield right
    for outcome in ("misheard", "talk") if candidate.meaning != TableTalk() else ():
        yield right | {f"{name} if {outcome}": value for name, value in {**evidence, "noise": noise}.items()}


def weighed(candidates: Sequence[Candidate], utterance: Utterance, weights: Features) -> list[Candidate]:
    """One for each gist, the likeliest first. Whatever chance is left over is talk that was taken for a move."""
    options = [list(outcomes(each, utterance)) for each in candidates]
    shares, found = iter(chances([each for own in options for each in own], weights)), dict[object, Candidate]()
    own_shares = ([next(shares) for _ in own] for own in options)
    for (right, *wrong), each in sorted(zip(own_shares, candidates, strict=True), key=lambda pair: -pair[0][0]):
        best = found.get(key := gist(each.meaning), each)
        found[key] = replace(best, chance=best.chance + right, misheard=best.misheard + sum(wrong[:1]))
    return sorted(found.values(), key=lambda each: -each.chance)


def moves_among(ranked: Sequence[Candidate]) -> list[Candidate]:
    return [each for each in ranked if each.meaning != TableTalk()]


def chance_of_a_move(ranked: Sequence[Candidate]) -> float:
    return sum(each.chance + each.misheard for each in moves_among(ranked))


def gist(meaning: Meaning) -> object:
    """It leaves out how dice were introduced, and the speaker's own words, which are made out last."""
    meaning = meaning.meaning if isinstance(meaning, Likely) else meaning
    kind = type(actions[0] if (actions := actions_of(meaning)) else meaning)
    if kind in (Question, Introduce, Respell, MakeRule, Join, Rename, Nickname):
        return kind
    return dice_of(meaning) or actions or meaning
