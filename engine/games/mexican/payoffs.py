"""What each way of ending a round of Mexican costs."""

from functools import cache

from engine.dice import ways
from engine.games.bluffing.payoffs import plain_bids
from engine.games.mexican.moves import SayMexican
from engine.games.mexican.ranking import MEXICAN, MexicanRanking
from engine.payoffs import Bid, Payoffs

CALL_PENALTY = 2
SHORT_PENALTY = 10
# The rules cannot say how often a flipped die is caught. This is an assumption, and the computer player's own skill.
CHANCE_OF_A_CATCH = 0.5


@cache
def payoffs_of(ranking: MexicanRanking, cap: int | None) -> Payoffs:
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
    top = Bid(SayMexican(), None, mexicans, can_show, bluff_cost=flip(1), wrong_call_cost=flip(2), belief_cost=flip(1))
    bids = *plain_bids(ranking, frozenset(throws), capped(CALL_PENALTY)), top
    return Payoffs(
        tuple(throws.items()), bids, capped(SHORT_PENALTY), ranking.equal_claims, opens_after_giving_up=False
    )
