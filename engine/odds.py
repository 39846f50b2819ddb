"""Exact chances, computed from the games' own tables."""

from collections.abc import Callable
from fractions import Fraction

from engine.dice import Roll, ways
from engine.ranking import Ranking
from engine.rulings import RULINGS, Seat, rulings_for


def chance(dice: int, wanted: Callable[[Roll], bool]) -> Fraction:
    throws = ways(dice)
    return Fraction(sum(count for roll, count in throws.items() if wanted(roll)), throws.total())


def chance_of_roll(roll: Roll) -> Fraction:
    return chance(len(roll), lambda thrown: thrown == roll)


def chance_of_beating(claim: Roll, ranking: Ranking) -> Fraction:
    return chance(3, lambda roll: ranking.beats(roll, claim))


def chance_of_streak(length: int) -> Fraction:
    """Of at least so many good rolls in one turn of Three-Man."""
    return chance(2, lambda roll: bool(rulings_for(roll))) ** length


def chance_of_passing() -> Fraction:
    """That one roll ends the turn."""
    return 1 - chance_of_streak(1)


def chance_of_exact_streak(length: int) -> Fraction:
    return chance_of_streak(length) * chance_of_passing()


def mean_streak() -> Fraction:
    return chance_of_streak(1) / chance_of_passing()


def mean_drinks(seat: Seat) -> Fraction:
    """What one roll of Three-Man costs a seat on average, counting only the rulings that name that seat."""
    return sum((chance(2, ruling.rolls.__contains__) for ruling in RULINGS if ruling.effect is seat), Fraction())
