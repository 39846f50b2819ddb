"""The odds, against plain enumeration and the figures that players quote."""

from fractions import Fraction
from itertools import product

import pytest

from engine import odds
from engine.dice import ways
from engine.games.mexican.ranking import MexicanRanking
from engine.games.three_man import odds as three_man
from engine.games.three_man.sheet import Seat, sheet_under

USUAL = sheet_under(frozenset())
EMPTY = {(2, 4), (2, 6), (4, 5), (4, 6)}
THROWS = list(product(range(1, 7), repeat=2))


def worth(faces, straights):
    number = int("".join(map(str, sorted(faces, reverse=True))))
    if number in ((432, 543, 654) if straights else (321,)):
        return 10_000
    return number * 10 if len(set(faces)) == 1 else number


def is_good(throw):
    return tuple(sorted(throw)) not in EMPTY


@pytest.mark.parametrize("straights", [False, True])
def test_the_chance_of_beating_every_claim(straights):
    worths = [worth(faces, straights) for faces in product(range(1, 7), repeat=3)]
    for claim in ways(3):
        higher = sum(each > worth(claim, straights) for each in worths)
        assert MexicanRanking(straights=straights).chance_of_beating(claim) == Fraction(higher, 216)


@pytest.mark.parametrize("length", [0, 1, 2])
def test_streaks_against_every_sequence_of_throws(length):
    turns = [[is_good(throw) for throw in turn] for turn in product(THROWS, repeat=length + 1)]
    lasting = [turn for turn in turns if all(turn[:length])]
    assert three_man.chance_of_streak(USUAL, length) == Fraction(len(lasting), len(turns))
    assert three_man.chance_of_exact_streak(USUAL, length) == Fraction(
        sum(not turn[-1] for turn in lasting), len(turns)
    )


def test_single_rolls():
    assert odds.chance_of_roll((4,)) == Fraction(1, 6)
    assert odds.chance_of_roll((4, 4)) == Fraction(1, 36)
    assert odds.chance_of_roll((4, 1)) == Fraction(1, 18)
    assert odds.chance(2, lambda roll: roll[0] == roll[1]) == Fraction(1, 6)
    assert odds.chance(2, lambda roll: 3 in roll) == Fraction(11, 36)
    assert three_man.chance_of_passing(USUAL) == Fraction(2, 9)
    assert (len(ways(2)), len(ways(3))) == (21, 56)


def test_means():
    assert (
        three_man.mean_drinks(USUAL, Seat.THREE_MAN)
        == Fraction(sum(throw.count(3) for throw in THROWS), 36)
        == Fraction(1, 3)
    )
    assert three_man.mean_streak(USUAL) == Fraction(7, 2)


def test_the_traditional_figures():
    at_least = {1: "77.78%", 2: "60.49%", 3: "47.05%", 6: "22.14%", 9: "10.42%", 18: "1.08%"}
    assert {length: f"{float(three_man.chance_of_streak(USUAL, length)):.2%}" for length in at_least} == at_least
    assert [f"{float(three_man.chance_of_exact_streak(USUAL, length)):.2%}" for length in (1, 3)] == [
        "17.28%",
        "10.46%",
    ]
    assert [round(1 / three_man.chance_of_streak(USUAL, length)) for length in (59, 72)] == [2_751_210, 72_177_494]
