"""An evening as if nothing had needed repair, and as if people had sat in the computer players' seats.

A script that is made of it needs no seed, from which the dice under a computer player's cup could be worked out.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from diceref.computer.player import take_turns
from diceref.evening.history import Entry, History
from engine import referee
from engine.actions import Action, Join, PlayForPoints, SeatComputer, Throw, Waive
from engine.events import ComputerMoved, Event
from engine.refusals import Refusal
from engine.table import Table, open_table


@dataclass(frozen=True, eq=False)
class Played:
    action: Action | None
    move: int
    """The entry that it comes from, counting from 1."""
    previous: "Played | None"
    by_computer: bool = False
    table: Table | None = None
    """What the evening had saved, where an entry ends."""


def straight_play(history: History) -> tuple[Table, list[Played]]:
    """A table at which nobody has moved yet, and all that was then done."""
    opening = history.opening
    computers = map(opening.seats.name, opening.computers)
    fresh = open_table(opening.game, opening.seats.names, opening.house_rules, opening.stakes, computers)
    # What computer players in the first seats did before anybody spoke was not saved.
    begun = take_turns(replace(fresh, cup=replace(fresh.cup, seed=opening.cup.seed)))[1]
    start = Played(None, 1, None)
    for action in _computers_moves(begun):
        start = Played(action, 1, start, by_computer=True)
    # For each entry: where it ends, and what its own actions are played on.
    ends, starts = [replace(start, table=opening)], list[tuple[Played, Table]]()
    entries = list(history.entries)
    for at, entry in enumerate(entries):
        played, was = ends[at], entries[at - 1].table if at else opening
        if entry.inserted and entry.late:
            played = ends[at - entry.inserted.entries]
            was = entry.inserted.before
        elif entry.inserted:
            played, was = starts[at - entry.inserted.entries]
        elif entry.corrects and (last := entries[at - 1].last_dice):
            played, was = _before_the_last_dice(played), last.before
        before, actions = _as_played(entry, was)
        # A repair waives at its start the penalties that are older than what it repairs.
        for penalty in was.poured:
            if penalty not in before.poured:
                played = Played(Waive(was.seats.name(penalty.player)), at + 1, played)
        starts.append((played, before))
        for action, by_computer in _with_the_computers(before, actions, entry):
            played = Played(action, at + 1, played, by_computer)
        ends.append(replace(played, table=entry.table))
    return replace(fresh, computers=frozenset()), list(_backwards(ends[-1]))[::-1]


def _as_played(entry: Entry, was: Table) -> tuple[Table, tuple[Action, ...]]:
    if entry.inserted:
        return entry.inserted.before, (*entry.inserted.earlier, *entry.inserted.since)
    if entry.corrects and entry.last_dice:
        return entry.last_dice.before, (entry.last_dice.dice, *entry.last_dice.since)
    return was, entry.actions


def _with_the_computers(table: Table, actions: Sequence[Action], entry: Entry) -> Iterator[tuple[Action, bool]]:
    """Their moves are the saved ones, which today's strategy might not choose."""
    theirs = _computers_moves(entry.events)
    for action in actions:
        with suppress(Refusal):
            seated, table = table.seats.order, referee.apply(table, action)[0]
            if isinstance(action, SeatComputer):
                name = next(table.seats.name(each) for each in table.seats.order if each not in seated)
                yield Join(name), False
                action = PlayForPoints(name, on=True)
        yield action, False
        while theirs and table.in_play and table.standing.turn in table.computers and not table.standing.winner:
            with suppress(Refusal):
                table = referee.apply(table, theirs[0])[0]
            yield theirs.pop(0), True
    yield from ((action, True) for action in theirs)


def _computers_moves(events: Sequence[Event]) -> list[Action]:
    return [event.action for event in events if isinstance(event, ComputerMoved)]


def _before_the_last_dice(latest: Played) -> Played:
    throws = (each for each in _backwards(latest) if isinstance(each.action, Throw) and not each.by_computer)
    return next(throws, latest).previous or latest


def _backwards(played: Played | None) -> Iterator[Played]:
    while played:
        yield played
        played = played.previous
