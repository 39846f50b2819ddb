"""An evening in figures, for its history and for the screen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from diceref.evening.history import Entry, History, Throw
from engine.events import Revealed, StreakGrew
from engine.table import Table

# A longer wait for a move is a break, or the hours between a crash and a resume, and counts as only this long.
LONGEST_LULL_SECONDS = 300


@dataclass(frozen=True)
class Tally:
    player: str
    """Under their latest name."""
    drinks: int
    unit: str
    bluffs_caught: int
    """Other people's bluffs that they called."""
    longest_streak: int
    three_man_seconds: float
    drinks_over_time: tuple[tuple[float, int], ...]
    """Seconds of play and the total from then on: (0, 0), and then a step for each rise."""


@dataclass(frozen=True)
class Summary:
    seconds: float
    """Of play, without pauses and long lulls."""
    tallies: tuple[Tally, ...]
    """Everyone who played, in order of arrival."""


def summarise(history: History) -> Summary:
    """It reads the whole evening, so ask for it when somebody wants to look, not at every move."""
    before, seconds = history.opening, 0.0
    moments = [(seconds, tuple(before.drinks.values()))]
    caught, streaks = Counter[int](), Counter[int]()
    reigns: dict[int, float] = {}
    for lull, entry in _uncorrected(history):
        places = _places(entry.table) | _places(before)
        if three_man := before.standing.three_man:
            reigns[places[three_man]] = reigns.get(places[three_man], 0) + lull
        for event in entry.events:
            match event:
                case Revealed(caller=caller, bluffed=True):
                    caught[places[caller]] += 1
                case StreakGrew(player, length):
                    streaks[places[player]] = max(streaks[places[player]], length)
        before, seconds = entry.table, seconds + lull
        moments.append((seconds, tuple(before.drinks.values())))
    tallies = (
        Tally(
            player,
            drinks=before.drinks[player],
            unit=before.stakes.unit_for(player),
            bluffs_caught=caught[place],
            longest_streak=streaks[place],
            three_man_seconds=reigns.get(place, 0),
            drinks_over_time=tuple(_steps(moments, place)),
        )
        for player, place in _places(before).items()
    )
    return Summary(seconds, tuple(tallies))


def _places(table: Table) -> dict[str, int]:
    """Names change hands, but a player keeps their place in the totals all evening."""
    return {player: place for place, player in enumerate(table.drinks)}


def _uncorrected(history: History) -> list[tuple[float, Entry]]:
    """The entries that no correction has replaced, each after the seconds of play that led up to it."""
    kept: list[tuple[float, Entry]] = []
    table, at = history.opening, history.opened_at
    for entry in history.entries:
        lull = 0 if table.paused else min(max(entry.at - at, 0), LONGEST_LULL_SECONDS)
        while entry.corrects and kept:
            earlier, replaced = kept.pop()
            lull += earlier
            if any(isinstance(action, Throw) for action in replaced.actions):
                break
        kept.append((lull, entry))
        table, at = entry.table, entry.at
    return kept


def _steps(moments: Sequence[tuple[float, tuple[int, ...]]], place: int) -> Iterator[tuple[float, int]]:
    # A total falls only when a penalty is waived, so the least that it will ever be is what was really drunk.
    backwards = (totals[place] if place < len(totals) else 0 for _, totals in reversed(moments))
    drunk = reversed(list(accumulate(backwards, min)))
    timed = ((seconds, total) for (seconds, _), total in zip(moments, drunk, strict=True))
    return (next(level) for _, level in groupby(timed, key=lambda step: step[1]))
