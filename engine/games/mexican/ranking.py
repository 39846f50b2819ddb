"""Which roll beats which in Mexican."""

from engine.dice import Roll
from engine.games.bluffing.ranking import Ranking
from engine.stored import stored

MEXICAN: Roll = (3, 2, 1)
STRAIGHTS: frozenset[Roll] = frozenset({(4, 3, 2), (5, 4, 3), (6, 5, 4)})


@stored("ranking")
class MexicanRanking(Ranking):
    dice = 3
    straights: bool = False
    exact_claims: bool = False
    equal_claims: bool = False

    @classmethod
    def under(cls, house_rules: frozenset[str]) -> "MexicanRanking":
        return cls("straights" in house_rules, "exact-claims" in house_rules, "equal-claims" in house_rules)

    def is_top(self, roll: Roll) -> bool:
        return roll in STRAIGHTS if self.straights else roll == MEXICAN
