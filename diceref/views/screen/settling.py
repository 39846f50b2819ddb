"""The controls that put a penalty or a total right."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from diceref.evening.evening import Tap
from diceref.views.screen.controls import Control, Kind, Place, label_of, tap_for
from diceref.views.screen.penalties import rounds
from engine.actions import MovePenalty, SetTotal
from engine.events import Drinks
from engine.pouring import BIGGEST_TOTAL
from engine.referee import allows
from engine.table import Table

ENOUGH_PENALTIES = 6


def settling_controls(table: Table, penalties: Sequence[Sequence[Drinks]]) -> Iterator[Control]:
    """`penalties` are by move, the latest first. Of the latest move, all are offered."""
    latest = next(filter(None, penalties), ())
    for at, drinks in enumerate(islice(chain(*penalties), max(len(latest), ENOUGH_PENALTIES))):
        if allows(table, MovePenalty(table.seats.name(drinks.player), count=drinks.count)):
            yield _penalty(table, f"penalty-{at}", drinks)
    for player, total in table.totals.items():
        if allows(table, SetTotal(name := table.seats.name(player), 0 if total else 1)):
            yield _total(f"total-{player}", name, total)


def _penalty(table: Table, key: str, drinks: Drinks) -> Control:
    name, count = table.seats.name(drinks.player), drinks.count
    others = tuple(to for to in table.seats.names if to != name and allows(table, MovePenalty(name, to, count)))
    line = rounds([drinks], table)[0] | {"who": name}

    def read(to: str | None = None) -> Tap:
        return tap_for(label_of("given-to" if to else "struck-out", to=to, **line), MovePenalty(name, to, count))

    return Control(key, name, Kind.PENALTY, read, Place.PENALTIES, others, fewest=0, shows=line)


def _total(key: str, name: str, total: int) -> Control:
    def read(wanted: int) -> Tap:
        return tap_for(label_of("total-set", who=name, total=wanted), SetTotal(name, wanted))

    return Control(key, name, Kind.TOTAL, read, Place.TOTALS, most=BIGGEST_TOTAL, value=str(total), urgent=False)
