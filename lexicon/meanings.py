"""What an utterance can mean. Equal meanings compare equal, whatever the wording."""

import re
from dataclasses import dataclass, field

from engine.actions import Action, Dice, SayMexican
from engine.dice import Roll
from engine.games.mexican.ranking import MEXICAN


@dataclass(frozen=True)
class Move:
    actions: tuple[Action, ...]
    addressed: bool = field(default=False, compare=False)
    """It began with the wake word, so it was certainly not table talk."""


@dataclass(frozen=True)
class Correction:
    """Other dice in place of the last ones."""

    action: Action
    repeating: bool = field(default=False, compare=False)
    """It began "I said", which is also how people answer "Again?"."""


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Question:
    text: str


@dataclass(frozen=True)
class Unclear:
    """Meant for the referee, but not certain or not complete. `why` names the reply."""

    why: str = "again"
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
class Adjust:
    """How the referee speaks: faster, slower, louder, quieter, slang or numbers."""

    manner: str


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
    Move | Correction | Undo | Question | Unclear | Either | Choose | Respell | Adjust | RemindOfWater | Introduce
    | TableTalk
)  # fmt: skip


def dice_of(meaning: Meaning) -> Roll | None:
    match meaning:
        case Move((*_, Dice(roll))) | Move((Dice(roll), *_)) | Correction(Dice(roll)):
            return roll
        case Move((*_, SayMexican())) | Correction(SayMexican()):
            return MEXICAN
    return None


def intent_of(meaning: Meaning) -> str:
    """The name that `parse` and `hear` print. Other programs rely on these, and a test pins them."""
    if dice_of(meaning):
        return "roll"
    match meaning:
        case TableTalk():
            return "none"
        case Either():
            return "unclear"
    named = meaning.actions[0] if isinstance(meaning, Move) else meaning
    return re.sub(r"(?<!^)(?=[A-Z])", "-", type(named).__name__).lower()
