"""What each roll does in Three-Man. This one table drives the game, the odds, the spoken help and the screen."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from engine.dice import FACES, Roll, totalling, ways
from engine.stored import stored_as


class Seat(Enum):
    THREE_MAN = auto()
    LEFT = auto()
    RIGHT = auto()
    EVERYBODY = auto()


@stored_as("ask")
class Ask(StrEnum):
    """A question that the roller must answer before the next roll."""

    DOUBLES = auto()
    RULE = auto()
    MINORITY = auto()
    NOSE = auto()


@dataclass(frozen=True)
class Ruling:
    name: str
    rolls: frozenset[Roll]
    effect: Seat | Ask
    """Who takes one drink, or what is asked."""


RULINGS = (
    Ruling("doubles", frozenset((face, face) for face in FACES), Ask.DOUBLES),
    Ruling("rule", frozenset({(2, 1)}), Ask.RULE),
    Ruling("minority", frozenset({(3, 1)}), Ask.MINORITY),
    Ruling("nose", frozenset({(4, 1)}), Ask.NOSE),
    Ruling("social", frozenset({(5, 1)}), Seat.EVERYBODY),
    Ruling("seven", totalling(7), Seat.LEFT),
    Ruling("eleven", totalling(11), Seat.RIGHT),
    Ruling("three", frozenset(roll for roll in ways(2) if 3 in roll), Seat.THREE_MAN),
    Ruling("second three", frozenset({(3, 3)}), Seat.THREE_MAN),
)


def rulings_for(roll: Roll) -> tuple[Ruling, ...]:
    """Effects add up. A roll that fires no ruling ends the turn."""
    return tuple(ruling for ruling in RULINGS if roll in ruling.rolls)
