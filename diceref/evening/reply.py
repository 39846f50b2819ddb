"""What comes of one utterance, for speech and every view to render."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from diceref.evening.history import Entry, History
from diceref.evening.looking_back import undo_in_words
from diceref.evening.questions import OpenQuestion
from engine.dice import digits
from engine.game import Awaiting
from engine.games import TITLES
from engine.seats import Player
from engine.stored import stored
from engine.table import Table
from lexicon.meanings import Adjustment
from lexicon.narrator import Narrator


@stored("manners")
class Manners:
    """How the table wants to be spoken to. Undo does not touch these."""

    slang: bool = False
    water_minutes: int | None = None
    quiet: bool = False
    teaching: bool = False

    def adjusted(self, to: Adjustment) -> "Manners | None":
        """None for an adjustment of the voice itself."""
        changes: dict[Adjustment, Manners] = {
            Adjustment.SLANG: replace(self, slang=True),
            Adjustment.NUMBERS: replace(self, slang=False),
            Adjustment.QUIET: replace(self, quiet=True),
            Adjustment.TALKATIVE: replace(self, quiet=False),
            Adjustment.TEACH: replace(self, teaching=True),
            Adjustment.STOP_TEACHING: replace(self, teaching=False),
        }
        return changes.get(to)


class Offer(StrEnum):
    """A yes-or-no question of the set-up. Each is the key of its wording."""

    RESUME = auto()
    LAST_TABLE = auto()
    COMPUTER = auto()


@dataclass(frozen=True)
class Gathering:
    """A table that is still being set up."""

    awaiting: Awaiting
    game: str | None = None
    players: tuple[str, ...] = ()
    unfinished: Table | None = None
    """The evening that the referee is offering to carry on."""
    offer: Offer | None = None
    computers: tuple[str, ...] = ()
    house_rules: frozenset[str] = frozenset()
    last_time: "Gathering | None" = None
    """What a yes would make of it, while the last table is on offer."""
    ready: bool = False
    """The game could start with these players."""


class Milestone(Enum):
    OPENED = auto()
    RESUMED = auto()
    UNDONE = auto()


@dataclass(frozen=True)
class Voice:
    """Who spoke, going by something other than the sound."""

    player: Player
    back: int = 0
    """0 if the words in hand were that player's own move. Else the table has named the speaker of earlier ones."""


@dataclass(frozen=True)
class Reply:
    heard: str
    said: str
    """Empty where the referee stays silent."""
    table: Table | Gathering
    manners: Manners
    change: Entry | Milestone | None = None
    history: History | None = None
    """The evening so far, once there is a table."""
    adjust: Adjustment | None = None
    """The table asked the voice to be faster, slower, louder or quieter."""
    aloud: bool = True
    """False if it is only to be shown, because the table has asked for quiet."""
    question: OpenQuestion | None = None
    """One that the referee has left open."""
    speaker: str | None = None
    """The player who is thought to have spoken."""
    voice: Voice | None = None
    span: tuple[float, float] | None = None
    """When the words started and ended, if they were heard: seconds within their file, or since listening began."""
    hint: str = ""
    """For a typed line that was taken as table talk."""
    redone: int = 0
    """After an undo, so many entries at the history's end are new: players' own choices, which it passed over."""
    private: bool = False
    """It answers one phone, and the table is as it was."""

    def undoes(self, by: Player | None = None) -> str:
        """In a few words, what an undo from this player's phone would take back. Empty if there is nothing."""
        return undo_in_words(self.history, Narrator(digits=True), by) if self.history else ""

    def as_json(self) -> dict[str, object]:
        line = {"heard": self.heard, "speaker": self.speaker, "said": self.said, "state": state_of(self.table)}
        return line | ({"start": round(self.span[0], 2), "end": round(self.span[1], 2)} if self.span else {})


def state_of(table: Table | Gathering) -> dict[str, object]:
    """The public form of the state."""
    if isinstance(table, Gathering):
        return {
            "game": table.game,
            "players": list(table.players),
            "turn": None,
            "awaiting": table.awaiting.value,
            "claim": None,
            **dict.fromkeys(TITLES),
            "rules": [],
            "drinks": dict.fromkeys(table.players, 0),
        }
    now, name = table.standing, table.seats.name
    return {
        "game": table.game,
        "players": list(table.seats.names),
        "turn": name(now.turn),
        "awaiting": now.awaiting.value,
        "claim": digits(now.claim) if now.claim else None,
        **{title: name(now.titles[title]) if title in now.titles else None for title in TITLES},
        "rules": list(table.rules),
        "drinks": table.drinks,
        **{what: dict(zip(map(name, held), held.values(), strict=True)) for what, held in now.counts.items()},
    }
