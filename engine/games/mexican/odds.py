"""The exact chances of Mexican."""

from fractions import Fraction

from engine.dice import Roll
from engine.games.mexican.ranking import Ranking
from engine.odds import chance


def chance_of_beating(claim: Roll, ranking: Ranking) -> Fraction:
    return chance(3, lambda roll: ranking.beats(roll, claim))
