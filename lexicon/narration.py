"""What is said and shown about a table. A reply reads back what was heard, says who drinks, and names who is next."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import Any

from engine.actions import Action, Join, MovePenalty, SetTotal, SwitchHouseRule, TakeOff, Throw
from engine.dice import digits
from engine.events import ComputerMoved, Drinks, Ended, Event, TableChanged
from engine.pouring import added
from engine.refusals import Refusal
from engine.seats import Player
from engine.stored import NAMES
from engine.table import Table
from lexicon.meanings import Meaning, Missed, RemindOfWater, Undo, actions_of
from lexicon.narrator import Narrator, game_title, sentences
from lexicon.wording import game_module, load_for
from lexicon.words import listed, number_words

MOST_TOTALS_ALOUD = 8


def key_for(value: Action | Event, section: Mapping[str, str]) -> str | None:
    """The first key that names the value's kind, and whose conditions hold: see replies.toml."""

    def holds(condition: str) -> bool:
        field, _, wanted = condition.partition("=")
        found = getattr(value, field)
        return (digits(found) if isinstance(found, tuple) else str(found)) == wanted if wanted else bool(found)

    keys = (key for key in section if key.partition(" ")[0] == NAMES[type(value)])
    return next((key for key in keys if all(map(holds, key.split()[1:]))), None)


def _by_move(happened: Sequence[Event]) -> list[Sequence[Event]]:
    """What the person did, and then each of the computer players' moves."""
    starts = [at for at, event in enumerate(happened) if isinstance(event, ComputerMoved)]
    return [happened[start:end] for start, end in pairwise([0, *starts, len(happened)])]


def poured_in(happened: Sequence[Event]) -> list[Drinks]:
    """One for each player, since a late ruling may hold several moves."""
    poured: dict[Player, Drinks] = {}
    for event in happened:
        if isinstance(event, Drinks):
            earlier = poured.get(event.player)
            poured[event.player] = added(earlier, event) if earlier else event
    return list(poured.values())


