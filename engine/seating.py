"""People come and go."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from engine.actions import ComeBack, GiveTurn, GoAway, Join, Leave, Rename, SeatAction
from engine.events import TableChanged
from engine.game import Step
from engine.refusals import Refusal, Why
from engine.seats import Seats
from engine.table import Table, as_spoken, check_new_name, check_numbers


def reseat(table: Table, action: SeatAction) -> Step[Table]:
    changed = TableChanged(action)
    match action:
        case Join(player) if player in table.seats.away:
            return reseat(table, ComeBack(player))
        case Join():
            return _join(table, action)
        case Leave() | GoAway():
            return _depart(table, action)
        case ComeBack(player) if player not in table.seats.names:
            return _join(table, Join(player))
        case ComeBack(player):
            if player not in table.seats.away:
                raise Refusal(Why.ALREADY_HERE, player=player)
            seats = replace(table.seats, away=table.seats.away - {player})
            return replace(table, seats=seats, play=table.playing.seat(table.play, player)), (changed,)
        case Rename(player, name):
            return _rename(table, player, name), (changed,)
        case GiveTurn(player):
            check_present(table.seats, player)
            return replace(table, play=table.playing.give_turn(table.play, player)), (changed,)


def check_seated(seats: Seats, *players: str | None) -> None:
    for player in players:
        if player is not None and player not in seats.names:
            raise Refusal(Why.NO_SUCH_PLAYER, player=player)


def check_present(seats: Seats, *players: str | None) -> None:
    check_seated(seats, *players)
    for player in players:
        if player is not None and player in seats.away:
            raise Refusal(Why.PLAYER_IS_AWAY, player=player)


def _join(table: Table, join: Join) -> Step[Table]:
    names = table.seats.names
    check_new_name(join.player, names)
    check_numbers(table.game, seated=len(names) + 1)
    # Somebody who left and returns has their drinks waiting.
    player = next((name for name in table.drinks if as_spoken(name) == as_spoken(join.player)), join.player)
    place = _place(table.seats, join)
    joined = replace(
        table,
        seats=replace(table.seats, names=(*names[:place], player, *names[place:])),
        drinks={**table.drinks, player: table.drinks.get(player, 0)},
        play=table.playing.seat(table.play, player),
    )
    return joined, (TableChanged(replace(join, player=player)),)


def _place(seats: Seats, join: Join) -> int:
    check_seated(seats, join.after, join.before)
    if join.after and join.before:
        circle = Seats(seats.names)
        for first, second in ((join.after, join.before), (join.before, join.after)):
            if circle.left_of(first) == second:
                return seats.names.index(first) + 1
        raise Refusal(Why.NOT_NEIGHBOURS, player=join.after, other=join.before)
    if join.after:
        return seats.names.index(join.after) + 1
    return seats.names.index(join.before) if join.before else len(seats.names)


def _depart(table: Table, action: Leave | GoAway) -> Step[Table]:
    player = action.player
    (check_seated if isinstance(action, Leave) else check_present)(table.seats, player)
    seats = replace(table.seats, away=table.seats.away | {player})
    if not seats.present:
        raise Refusal(Why.LAST_PLAYER, player=player)
    check_present(seats, action.heir)
    play, events = table.playing.vacate(table.play, player, action.heir, seats)
    if isinstance(action, Leave):
        seats = Seats(tuple(name for name in seats.names if name != player), seats.away - {player})
    return replace(table, seats=seats, play=play), (TableChanged(action), *events)


def _rename(table: Table, player: str, name: str) -> Table:
    check_seated(table.seats, player)
    check_new_name(name, (other for other in table.drinks if other != player))

    def renamed(value: Any) -> Any:
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{each.name: renamed(getattr(value, each.name)) for each in fields(value)})
        if isinstance(value, tuple | frozenset):
            return type(value)(map(renamed, value))
        # In seats and in a game's state, every plain string is a name.
        return name if type(value) is str and value == player else value

    return replace(
        table,
        play=renamed(table.play),
        seats=renamed(table.seats),
        drinks={renamed(each): total for each, total in table.drinks.items()},
        stakes=table.stakes.with_points_for(player, False).with_points_for(name, table.stakes.on_points(player)),
        poured=tuple(replace(drinks, player=renamed(drinks.player)) for drinks in table.poured),
    )
