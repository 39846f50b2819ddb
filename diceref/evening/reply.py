"""What comes of one utterance, for speech and every view to render."""

from dataclasses import dataclass
from enum import Enum, auto

from diceref.evening.history import Entry
from engine.dice import digits
from engine.game import Awaiting
from engine.table import Table


@dataclass(frozen=True)
class Manners:
    """How the table wants to be spoken to. Undo does not touch these."""

    slang: bool = False
    water_minutes: int | None = None


@dataclass(frozen=True)
class Gathering:
    """A table that is still being set up."""

    awaiting: Awaiting
    game: str | None = None
    players: tuple[str, ...] = ()


class Milestone(Enum):
    OPENED = auto()
    RESUMED = auto()
    UNDONE = auto()


@dataclass(frozen=True)
class Reply:
    heard: str
    said: str
    """Empty where the referee stays silent."""
    table: Table | Gathering
    manners: Manners
    change: Entry | Milestone | None = None
    adjust: str | None = None
    """The table asked the voice to be faster, slower, louder or quieter."""

    def as_json(self) -> dict[str, object]:
        return {"heard": self.heard, "said": self.said, "state": state_of(self.table)}


def state_of(table: Table | Gathering) -> dict[str, object]:
    """The public form of the state."""
    if isinstance(table, Gathering):
        return {
            "game": table.game,
            "players": list(table.players),
            "turn": None,
            "awaiting": table.awaiting.value,
            "claim": None,
            "three_man": None,
            "rules": [],
            "drinks": dict.fromkeys(table.players, 0),
        }
    now = table.standing
    return {
        "game": table.game,
        "players": list(table.seats.names),
        "turn": now.turn,
        "awaiting": now.awaiting.value,
        "claim": digits(now.claim) if now.claim else None,
        "three_man": now.three_man,
        "rules": list(table.rules),
        "drinks": dict(table.drinks),
    }
