"""The exact chances of Three-Man, computed from its roll sheet."""

from fractions import Fraction

from engine.games.three_man.sheet import ALL_ROLLS, DICE, Seat, Sheet
from engine.odds import chance, chance_of_roll


def chance_of_passing(sheet: Sheet) -> Fraction:
    """That one roll ends the turn."""
    return chance(DICE, sheet.empty_rolls.__contains__)


def chance_of_streak(sheet: Sheet, length: int) -> Fraction:
    """Of at least so many good rolls in one turn."""
    return (1 - chance_of_passing(sheet)) ** length


def chance_of_exact_streak(sheet: Sheet, length: int) -> Fraction:
    return chance_of_streak(sheet, length) * chance_of_passing(sheet)


def mean_streak(sheet: Sheet) -> Fraction:
    return chance_of_streak(sheet, 1) / chance_of_passing(sheet)


def mean_drinks(sheet: Sheet, seat: Seat) -> Fraction:
    """What one roll costs a seat on average, counting only the rulings that name that seat."""
    rolls = (roll for roll in ALL_ROLLS for ruling in sheet.rulings_for(roll) if ruling.effect is seat)
    return sum(map(chance_of_roll, rolls), Fraction())
