"""What the players are likely to do next, so that replies can be ready and close readings told apart."""

from collections.abc import Iterator

from engine.actions import Action, Answer, Believe, Call, Dice, Flip, GiveUp, Name, SayMexican, Total, Verdict
from engine.dice import FACES, ways
from engine.events import FellShort
from engine.game import Step
from engine.referee import apply_all
from engine.refusals import Refusal
from engine.table import Table


def likely_step(table: Table, actions: tuple[Action, ...]) -> Step[Table] | None:
    """What the actions would do, unless they are refused or a claim that is too low."""
    try:
        after, events = apply_all(table, actions)
    except Refusal:
        return None
    return None if any(isinstance(event, FellShort) for event in events) else (after, events)


def likely_steps(table: Table) -> Iterator[Step[Table]]:
    dice = table.standing.dice
    candidates: list[Action] = [Believe(), Call(), SayMexican(), GiveUp()]
    candidates += (kind(flag) for kind in (Verdict, Flip, Answer) for flag in (True, False))
    candidates += (Name((player,)) for player in table.seats.present)
    candidates += map(Dice, ways(dice)) if dice > 1 else map(Total, FACES)
    return filter(None, (likely_step(table, (action,)) for action in candidates))
