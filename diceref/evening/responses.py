"""What the referee decides to do about an utterance, before it becomes a reply."""

from dataclasses import dataclass

from diceref.evening.history import Entry
from diceref.evening.reply import Milestone
from lexicon.meanings import Meaning


@dataclass(frozen=True)
class Check:
    """A yes-or-no question about a move that has not been played yet."""

    on_yes: Meaning
    on_no: str = ""
    """What to say, if not just who is next."""


@dataclass(frozen=True)
class Choice:
    """A question of the form "this, or that?"."""

    options: tuple[tuple[str, Meaning], ...]
    """Each with its label."""


@dataclass(frozen=True)
class Response:
    said: str = ""
    change: Entry | Milestone | None = None
    asks: Check | Choice | None = None


SILENCE = Response()
