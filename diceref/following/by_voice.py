"""How likely each extension is when the speaker is known: a log-linear model, which script/fit_follower.py fits."""

import json
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import log
from pathlib import Path
from typing import NamedTuple

from diceref.following.accounts import Account, Extension, Recent, extensions, log_sum
from diceref.following.evidence import Evidence
from diceref.following.positions import Position
from engine.actions import Action, Dice
from engine.habits import Wording
from engine.stored import NAMES

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHT_UNIT = 0.01
FEATURES = ""
"""The topic under which the weights of the features are kept."""
# Below each of these shares of strays, the voices are trusted further.
TRUST = (0.17, 0.03)
# A remark is about a drink for this many utterances.
REMARKS = 3
LEAST_CHANCE, SUREST_BY_EAR = 1e-4, 0.99
# An extension is not put to the engine below this share of the likeliest one's chance.
LEAST_TRIED = 1e-7
# An account with less chance than this is not searched for further unheard moves, unless it is the announced one.
LEAST_SEARCHED = log(0.005)


class Terms(NamedTuple):
    """A score is the offset, plus the weighted features, plus the weight of each of the cues under each topic."""

    offset: float
    features: list[tuple[str, float]]
    topics: list[str]


@cache
def weights() -> dict[str, dict[str, int]]:
    loaded: dict[str, dict[str, int]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return loaded


class Scorer:
    """For one utterance."""

    def __init__(self, evidence: Evidence) -> None:
        self._cues, self._features = evidence.cues, weights().get(FEATURES, {})
        self._topics: dict[str, int] = {}

    def __call__(self, terms: Terms) -> float:
        for topic in terms.topics:
            if topic not in self._topics:
                self._topics[topic] = sum(filter(None, map(weights().get(topic, {}).get, self._cues)))
        features = sum(self._features.get(name, 0) * value for name, value in terms.features)
        return terms.offset + WEIGHT_UNIT * (features + sum(map(self._topics.__getitem__, terms.topics)))


def scored(accounts: Sequence[Account], evidence: Evidence) -> Iterator[tuple[Extension, float]]:
    score = Scorer(evidence)
    rough: list[tuple[Extension, float]] = []
    for speaker, chance in evidence.speakers.items():
        own = [
            (each, account.score + score(of_utterance(each, evidence)))
            for account in accounts
            for each in extensions(account, evidence, speaker, account.is_announced or account.score >= LEAST_SEARCHED)
        ]
        # The fit never compares one speaker with another. As talk, the words are as likely to be anybody's.
        as_talk = log_sum(so_far for each, so_far in own if not (each.reading or each.gap.steps))
        rough += ((each, so_far - as_talk + log(chance)) for each, so_far in own)
    rough.sort(key=lambda each: -each[1])
    least = next(so_far for extension, so_far in rough if extension.end) + log(LEAST_TRIED)
    for extension, so_far in rough:
        # However unlikely, the game as it was announced must be able to go on.
        if (so_far >= least or extension.account.is_announced) and (end := extension.end):
            yield extension, so_far + score(of_outcome(extension, end, evidence))


def of_utterance(extension: Extension, evidence: Evidence) -> Terms:
    """What can be told without asking the engine how the move turns out."""
    _, gap, reading, speaker = extension
    at, recent, named = gap.end, extension.recent, evidence.mentions.players
    wait, role, trust = _wait(at), _role(speaker, at, recent), sum(recent.strays < most for most in TRUST)
    kind = _kind(extension.actions[-1], speaker, named) if reading else "talk"
    sort = "own" if extension.is_own_move else "report" if reading else "talk"
    others = max(1, len(at.table.seats.order) - 2) if role in ("other", "anybody") else 1
    names = [f"{wait} {kind}", f"{wait} {kind} {role}", f"{sort} {role} trust {trust}"]
    names.append(f"{sort} {role} after {min(recent.talk, REMARKS)}")
    if reading and reading.wording is Wording.IMPLIED:
        # The words may plainly say something else, such as other dice.
        said = evidence.readings(at.standing)
        names.append(f"implied {kind} over {max(said, key=lambda each: each.chance).wording if said else None}")
    if what := repeated(extension, evidence):
        names += [f"repeats {what} {sort} {role}", f"repeats {what} {wait} {kind}"]
    terms = Terms(-log(others), [], [kind, f"{wait} {kind}", f"{kind} {role}"])
    for before, action in gap.steps:
        names += ["unheard", f"unheard {_wait(before)} {_kind(action, None, ())}", f"unheard then {sort} {role}"]
        names += [f"unheard then {reading.wording}", f"unheard then repeats {what}"] if reading else []
        names += [f"unheard {_kind(action, None, ())} then {wait} {kind} {role}"]
        terms = terms._replace(offset=terms.offset + log(before.usual(action)))
    if reading:
        names += [reading.wording, f"{reading.wording} {kind}", f"{reading.wording} {sort} {role}"]
        names += [f"{wait} {role} dice with a remark {evidence.mentions.has_a_remark}"] * reading.is_dice
        names += ["several"] * (len(reading.actions) - 1)
        usual = log(max((at.after(*reading.actions[:-1]) or at).usual(reading.actions[-1]), LEAST_CHANCE / 100))
        terms.features.append((f"usual {sort}", usual))
        terms = terms._replace(offset=terms.offset + usual)
        if reading.wording not in (Wording.PHRASE, Wording.IMPLIED):
            # The weights are fitted on typed words. A doubt that those were said at all counts in full.
            chance = min(reading.chance / reading.heard, SUREST_BY_EAR) if reading.heard < 1 else reading.chance
            odds = log((chance + LEAST_CHANCE) / (1 - chance + LEAST_CHANCE))
            terms.features.extend((("odds", odds), (f"odds {kind}", odds), ("chance", chance)))
            terms = terms._replace(offset=terms.offset + log(reading.heard))
    terms.features.extend((name, 1) for name in names)
    return terms


def of_outcome(extension: Extension, end: Position, evidence: Evidence) -> Terms:
    """Whether those who speak or are named are the ones who now drink, or whose turn it is."""
    start, recent, named = extension.gap.end, extension.recent, evidence.mentions.players
    drank = recent.drank if recent.talk < REMARKS else frozenset()
    if extension.reading:
        drank = frozenset(end.charged_since(start))
    holds = {
        "somebody drinks": bool(drank) and not extension.reading,
        "speaker drinks": extension.speaker in drank,
        "speaker gives drinks": bool(drank) and extension.speaker not in drank and not extension.reading,
        "named drinks": not drank.isdisjoint(named),
        "named is next": end.turn in named,
    }
    features = [(f"{_wait(start)} to {_wait(end)}", 1.0)] if extension.reading else []
    return Terms(0, features, [topic for topic, is_so in holds.items() if is_so])


def _wait(position: Position) -> str:
    now = position.standing
    return f"{now.awaiting}:{now.about}" if now.about else now.awaiting


def _role(speaker: str | None, at: Position, recent: Recent) -> str:
    if not recent.trusts_voices:
        return "reader" if speaker == recent.voice else "anybody"
    return "actor" if speaker == at.turn else "previous" if speaker and speaker == recent.previous else "other"


@lru_cache(maxsize=1024)
def _kind(action: Action, speaker: str | None, named: tuple[str, ...]) -> str:
    """Its stored name, and of its fields whatever could be the same at another table."""

    def sign(value: object) -> str:
        match value:
            case bool() | None:
                return str(value)
            case (str(), *_):
                return "with-me" if speaker in value and speaker not in named else f"all={len(value) == len(named)}"
            case str() if value in named:
                return f"@{min(named.index(value), 2)}"
        return "me" if value == speaker else ""

    return ":".join([NAMES[type(action)], *filter(None, map(sign, vars(action).values()))])


def repeated(extension: Extension, evidence: Evidence) -> str:
    """A table says the last dice again, and shouts their total."""
    thrown = extension.account.recent.thrown
    if not thrown or (extension.reading and not extension.reading.is_dice):
        return ""
    said = [extension.reading] if extension.reading else evidence.readings(extension.gap.end.standing)
    if any(thrown in each.actions for each in said):
        return "dice"
    return "total" if isinstance(thrown, Dice) and sum(thrown.roll) in evidence.mentions.numbers else ""
