"""Exact chances, computed from the games' own tables."""

from collections.abc import Callable
from fractions import Fraction

from engine.dice import Roll, ways
from engine.ranking import Ranking
from engine.rulings import rulings_for


def chance(dice: int, wanted: Callable[[Roll], bool]) -> Fraction:
    throws = ways(dice)
    return Fraction(sum(count for roll, count in throws.items() if wanted(roll)), throws.total())


def chance_of_beating(claim: Roll, ranking: Ranking) -> Fraction:
    return chance(3, lambda roll: ranking.beats(roll, claim))


def chance_of_streak(length: int) -> Fraction:
    """Of at least so many good rolls in one turn of Three-Man."""
    return chance(2, lambda roll: bool(rulings_for(roll))) ** length
