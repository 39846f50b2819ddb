"""People come and go."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from engine.actions import (
    ComeBack,
    GiveTurn,
    GoAway,
    Join,
    Leave,
    Nickname,
    Rename,
    Reverse,
    SeatAction,
    SeatComputer,
    Swap,
)
from engine.events import TableChanged
from engine.game import Step
from engine.refusals import Refusal, Why
from engine.seats import Player, Seats
from engine.table import Table, as_spoken, check_computers, check_new_name, check_numbers

# They sound like no move, and like few people.
COMPUTER_NAMES = ("Robo", "Gizmo", "Widget", "Sprocket", "Pixel", "Circuit", "Laser", "Magnet", "Rivet")


def reseat(table: Table, action: SeatAction) -> Step[Table]:
    changed, seats = TableChanged(action), table.seats
    match action:
        case Join(name) if name in map(seats.name, seats.away):
            return reseat(table, ComeBack(name))
        case Join():
            return _join(table, action)
        case SeatComputer():
            return _seat_computer(table)
        case Leave() | GoAway():
            return _depart(table, action)
        case ComeBack(name) if name not in seats.names:
            return _join(table, _to_the_old_seat(seats, name))
        case ComeBack(name):
            if (player := seats.find_seated(name)) not in seats.away:
                raise Refusal(Why.ALREADY_HERE, player=player)
            seats = replace(seats, away=seats.away - {player})
            return replace(table, seats=seats, play=table.playing.seat(table.play, player)), (changed,)
        case Rename(old, new):
            return _rename(table, old, new), (changed,)
        case Nickname(name, nickname):
            player = seats.find_seated(name)
            check_new_name(nickname, (*seats.names, *dict(seats.nicknames)))
            return replace(table, seats=replace(seats, nicknames=(*seats.nicknames, (nickname, player)))), (changed,)
        case GiveTurn(name, takes_over):
            if (player := seats.find_present(name)) in table.computers and table.standing.claim:
                raise Refusal(Why.COMPUTERS_THROW_ONCE, player=player)
            return replace(table, play=table.playing.give_turn(table.play, player, takes_over)), (changed,)
        case Swap():
            one, other = seats.find_seated(action.player), seats.find_seated(action.other)
            order = tuple({one: other, other: one}.get(player, player) for player in seats.order)
            return replace(table, seats=replace(seats, order=order)), (changed,)
        case Reverse():
            return replace(table, seats=replace(seats, backwards=not seats.backwards)), (changed,)


def _join(table: Table, join: Join) -> Step[Table]:
    seats = table.seats
    check_new_name(join.player, seats.names)
    check_numbers(table.game, seated=len(seats.order) + 1)
    # Somebody who left and returns is the same player, and has their drinks waiting.
    name = next((known for known in seats.everyone if as_spoken(known) == as_spoken(join.player)), join.player)
    everyone = tuple(dict.fromkeys((*seats.everyone, name)))
    player, place = Player(everyone.index(name) + 1), _place(seats, join)
    joined = replace(
        table,
        seats=replace(
            _without_nickname(seats, name),
            everyone=everyone,
            order=(*seats.order[:place], player, *seats.order[place:]),
            vacated=tuple(row for row in seats.vacated if row[-1] != player),
        ),
        totals={**table.totals, player: table.totals.get(player, 0)},
        play=table.playing.seat(table.play, player),
        last_named=player,
    )
    check_computers(joined, table.game)
    return joined, (TableChanged(replace(join, player=name)),)


def _to_the_old_seat(seats: Seats, name: str) -> Join:
    """After the nearest of those who sat before them and are still here."""
    row = next((row for row in seats.vacated if as_spoken(seats.name(row[-1])) == as_spoken(name)), None)
    if not row or not (earlier := [player for player in row if player in seats.order]):
        return Join(name, before=seats.names[0] if row else None)
    return Join(name, after=seats.name(earlier[-1]))


def _without_nickname(seats: Seats, name: str) -> Seats:
    """One player's name beats another's nickname."""
    return replace(seats, nicknames=tuple(each for each in seats.nicknames if as_spoken(each[0]) != as_spoken(name)))


def name_for_a_computer(taken: Sequence[str]) -> str:
    names = chain(COMPUTER_NAMES, (f"{COMPUTER_NAMES[0]} {number}" for number in count(2)))
    return next(name for name in names if as_spoken(name) not in map(as_spoken, taken))


def _seat_computer(table: Table) -> Step[Table]:
    seats = table.seats
    # A computer player that has left comes back under its old name.
    taken = [seats.name(each) for each in table.totals if each in seats.order or each not in table.computers]
    table, events = _join(table, Join(name_for_a_computer(taken)))
    table = table.with_computer(table.seats.order[-1])
    check_computers(table, table.game)
    return table, events


def _place(seats: Seats, join: Join) -> int:
    after, before = (seats.find_seated(name) if name else None for name in (join.after, join.before))
    if after and before:
        circle = replace(seats, away=frozenset())
        for first, second in ((after, before), (before, after)):
            if circle.left_of(first) == second:
                return seats.order.index(first) + 1
        raise Refusal(Why.NOT_NEIGHBOURS, player=after, other=before)
    if after:
        return seats.order.index(after) + 1
    return seats.order.index(before) if before else len(seats.order)


def _depart(table: Table, action: Leave | GoAway) -> Step[Table]:
    leaving = isinstance(action, Leave)
    player = (table.seats.find_seated if leaving else table.seats.find_present)(action.player)
    seats = replace(table.seats, away=table.seats.away | {player})
    if table.computers >= set(seats.present):
        raise Refusal(Why.LAST_PLAYER, player=player)
    heir = seats.find_present(action.heir) if action.heir else None
    play, events = table.playing.vacate(table.play, player, heir, seats)
    if leaving:
        order, row = tuple(each for each in seats.order if each != player), seats.order[: seats.order.index(player) + 1]
        seats = replace(seats, order=order, away=seats.away - {player}, vacated=(*seats.vacated, row))
    return replace(table, seats=seats, play=play), (TableChanged(action), *events)


def _rename(table: Table, old: str, new: str) -> Table:
    player, everyone = table.seats.find_seated(old), table.seats.everyone
    check_new_name(new, (name for name in everyone if name != old))
    return replace(
        table,
        seats=replace(
            _without_nickname(table.seats, new), everyone=tuple(new if name == old else name for name in everyone)
        ),
        stakes=table.stakes.with_points_for(old, False).with_points_for(new, table.stakes.on_points(old)),
        last_named=player,
    )
