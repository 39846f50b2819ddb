"""What happened. Events carry facts and no words."""

from dataclasses import dataclass

from engine.actions import TableAction
from engine.dice import Roll


@dataclass(frozen=True)
class Drinks:
    player: str
    count: int
    reason: str


@dataclass(frozen=True)
class Claimed:
    player: str
    roll: Roll
    mexican: bool


@dataclass(frozen=True)
class FellShort:
    player: str
    roll: Roll
    to_beat: Roll


@dataclass(frozen=True)
class Believed:
    player: str


@dataclass(frozen=True)
class Called:
    player: str


@dataclass(frozen=True)
class Revealed:
    claimant: str
    caller: str
    shown: Roll | None
    bluffed: bool


@dataclass(frozen=True)
class Flipped:
    player: str
    caught: bool


@dataclass(frozen=True)
class Rolled:
    """Dice thrown in the open, with the names of the rulings that they fire."""

    player: str
    roll: Roll
    rulings: tuple[str, ...]


@dataclass(frozen=True)
class Counted:
    """A roll that is only a number: in the roll-off, or as a penalty."""

    player: str
    total: int


@dataclass(frozen=True)
class Tied:
    players: tuple[str, ...]


@dataclass(frozen=True)
class Crowned:
    player: str


@dataclass(frozen=True)
class TitleLoosened:
    """The title can move now. By custom it goes to one of the `uncrowned`."""

    holder: str
    uncrowned: tuple[str, ...]


@dataclass(frozen=True)
class StreakGrew:
    player: str
    length: int


@dataclass(frozen=True)
class DiceSpilled:
    player: str


@dataclass(frozen=True)
class RuleMade:
    text: str


@dataclass(frozen=True)
class Dropped:
    """A question was skipped, or a low claim withdrawn."""


@dataclass(frozen=True)
class Voided:
    """The claim, flip or question in hand involved somebody who is gone."""


@dataclass(frozen=True)
class TableChanged:
    action: TableAction


@dataclass(frozen=True)
class Ended:
    pass


Event = (
    Drinks | Claimed | FellShort | Believed | Called | Revealed | Flipped | Rolled | Counted | Tied | Crowned
    | TitleLoosened | StreakGrew | DiceSpilled | RuleMade | Dropped | Voided | TableChanged | Ended
)  # fmt: skip
