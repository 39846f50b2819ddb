"""The equilibrium of a two-player bluffing game, by linear programming.

Whoever believes a claim rolls afresh, so all that matters is the claim to beat. Each claim to beat is a small
zero-sum game, which can be solved once those above it have been. A cost is one's own drinks less the other player's.

Opening a round is an advantage, and a caller opens the next one. A strategy that ignored this would lose, over an
evening, to a player who simply calls a lot. So each way of ending a round is also charged for who opens the next.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import highspy
import numpy as np

from engine.actions import Throw
from engine.dice import Roll
from engine.payoffs import Bid, Payoffs

# Many answers are equally safe against a claim that a perfect player would never make. A reward this small picks the
# one that suits how rarely the claim is true, and costs nothing that could be measured.
TIE_BREAK = 1e-5
# In drinks.
CLOSE_ENOUGH = 2e-4
MOST_GUESSES = 30
# A chance under this is the solver's rounding.
LEAST_CHANCE = 1e-4


@dataclass(frozen=True)
class Turn:
    """How both players act with one claim to beat."""

    cost: float
    """To the roller, on average."""
    claims: Mapping[Roll, Mapping[Throw | None, float]]
    """For each roll, the chance of each claim. None is giving up."""
    calls: Mapping[Roll | None, float]
    """For each claim, the chance that it is called. None is the top claim."""


Strategy = Mapping[Roll | None, Turn]
"""By the claim to beat, which is None when a round opens."""


@lru_cache(maxsize=8)
def solve(payoffs: Payoffs) -> Strategy:
    latest: dict[Roll | None, Turn] = {}

    def cost_of_opening(guess: float) -> float:
        latest.update(solve_round(with_next_round(payoffs, guess)))
        return latest[None].cost

    _fixed_point(cost_of_opening, 0)
    return latest


def with_next_round(payoffs: Payoffs, opening: float) -> Payoffs:
    """With the cost of opening the next round added for whoever does, and taken off for the other."""
    bids = tuple(
        replace(
            bid,
            bluff_cost=bid.bluff_cost - opening,
            wrong_call_cost=bid.wrong_call_cost + opening,
            belief_cost=None if bid.belief_cost is None else bid.belief_cost + opening,
        )
        for bid in payoffs.bids
    )
    give_up_cost = payoffs.give_up_cost + (opening if payoffs.opens_after_giving_up else -opening)
    return replace(payoffs, bids=bids, give_up_cost=give_up_cost)


def solve_round(payoffs: Payoffs) -> Strategy:
    programme = _Programme(payoffs)
    turns: dict[Roll | None, Turn] = {}
    for bid in reversed(payoffs.bids):
        if bid.belief_cost is not None:
            programme.allow(bid, bid.belief_cost)
        elif payoffs.equal_claims:
            # The claim may be made again, so the cost of believing it depends on itself.
            programme.allow(bid, guess := programme.solve())
            _fixed_point(programme.solve_believing_at, guess)
            turns[bid.roll] = programme.turn()
        else:
            cost = programme.solve()
            turns[bid.roll] = programme.turn()
            programme.allow(bid, cost)
    programme.forbid_giving_up()
    programme.solve()
    return turns | {None: programme.turn()}


def _fixed_point(cost_given: Callable[[float], float], guess: float) -> None:
    """Calls the function until it gives back what it was given, by the secant method."""
    error, slope = cost_given(guess) - guess, -1.5
    for _ in range(MOST_GUESSES):
        if abs(error) < CLOSE_ENOUGH:
            return
        step = -error / slope
        guess += step
        before, error = error, cost_given(guess) - guess
        slope = min((error - before) / step, -0.1)


class _Programme:
    """The answering player's side: choose the chances of a call that make the roller's best claims cost the most.

    There is a column for the cost of each roll, then one for each bid's chance of a call. A row says that a roll
    costs no more than it would with one bid, and that row's dual value is how often the roller should make the bid.
    Bids are added one by one, so that each solution starts from the last.
    """

    def __init__(self, payoffs: Payoffs) -> None:
        throws = sum(count for _, count in payoffs.throws)
        self._chances = {roll: count / throws for roll, count in payoffs.throws}
        self._columns = {roll: column for column, roll in enumerate(self._chances)}
        self._bids: list[Bid] = []
        self._rows: list[tuple[Roll, Bid]] = []
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.silent()
        self._highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        for chance in self._chances.values():
            self._add_column(chance, -highspy.kHighsInf, payoffs.give_up_cost)

    def allow(self, bid: Bid, belief_cost: float) -> None:
        true = sum(self._chances[roll] for roll in bid.true_of)
        gain_by_calling = belief_cost + (1 - true) * bid.bluff_cost - true * bid.wrong_call_cost
        self._add_column(TIE_BREAK * gain_by_calling, 0, 1)
        self._bids.append(bid)
        rolls = [roll for roll in self._chances if roll in bid.open_to]
        self._rows += [(roll, bid) for roll in rolls]
        columns = np.array([(self._columns[roll], self._last_column) for roll in rolls], dtype=np.int32).ravel()
        weights = np.array([(1, -_cost_if_called(roll, bid) - belief_cost) for roll in rolls]).ravel()
        least, most = np.full(len(rolls), -highspy.kHighsInf), np.full(len(rolls), -belief_cost, dtype=float)
        starts = np.arange(0, len(columns), 2, dtype=np.int32)
        self._highs.addRows(len(rolls), least, most, len(columns), starts, columns, weights)

    def solve_believing_at(self, belief_cost: float) -> float:
        """With another cost of believing the newest bid."""
        for row in range(len(self._rows) - len(self._bids[-1].open_to), len(self._rows)):
            self._highs.changeCoeff(row, self._last_column, -_cost_if_called(*self._rows[row]) - belief_cost)
            self._highs.changeRowBounds(row, -highspy.kHighsInf, -belief_cost)
        return self.solve()

    def forbid_giving_up(self) -> None:
        for column in self._columns.values():
            self._highs.changeColBounds(column, -highspy.kHighsInf, highspy.kHighsInf)

    def solve(self) -> float:
        """The roller's cost."""
        self._highs.run()
        assert self._highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
        self._solution = self._highs.getSolution()
        self._cost = float(np.dot(self._solution.col_value[: len(self._columns)], list(self._chances.values())))
        return self._cost

    def turn(self) -> Turn:
        claims: dict[Roll, dict[Throw | None, float]] = {roll: {} for roll in self._chances}
        duals = np.abs(self._solution.row_dual)
        for row in np.flatnonzero(duals > LEAST_CHANCE * min(self._chances.values())):
            roll, bid = self._rows[row]
            claims[roll][bid.action] = float(duals[row]) / self._chances[roll]
        for mix in claims.values():
            if (rest := 1 - sum(mix.values())) > LEAST_CHANCE * len(self._bids):
                mix[None] = rest
        calls = np.clip(self._solution.col_value[len(self._columns) :], 0, 1).tolist()
        return Turn(self._cost, claims, {bid.roll: call for bid, call in zip(self._bids, calls, strict=True)})

    @property
    def _last_column(self) -> int:
        return len(self._columns) + len(self._bids) - 1

    def _add_column(self, reward: float, least: float, most: float) -> None:
        self._highs.addCol(reward, least, most, 0, np.array([], dtype=np.int32), np.array([]))


def _cost_if_called(roll: Roll, bid: Bid) -> float:
    return -bid.wrong_call_cost if roll in bid.true_of else bid.bluff_cost
