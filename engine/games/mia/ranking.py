"""Which roll beats which in Mia."""

from engine.dice import Roll
from engine.games.bluffing.ranking import Ranking
from engine.stored import stored

MIA: Roll = (2, 1)


@stored("mia-ranking")
class MiaRanking(Ranking):
    dice = 2
    equal_claims: bool = False

    @classmethod
    def under(cls, house_rules: frozenset[str]) -> "MiaRanking":
        return cls("equal-claims" in house_rules)

    def is_top(self, roll: Roll) -> bool:
        return roll == MIA
