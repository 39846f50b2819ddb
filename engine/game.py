"""What every game offers the table. A game owns only its own turn, and reports drinks as events."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from engine.actions import Dice, GameAction, Total
from engine.dice import FACES, Roll
from engine.events import Event
from engine.refusals import Refusal, Why
from engine.seats import Seats

Play = TypeVar("Play")
Step = tuple[Play, tuple[Event, ...]]


class Awaiting(StrEnum):
    CLAIM = "claim"
    RESPONSE = "response"
    CONFIRM = "confirm"
    REVEAL = "reveal"
    FLIP = "flip"
    PENALTY_ROLL = "penalty-roll"
    RULE = "rule"
    ROLL_OFF = "roll-off"
    ROLL = "roll"
    NAMES = "names"
    RESUME = "resume"
    PLAYERS = "players"
    NOTHING = "nothing"
    # Before there is a table.
    SETUP_GAME = "setup-game"
    SETUP_PLAYERS = "setup-players"
    SETUP_OFFER = "setup-offer"
    SETUP_CHECK = "setup-check"
    SETUP_NICKNAME = "setup-nickname"


@dataclass(frozen=True)
class Standing:
    """The one view of a game in progress, which speech, JSON and the screen all render."""

    turn: str
    awaiting: Awaiting
    dice: int
    """How many dice the next roll has."""
    about: str = ""
    """Tells apart waits of one kind: "doubles", "minority" or "nose" for names, "ten" or "end" to confirm."""
    claim: Roll | None = None
    claimant: str | None = None
    three_man: str | None = None
    streak: int = 0
    """The roller's good rolls so far in this turn."""


@dataclass(frozen=True)
class Game(Generic[Play]):
    name: str
    dice: int
    fewest: int
    most: int
    house_rules: tuple[str, ...]
    start: Callable[[Seats], Play]
    step: Callable[[Play, GameAction, Seats, frozenset[str]], Step[Play]]
    standing: Callable[[Play], Standing]
    seat: Callable[[Play, str], Play]
    """Take in a player who has joined or come back."""
    vacate: Callable[[Play, str, str | None, Seats], Step[Play]]
    """Go on without a player, who is marked away in the seats and may have named an heir."""
    give_turn: Callable[[Play, str], Play]


def total_of(action: Dice | Total, dice: int) -> int:
    """The worth of a roll that counts only as a number."""
    if isinstance(action, Dice) and len(action.roll) == dice:
        return sum(action.roll)
    if isinstance(action, Total) and dice <= action.number <= dice * max(FACES):
        return action.number
    raise Refusal(Why.WRONG_DICE, dice=dice)
