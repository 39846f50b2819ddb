"""The strategy, against an exact best response and against the engine's own rulings."""

import pytest

from benchmarks.computer import (
    best_response,
    gain_in_a_round,
    gain_in_the_long_run,
    open_bids,
    payoffs_of,
    simple,
)
from diceref.computer.strategy import solve, solve_round, with_next_round
from engine.actions import Dice, Total
from engine.dice import ways
from engine.game import Awaiting
from engine.games.bluffing.moves import Believe, Call, GiveUp
from engine.games.mexican.moves import Flip
from engine.referee import apply_all
from engine.table import Stakes, open_table

RULES = [
    ("mexican", (), None),
    ("mexican", ("straights",), None),
    ("mexican", ("exact-claims", "equal-claims"), None),
    ("mexican", (), 3),
    ("mexican", ("bluff=3", "short=4", "no-flip"), None),
    ("mexican", ("bluff=20", "short=1"), None),
    ("mia", ("bluff=3",), 5),
    ("mia", (), None),
    ("mia", ("equal-claims",), None),
    ("mia", (), 1),
]


@pytest.fixture(params=RULES, ids=str)
def table(request):
    game, rules, cap = request.param
    return open_table(game, ("Ann", "Bob"), rules, Stakes(cap=cap))


def test_a_best_response_gains_under_a_hundredth_of_a_drink_a_round(table):
    payoffs = payoffs_of(table)
    strategy = solve(payoffs)
    opening = strategy[None].cost
    costs = best_response(with_next_round(payoffs, opening), strategy)
    assert (costs.opening, costs.answering) == pytest.approx((opening, -opening), abs=0.01)
    assert abs(gain_in_the_long_run(payoffs, strategy)) < 0.01


def test_the_best_response_finds_what_weaker_strategies_give_away():
    payoffs = payoffs_of(open_table("mexican", ("Ann", "Bob")))
    assert gain_in_the_long_run(payoffs, simple(payoffs, calls_under=0.4)) > 0.1
    # Perfect for one round, and beaten over an evening by whoever calls enough to keep opening.
    assert gain_in_a_round(payoffs, solve_round(payoffs)) < 0.01 < gain_in_the_long_run(payoffs, solve_round(payoffs))


def test_it_only_makes_claims_that_are_open_to_it(table):
    payoffs = payoffs_of(table)
    for claim, turn in solve(payoffs).items():
        bids = open_bids(payoffs, claim)
        for roll, mix in turn.claims.items():
            assert sum(mix.values()) == pytest.approx(1, abs=0.01)
            assert set(mix) <= {bid.action for bid in bids if roll in bid.open_to} | ({None} if claim else set())


def test_a_bluffed_mexican_needs_a_real_one():
    strategy = solve(payoffs := payoffs_of(open_table("mexican", ("Ann", "Bob"))))
    claimed_with = {
        roll for turn in strategy.values() for roll, mix in turn.claims.items() if payoffs.bids[-1].action in mix
    }
    assert claimed_with > {(3, 2, 1)} and all(1 in roll for roll in claimed_with)


def settled(table, *actions):
    """Ann's drinks less Bob's, on average over a flip, and who opens the next round."""
    table = apply_all(table, actions)[0]
    now = table.standing
    if now.awaiting is Awaiting.FLIP:
        outcomes = [(settled(table, Flip(caught)), 1 / 2) for caught in (True, False)]
    elif now.awaiting is Awaiting.PENALTY_ROLL:
        rolls = ways(now.dice)
        outcomes = [(settled(table, Total(sum(roll))), count / rolls.total()) for roll, count in rolls.items()]
    else:
        return table.drinks["Ann"] - table.drinks["Bob"], table.seats.name(now.turn)
    return sum(cost * chance for (cost, _), chance in outcomes), outcomes[0][0][1]


def test_the_payoffs_are_what_the_engine_charges(table):
    payoffs = payoffs_of(table)
    lowest, top = payoffs.bids[0], payoffs.bids[-1]
    for bid in (*payoffs.bids[::9], top):
        for roll, _ in payoffs.throws:
            cost = -bid.wrong_call_cost if roll in bid.true_of else bid.bluff_cost
            assert settled(table, bid.action, Call(), Dice(roll)) == (pytest.approx(cost), "Bob")
    assert settled(table, top.action, Believe()) == (pytest.approx(-top.belief_cost), "Bob")
    opener = "Bob" if payoffs.opens_after_giving_up else "Ann"
    assert settled(table, lowest.action, Believe(), GiveUp()) == (-payoffs.give_up_cost, opener)
