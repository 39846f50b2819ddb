"""An evening as a list of tables, which makes undo and repairs cheap."""

import time
from collections.abc import Iterable, MutableSequence, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from diceref.computer.player import apply_all
from engine.actions import Action, ComeBack, GameAction, GoAway, Join, Leave, PlayForPoints, Throw, Waive
from engine.events import ComputerMoved, Drinks, Event
from engine.refusals import Refusal
from engine.seats import Player
from engine.stored import stored
from engine.table import Table, as_spoken

# A move this many actions back is old news, and no repair reaches it.
REPAIR_REACH = 6


@stored("last-dice")
class LastDice:
    """What a correction replaces: the table before the dice, the dice, and what has been done since."""

    before: Table
    dice: Action
    since: tuple[Action, ...] = ()

    @property
    def called(self) -> bool:
        events = apply_all(self.before, (self.dice, *self.since))[1] if self.before.computers else ()
        computers = (event.action for event in events if isinstance(event, ComputerMoved))
        return any(action.bars_correction for action in (*self.since, *computers))


@stored("last-move")
class LastMove:
    """Where a missed move goes in: after `earlier`, done on the table `before`, and ahead of `since`."""

    before: Table
    earlier: tuple[Action, ...]
    since: tuple[Action, ...]
    entries: int
    """How many entries all of that stands for."""

    @property
    def table(self) -> Table:
        return apply_all(self.before, self.earlier)[0]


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
    inserted: LastMove | None = None
    """Its actions were missed, and end `earlier`. Its events stand in place of those of that many entries."""
    late: bool = False
    """It rules on moves that were made before these words. If it is `inserted` too, it takes those entries back."""
    chosen_by: Player | None = None
    """The player who chose it for themselves, on their own phone. Nobody else's undo takes it back."""


@dataclass
class History:
    opening: Table
    entries: MutableSequence[Entry] = field(default_factory=list)
    opened_at: float = field(default_factory=time.time, compare=False)

    @property
    def table(self) -> Table:
        return self.table_before(0)

    def table_before(self, entries: int) -> Table:
        """As it was so many entries ago."""
        return self.entries[-entries - 1].table if entries < len(self.entries) else self.opening

    @property
    def last_dice(self) -> LastDice | None:
        return self.entries[-1].last_dice if self.entries else None

    @property
    def last_move(self) -> LastMove | None:
        later: tuple[Action, ...] = ()
        for count in range(1, min(len(self.entries), REPAIR_REACH) + 1):
            entry = self.entries[-count]
            if entry.inserted:
                before, done = entry.inserted.before, (*entry.inserted.earlier, *entry.inserted.since)
            elif entry.corrects and entry.last_dice:
                before, done = entry.last_dice.before, (entry.last_dice.dice, *entry.last_dice.since)
            else:
                before, done = self.table_before(count), entry.actions
            if moves := [at for at, action in enumerate(done) if isinstance(action, GameAction)]:
                # One sentence is one move, but a repair or a late ruling has played several.
                start = moves[-1] if entry.inserted or entry.corrects or entry.late else moves[0]
                return LastMove(before, done[:start], (*done[start:], *later), count)
            later = (*done, *later)
        return None

    def play(self, heard: str, actions: tuple[Action, ...], late: bool = False, instead_of: int = 0) -> Entry:
        """A late ruling may come instead of the latest few entries."""
        before = self.table_before(instead_of)
        table, events = apply_all(before, actions)
        dice = _last_dice(None if instead_of else self.last_dice, before, actions)
        replaced = LastMove(before, actions, (), instead_of) if instead_of else None
        return self._add(Entry(heard, actions, events, table, dice, inserted=replaced, late=late))

    def correct(self, heard: str, last: LastDice, dice: Action) -> Entry:
        """Play the new dice instead, then whatever was done since and still can be."""
        before, kept = _redo(last.before, (last.dice,), (dice,), last.since)
        table, events = apply_all(before, (dice, *kept))
        return self._add(Entry(heard, (dice,), events, table, LastDice(before, dice, kept), corrects=True))

    def insert(self, heard: str, last: LastMove, missed: tuple[Action, ...]) -> Entry:
        """Play a move that was missed, then judge the last move again."""
        earlier = (*last.earlier, *missed)
        before, kept = _redo(last.before, last.earlier, earlier, last.since)
        table, events = apply_all(before, (*earlier, *kept))
        dice, inserted = _last_dice(None, before, (*earlier, *kept)), LastMove(before, earlier, kept, last.entries)
        return self._add(Entry(heard, missed, events, table, dice, inserted=inserted))

    def to_undo(self, by: Player | None = None) -> int:
        """How many entries back this player's undo reaches, or 0.

        It passes over the others' own choices, and over the end of an evening that has been reopened.
        """
        is_reopened = False
        for back in range(1, len(self.entries) + 1):
            entry, before = self.entries[-back], self.table_before(back)
            is_reopened |= before.over
            is_the_end = is_reopened and (before.over or before.ending or entry.table.ending)
            if not is_the_end and entry.chosen_by in (None, by):
                return back
        return 0

    def undo(self, by: Player | None = None) -> int:
        """The choices that it passes over are made again, where they still can be. It returns how many were."""
        undone, *later = reversed([self.entries.pop() for _ in range(self.to_undo(by))])
        charged = {event.player for event in undone.events if isinstance(event, Drinks)}
        kept = len(self.entries)
        for entry in later:
            is_void = isinstance(entry.actions[0], Waive) and entry.chosen_by in charged
            if entry.chosen_by and not is_void:
                with suppress(Refusal):
                    self.play(entry.heard, entry.actions)
                    self.mark_as_chosen(entry.actions[0])
        return len(self.entries) - kept

    def mark_as_chosen(self, choice: Action) -> Entry:
        """The latest entry is this choice of a player's own."""
        names = self.table.seats.everyone
        player = next(at for at, name in enumerate(names, 1) if as_spoken(name) == as_spoken(chooser(choice) or ""))
        self.entries[-1] = entry = replace(self.entries[-1], chosen_by=Player(player))
        return entry

    def _add(self, entry: Entry) -> Entry:
        self.entries.append(entry)
        return entry


