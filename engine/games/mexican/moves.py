"""What Mexican adds to the actions and events of a bluffing round."""

from enum import StrEnum

from engine.actions import GameAction
from engine.events import Event
from engine.games.bluffing.moves import SayTop
from engine.games.mexican.ranking import MEXICAN
from engine.seats import Player
from engine.stored import stored


@stored("say-mexican")
class SayMexican(SayTop):
    """The word itself, which under `straights` is not the same as the dice 321."""

    roll = MEXICAN


@stored("flip")
class Flip(GameAction):
    caught: bool


@stored("flipped")
class Flipped(Event):
    player: Player
    caught: bool


class Reason(StrEnum):
    FLIP = "flip"
    BELIEVED_A_MEXICAN = "believed a Mexican"


class About(StrEnum):
    TEN = "ten"
    DOUBLED = "doubled"
