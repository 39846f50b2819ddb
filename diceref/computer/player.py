"""The computer player's moves. They follow from the table alone, so undo, resume and replay all repeat them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, TypeVar

from engine import referee
from engine.actions import Action, Dice, GameAction, MakeRule, Skip, Total
from engine.dice import FACES, Roll, roll_of
from engine.events import ComputerMoved
from engine.game import Awaiting, Step
from engine.games.bluffing.moves import Believe, Call, GiveUp
from engine.games.bluffing.round import Claim, Phase
from engine.payoffs import Payoffs
from engine.table import Table
from lexicon.wording import load_for

if TYPE_CHECKING:
    from diceref.computer.strategy import Strategy

Choice = TypeVar("Choice")
# The easy player calls this often, whatever the claim.
EASY_CALLS = 1 / 3


def apply_all(table: Table, actions: Iterable[Action]) -> Step[Table]:
    """As the engine does it, but after each action the computer players take any turns that are theirs."""
    return _as_one(table, moves(table, actions))


def take_turns(table: Table) -> Step[Table]:
    return _as_one(table, _turns(table))


def moves(table: Table, actions: Iterable[Action]) -> Iterator[Step[Table]]:
    """Each action, and after it each of the computer players' moves."""
    for action in actions:
        own = referee.apply(table, action)
        steps = [own, *_turns(own[0])]
        table = steps[-1][0]
        yield from steps


def _turns(table: Table) -> Iterator[Step[Table]]:
    while table.in_play and (now := table.standing).turn in table.computers and not now.winner:
        table, action = _decide(table)
        table, events = referee.apply(table, action)
        yield table, (ComputerMoved(now.turn, action), *events)


def _as_one(table: Table, steps: Iterable[Step[Table]]) -> Step[Table]:
    tables, events = zip((table, ()), *steps, strict=True)
    return tables[-1], tuple(chain.from_iterable(events))


def strategy_for(table: Table) -> "Strategy":
    """Solved once for each set of rules."""
    from diceref.computer.strategy import solve  # The solver takes a fifth of a second to import.

    return solve(_payoffs(table))


def chance_of_calling(table: Table) -> float:
    """While a response is due. It depends only on what has been said."""
    claim = table.play.claim if isinstance(table.play, Phase) else None
    assert claim
    return strategy_for(table)[claim.over].calls[None if claim.top else claim.roll]


def _payoffs(table: Table) -> Payoffs:
    assert table.playing.payoffs
    return table.playing.payoffs(table.play, table.house_rules, table.stakes.cap)


def _decide(table: Table) -> tuple[Table, GameAction]:
    now, cup = table.standing, table.cup
    # Each throw and each choice has a stream of chance to itself, so that none gives another away.
    chance = Random(f"{cup.seed} {cup.throws} {now.awaiting}")
    if now.awaiting is Awaiting.REVEAL:
        return table, Dice(cup.dice)
    thrown = replace(table, cup=replace(cup, throws=cup.throws + 1))
    match now.awaiting:
        case Awaiting.CLAIM:
            dice = _roll(now.dice, chance)
            return replace(thrown, cup=replace(thrown.cup, dice=dice)), _claim(table, dice, chance)
        case Awaiting.RESPONSE:
            calls = EASY_CALLS if "easy" in table.house_rules else chance_of_calling(table)
            return thrown, Call() if chance.random() < calls else Believe()
        case Awaiting.PENALTY_ROLL:
            return thrown, Total(sum(_roll(now.dice, chance)))
        case Awaiting.RULE:
            return thrown, _rule(table, chance)
    # What is left is luck, such as catching a flipped die.
    return thrown, _pick(dict.fromkeys(referee.legal(table).answers, 1.0), chance)


def _claim(table: Table, dice: Roll, chance: Random) -> GameAction:
    to_beat = table.play.claim if isinstance(table.play, Phase) else None
    claims = strategy_for(table)[to_beat.roll if to_beat else None].claims
    if dice not in claims:
        return Dice(dice)  # The rules have it shown, and not bluffed with.
    if "easy" in table.house_rules:
        return Dice(_plainest_claim(dice, to_beat))
    return _pick(claims[dice], chance) or GiveUp()


def _plainest_claim(dice: Roll, to_beat: Claim | None) -> Roll:
    """The truth if it will do, and otherwise the next roll up: a tell that a beginner can learn to read."""
    if not to_beat:
        return dice
    return next(roll for roll in (dice, *to_beat.ranking.ladder()) if to_beat.ranking.beats(roll, to_beat.roll))


def _rule(table: Table, chance: Random) -> GameAction:
    ideas = [idea for idea in load_for("replies", table.game)["computer_rules"] if idea not in table.rules]
    fresh = [rule for rule in map(MakeRule, ideas) if referee.allows(table, rule)]
    return _pick(dict.fromkeys(fresh, 1.0), chance) if fresh else Skip()


def _roll(dice: int, chance: Random) -> Roll:
    return roll_of(*(_pick(dict.fromkeys(FACES, 1.0), chance) for _ in range(dice)))


def _pick(weights: Mapping[Choice, float], chance: Random) -> Choice:
    return chance.choices(list(weights), list(weights.values()))[0]