@dataclass(frozen=True)
class Narration:
    """Each game's narration.py has a subclass, for whatever its templates cannot say."""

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

    def house_rule(self, switch: SwitchHouseRule) -> str:
        """A house rule read back, in set-up as in play."""
        return self.describe("change", switch)

    def remarks(self, happened: Sequence[Event]) -> Iterator[str]:
        """What to say first, about the events as a whole."""
        if len(happened) == 1:
            yield self.describe("alone", happened[0])

    def asides(self, event: Event) -> Iterator[str]:
        """What is worth knowing once the drinks have been given out."""
        yield self.describe("aside", event)

    def is_brief(self, happened: Sequence[Event]) -> bool:
        """Whether what has just happened says the rest of the prompt."""
        return False

    def tell(self, happened: Sequence[Event], repairs: Table | None = None, overdue: int = 0) -> str:
        """The reply to a move that has left the table as it is now, or to a repair of the table as it was.

        In a late ruling, so many of the events are overdue.
        """
        return sentences(*self.tell_by_move(happened, repairs, overdue), self.prompt(_by_move(happened)[-1]))

    def retell(self, happened: Sequence[Event]) -> str:
        """Without the prompt."""
        return sentences(*self.tell_by_move(happened))

    def tell_by_move(self, happened: Sequence[Event], repairs: Table | None = None, overdue: int = 0) -> Iterator[str]:
        moves, late = _by_move(happened), self._told_late(happened, overdue)
        for at, move in enumerate(moves):
            if move and isinstance(move[0], ComputerMoved):
                said = [*self._told_of_computer(move[0], move[1:], self.table.cup.throws + at)]
            else:
                said = [*self._told_of_person(move, late)]
            if not repairs:
                said += self.drinks(poured_in(move))
            elif move is moves[-1]:
                said += self._changed_totals(repairs, poured_in(happened))
            said += (sentence for event in move for sentence in self.asides(event))
            yield sentences(*said, *((self.line("totals", "over"), self._totals()) if Ended() in move else ()))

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

    def lesson(self) -> tuple[str, str]:
        """The key and the words that explain the wait in hand. Both are empty if it needs none."""
        now, lessons = self.table.standing, self._replies["lesson"]
        key = next(filter(lessons.__contains__, (f"{now.awaiting} {now.about}", now.awaiting)), "")
        return key, self.line("lesson", key) if key else ""

    def check(self, meaning: Meaning) -> str:
        """A doubtful move as a short question. Empty if it cannot be put as one."""
        actions = actions_of(meaning.move if isinstance(meaning, Missed) else meaning)
        telling = [action for action in actions if isinstance(action, Throw) or action.bars_correction]
        ways = (self._check_words(action) for action in telling or actions)
        move = self.line("script", "undo") if meaning == Undo() else ", ".join(filter(None, ways))
        if isinstance(meaning, RemindOfWater) and meaning.minutes:
            move = self.line("talk", "remind", minutes=meaning.minutes)
        return self.line("talk", "check", move=move) if move else ""

    def refuse(self, refusal: Refusal) -> str:
        return self.line("refusal", refusal.why, prompt=self.prompt(), **refusal.facts)

    def in_brief(self, meaning: Meaning) -> str:
        """Empty if it cannot be put in a word or two."""
        return "".join(self.describe("brief", action) for action in actions_of(meaning)[-1:])

    def line(self, section: str, key: str, /, **facts: object) -> str:
        words = {name: self._in_words(name, fact) for name, fact in facts.items()}
        return self.narrator.fill(self._replies[section][key], **words)

    def describe(self, section: str, value: Action | Event, **more: object) -> str:
        key = key_for(value, self._replies.get(section, {}))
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

    def _told_late(self, happened: Sequence[Event], overdue: int) -> dict[int, str]:
        """By identity, the overdue events that are not told as usual. Of several of a kind, the last is enough."""
        late: dict[int, str] = {}
        for at, event in enumerate(happened[:overdue]):
            if (words := self.describe("late", event)) or type(event) in map(type, happened[at + 1 :]):
                late[id(event)] = "" if words in late.values() else words
        return late

    def _told_of_person(self, move: Sequence[Event], late: Mapping[int, str]) -> Iterator[str]:
        yield from self.remarks(move)
        for event in move:
            yield from [late[id(event)]] if id(event) in late else self.told(event)

    def _told_of_computer(self, moved: ComputerMoved, events: Sequence[Event], variant: int) -> Iterator[str]:
        wordings = self._replies["computer"]
        moves: tuple[Action | Event, ...] = (moved.action, *events)
        for each in moves:
            if key := key_for(each, wordings):
                ways, facts = wordings[key], {"player": moved.player} | vars(each)
                words = {name: self._in_words(name, fact) for name, fact in facts.items()}
                yield self.narrator.fill(Random(variant).choice(ways), **words)
            elif isinstance(each, Event):
                yield from self.told(each)

    def _check_words(self, action: Action) -> str:
        ways = (self.describe(each, action, turn=self.table.standing.turn) for each in ("check", "brief", "script"))
        return next(filter(None, ways), "")

    def _changed_totals(self, before: Table, poured: Sequence[Drinks]) -> Iterator[str]:
        """Somebody who now owes more is told to drink the difference."""
        changes = {player: total - before.totals.get(player, 0) for player, total in self.table.totals.items()}
        fewer = [player for player, change in changes.items() if change < 0]
        if len(fewer) > 1 and len({changes[player] for player in fewer}) == 1:
            yield self.line("talk", "taken_off", count=-changes[fewer[0]], players=tuple(fewer))
        else:
            yield from (self.line("talk", "back_to", player=each, total=self.table.totals[each]) for each in fewer)
        # They may wonder whether the repaired dice cost them again.
        if same := tuple(dict.fromkeys(each.player for each in poured if not changes[each.player])):
            yield self.line("talk", "no_change", players=same)
        yield from self.drinks([Drinks(player, change, "") for player, change in changes.items() if change > 0])

    def _change(self, action: Action) -> Iterator[str]:
        table, more = self.table, dict[str, object](unit=self.table.stakes.unit)
        if isinstance(action, SwitchHouseRule):
            yield self.house_rule(action)
            return
        if isinstance(action, Join) and action.player in table.seats.names:
            more["neighbour"] = replace(table.seats, away=frozenset()).right_of(table.seats.find_seated(action.player))
        if isinstance(action, TakeOff | SetTotal | MovePenalty):
            more["total"] = table.drinks.get(action.player or "", 0)
        yield self.describe("change", action, **more)

    def _totals(self) -> str:
        """In order of arrival, since drinking the most is no honour."""
        totals = [self.line("totals", "each", player=each, count=count) for each, count in self.table.totals.items()]
        return self.line("totals", "all", totals=", ".join(totals)) if len(totals) <= MOST_TOTALS_ALOUD else ""
