"""A bluffing round as numbers, from which a strategy can be computed."""

from dataclasses import dataclass

from engine.actions import Throw
from engine.dice import Roll


@dataclass(frozen=True)
class Bid:
    """A claim that can be made. Costs are in drinks, on average."""

    action: Throw
    roll: Roll | None
    """None for the top claim."""
    true_of: frozenset[Roll]
    open_to: frozenset[Roll]
    """The dice with which it can be made at all."""
    bluff_cost: float
    wrong_call_cost: float
    belief_cost: float | None = None
    """None if whoever believes it must roll and beat it."""


@dataclass(frozen=True)
class Payoffs:
    throws: tuple[tuple[Roll, int], ...]
    """The rolls that lead to a claim, each with its number of equally likely throws."""
    bids: tuple[Bid, ...]
    """Lowest first."""
    give_up_cost: float
    equal_claims: bool
    opens_after_giving_up: bool
    """Whether whoever gives up opens the next round. After a call or a believed top claim, whoever answered does."""
