"""Exact chances."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from engine.dice import Roll, ways


def chance(dice: int, wanted: Callable[[Roll], bool]) -> Fraction:
    throws = ways(dice)
    return Fraction(sum(count for roll, count in throws.items() if wanted(roll)), throws.total())


@cache
def chance_of_roll(roll: Roll) -> Fraction:
    return chance(len(roll), lambda thrown: thrown == roll)


@cache
def chance_of_total(total: int, dice: int) -> Fraction:
    return chance(dice, lambda thrown: sum(thrown) == total)
