"""The actions, events and refusals of Three-Man."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import ClassVar

from engine.actions import GameAction, NamedRoll, Throw
from engine.dice import Roll, totalling
from engine.events import Event
from engine.seats import Player
from engine.stored import stored


@stored("crown")
class Crown(GameAction):
    player: str


@stored("give-doubles")
class GiveDoubles(GameAction):
    """The answer may come in pieces."""

    drinker: str | None
    roller: str | None


@stored("sloppy")
class Sloppy(GameAction):
    pass


@stored("thumbs")
class Thumbs(GameAction):
    """The last to follow the Thumb Master. "I was last" names nobody."""

    player: str | None


@stored("some-roll")
class SomeRoll(Throw):
    """A roll that is known only by its total. It does what every roll of that total does."""

    partial = True
    total: int

    @property
    def could_be(self) -> tuple[Roll, ...]:
        return tuple(sorted(totalling(self.total), reverse=True))


@stored("pass-dice")
class PassDice(Throw):
    """One of the rolls that do nothing, whichever it was."""

    partial = True


class RollName(NamedRoll):
    """A roll given by what it does. `roll` is the usual one, but the table's sheet decides."""

    effect: ClassVar[str]


@stored("say-social")
class SaySocial(RollName):
    roll, effect = (5, 1), "social"


@stored("say-nose")
class SayNose(RollName):
    roll, effect = (4, 1), "nose"


@stored("say-minority")
class SayMinority(RollName):
    roll, effect = (3, 1), "minority"


@stored("say-nothing")
class SayNothing(RollName):
    roll, effect = (4, 2), "nothing"


ROLL_NAMES = SaySocial(), SayNose(), SayMinority(), SayNothing()


@stored("tied")
class Tied(Event):
    players: tuple[Player, ...]


@stored("crowned")
class Crowned(Event):
    player: Player


@stored("title-loosened")
class TitleLoosened(Event):
    """The title can move now. By custom it goes to one of the `uncrowned`."""

    holder: Player
    uncrowned: tuple[Player, ...]


@stored("thumb-moved")
class ThumbMoved(Event):
    master: Player | None


@stored("words-called")
class WordsCalled(Event):
    """The table's own words for the roll."""

    text: str


@stored("streak-grew")
class StreakGrew(Event):
    player: Player
    length: int


@stored("dice-spilled")
class DiceSpilled(Event):
    player: Player


class Objection(StrEnum):
    TOTAL_NOT_ENOUGH = auto()
    TITLE_STAYS = auto()
    ALREADY_THREE_MAN = auto()
    TWO_OTHER_PLAYERS = auto()
    NOT_A_MINORITY = auto()
    ONE_NOSE = auto()
    ONE_OR_TWO_OTHERS = auto()
    NO_THUMB_MASTER = auto()
    THUMB_MASTER_IS_FIRST = auto()
    WHOSE_THUMB = auto()
    SAME_AGAIN = auto()


class About(StrEnum):
    FIRST_THREE = auto()
    # The half of an answer to doubles that is still to come.
    DRINKER = auto()
    ROLLER = auto()
    OTHER_DIE = auto()


class Reason(StrEnum):
    """Drinks that come straight from a roll have its ruling's name as their reason."""

    DOUBLES = "doubles"
    MINORITY = "minority"
    NOSE = "nose"
    THUMBS = "thumbs"
    RETALIATION = "retaliation"
    SLOPPY_DICE = "sloppy dice"


def longest_streak(events: Sequence[Event], player: Player) -> int:
    lengths = (event.length for event in events if isinstance(event, StreakGrew) and event.player == player)
    return max(lengths, default=0)
