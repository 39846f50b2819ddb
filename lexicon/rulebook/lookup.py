"""One question being answered."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Generic, TypeVar

from engine.events import Event
from engine.table import Table
from lexicon.context import Dialect
from lexicon.rulebook.facts import Fact, Facts, line
from lexicon.rulebook.question import Question
from lexicon.rulebook.topics import Topic
from lexicon.words import listed

LONGEST_ANSWER = 45
# What the sentence around a list may need.
FRAME_WORDS = 12

GameFacts = TypeVar("GameFacts", bound=Facts, covariant=True)


@dataclass(frozen=True)
class Lookup(Generic[GameFacts]):
    topic: Topic
    question: Question
    table: Table
    facts: GameFacts
    dialect: Dialect
    last_said: str
    happened: Sequence[Event]
    """The evening's events, oldest first."""

    @property
    def in_play(self) -> bool:
        """Whether the game that is asked about is being played."""
        return bool(self.table.seats.names) and self.table.game == self.facts.game

    def say(self, case: str = "", /, **facts: Fact) -> str:
        """The topic's words for this case, else for a house rule in force, else its usual ones."""
        cases = self.topic.cases
        in_force = {rule.partition("=")[0] for rule in self.facts.house_rules}
        case = case or next(filter(in_force.__contains__, cases), "")
        return self.facts.say(cases[case] if case else self.topic.says, **self.table.seats.named(facts))

    def players(self) -> list[str]:
        return [term.concepts["player"].player() for term in self.question.all("player")]


Asked = Lookup[Facts]


def by_name(*answers: Callable[[Any], str]) -> dict[str, Callable[[Any], str]]:
    """Each function works out the answer for the topic of its own name."""
    return {each.__name__: each for each in answers}


def as_many_as_fit(things: Sequence[str]) -> list[str]:
    """The first of them, and how many more there are."""
    lengths = accumulate(len(thing.split()) for thing in things)
    fit = max(1, sum(length <= LONGEST_ANSWER - FRAME_WORDS for length in lengths))
    return [*things[:fit], *([line("more", count=len(things) - fit)] if fit < len(things) else [])]


def names(players: Sequence[str]) -> str:
    return listed(as_many_as_fit(players))
