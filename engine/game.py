"""What every game offers the table. A game owns only its own turn, and reports drinks as events."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import Generic, TypeVar

from engine.actions import Action, Dice, GameAction, Name, Throw, Total
from engine.dice import FACES, Roll, ways
from engine.events import Counted, Event
from engine.habits import Habits
from engine.house_rules import switched
from engine.payoffs import Payoffs
from engine.refusals import Refusal, Why
from engine.seats import Player, Seats

Play = TypeVar("Play")
Step = tuple[Play, tuple[Event, ...]]
Record = Callable[[Sequence[Event], Player], int]
"""One of a player's figures for an evening, such as their longest streak."""


class Awaiting(StrEnum):
    """The values are public: the JSON prints them."""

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


TOTAL_WAITS = (Awaiting.PENALTY_ROLL, Awaiting.ROLL_OFF)
"""The waits in which dice count only as a number."""


@dataclass(frozen=True)
class Standing:
    """The one view of a game in progress, which speech, JSON and the screen all render."""

    turn: Player
    awaiting: Awaiting
    dice: int
    """How many dice the next roll has."""
    about: StrEnum | None = None
    """Tells apart two waits of one kind, such as two questions that are both answered with names."""
    claim: Roll | None = None
    """The dice on the table, to be answered or beaten."""
    titles: Mapping[str, Player] = field(default_factory=dict)
    at_stake: int = 0
    """The drinks that a yes would confirm."""
    counts: Mapping[str, Mapping[Player, int]] = field(default_factory=dict)
    """Anything else that the game counts for each player, by its name in the JSON."""
    winner: Player | None = None
    """Set while a match that has been won waits for its rematch."""


@dataclass(frozen=True)
class Naming:
    """A question that `Name` answers. The answers can be too many to list."""

    players: tuple[str, ...]
    fewest: int = 1
    most: int = 1


@dataclass(frozen=True)
class Legal:
    """What may be done now. A game need only list candidates: `referee.legal` drops those that it would refuse."""

    answers: tuple[GameAction, ...] = ()
    """What the wait asks for."""
    asides: tuple[GameAction, ...] = ()
    """What it allows instead, such as a skip."""
    naming: Naming | None = None
    rule: bool = False
    """A `MakeRule` is due."""

    @property
    def actions(self) -> tuple[GameAction, ...]:
        """With each player named alone, where one name can be the answer."""
        alone = self.naming.players if self.naming and self.naming.fewest == 1 else ()
        return *self.answers, *(Name((name,)) for name in alone), *self.asides


@dataclass(frozen=True)
class Game(Generic[Play]):
    name: str
    dice: int
    fewest: int
    most: int
    usual_wait: Awaiting
    """Words that stand alone, outside any game, are understood as they would be in this wait."""
    house_rules: tuple[str, ...]
    start: Callable[[Seats], Play]
    step: Callable[[Play, GameAction, Seats, frozenset[str]], Step[Play]]
    standing: Callable[[Play], Standing]
    legal: Callable[[Play, Seats], Legal]
    habits: Habits[Play]
    seat: Callable[[Play, Player], Play]
    """Take in a player who has joined or come back."""
    vacate: Callable[[Play, Player, Player | None, Seats], Step[Play]]
    """Go on without a player, who is marked away in the seats and may have named an heir to their title."""
    give_turn: Callable[[Play, Player, bool], Play]
    """With true, they take over what is in hand. Otherwise they start afresh."""
    records: Mapping[str, Record]
    titles: tuple[str, ...] = ()
    """Titles and records are fields of the JSON, under these names."""
    rule_values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The house rules that take a value, each with those that it can take. `house_rules` has the plain switches."""
    takes_words: bool = False
    """A value may also be the table's own words, in quotes."""
    shorthands: tuple[str, ...] = ()
    """Switches that are not kept, since `switch` writes them as other house rules."""
    switch: Callable[[frozenset[str], str, str | None, bool], frozenset[str]] = switched
    """The rules with one of its own turned on or off."""
    check_rules: Callable[[frozenset[str]], None] = lambda house_rules: None
    """Refuse a combination of house rules that cannot be played."""
    anyone_may: Callable[[Action, frozenset[str]], bool] = lambda action, house_rules: False
    """Whether the house rules let a player make this move out of turn, and so take the turn over."""
    adapt: Callable[[Play, Seats, frozenset[str]], Step[Play]] = lambda play, seats, house_rules: (play, ())
    """Bring the state into line with the seats and the house rules. It follows every action, and the start."""
    payoffs: Callable[[Play, frozenset[str], int | None], Payoffs] | None = None
    """Under these house rules and this cap. A computer player can take a seat in a game that has them."""
    family: str | None = None
    """The folder, beside the game's own, that holds what it shares with its relatives."""

    @property
    def switches(self) -> tuple[str, ...]:
        """Every name that can be turned on or off."""
        return *self.house_rules, *self.rule_values, *self.shorthands

    def is_usual_wait(self, awaiting: Awaiting) -> bool:
        """The referee has asked nothing in particular, so most of what is said is talk."""
        return awaiting in (Awaiting.CLAIM, self.usual_wait)


@cache
def throws(dice: int) -> tuple[Throw, ...]:
    return tuple(map(Dice, ways(dice)) if dice > 1 else map(Total, FACES))


def counted(player: Player, action: Dice | Total, dice: int) -> Counted:
    """With the faces, where they are known."""
    total = total_of(action, dice)
    return Counted(player, total, action.roll if isinstance(action, Dice) else (total,) if dice == 1 else ())


def total_of(action: Dice | Total, dice: int) -> int:
    """The worth of a roll that counts only as a number."""
    if isinstance(action, Dice) and len(action.roll) == dice:
        return sum(action.roll)
    if isinstance(action, Total) and dice <= action.number <= dice * max(FACES):
        return action.number
    raise Refusal(Why.WRONG_DICE, dice=dice)
