"""How much a perfect opponent gains against the computer player and against simple strategies, and how fast it is.

Run it with `python -m benchmarks.computer`. The gains are exact, and not sampled.
"""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from diceref.computer.player import apply_all
from diceref.computer.strategy import Strategy, Turn, solve, solve_round, with_next_round
from engine.actions import Throw
from engine.dice import Roll
from engine.payoffs import Bid, Payoffs
from engine.referee import legal
from engine.table import Table, open_table

SETTLED = 1e-10


@dataclass(frozen=True)
class Costs:
    """What a round costs the best response, in its own drinks less the strategy's."""

    opening: float
    answering: float


def payoffs_of(table: Table) -> Payoffs:
    assert table.playing.payoffs
    return table.playing.payoffs(table.play, table.house_rules, table.stakes.cap)


def best_response(payoffs: Payoffs, strategy: Strategy) -> Costs:
    """Against a known strategy, each choice is a plain minimum. It shares no code with the solver."""
    chances = {roll: count / sum(dict(payoffs.throws).values()) for roll, count in payoffs.throws}
    # For each claim to beat: the response's cost when it rolls, and when the strategy does.
    rolling: dict[Roll | None, float] = dict.fromkeys(strategy, 0.0)
    waiting = dict(rolling)

    def if_called(roll: Roll, bid: Bid) -> float:
        return -bid.wrong_call_cost if roll in bid.true_of else bid.bluff_cost

    def claiming(roll: Roll, bid: Bid, turn: Turn) -> float:
        believed = waiting[bid.roll] if bid.belief_cost is None else -bid.belief_cost
        return turn.calls[bid.roll] * if_called(roll, bid) + (1 - turn.calls[bid.roll]) * believed

    def answering(bid: Bid, turn: Turn) -> float:
        held = {roll: chances[roll] * mix[bid.action] for roll, mix in turn.claims.items() if bid.action in mix}
        believing = rolling[bid.roll] if bid.belief_cost is None else bid.belief_cost
        return min(believing * sum(held.values()), -sum(held[roll] * if_called(roll, bid) for roll in held))

    for claim in [*(bid.roll for bid in reversed(payoffs.bids) if bid.roll), None]:
        turn, bids = strategy[claim], open_bids(payoffs, claim)
        give_up = [payoffs.give_up_cost] if claim else []
        gives_up = sum(chances[roll] * mix.get(None, 0) for roll, mix in turn.claims.items())
        for _ in range(1000 if payoffs.equal_claims else 1):
            before = rolling[claim], waiting[claim]
            rolling[claim] = sum(
                chance * min(give_up + [claiming(roll, bid, turn) for bid in bids if roll in bid.open_to])
                for roll, chance in chances.items()
            )
            waiting[claim] = sum(answering(bid, turn) for bid in bids) - gives_up * payoffs.give_up_cost
            if abs(rolling[claim] - before[0]) + abs(waiting[claim] - before[1]) < SETTLED:
                break
    return Costs(rolling[None], waiting[None])


def open_bids(payoffs: Payoffs, claim: Roll | None) -> tuple[Bid, ...]:
    at = [bid.roll for bid in payoffs.bids].index(claim) + (not payoffs.equal_claims) if claim else 0
    return payoffs.bids[at:]


def gain_in_a_round(payoffs: Payoffs, strategy: Strategy) -> float:
    """The best response's gain, as the mean of opening and answering. Who opens the next round counts for nothing."""
    costs = best_response(payoffs, strategy)
    return -(costs.opening + costs.answering) / 2


def gain_in_the_long_run(payoffs: Payoffs, strategy: Strategy) -> float:
    """The best response's gain a round over an endless evening, by relative value iteration."""
    opening = 0.0
    for _ in range(200):
        costs = best_response(with_next_round(payoffs, opening), strategy)
        step = (costs.opening - costs.answering) / 2 - opening
        if abs(step) < 1e-5:
            break
        opening += step / 2
    return -(costs.opening + costs.answering) / 2


def simple(payoffs: Payoffs, calls_under: float) -> Strategy:
    """It tells the truth when it can and otherwise bluffs at random. It calls what it is unlikely to beat."""
    counts = dict(payoffs.throws)

    def turn(claim: Roll | None) -> Turn:
        bids = open_bids(payoffs, claim)
        return Turn(0, {roll: claims(roll, bids) for roll in counts}, {bid.roll: calls(bid) for bid in bids})

    def truth(roll: Roll, bids: tuple[Bid, ...]) -> Bid | None:
        return next((bid for bid in reversed(bids) if roll in bid.true_of), None)

    def claims(roll: Roll, bids: tuple[Bid, ...]) -> Mapping[Throw | None, float]:
        bluffs = [bid for bid in bids if bid.roll] or [bid for bid in bids if roll in bid.open_to]
        true = truth(roll, bids)
        choices = [true.action] if true else [bid.action for bid in bluffs]
        return dict.fromkeys(choices, 1 / len(choices)) if choices else {None: 1}

    def calls(bid: Bid) -> float:
        beaten = sum(count for roll, count in counts.items() if bid.roll and truth(roll, open_bids(payoffs, bid.roll)))
        return float(beaten / sum(counts.values()) < calls_under)

    return {claim: turn(claim) for claim in (None, *(bid.roll for bid in payoffs.bids if bid.roll))}


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def _slowest_reply(table: Table) -> float:
    return max(_seconds(apply_all, table, (claim,)) for claim in legal(table).answers)


def main() -> None:
    for game in ("mexican", "mia"):
        table = open_table(game, ("Ann", "Robo"), computers=("Robo",))
        payoffs = payoffs_of(table)
        solving = _seconds(solve, payoffs)
        people = _slowest_reply(open_table(game, ("Ann", "Bob")))
        print(f"\n{game}: solved in {solving:.2f} s.", end=" ")
        print(f"The slowest move takes {_slowest_reply(table) * 1000:.1f} ms, and {people * 1000:.1f} between people.")
        strategies = {"the computer player": solve(payoffs), "solved for one round alone": solve_round(payoffs)}
        strategies |= {f"calls under {chance:.0%}": simple(payoffs, chance) for chance in (0.6, 0.4, 0.1)}
        print(f"{'A perfect opponent gains':<28}{'a round, long run':>18}{'in a last round':>18}")
        for name, strategy in strategies.items():
            gains = gain_in_the_long_run(payoffs, strategy), gain_in_a_round(payoffs, strategy)
            print(f"{name:<28}{gains[0]:>18.4f}{gains[1]:>18.4f}")


if __name__ == "__main__":
    main()
