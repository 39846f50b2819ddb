"""An evening as a list of tables, which makes undo and corrections cheap."""

import time
from collections.abc import MutableSequence
from contextlib import suppress
from dataclasses import dataclass, field

from engine.actions import Action, Throw
from engine.events import Event
from engine.referee import apply, apply_all
from engine.refusals import Refusal
from engine.stored import stored
from engine.table import Table

# Dice this many actions back are old news, and "no, …" no longer means them.
CORRECTION_REACH = 6


@stored("last-dice")
class LastDice:
    """What a correction replaces: the table before the dice, the dice, and what has been done since."""

    before: Table
    dice: Action
    since: tuple[Action, ...] = ()

    @property
    def called(self) -> bool:
        return any(action.bars_correction for action in self.since)


@stored("entry")
class Entry:
    """One utterance that changed the game."""

    heard: str
    actions: tuple[Action, ...]
    events: tuple[Event, ...]
    table: Table
    last_dice: LastDice | None
    corrects: bool = False
    """Its events stand in place of those of the latest entry with dice, and of the entries since."""
    at: float = field(default_factory=time.time, compare=False)


@dataclass
class History:
    opening: Table
    entries: MutableSequence[Entry] = field(default_factory=list)
    opened_at: float = field(default_factory=time.time, compare=False)

    @property
    def table(self) -> Table:
        return self.entries[-1].table if self.entries else self.opening

    @property
    def last_dice(self) -> LastDice | None:
        return self.entries[-1].last_dice if self.entries else None

    def play(self, heard: str, actions: tuple[Action, ...]) -> Entry:
        table, events = apply_all(self.table, actions)
        last = self.last_dice
        for at, action in enumerate(actions):
            if isinstance(action, Throw):
                last = LastDice(apply_all(self.table, actions[:at])[0], action)
            elif last:
                within_reach = len(last.since) < CORRECTION_REACH
                last = LastDice(last.before, last.dice, (*last.since, action)) if within_reach else None
        return self._add(Entry(heard, actions, events, table, last))

    def correct(self, heard: str, last: LastDice, dice: Action) -> Entry:
        """Play the new dice instead, then whatever was done since and still can be."""
        table, events = apply(last.before, dice)
        kept = []
        for action in last.since:
            with suppress(Refusal):
                table, more = apply(table, action)
                events += more
                kept.append(action)
        return self._add(Entry(heard, (dice,), events, table, LastDice(last.before, dice, tuple(kept)), corrects=True))

    def undo(self) -> None:
        self.entries.pop()

    def _add(self, entry: Entry) -> Entry:
        self.entries.append(entry)
        return entry
