"""What a seated phone can do for its own player."""

from collections.abc import Iterator
from dataclasses import replace

from diceref.views.screen.controls import Control, Kind, Place, label_of, tap_for
from diceref.views.screen.names import name_box
from engine.actions import Action, ComeBack, GoAway, Leave, PlayForPoints, Rename, Waive
from engine.referee import allows
from engine.seats import Player
from engine.table import Table
from lexicon.context import Context


def own_controls(table: Table, context: Context) -> Iterator[Control]:
    for player in (each for each in table.totals if each not in table.computers):
        for control in _for_player(table, context, player):
            yield replace(control, whose=(player,))


def _for_player(table: Table, context: Context, player: Player) -> Iterator[Control]:
    name = table.seats.name(player)

    def offer(key: str, action: Action, place: Place = Place.OWN) -> Iterator[Control]:
        if allows(table, action):
            tap = tap_for(f"{name}: {label_of(key)}", action)
            # After another move, the penalty that would be passed on may be another one.
            yield Control(key, label_of(key), Kind.BUTTON, lambda: tap, place, urgent=isinstance(action, Waive))

    for place in Place.OWED, Place.OWN:
        yield from offer("return", ComeBack(name), place)
    if player not in table.seats.order:
        return
    if table.unit_for(player) != "points":
        yield from offer("pass", Waive(name), Place.OWED)
        yield from offer("pass-last", Waive(name))
    if table.stakes.unit != "points":
        on_points = table.stakes.on_points(name)
        yield from offer("points-off" if on_points else "points", PlayForPoints(name, not on_points))
    yield from offer("step-away", GoAway(name))
    rename = name_box("rename", context, lambda new: tap_for(f"{name}: {new}", Rename(name, new)), Place.OWN)
    yield replace(rename, urgent=False)
    yield from offer("leave", Leave(name))
