from itertools import pairwise

import pytest

from engine.dice import digits
from engine.games.mexican.ranking import MexicanRanking


def test_the_ladder_runs_from_plain_rolls_through_triples_to_the_mexican():
    ladder = [digits(roll) for roll in MexicanRanking().ladder()]
    assert len(ladder) == 56
    assert (ladder[0], ladder[48]) == ("211", "665")
    assert ladder[49:] == ["111", "222", "333", "444", "555", "666", "321"]


@pytest.mark.parametrize("step", [("543", "544"), ("544", "551"), ("554", "611"), ("665", "111"), ("311", "322")])
def test_the_next_roll_up(step):
    assert step in pairwise(map(digits, MexicanRanking().ladder()))


def test_under_straights_the_three_are_equal_and_321_is_plain():
    ranking = MexicanRanking(straights=True)
    assert ranking.rank((4, 3, 2)) == ranking.rank((5, 4, 3)) == ranking.rank((6, 5, 4)) > ranking.rank((6, 6, 6))
    assert ranking.rank((3, 1, 1)) < ranking.rank((3, 2, 1)) < ranking.rank((3, 2, 2))
