"""What the players are likely to do next, so that replies can be ready and close readings told apart."""

from collections.abc import Iterator

from diceref.computer.player import apply_all
from engine.actions import Action, GameAction, Throw
from engine.game import Awaiting, Step
from engine.referee import legal
from engine.refusals import Refusal
from engine.table import Table


def likely_step(table: Table, actions: tuple[Action, ...]) -> Step[Table] | None:
    """What the actions would do, unless they are refused or are a move so costly that it must be confirmed."""
    try:
        after, events = apply_all(table, actions)
    except Refusal:
        return None
    costly = isinstance(actions[0], GameAction) and after.standing.awaiting is Awaiting.CONFIRM
    return None if costly else (after, events)


def likely_steps(table: Table) -> Iterator[Step[Table]]:
    """Dice come last, since each roll is one of many."""
    actions = sorted(legal(table).actions, key=lambda action: isinstance(action, Throw))
    return filter(None, (likely_step(table, (action,)) for action in actions))
