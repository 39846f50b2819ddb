"""What happened. Events carry facts and no words. Each game adds events of its own, in its folder."""

from engine.actions import GameAction, TableAction
from engine.dice import Roll
from engine.seats import Player
from engine.stored import stored


class Event:
    pass


@stored("drinks")
class Drinks(Event):
    player: Player
    count: int
    reason: str
    """A member of the game's own enum of reasons."""
    also: tuple[str, ...] = ()
    """The further reasons, where one move costs a player twice."""


@stored("rolled")
class Rolled(Event):
    """Dice thrown in the open, with the names of the rulings that they fire. A roll given by name may have no dice."""

    player: Player
    roll: Roll
    rulings: tuple[str, ...]


@stored("counted")
class Counted(Event):
    """A roll that is only a number: in the roll-off, or as a penalty."""

    player: Player
    total: int
    roll: Roll = ()
    """The faces, if they were said."""


@stored("rule-made")
class RuleMade(Event):
    text: str


@stored("dropped")
class Dropped(Event):
    """A question was skipped, or a low claim withdrawn."""


@stored("voided")
class Voided(Event):
    """The claim, flip or question in hand involved somebody who is gone."""


@stored("computer-moved")
class ComputerMoved(Event):
    """It comes before the events of the move."""

    player: Player
    action: GameAction


@stored("table-changed")
class TableChanged(Event):
    action: TableAction


@stored("ended")
class Ended(Event):
    pass
