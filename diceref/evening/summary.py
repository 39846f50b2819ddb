"""An evening in figures, for its history and for the screen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Protocol, runtime_checkable

from diceref.evening.history import Entry, History
from engine.actions import Throw
from engine.events import Event
from engine.games import GAMES, RECORDS, TITLES
from engine.seats import Player
from lexicon.wording import load_for

# A longer wait for a move is a break, or the hours between a crash and a resume, and counts as only this long.
LONGEST_LULL_SECONDS = 300


@dataclass(frozen=True)
class Tally:
    id: Player
    player: str
    """Under their latest name."""
    drinks: int
    unit: str
    figures: Mapping[str, int]
    """The games' records, and the seconds spent holding each title."""
    drinks_over_time: tuple[tuple[float, int], ...]
    """Seconds of play and the total from then on: (0, 0), and then a step for each rise."""


@dataclass(frozen=True)
class Summary:
    seconds: float
    """Of play, without pauses and long lulls."""
    tallies: tuple[Tally, ...]
    """Everyone who played, in order of arrival."""


@runtime_checkable
class _Saved(Protocol):
    def skimmed(self) -> Sequence[Entry]: ...


def summarise(history: History) -> Summary:
    """It reads the whole evening, so ask for it when somebody wants to look, not at every move."""
    table, seconds = history.opening, 0.0
    moments = [(seconds, table.totals)]
    reigns: dict[tuple[str, Player], float] = {}
    entries, clock = list(history.entries), list(accumulate(_lulls(history)))
    kept = _unrepaired(entries)
    for at in kept:
        for reign in table.standing.titles.items():
            reigns[reign] = reigns.get(reign, 0) + clock[at] - seconds
        table, seconds = entries[at].table, clock[at]
        moments.append((seconds, table.totals))
    events = [event for at in kept for event in entries[at].events]

    def tally(player: Player) -> Tally:
        figures = {name: record(events, player) for name, record in RECORDS.items()}
        figures |= {f"{title}_seconds": round(reigns.get((title, player), 0)) for title in TITLES}
        steps = tuple(_steps(moments, player))
        return Tally(player, table.seats.name(player), table.totals[player], table.unit_for(player), figures, steps)

    return Summary(seconds, tuple(map(tally, table.totals)))


def events_of(history: History) -> list[Event]:
    """All that has happened and has not been repaired away, oldest first."""
    entries = history.entries.skimmed() if isinstance(history.entries, _Saved) else history.entries
    return [event for at in _unrepaired(entries) for event in entries[at].events]


def figure_names() -> dict[str, dict[str, str]]:
    """What each figure is called, over a column and as an honour."""
    return {figure: names for game in GAMES for figure, names in load_for("screen", game)["figure"].items()}


def _lulls(history: History) -> Iterator[float]:
    """The seconds of play that led up to each entry."""
    table, at = history.opening, history.opened_at
    for entry in history.entries:
        yield 0 if table.paused else min(max(entry.at - at, 0), LONGEST_LULL_SECONDS)
        table, at = entry.table, entry.at


def _unrepaired(entries: Sequence[Entry]) -> list[int]:
    """The places of the entries that no repair has replaced."""
    kept: list[int] = []
    for at, entry in enumerate(entries):
        while entry.corrects and kept:
            if any(isinstance(action, Throw) for action in entries[kept.pop()].actions):
                break
        while entry.inserted and kept and kept[-1] >= at - entry.inserted.entries:
            kept.pop()
        kept.append(at)
    return kept


def _steps(moments: Sequence[tuple[float, Mapping[Player, int]]], player: Player) -> Iterator[tuple[float, int]]:
    # A total falls only when drinks are waived or wiped, so the least that it will ever be is what counts.
    backwards = (totals.get(player, 0) for _, totals in reversed(moments))
    drunk = reversed(list(accumulate(backwards, min)))
    timed = ((seconds, total) for (seconds, _), total in zip(moments, drunk, strict=True))
    return (next(level) for _, level in groupby(timed, key=lambda step: step[1]))
