"""The honours that end an evening. None is for drinking the most."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from diceref.evening.history import History
from diceref.evening.summary import events_of
from engine.events import Event, Rolled
from engine.games import RECORDS
from engine.games.bluffing.moves import Claimed, best_bluffers
from engine.seats import Player
from engine.table import Table
from lexicon.narrator import Narrator
from lexicon.words import listed

MOST_HONOURS = 4
# An honour that more people share is no distinction.
MOST_SHARING = 3

Best = tuple[tuple[Player, ...], int]
"""Who is level at the top, and on what."""


@dataclass(frozen=True)
class Honour:
    title: str
    players: tuple[str, ...]
    sentence: str


def honours(history: History) -> tuple[Honour, ...]:
    """The greatest first. A short evening may have earned fewer than three, or none."""
    table, found = history.table, []
    for key, (players, count) in _candidates(table, events_of(history)):
        if 0 < len(players) <= MOST_SHARING:
            title, names = Narrator().line("honour_title", key), tuple(map(table.seats.name, sorted(players)))
            found.append(Honour(title, names, sentence("honour", key, names, count, title=title)))
    return tuple(found[:MOST_HONOURS])


def sentence(section: str, key: str, players: Sequence[str], count: int, **facts: str) -> str:
    narrator = Narrator()
    facts |= {"players": listed(players), "each": narrator.line("honour", "each") if len(players) > 1 else ""}
    try:
        return narrator.line(section, f"{key} one" if count == 1 else key, count=count, **facts)
    except KeyError:
        return narrator.line(section, key, count=count, **facts)


def record_of(name: str, table: Table, events: Sequence[Event]) -> dict[Player, int]:
    """Of those who have scored at all."""
    return {player: count for player in table.totals if (count := RECORDS[name](events, player))}


def most(counts: Mapping[Player, int]) -> Best:
    top = max(counts.values(), default=0)
    return tuple(player for player, count in counts.items() if count == top > 0), top


def lowest_score(table: Table) -> Best:
    """Of those who stayed to the end. Nobody has it if all are level."""
    least = min(table.totals[player] for player in table.seats.order)
    players = tuple(player for player in table.seats.order if table.totals[player] == least)
    return players if players != table.seats.order else (), least


def _candidates(table: Table, events: Sequence[Event]) -> Iterator[tuple[str, Best]]:
    yield "wins", most(record_of("wins", table, events))
    bluffers, fooled, _ = best_bluffers(events)
    yield "bluffer", (bluffers if fooled else (), fooled)
    for record in ("bluffs_caught", "longest_streak"):
        yield record, most(record_of(record, table, events))
    yield "lowest", lowest_score(table)
    rolls = [event for event in events if isinstance(event, Rolled)]
    yield "doubles", most(Counter(each.player for each in rolls if len(set(each.roll)) < len(each.roll)))
    yield "socials", most(Counter(each.player for each in rolls if "social" in each.rulings))
    yield "top_claims", most(Counter(each.player for each in events if isinstance(each, Claimed) and each.top))
