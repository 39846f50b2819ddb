"""Giving out doubles, and the penalty rolls that follow."""

from collections.abc import Sequence
from dataclasses import replace

from engine.events import Counted, Drinks, Event
from engine.game import Step
from engine.games.three_man.moves import Objection, Reason
from engine.games.three_man.phases import Asked, Penalty, Turn
from engine.refusals import Refusal
from engine.seats import Player, Seats


def give_drinks(turn: Turn, asked: Asked, drinks: str | None, rolls: str | None, seats: Seats) -> Step[Turn]:
    drinker = seats.find_present(drinks) if drinks else asked.drinker
    roller = seats.find_present(rolls) if rolls else asked.roller
    if drinker == roller or turn.roller in (drinker, roller):
        raise Refusal(Objection.TWO_OTHER_PLAYERS, player=turn.roller)
    if not drinker or not roller:
        return turn.settled(replace(asked, drinker=drinker, roller=roller)), ()
    face = asked.roll[0]
    return turn.settled(Penalty(roller, doubles=face)), (Drinks(drinker, face, Reason.DOUBLES),)


def give_dice(turn: Turn, asked: Asked, names: Sequence[str], seats: Seats, one_die: bool = False) -> Step[Turn]:
    """A lone name gets all the dice that are left, unless it was given just `one_die`."""
    named = [*map(seats.find_present, names)]
    takers: list[Player] = [asked.roller, *named] if asked.roller and len(named) == 1 else named
    if turn.roller in takers or not 1 <= len(takers) <= 2:
        raise Refusal(Objection.ONE_OR_TWO_OTHERS, player=turn.roller)
    if one_die and len(takers) == 1:
        return turn.settled(replace(asked, roller=takers[0])), ()
    given_both = len(set(takers)) == 1
    return turn.settled(*(Penalty(player, asked.roll[0], given_both) for player in dict.fromkeys(takers))), ()


def pay(turn: Turn, penalty: Penalty, counted: Counted, house_rules: frozenset[str]) -> tuple[Event, ...]:
    total = counted.total
    if total == penalty.doubles and penalty.dice == 1 and "retaliation" in house_rules:
        return counted, Drinks(turn.roller, total, Reason.RETALIATION)
    return counted, Drinks(penalty.player, total, Reason.DOUBLES if penalty.doubles else Reason.SLOPPY_DICE)
