"""The part of a bluffing round's payoffs that the ranking settles."""

from engine.actions import Dice
from engine.dice import Roll
from engine.games.bluffing.ranking import Ranking
from engine.payoffs import Bid


def plain_bids(ranking: Ranking, rolls: frozenset[Roll], call_cost: float) -> tuple[Bid, ...]:
    """A claim of each of the rolls but the top ones, lowest first."""
    claims = [roll for roll in ranking.ladder() if roll in rolls and not ranking.is_top(roll)]
    true_of = {claim: frozenset(roll for roll in rolls if ranking.bears_out(roll, claim)) for claim in claims}
    return tuple(Bid(Dice(claim), claim, true_of[claim], rolls, call_cost, call_cost) for claim in claims)
