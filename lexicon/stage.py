"""The middle of the table screen. Each game's stage.py says what lies there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from engine.dice import Roll
from engine.events import Counted, Drinks, Event
from engine.games import GAMES
from engine.table import Table
from lexicon.wording import game_module, load_for
from lexicon.words import capitalised


@dataclass(frozen=True)
class Inset:
    """Something small beside the dice, such as what they were claimed to be."""

    caption: str
    dice: Roll = ()
    emblem: str = ""


@dataclass(frozen=True)
class Stage:
    caption: str = ""
    dice: Roll = ()
    emblem: str = ""
    """A picture, beside the dice if there are any."""
    title: str = ""
    headline: str = ""
    """A big moment. Unlike the title, it does not give way to a penalty."""
    chance: float | None = None
    """Of beating the dice."""
    inset: Inset | None = None
    total: int | None = None
    """Of dice whose faces nobody said."""


@dataclass(frozen=True)
class SheetRow:
    """What one roll does. A game whose table can write its own sheet lists them all, in `every_roll`."""

    names: tuple[str, ...]
    """The house rules that can change it, its own first."""
    dice: Roll
    does: str


@dataclass(frozen=True)
class Staging:
    table: Table
    lately: Sequence[Sequence[Event]]
    """The events of each of the last few moves of this game, the latest last."""

    opens_round: ClassVar[tuple[type[Event], ...]] = ()
    """After one of these, the penalties before it leave the stage."""

    @staticmethod
    def of(table: Table, lately: Sequence[Sequence[Event]]) -> "Staging":
        kind: type[Staging] = game_module(table.game, "stage").STAGING
        return kind(table, lately)

    def stage(self) -> Stage:
        raise NotImplementedError

    @property
    def latest(self) -> Sequence[Event]:
        """The latest move, as far as it belongs to the round in hand."""
        events = self.lately[-1] if self.lately else ()
        return events[max((at for at, each in enumerate(events) if isinstance(each, self.opens_round)), default=0) :]

    @property
    def poured(self) -> list[Drinks]:
        return [event for event in self.latest if isinstance(event, Drinks)]

    @property
    def backwards(self) -> list[Event]:
        return [event for events in self.lately for event in events][::-1]

    def shown(self, key: str, /, **facts: object) -> str:
        return str(load_for("screen", self.table.game)["stage"][key]).format(**self.table.seats.named(facts))

    def penalty_roll(self, counted: Counted) -> Stage:
        caption = self.shown("paid", player=counted.player)
        return Stage(caption, counted.roll, total=None if counted.roll else counted.total)


def reasons_in_words(reasons: Sequence[str], game: str) -> str:
    """A penalty may be older than the game in hand."""
    words = {key: why for each in (*GAMES, game) for key, why in load_for("screen", each)["why"].items()}
    return " + ".join(dict.fromkeys(words.get(reason) or capitalised(reason) for reason in reasons))
