"""What players do. Spoken, typed, tapped and replayed moves all arrive as these."""

from dataclasses import dataclass

from engine.dice import Roll

# Moves in a game.


@dataclass(frozen=True)
class Dice:
    """A claim, a reveal, a roll or a penalty roll, as the game stands."""

    roll: Roll


@dataclass(frozen=True)
class Total:
    """One number: the face of a single die, or the total of two."""

    number: int


@dataclass(frozen=True)
class SayMexican:
    """The word itself, which under `straights` is not the same as the dice 321."""


@dataclass(frozen=True)
class Believe:
    pass


@dataclass(frozen=True)
class Call:
    pass


@dataclass(frozen=True)
class GiveUp:
    pass


@dataclass(frozen=True)
class Verdict:
    bluffed: bool


@dataclass(frozen=True)
class Flip:
    caught: bool


@dataclass(frozen=True)
class Answer:
    yes: bool


@dataclass(frozen=True)
class Skip:
    pass


@dataclass(frozen=True)
class MakeRule:
    text: str


@dataclass(frozen=True)
class Crown:
    player: str


@dataclass(frozen=True)
class Name:
    """The minority, the last to the nose, or for doubles the drinker and then the roller."""

    players: tuple[str, ...]


@dataclass(frozen=True)
class GiveDoubles:
    drinker: str
    roller: str


@dataclass(frozen=True)
class Sloppy:
    pass


# Changes to the table, whatever the game.


@dataclass(frozen=True)
class Join:
    player: str
    after: str | None = None
    before: str | None = None


@dataclass(frozen=True)
class Leave:
    player: str
    heir: str | None = None


@dataclass(frozen=True)
class GoAway:
    player: str
    heir: str | None = None


@dataclass(frozen=True)
class ComeBack:
    player: str


@dataclass(frozen=True)
class Rename:
    player: str
    name: str


@dataclass(frozen=True)
class GiveTurn:
    player: str


@dataclass(frozen=True)
class Pause:
    pass


@dataclass(frozen=True)
class Resume:
    pass


@dataclass(frozen=True)
class End:
    pass


@dataclass(frozen=True)
class SwitchGame:
    game: str


@dataclass(frozen=True)
class SwitchHouseRule:
    rule: str
    on: bool


@dataclass(frozen=True)
class RewriteRule:
    """Reword a players' rule, or drop it if there is no text. Rules count from 1; the default is the newest."""

    number: int | None = None
    text: str | None = None


@dataclass(frozen=True)
class Penalise:
    player: str
    count: int


@dataclass(frozen=True)
class Waive:
    """Pass on one's latest penalty. With no name, whoever was last told to drink."""

    player: str | None = None


@dataclass(frozen=True)
class PlayForPoints:
    player: str
    on: bool


@dataclass(frozen=True)
class CountIn:
    unit: str


@dataclass(frozen=True)
class Cap:
    most: int | None


GameAction = (
    Dice | Total | SayMexican | Believe | Call | GiveUp | Verdict | Flip | Answer | Skip | MakeRule
    | Crown | Name | GiveDoubles | Sloppy
)  # fmt: skip
SeatAction = Join | Leave | GoAway | ComeBack | Rename | GiveTurn
StakesAction = Penalise | Waive | PlayForPoints | CountIn | Cap
TableAction = SeatAction | StakesAction | Pause | Resume | End | SwitchGame | SwitchHouseRule | RewriteRule
Action = GameAction | TableAction