def chooser(action: Action) -> str | None:
    """The player, if it is something that a player decides for themselves."""
    return action.player if isinstance(action, PlayForPoints | Waive | GoAway | ComeBack | Join | Leave) else None


def _last_dice(last: LastDice | None, table: Table, actions: Sequence[Action]) -> LastDice | None:
    """What it is once the actions have been done on the table."""
    for at, action in enumerate(actions):
        if isinstance(action, Throw):
            last = LastDice(apply_all(table, actions[:at])[0], action)
        elif last:
            last = replace(last, since=(*last.since, action)) if len(last.since) < REPAIR_REACH else None
    return last


def _redo(
    before: Table, old: Iterable[Action], new: Sequence[Action], since: Sequence[Action]
) -> tuple[Table, tuple[Action, ...]]:
    """The table to start from, and those of the actions since that still hold once `new` replaces `old`.

    A waiver belongs to one penalty. If that is older than the repair, it is waived at the start, before another can
    take its place. Otherwise the waiver holds only if the repair gives out the very same penalty.
    """
    table, start = apply_all(before, old)[0], before
    later: list[tuple[Action, Drinks | None]] = []
    for action in since:
        after = apply_all(table, (action,))[0]
        waived, table = _waived(table, after) if isinstance(action, Waive) else None, after
        if waived and any(waived is penalty for penalty in before.poured):
            start = apply_all(start, (Waive(start.seats.name(waived.player)),))[0]
        else:
            later.append((action, waived))
    table, kept = apply_all(start, new)[0], []
    for action, waived in later:
        with suppress(Refusal):
            after = apply_all(table, (action,))[0]
            again = _waived(table, after) if waived else None
            if again == waived and not any(again is penalty for penalty in start.poured):
                table = after
                kept.append(action)
    return start, tuple(kept)


def _waived(before: Table, after: Table) -> Drinks:
    return next(penalty for penalty in before.poured if penalty not in after.poured)
