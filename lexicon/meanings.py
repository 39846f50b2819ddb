"""What an utterance can mean. Equal meanings compare equal, whatever the wording."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from engine.actions import Action, Dice, NamedRoll
from engine.dice import Roll
from engine.stored import NAMES


@dataclass(frozen=True)
class Move:
    actions: tuple[Action, ...]
    addressed: bool = field(default=False, compare=False)
    """It began with the wake word, so it was certainly not table talk."""
    by: str | None = None
    """Who acts, if the sentence says so."""


@dataclass(frozen=True)
class Missed:
    """A move that the referee did not hear, which came before the last one."""

    move: Move


@dataclass(frozen=True)
class Likely:
    """Probably meant, but not certainly. The referee checks before it acts."""

    meaning: "Meaning"


@dataclass(frozen=True)
class Correction:
    """Other dice in place of the last ones."""

    action: Action
    repeating: bool = field(default=False, compare=False)
    """It began "I said", which is also how people answer "Again?"."""
    outright: bool = field(default=False, compare=False)
    """It began "correction" or "no", and not as the next player's own dice might: "sorry, six five"."""


@dataclass(frozen=True)
class Undo:
    by: str | None = field(default=None, compare=False)
    """Who asks, if that is known."""


@dataclass(frozen=True)
class Question:
    text: str


class Past(StrEnum):
    MOVES = auto()
    LAST_TIME = auto()
    ALL_TIME = auto()


@dataclass(frozen=True)
class LookBack:
    """A question about the last few moves, or about earlier evenings."""

    at: Past


@dataclass(frozen=True)
class Forget:
    """Take a person out of the saved evenings."""

    name: str
    confirmed: bool = False


@dataclass(frozen=True)
class Retracted:
    """A move or a request that was taken back in the same breath."""


@dataclass(frozen=True)
class SuggestedRule:
    """The rule that the referee has just suggested."""


class Doubt(StrEnum):
    """Each is the key of its reply."""

    AGAIN = auto()
    COUNT = auto()
    FACE = auto()
    TOTAL = auto()
    CLAIM = auto()
    """It sounded like dice, but they were not made out."""
    REQUEST = auto()
    """It was said to the referee, and is neither a question nor a known request."""
    RULE = auto()
    NAME = auto()
    WHO = auto()
    """Somebody said "I", in a voice that is not known."""
    TOO_LONG = "too long"


@dataclass(frozen=True)
class Unclear:
    """Meant for the referee, but not certain or not complete."""

    why: Doubt = Doubt.AGAIN
    number: int = 0


@dataclass(frozen=True)
class Either:
    """Two readings, too close to choose between."""

    first: "Meaning"
    second: "Meaning"


@dataclass(frozen=True)
class Choose:
    """The answer to "this, or that?": 0 for the first."""

    which: int


@dataclass(frozen=True)
class Respell:
    """The right name for the newest player."""

    name: str


@dataclass(frozen=True)
class Spoke:
    """Whose voice the latest words were in."""

    player: str


class Adjustment(StrEnum):
    FASTER = auto()
    SLOWER = auto()
    LOUDER = auto()
    QUIETER = auto()
    SLANG = auto()
    NUMBERS = auto()
    QUIET = auto()
    """Aloud, only drinks and questions."""
    TALKATIVE = auto()
    TEACH = auto()
    STOP_TEACHING = auto()


@dataclass(frozen=True)
class Adjust:
    """How the referee speaks."""

    to: Adjustment


@dataclass(frozen=True)
class RemindOfWater:
    minutes: int | None


@dataclass(frozen=True)
class Introduce:
    """The players, named while setting up."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class TableTalk:
    pass


Meaning = (
    Move | Missed | Likely | Correction | Undo | Question | Unclear | Either | Choose | Respell | Spoke
    | Adjust | RemindOfWater | Introduce | LookBack | Forget | Retracted | SuggestedRule | TableTalk
)  # fmt: skip


# What `parse` and `hear` print. Other programs rely on these. A move's intent is its action's stored name.
_INTENTS = {
    TableTalk: "none",
    Unclear: "unclear",
    Either: "unclear",
    Likely: "unclear",
    Missed: "missed",
    Correction: "correction",
    Undo: "undo",
    Question: "question",
    LookBack: "question",
    Forget: "forget",
    Retracted: "none",
    SuggestedRule: "suggested-rule",
    Choose: "choose",
    Respell: "respell",
    Spoke: "spoke",
    Adjust: "adjust",
    RemindOfWater: "remind-of-water",
    Introduce: "introduce",
}


def actions_of(meaning: Meaning) -> tuple[Action, ...]:
    if isinstance(meaning, Correction):
        return (meaning.action,)
    return meaning.actions if isinstance(meaning, Move) else ()


def dice_of(meaning: Meaning) -> Roll | None:
    return next((action.roll for action in actions_of(meaning) if isinstance(action, Dice | NamedRoll)), None)


def intent_of(meaning: Meaning) -> str:
    if dice_of(meaning):
        return "roll"
    return NAMES[type(meaning.actions[0])] if isinstance(meaning, Move) else _INTENTS[type(meaning)]
