"""The topics of the rule book, and the one that a question is about."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from string import Template
from typing import Any

from engine.games import GAMES
from lexicon.rulebook.pages import pages
from lexicon.rulebook.question import BY_COUNT, Question, weights
from lexicon.wording import load
from lexicon.words import words_of

# A word from outside the games outweighs any one term of them but a roll: "a sloppy joe", "an insurance claim".
# Verbs and adverbs seldom name a subject, so they count half.
FIRST_STRANGE_WORD = 4.0
FURTHER_STRANGE_WORD = 1.5
# What every concept adds to a topic's fit, so that even "who" and "why" can settle a choice.
MENTION = 0.6
# A concept that a topic only allows counts for less than one that it asks for, and its game's name less still.
ALLOWED = 0.7
NAMED = 0.55
# A term of the games that the topic has no use for casts some doubt.
LEFT_OVER = 0.7
FIRST_LEFT_OVER = 0.4
OTHER_GAME = 1.0
# A few idle words are normal. Many of them around one everyday word are chat: "do you want another go at that, then?".
IDLE_WORDS = 5
IDLE_WORD = 0.5
SLANG = frozenset({"slang_word", "nickname"})


@dataclass(frozen=True)
class Topic:
    """One entry of the data; rulebook.toml explains the fields."""

    name: str
    game: str
    general: int
    """How many of the patterns, from the first, are those of every game."""
    examples: Sequence[str]
    asks: Sequence[str] = ()
    whole: Sequence[str] = ()
    says: str = ""
    allows: str = ""
    cases: Mapping[str, str] = field(default_factory=dict)
    ideas: Sequence[str] = ()
    wanted_for: str = ""
    """What the referee is waiting for when these are the ideas to give."""
    live: bool = False
    known: bool = True


@dataclass(frozen=True)
class Match:
    topic: Topic
    question: Question
    fit: float
    convincing: bool


@cache
def topics() -> tuple[Topic, ...]:
    found, general = [], load("rulebook")["topic"]
    every_name = {"every_name": " ".join(name for game in GAMES for name in _names_of(game))}
    for game in GAMES:
        data = pages("rulebook", game)
        for name, entry in _filled_in(data["topic"], data["stands_for"] | every_name).items():
            found.append(Topic(name, game, len(general.get(name, {}).get("asks", ())), **entry))
    return tuple(found)


def _filled_in(data: Any, stands_for: Mapping[str, str]) -> Any:
    if isinstance(data, dict):
        return {key: _filled_in(value, stands_for) for key, value in data.items()}
    if isinstance(data, list):
        return [_filled_in(each, stands_for) for each in data]
    return Template(data).substitute(stands_for) if isinstance(data, str) else data


def _names_of(game: str) -> list[str]:
    """The concepts that name a game."""
    return [pages("rulebook", game)["stands_for"][key] for key in ("in_game", "name")]


def games_named(question: Question) -> list[str]:
    return [game for game in GAMES if question.has(*_names_of(game))]


def games_meant(question: Question, usual: Sequence[str]) -> list[str]:
    """The games that may answer: those that are named, or else the usual ones and any whose own words are used."""
    marked = [game for game in GAMES if question.has(*pages("rulebook", game)["marks"])]
    return games_named(question) or [*usual, *marked]


def set_phrase(text: str, playing: str, wake_word: str) -> Topic | None:
    """The topic with a set phrase that is all of the text, but for what is said round one."""
    words = words_of(text)
    extras = {*pages("rulebook-words")["round_a_set_phrase"].split(), *words_of(wake_word)}
    phrases = {words_of(phrase): topic for topic in topics() if topic.game == playing for phrase in topic.whole}
    for phrase, topic in phrases.items():
        for at in range(len(words)):
            if words[at : at + len(phrase)] == phrase and extras.issuperset(words[:at] + words[at + len(phrase) :]):
                return topic
    return None


def best_match(questions: Iterable[Question], playing: str) -> Match | None:
    """The topic that explains most of the question, unless too much is left over. Ties go to the earlier."""
    matches = [match for question in questions for match in _matches(question, playing)]
    best = max(matches, key=lambda match: match.fit, default=None)
    return best if best and best.convincing else None


def _matches(question: Question, playing: str) -> Iterable[Match]:
    if question.has("elsewhere"):
        return
    named = games_named(question)
    game = playing if playing in named or not named else named[0]
    own_roll = BY_COUNT[GAMES[game].dice - 1]
    places: dict[str, list[int]] = {}
    for at, term in enumerate(question.terms):
        for concept in term.concepts:
            places.setdefault(concept, []).append(at)
    for topic in topics():
        for pattern in topic.asks[0 if topic.game == game else topic.general :]:
            if (asked := _fill(pattern, places)) is None:
                continue
            # Dice that the game in hand could have thrown are not another game's.
            if topic.game == game or topic.game in named or own_roll not in dict(asked).values():
                yield _weigh(topic, asked, question, game)


def _fill(pattern: str, places: Mapping[str, Sequence[int]]) -> list[tuple[int, str]] | None:
    """Which term stands for each concept of the pattern, if they are all there."""
    asked: list[tuple[int, str]] = []
    for slot in pattern.split():
        wanted = slot.lstrip("!").split("|")
        found = [(at, concept) for concept in wanted for at in places.get(concept, ())]
        free = [each for each in found if each not in asked]
        if bool(free) == slot.startswith("!"):
            return None
        asked += free[:1]
    return asked


def _weigh(topic: Topic, asked: Sequence[tuple[int, str]], question: Question, game: str) -> Match:
    own = {*topic.allows.split(), *(concept for _, concept in asked)}
    fit = -OTHER_GAME if topic.game != game else 0.0
    evidence = doubt = 0.0
    idle = question.filler
    counted = {concept for _, concept in asked}
    for at, term in enumerate(question.terms):
        if concepts := {concept for place, concept in asked if place == at}:
            share = 1.0
        elif concepts := own & term.concepts.keys():
            share = 0.0 if concepts <= counted else ALLOWED
        elif concepts := term.concepts.keys() & _names_of(topic.game):
            share = NAMED
        elif any(concept.replace("_", "-") in GAMES[topic.game].house_rules for concept in term.concepts):
            continue  # Any question may suppose a house rule: "with totals, who drinks on a seven?".
        else:
            idle += 1
            if term.concepts.keys().isdisjoint(pages("rulebook-words")["vague"]):
                doubt += LEFT_OVER * min(weights()[concept] for concept in term.concepts.keys() - SLANG)
            continue
        # A slang word weighs as much as the dice that it names.
        weight = max(weights()[concept] for concept in (term.concepts if concepts & SLANG else concepts))
        fit, evidence, counted = fit + share * (weight + MENTION), evidence + weight, counted | concepts
    doubt += FIRST_LEFT_OVER if doubt else 0
    strangeness = sum(0.5 if word.endswith(("ly", "ed", "ing")) else 1 for word in question.strange_words)
    doubt += FIRST_STRANGE_WORD * min(strangeness, 1) + FURTHER_STRANGE_WORD * max(strangeness - 1, 0)
    doubt += IDLE_WORD * max(idle - IDLE_WORDS, 0)
    return Match(topic, question, fit, convincing=evidence > doubt or not doubt)
