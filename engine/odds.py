"""Exact chances."""

from collections.abc import Callable
from fractions import Fraction

from engine.dice import Roll, ways


def chance(dice: int, wanted: Callable[[Roll], bool]) -> Fraction:
    throws = ways(dice)
    return Fraction(sum(count for roll, count in throws.items() if wanted(roll)), throws.total())


def chance_of_roll(roll: Roll) -> Fraction:
    return chance(len(roll), lambda thrown: thrown == roll)
