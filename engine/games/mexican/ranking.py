"""Which roll beats which in Mexican."""

from engine.dice import Roll, ways
from engine.stored import stored

MEXICAN: Roll = (3, 2, 1)
STRAIGHTS: frozenset[Roll] = frozenset({(4, 3, 2), (5, 4, 3), (6, 5, 4)})


@stored("ranking")
class Ranking:
    straights: bool = False
    exact_claims: bool = False

    @classmethod
    def under(cls, house_rules: frozenset[str]) -> "Ranking":
        return cls(straights="straights" in house_rules, exact_claims="exact-claims" in house_rules)

    def is_mexican(self, roll: Roll) -> bool:
        return roll in STRAIGHTS if self.straights else roll == MEXICAN

    def rank(self, roll: Roll) -> tuple[int, Roll]:
        """A sort key: plain rolls by value, then triples, then the Mexicans, which are all equal."""
        if self.is_mexican(roll):
            return 2, ()
        return int(len(set(roll)) == 1), roll

    def beats(self, roll: Roll, other: Roll) -> bool:
        return self.rank(roll) > self.rank(other)

    def ladder(self) -> list[Roll]:
        """All 56 rolls, lowest first."""
        return sorted(sorted(ways(3)), key=self.rank)
