"""What the players are likely to do next, so that the replies can be ready."""

from collections.abc import Iterator
from contextlib import suppress

from diceref.computer.player import apply_all
from engine.actions import GameAction, Throw
from engine.game import Awaiting, Step
from engine.referee import legal
from engine.refusals import Refusal
from engine.table import Table


def likely_steps(table: Table) -> Iterator[Step[Table]]:
    """Dice come last, since each roll is one of many. A move so costly that it must be confirmed is left out."""
    for action in sorted(legal(table).actions, key=lambda action: isinstance(action, Throw)):
        with suppress(Refusal):
            after, events = apply_all(table, (action,))
            if not (isinstance(action, GameAction) and after.standing.awaiting is Awaiting.CONFIRM):
                yield after, events
