"""The exact chances of Three-Man, computed from its table of rulings."""

from fractions import Fraction

from engine.games.three_man.rulings import RULINGS, Seat, rulings_for
from engine.odds import chance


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
