"""All that the pages need of one reply. It is taken on the referee's thread, before the history can move on."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from diceref.computer.pacing import PAUSE_SECONDS, steps_of
from diceref.evening.history import Entry, History
from diceref.views.screen.controls import SHARED
from diceref.views.screen.scene import Moment
from engine.events import Event
from engine.seats import Player
from engine.table import Table

# The pace of the voice, and of a tipsy reader.
WORDS_A_SECOND = 3


@dataclass(frozen=True)
class Showing:
    moment: Moment
    undoes: Mapping[Player, str]
    """What Undo would take back, from each phone on which it would do anything."""
    first_names: tuple[str, ...]
    """The name that each player arrived under. A phone knows its seat by it, as undo can free a number."""


def showing_of(moment: Moment, before: Showing | None) -> Showing:
    reply = moment.reply
    if not reply.history or not isinstance(reply.table, Table):
        return Showing(moment, {}, ())
    if before and before.first_names and not reply.change:
        return replace(before, moment=moment)
    undoes = {phone: what for phone in (SHARED, *reply.table.totals) if (what := reply.undoes(phone or None))}
    return Showing(moment, undoes, tuple(_first_name(reply.history, player) for player in reply.table.totals))


def _first_name(history: History, player: Player) -> str:
    if player in history.opening.totals:
        return history.opening.seats.name(player)
    arrival = bisect_left(history.entries, True, key=lambda entry: player in entry.table.totals)
    return history.entries[arrival].table.seats.name(player)


def steps_in(moment: Moment) -> Iterator[Moment]:
    """A person's move, and then each computer move that followed it. The last is the table as it stands."""
    reply, steps = moment.reply, steps_of(moment.reply)
    events: tuple[Event, ...] = ()
    for step in steps[:-1]:
        events += step.events
        recent = moment.recent
        if isinstance(reply.change, Entry):
            recent = (*recent[:-1], replace(reply.change, table=step.table, events=events))
        yield replace(moment, reply=replace(reply, table=step.table, question=None), recent=recent, said=step.said)
        reply = replace(reply, heard="")
    yield replace(moment, reply=reply, said=steps[-1].said) if len(steps) > 1 else moment


def seconds_for(step: Moment) -> float:
    return PAUSE_SECONDS + len(step.said.split()) / WORDS_A_SECOND
