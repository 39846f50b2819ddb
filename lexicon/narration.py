"""What is said and shown about a table. A reply reads back what was heard, says who drinks, and names who is next."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.actions import Action, Join, SwitchHouseRule
from engine.dice import Roll, digits
from engine.events import Drinks, Ended, Event, TableChanged
from engine.refusals import Refusal
from engine.seats import Player
from engine.stored import NAMES
from engine.table import Table
from lexicon.meanings import Meaning, actions_of
from lexicon.narrator import Narrator, game_title, sentences
from lexicon.wording import game_module, load_for
from lexicon.words import listed, number_words

MOST_TOTALS_ALOUD = 8


@dataclass(frozen=True)
class Stage:
    """The middle of the table screen."""

    caption: str = ""
    dice: Roll = ()
    emblem: str = "cup"
    """Shown when there are no dice."""
    title: str = ""
    chance: float | None = None
    """Of beating the dice."""


def key_for(value: Action | Event, section: Mapping[str, str]) -> str | None:
    """The first key that names the value's kind, and whose conditions hold: see replies.toml."""

    def holds(condition: str) -> bool:
        field, _, wanted = condition.partition("=")
        found = getattr(value, field)
        return (digits(found) if isinstance(found, tuple) else str(found)) == wanted if wanted else bool(found)

    keys = (key for key in section if key.partition(" ")[0] == NAMES[type(value)])
    return next((key for key in keys if all(map(holds, key.split()[1:]))), None)


@dataclass(frozen=True)
class Narration:
    """Each game's narration.py has a subclass, for its stage and for whatever its templates cannot say."""

    table: Table
    narrator: Narrator

    @staticmethod
    def of(table: Table, narrator: Narrator) -> "Narration":
        kind: type[Narration] = game_module(table.game, "narration").NARRATION
        return kind(table, narrator)

    def told(self, event: Event) -> Iterator[str]:
        if isinstance(event, TableChanged):
            yield from self._change(event.action)
        yield self.describe("event", event)
        if isinstance(event, Ended):
            yield self._totals()

    def asides(self, event: Event) -> Iterator[str]:
        """What is worth knowing once the drinks have been given out."""
        yield from ()

    def is_brief(self, happened: Sequence[Event]) -> bool:
        """Whether what has just happened says the rest of the prompt."""
        return False

    def stage(self, lately: Sequence[Sequence[Event]]) -> Stage:
        """`lately` holds the events of each of the last few moves, the latest last."""
        raise NotImplementedError

    def tell(self, happened: Sequence[Event]) -> str:
        """The reply to a move that has left the table as it is now."""
        alone = self.describe("alone", happened[0]) if len(happened) == 1 else ""
        told = [sentence for event in happened for sentence in self.told(event)]
        asides = [sentence for event in happened for sentence in self.asides(event)]
        poured = [event for event in happened if isinstance(event, Drinks)]
        return sentences(alone, *told, *self.drinks(poured), *asides, self.prompt(happened))

    def prompt(self, happened: Sequence[Event] = ()) -> str:
        """Who is next, and what for."""
        table, now = self.table, self.table.standing
        key = sentences(now.awaiting, now.about or "")
        brief = f"{key} brief" in self._replies["prompt"] and self.is_brief(happened)
        penalty, unit = min(now.at_stake, table.stakes.cap or now.at_stake), table.unit_for(now.turn)
        return self.line(
            "prompt",
            f"{key} brief" if brief else key,
            turn=now.turn,
            claim=self._replies.get("claim", {}).get(digits(now.claim or ()), now.claim or ""),
            dice=now.dice,
            penalty=f"{number_words(penalty)} {self.line('unit', unit) if penalty == 1 else unit}",
            missing=max(0, table.playing.fewest - len(table.seats.present)),
        )

    def refuse(self, refusal: Refusal) -> str:
        return self.line("refusal", refusal.why, prompt=self.prompt(), **refusal.facts)

    def in_brief(self, meaning: Meaning) -> str:
        """Empty if it cannot be put in a word or two."""
        return "".join(self.describe("brief", action) for action in actions_of(meaning)[-1:])

    def line(self, section: str, key: str, /, **facts: object) -> str:
        words = {name: self._in_words(name, fact) for name, fact in facts.items()}
        return self.narrator.fill(self._replies[section][key], **words)

    def describe(self, section: str, value: Action | Event, **more: object) -> str:
        key = key_for(value, self._replies[section])
        # A player's own text may bring its own full stop.
        return re.sub(r"[.!?]+\.$", ".", self.line(section, key, **more | vars(value))) if key else ""

    def shown(self, section: str, key: str, /, **facts: object) -> str:
        """The screen's wording, in which numbers stay digits."""
        return str(load_for("screen", self.table.game)[section][key]).format(**self.table.seats.named(facts))

    def drinks(self, poured: Sequence[Drinks]) -> Iterator[str]:
        groups: dict[tuple[str, int], list[str]] = {}
        for drinks in poured:
            name = self.table.seats.name(drinks.player)
            groups.setdefault((self.table.unit_for(drinks.player), drinks.count), []).append(name)
        by_size = sorted(groups.items(), key=lambda group: len(group[1]))
        for place, ((unit, count), names) in enumerate(by_size, 1):
            who, number = listed(names), "several" if len(names) > 1 else "one"
            if len(poured) == len(self.table.seats.present) and place == len(groups) and len(names) > 1:
                who, number = self.line("drinks", "everybody" if place == 1 else "everybody_else"), "one"
            template = self._replies["drinks"][unit][f"{number}_more" if count > 1 else number]
            yield self.narrator.fill(template, who=who, count=count)

    @property
    def _replies(self) -> dict[str, Any]:
        return load_for("replies", self.table.game)

    def _in_words(self, name: str, fact: object) -> str | int:
        match name, fact:
            case _, Player() as player:
                return self.table.seats.name(player)
            case _, (Player() | str(), *_) if isinstance(fact, tuple):
                return listed([str(self._in_words("", each)) for each in fact])
            case _, tuple(roll):
                return self.narrator.dice(roll)
            case "dice", int(count):
                return self.narrator.line("dice", str(count))
            case "game", str(game):
                return game_title(game)
            case "rule", str(rule):
                return rule.replace("-", " ")
        return fact if isinstance(fact, int) else str(fact)

    def _change(self, action: Action) -> Iterator[str]:
        table, more = self.table, dict[str, object](unit=self.table.stakes.unit)
        if isinstance(action, Join) and action.player in table.seats.names:
            more["neighbour"] = replace(table.seats, away=frozenset()).right_of(table.seats.find_seated(action.player))
        yield self.describe("change", action, **more)
        if isinstance(action, SwitchHouseRule) and table.standing.claim and action.rule in table.playing.house_rules:
            yield self.line("talk", "next_round")

    def _totals(self) -> str:
        ranked = sorted(self.table.totals.items(), key=lambda total: -total[1])
        many = len(ranked) > MOST_TOTALS_ALOUD
        totals = [self.line("totals", "each", player=player, count=count) for player, count in ranked]
        return self.line("totals", "most" if many else "all", totals=", ".join(totals[: 3 if many else None]))
