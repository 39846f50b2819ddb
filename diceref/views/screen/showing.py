"""All that the pages need of one reply. It is taken on the referee's thread, before the history can move on."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from diceref.evening.history import Entry, History
from diceref.evening.pacing import steps_of
from diceref.evening.regulars import Regular, Regulars
from diceref.views.screen.controls import SHARED
from diceref.views.screen.scene import Moment
from engine.actions import SetTotal
from engine.events import Event
from engine.seats import Player
from engine.table import Table

Timed = tuple[Moment, float]
"""A step, and the seconds for which it is shown."""


@dataclass(frozen=True)
class Showing:
    moment: Moment
    undoes: Mapping[Player, str]
    """What Undo would take back, from each phone on which it would do anything."""
    first_names: tuple[str, ...]
    """The name that each player arrived under. A phone knows its seat by it, as undo can free a number."""
    regulars: tuple[Regular, ...]

    def for_seats(self) -> dict[str, object]:
        latest = self.moment.recent[-1].actions if self.moment.recent else ()
        totals_set = [action.player for action in latest if isinstance(action, SetTotal)]
        return {"first_names": self.first_names, "totals_set": totals_set}


def showing_of(moment: Moment, regulars: Regulars, before: Showing | None = None) -> Showing:
    reply = moment.reply
    if before and not (reply.said or reply.change):
        return replace(before, moment=moment)
    # The regulars are read from the saved evenings, so not after every move.
    is_mid_game = before and isinstance(reply.change, Entry) and not (_is_over(moment) or _is_over(before.moment))
    rows = before.regulars if before and is_mid_game else regulars.table()
    if not (history := reply.history):
        return Showing(moment, {}, (), rows)
    players = sorted(history.table.totals)
    undoes = {phone: what for phone in (SHARED, *players) if (what := reply.undoes(phone or None))}
    return Showing(moment, undoes, tuple(_first_name(history, player) for player in players), rows)


def _is_over(moment: Moment) -> bool:
    return isinstance(moment.reply.table, Table) and moment.reply.table.over


def _first_name(history: History, player: Player) -> str:
    if player in history.opening.totals:
        return history.opening.seats.name(player)
    arrival = bisect_left(history.entries, True, key=lambda entry: player in entry.table.totals)
    return history.entries[arrival].table.seats.name(player)


def steps_in(moment: Moment) -> Iterator[Timed]:
    """A person's move, and then each computer move that followed it. The last is the table as it stands."""
    reply, steps = moment.reply, steps_of(moment.reply)
    events: tuple[Event, ...] = ()
    for step in steps[:-1]:
        events += step.events
        recent = moment.recent
        if isinstance(reply.change, Entry) and isinstance(step.table, Table):
            recent = (*recent[:-1], replace(reply.change, table=step.table, events=events))
        so_far = replace(reply, table=step.table, question=None)
        yield replace(moment, reply=so_far, recent=recent, said=step.said), step.seconds
        reply = replace(reply, heard="")
    yield replace(moment, reply=reply, said=steps[-1].said) if len(steps) > 1 else moment, 0
