"""The computer player's moves. They follow from the table alone, so undo, resume and replay all repeat them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, TypeVar

from engine import referee
from engine.actions import Action, Dice, GameAction, MakeRule, Skip, Total
from engine.dice import FACES, Roll, roll_of
from engine.events import ComputerMoved, Event
from engine.game import Awaiting, Step
from engine.games.bluffing.moves import Believe, Call, GiveUp
from engine.games.bluffing.round import Phase
from engine.payoffs import Payoffs
from engine.table import Table
from lexicon.wording import load_for

if TYPE_CHECKING:
    from diceref.computer.strategy import Strategy

Choice = TypeVar("Choice")


def apply_all(table: Table, actions: Iterable[Action]) -> Step[Table]:
    """As the engine does it, but after each action the computer players take any turns that are theirs."""
    events: tuple[Event, ...] = ()
    for action in actions:
        table, own = referee.apply(table, action)
        table, theirs = take_turns(table)
        events += own + theirs
    return table, events


def take_turns(table: Table) -> Step[Table]:
    events: tuple[Event, ...] = ()
    while table.in_play and (player := table.standing.turn) in table.computers:
        table, action = _decide(table)
        table, more = referee.apply(table, action)
        events += (ComputerMoved(player, action), *more)
    return table, events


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
            return thrown, Call() if chance.random() < chance_of_calling(table) else Believe()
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
    return _pick(claims[dice], chance) or GiveUp()


def _rule(table: Table, chance: Random) -> GameAction:
    ideas = [idea for idea in load_for("replies", table.game)["computer_rules"] if idea not in table.rules]
    fresh = [rule for rule in map(MakeRule, ideas) if referee.allows(table, rule)]
    return _pick(dict.fromkeys(fresh, 1.0), chance) if fresh else Skip()


def _roll(dice: int, chance: Random) -> Roll:
    return roll_of(*(_pick(dict.fromkeys(FACES, 1.0), chance) for _ in range(dice)))


def _pick(weights: Mapping[Choice, float], chance: Random) -> Choice:
    return chance.choices(list(weights), list(weights.values()))[0]
