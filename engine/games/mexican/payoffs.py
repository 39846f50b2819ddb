"""What each way of ending a round of Mexican costs."""

from dataclasses import dataclass
from functools import cache

from engine.dice import ways
from engine.games.bluffing.payoffs import plain_bids
from engine.games.mexican.moves import SayMexican
from engine.games.mexican.ranking import MEXICAN, MexicanRanking
from engine.house_rules import number_in
from engine.payoffs import Bid, Payoffs

# The rules cannot say how often a flipped die is caught. This is an assumption, and the computer player's own skill.
CHANCE_OF_A_CATCH = 0.5


@dataclass(frozen=True)
class Penalties:
    """Unlike the ranking, they change in mid-round: a table argues about one when it is about to be paid."""

    bluff: int
    short: int
    flips: bool

    @classmethod
    def under(cls, house_rules: frozenset[str]) -> "Penalties":
        bluff, short = number_in(house_rules, "bluff", 2), number_in(house_rules, "short", 10)
        return cls(bluff, short, flips="no-flip" not in house_rules)


@cache
def payoffs_of(ranking: MexicanRanking, penalties: Penalties, cap: int | None) -> Payoffs:
    def capped(drinks: int) -> int:
        return min(drinks, cap or drinks)

    def flip(times: int) -> float:
        caught, missed = (
            sum(capped(times * sum(roll)) * count for roll, count in ways(dice).items()) / ways(dice).total()
            for dice in (1, 2)
        )
        return CHANCE_OF_A_CATCH * caught + (1 - CHANCE_OF_A_CATCH) * missed

    # Under `straights`, three two one is shown and rolled again.
    throws = {roll: count for roll, count in ways(ranking.dice).items() if roll != MEXICAN or not ranking.straights}
    mexicans = frozenset(filter(ranking.is_top, throws))
    # The claimant must show the lowest die of a Mexican, so even a bluff needs one.
    can_show = frozenset(roll for roll in throws if any(min(mexican) in roll for mexican in mexicans))
    plain, doubled = capped(penalties.bluff), capped(2 * penalties.bluff)
    bluffed, doubted, believed = (flip(1), flip(2), flip(1)) if penalties.flips else (doubled, doubled, plain)
    top = Bid(SayMexican(), None, mexicans, can_show, bluff_cost=bluffed, wrong_call_cost=doubted, belief_cost=believed)
    bids = *plain_bids(ranking, frozenset(throws), plain), top
    return Payoffs(
        tuple(throws.items()), bids, capped(penalties.short), ranking.equal_claims, opens_after_giving_up=False
    )
