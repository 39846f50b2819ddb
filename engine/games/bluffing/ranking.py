"""Which roll beats which: plain rolls by value, then those of one face, then the top rolls, which are all equal."""

from fractions import Fraction
from functools import cache
from typing import ClassVar

from engine.dice import Roll, ways
from engine.odds import chance


class Ranking:
    """A game's subclass is a frozen dataclass of the house rules that a round keeps from its first claim on."""

    dice: ClassVar[int]
    exact_claims: bool = False
    equal_claims: bool = False

    def is_top(self, roll: Roll) -> bool:
        raise NotImplementedError

    def rank(self, roll: Roll) -> tuple[int, Roll]:
        """A sort key."""
        return (2, ()) if self.is_top(roll) else (int(len(set(roll)) == 1), roll)

    def beats(self, roll: Roll, other: Roll) -> bool:
        return self.rank(roll) > self.rank(other)

    def ladder(self) -> list[Roll]:
        """Every roll, lowest first."""
        return list(_ladder(self))

    def chance_of_beating(self, claim: Roll) -> Fraction:
        return chance(self.dice, lambda roll: self.beats(roll, claim))

    def bears_out(self, shown: Roll, claim: Roll) -> bool:
        """Whether the dice make a claim true. The claim is not of a top roll."""
        return shown == claim if self.exact_claims else not self.beats(claim, shown)


@cache
def _ladder(ranking: Ranking) -> tuple[Roll, ...]:
    return tuple(sorted(sorted(ways(ranking.dice)), key=ranking.rank))
