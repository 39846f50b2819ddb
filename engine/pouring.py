"""Counting drinks, under the stakes that the table has chosen."""

from dataclasses import replace

from engine.actions import (
    Cap,
    CountIn,
    MovePenalty,
    Penalise,
    PenaliseAll,
    PlayForPoints,
    SetTotal,
    StakesAction,
    TakeOff,
    Waive,
)
from engine.events import Drinks, Event, TableChanged
from engine.game import Step
from engine.refusals import Refusal, Why
from engine.seats import Player
from engine.table import Table

BIGGEST_PENALTY = 99
BIGGEST_TOTAL = 999
BY_THE_TABLE = "the table's say"


def pour(table: Table, events: tuple[Event, ...]) -> Step[Table]:
    """Add up what each player owes for one action, cap it, and count it."""
    owed: dict[Player, Drinks] = {}
    for event in events:
        if isinstance(event, Drinks):
            both = added(owed[event.player], event) if event.player in owed else event
            owed[event.player] = replace(both, count=min(both.count, table.stakes.cap or both.count))
    if not owed:
        return table, events
    totals = {player: total + (owed[player].count if player in owed else 0) for player, total in table.totals.items()}
    poured = (*(each for each in table.poured if each.player not in owed), *owed.values())
    others = (event for event in events if not isinstance(event, Drinks))
    return replace(table, totals=totals, poured=poured), (*others, *owed.values())


def added(first: Drinks, second: Drinks) -> Drinks:
    _, *also = dict.fromkeys((first.reason, *first.also, second.reason, *second.also))
    return replace(first, count=first.count + second.count, also=tuple(also))


def change_stakes(table: Table, action: StakesAction) -> Step[Table]:
    stakes = table.stakes
    match action:
        case Penalise(name, count):
            player = table.seats.find_present(name)
            _check_count(count)
            return pour(table, (Drinks(player, count, BY_THE_TABLE),))
        case PenaliseAll(count):
            _check_count(count)
            return pour(table, tuple(Drinks(player, count, BY_THE_TABLE) for player in table.seats.present))
        case TakeOff(name, count):
            player = table.seats.find_seated(name)
            _check_count(count)
            return _with_total(table, player, max(0, table.totals[player] - count)), (TableChanged(action),)
        case SetTotal(name, total):
            if not 0 <= total <= BIGGEST_TOTAL:
                raise Refusal(Why.BAD_TOTAL, most=BIGGEST_TOTAL)
            return _with_total(table, table.seats.find_seated(name), total), (TableChanged(action),)
        case MovePenalty():
            return _move_penalty(table, action)
        case Waive(name):
            return _waive(table, name)
        case PlayForPoints(name, on):
            if table.seats.find_seated(name) in table.computers and not on:
                raise Refusal(Why.COMPUTERS_DO_NOT_DRINK, player=name)
            stakes = stakes.with_points_for(name, on)
        case CountIn(unit):
            stakes = replace(stakes, unit=unit)
        case Cap(most):
            if most is not None:
                _check_count(most)
            stakes = replace(stakes, cap=most)
    return replace(table, stakes=stakes), (TableChanged(action),)


def _with_total(table: Table, player: Player, total: int) -> Table:
    """Once the table has settled a player's total, they have no penalty left to pass on."""
    poured = tuple(each for each in table.poured if each.player != player)
    return replace(table, totals={**table.totals, player: total}, poured=poured)


def _move_penalty(table: Table, move: MovePenalty) -> Step[Table]:
    if not move.player and (not table.poured or _is_shared(table, table.poured[-1])):
        raise Refusal(Why.WHOSE_PENALTY)
    player = table.seats.find_seated(move.player) if move.player else table.poured[-1].player
    count = move.count or next((each.count for each in table.poured if each.player == player), 0)
    move = replace(move, player=table.seats.name(player), count=count)
    if not 1 <= count <= table.totals[player] or move.to == move.player:
        raise Refusal(Why.NOTHING_TO_MOVE, player=player)
    given = (Drinks(table.seats.find_seated(move.to), count, BY_THE_TABLE),) if move.to else ()
    table = _with_total(table, player, table.totals[player] - count)
    return pour(table, (TableChanged(move), *given))


def _waive(table: Table, name: str | None) -> Step[Table]:
    waived = next((each for each in reversed(table.poured) if name in (None, table.seats.name(each.player))), None)
    if waived is None:
        raise Refusal(Why.NOTHING_TO_WAIVE)
    if name is None and _is_shared(table, waived):
        raise Refusal(Why.WHO_PASSES)
    totals = {**table.totals, waived.player: table.totals[waived.player] - waived.count}
    poured = tuple(each for each in table.poured if each is not waived)
    return replace(table, totals=totals, poured=poured), (TableChanged(Waive(table.seats.name(waived.player))),)


def _is_shared(table: Table, penalty: Drinks) -> bool:
    """Others drank for the same thing, so a sentence without a name may mean any of them."""
    return sum(each.reason == penalty.reason for each in table.poured) > 1


def _check_count(count: int) -> None:
    if not 1 <= count <= BIGGEST_PENALTY:
        raise Refusal(Why.BAD_COUNT, most=BIGGEST_PENALTY)
