"""What Mia adds to the events and refusals of a bluffing round."""

from collections.abc import Sequence
from enum import StrEnum, auto

from engine.actions import GameAction
from engine.events import Event
from engine.seats import Player
from engine.stored import stored


@stored("rematch")
class Rematch(GameAction):
    pass


@stored("lives-lost")
class LivesLost(Event):
    player: Player
    left: int


@stored("won")
class Won(Event):
    """The last player with a life left."""

    player: Player


@stored("rematched")
class Rematched(Event):
    """Everybody is back in."""


class Objection(StrEnum):
    SITTING_OUT = auto()


class About(StrEnum):
    REMATCH = auto()
    RIVAL = auto()
    """Somebody who is still in has stepped away."""


class Reason(StrEnum):
    BELIEVED_A_MIA = "believed a Mia"


def wins(events: Sequence[Event], player: Player) -> int:
    return sum(isinstance(event, Won) and event.player == player for event in events)
