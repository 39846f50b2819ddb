"""A table that the game may have reached, and where it can go from there. Each step is worked out only once."""

from dataclasses import dataclass
from functools import cached_property

from engine.actions import Action, GameAction
from engine.game import Standing
from engine.referee import apply
from engine.refusals import Refusal
from engine.table import Table

Actions = tuple[Action, ...]


@dataclass(frozen=True)
class Gap:
    """Moves that went unheard, each with the position in which it was made."""

    steps: tuple[tuple["Position", Action], ...]
    end: "Position"

    @property
    def actions(self) -> Actions:
        return tuple(action for _, action in self.steps)


class Position:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.standing: Standing = table.standing
        self.turn = table.seats.name(self.standing.turn)
        self._next: dict[Action, Position | None] = {}
        now = self.standing
        self.play = now.turn, now.awaiting, now.about, now.claim, *now.titles.values()
        self.shown = self.play, *table.totals.values()
        """What the players can see of it."""

    @property
    def waits_for_a_computer(self) -> bool:
        return self.standing.turn in self.table.computers and not self.standing.winner

    def is_same(self, other: "Position") -> bool:
        return self is other or (self.shown == other.shown and self.table.play == other.table.play)

    def charged_since(self, other: "Position") -> dict[str, int]:
        if self.table.totals is other.table.totals:
            return {}
        before, name = other.table.totals, self.table.seats.name
        return {name(each): total - before[each] for each, total in self.table.totals.items() if total > before[each]}

    def after(self, *actions: Action) -> "Position | None":
        """None if they are refused. A computer player moves only once a move is announced, so here it never does."""
        if not actions:
            return self
        if actions[0] not in self._next:
            try:
                table = None if self.waits_for_a_computer else apply(self.table, actions[0])[0]
            except Refusal:
                table = None
            self._next[actions[0]] = Position(table) if table else None
        then = self._next[actions[0]]
        return then and then.after(*actions[1:])

    def usual(self, action: Action) -> float:
        return self.table.playing.habits.usual(self.table.play, action) if isinstance(action, GameAction) else 1

    @cached_property
    def gaps(self) -> list[Gap]:
        """Of one unheard move, and of two."""
        pairs = ((first, second) for first in self._short_gaps for second in first.end._short_gaps)
        return [*self._short_gaps, *(Gap(first.steps + second.steps, second.end) for first, second in pairs)]

    @cached_property
    def _short_gaps(self) -> list[Gap]:
        unheard = self.table.playing.habits.unheard(self.table.play, self.table.seats)
        return [Gap(((self, action),), end) for action in unheard if (end := self.after(action))]
