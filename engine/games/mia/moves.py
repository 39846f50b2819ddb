"""What Mia adds to the events and refusals of a bluffing round."""

from enum import StrEnum, auto

from engine.events import Event
from engine.seats import Player
from engine.stored import stored


@stored("lives-lost")
class LivesLost(Event):
    player: Player
    left: int


@stored("won")
class Won(Event):
    """The last player with a life left. Everybody is back in."""

    player: Player


class Objection(StrEnum):
    SITTING_OUT = auto()


class Reason(StrEnum):
    BELIEVED_A_MIA = "believed a Mia"
