"""Chances as they are said aloud, and as they are charted."""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction

from engine.dice import Roll
from lexicon.wording import load
from lexicon.words import number_words

# A fraction with a bigger denominator than the throws of three dice is no help to a listener.
PLAINEST_DENOMINATOR = 216
MOST_DIGITS = 12


@dataclass(frozen=True)
class Line:
    label: Roll | int
    chances: dict[str, Fraction]
    """By their names in JSON. The last is drawn as a bar."""
    note: str = ""


@dataclass(frozen=True)
class Chart:
    title: str
    key: str
    """The name in JSON of each line's label."""
    lines: list[Line]


def percent(chance: Fraction) -> str:
    return f"{float(chance * 100):.1f}".removesuffix(".0")


def chance_in_words(chance: Fraction, times: int = 1, then: Fraction = Fraction(1)) -> str:
    """Of something happening so many times running, and `then` something else. Any number of times is quick."""
    lines: dict[str, str] = load("rulebook")["chance"]
    if not chance:
        return lines["impossible"]
    with localcontext(prec=len(str(times)) + 20):
        digits = times * _digits(chance) + _digits(then)
    if digits > MOST_DIGITS:
        return lines["astronomical"].format(power=number_words(round(digits)))
    whole = chance**times * then
    if whole == 1:
        return lines["certain"]
    if whole.denominator <= PLAINEST_DENOMINATOR:
        ways, throws = number_words(whole.numerator), number_words(whole.denominator)
        return lines["exact"].format(ways=ways, throws=throws, percent=percent(whole))
    kind = "likely" if whole > Fraction(1, 5) else "unlikely" if whole > Fraction(1, 200) else "remote"
    return lines[kind].format(throws=number_words(round(1 / whole)), percent=percent(whole))


def _digits(chance: Fraction) -> Decimal:
    return (Decimal(chance.denominator) / chance.numerator).log10()
