"""What players do. Spoken, typed, tapped and replayed moves all arrive as these, and name people as they were named.

Each game adds moves of its own, in its folder.
"""

from typing import ClassVar

from engine.dice import Roll
from engine.stored import stored


class Action:
    bars_correction: ClassVar[bool] = False
    """Once it has been done, the dice before it can no longer be corrected."""
    personal: ClassVar[bool] = False
    """Only the player whose turn it is can do it, as against a fact that anybody may report."""
    partial: ClassVar[bool] = False
    """It stands for a move of which only a part is known, so no computer player can answer it."""

    @property
    def could_be(self) -> tuple[Roll, ...]:
        """The dice that such a move may have been, if they are few enough to ask about."""
        return ()


class GameAction(Action):
    """A move in the game that is being played."""


class TableAction(Action):
    """A change to the table, whatever the game."""


class Throw(GameAction):
    """Dice, however they were given."""

    personal = True


class NamedRoll(Throw):
    """A word that stands for dice."""

    roll: ClassVar[Roll]


@stored("dice")
class Dice(Throw):
    """A claim, a reveal, a roll or a penalty roll, as the game stands."""

    roll: Roll


@stored("total")
class Total(Throw):
    """One number: the face of a single die, or the total of two."""

    number: int


@stored("answer")
class Answer(GameAction):
    yes: bool


@stored("skip")
class Skip(GameAction):
    pass


@stored("make-rule")
class MakeRule(GameAction):
    text: str


@stored("name")
class Name(GameAction):
    """The players that a question asks for."""

    players: tuple[str, ...]


@stored("join")
class Join(TableAction):
    player: str
    after: str | None = None
    before: str | None = None


@stored("seat-computer")
class SeatComputer(TableAction):
    """A computer player joins, under a name of its own choosing."""


@stored("leave")
class Leave(TableAction):
    player: str
    heir: str | None = None


@stored("go-away")
class GoAway(TableAction):
    player: str
    heir: str | None = None


@stored("come-back")
class ComeBack(TableAction):
    player: str


@stored("rename")
class Rename(TableAction):
    player: str
    name: str


@stored("nickname")
class Nickname(TableAction):
    """Another name that the player answers to."""

    player: str
    name: str


@stored("give-turn")
class GiveTurn(TableAction):
    player: str
    takes_over: bool = False
    """They carry on from where the game is, such as a claim that is still to be answered."""


@stored("swap")
class Swap(TableAction):
    player: str
    other: str


@stored("reverse")
class Reverse(TableAction):
    """Play goes the other way round. Left and right stay where they are."""


@stored("start-again")
class StartAgain(TableAction):
    """The same people and house rules, with no drinks and no players' rules."""


@stored("new-round")
class NewRound(TableAction):
    """Drop the claim or the question in play."""


@stored("last-round")
class LastRound(TableAction):
    """The evening ends with this round. With minutes, the last round is to be called after that long."""

    on: bool = True
    minutes: int | None = None


@stored("pause")
class Pause(TableAction):
    pass


@stored("resume")
class Resume(TableAction):
    pass


@stored("end")
class End(TableAction):
    pass


@stored("switch-game")
class SwitchGame(TableAction):
    game: str


@stored("switch-house-rule")
class SwitchHouseRule(TableAction):
    rule: str
    on: bool
    value: str | None = None


@stored("add-rule")
class AddRule(TableAction):
    """A players' rule that no roll asked for."""

    text: str


@stored("rewrite-rule")
class RewriteRule(TableAction):
    """Reword a players' rule, or drop it if there is no text. Rules count from 1; the default is the newest."""

    number: int | None = None
    text: str | None = None


@stored("penalise")
class Penalise(TableAction):
    player: str
    count: int


@stored("penalise-all")
class PenaliseAll(TableAction):
    count: int


@stored("take-off")
class TakeOff(TableAction):
    player: str
    count: int


@stored("set-total")
class SetTotal(TableAction):
    player: str
    count: int


@stored("move-penalty")
class MovePenalty(TableAction):
    """It comes off the player, and goes to somebody else or to nobody.

    With no count, it is their latest. With no player, it is the latest of all.
    """

    player: str | None = None
    to: str | None = None
    count: int | None = None


@stored("waive")
class Waive(TableAction):
    """Pass on one's latest penalty. With no name, whoever was last told to drink."""

    player: str | None = None


@stored("play-for-points")
class PlayForPoints(TableAction):
    player: str
    on: bool


@stored("count-in")
class CountIn(TableAction):
    unit: str


@stored("cap")
class Cap(TableAction):
    most: int | None


SeatAction = Join | SeatComputer | Leave | GoAway | ComeBack | Rename | Nickname | GiveTurn | Swap | Reverse
StakesAction = Penalise | PenaliseAll | TakeOff | SetTotal | MovePenalty | Waive | PlayForPoints | CountIn | Cap
