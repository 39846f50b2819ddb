"""How a game goes at a real table, where moves are hinted at, half heard or made without a word."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Generic, TypeVar

from engine.actions import GameAction
from engine.dice import Roll
from engine.seats import Seats

Play = TypeVar("Play")


class Wording(StrEnum):
    """How outright a move was put."""

    PHRASE = auto()
    """The whole utterance is a known way to say it."""
    SENTENCE = auto()
    """So is a part of the utterance."""
    IDIOM = auto()
    """No known wording fits, but the words are like those of such a move."""
    HEDGED = auto()
    """The words themselves leave room for doubt."""
    IMPLIED = auto()
    """Only the speaker and the moment make a move of it."""


@dataclass(frozen=True)
class Mentions:
    """All that a game may know of an utterance."""

    players: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    """Those that stand alone, and not in a run of dice."""
    dice: tuple[Roll, ...] = ()
    """Runs of numbers that could be dice, though no wording may fit them."""
    has_a_remark: bool = False
    """Any word that is no number."""
    speaker: str | None = None

    @property
    def anybody(self) -> tuple[str, ...]:
        """Whoever it may be about: "Bob was last", or "that was me"."""
        return tuple(dict.fromkeys((*self.players, *filter(None, [self.speaker]))))


@dataclass(frozen=True)
class Habits(Generic[Play]):
    """The moves that it lists are candidates: those that the game refuses are dropped."""

    usual: Callable[[Play, GameAction], float]
    """Roughly, the chance that this is the next move. It matters most among the moves of one kind."""
    unheard: Callable[[Play, Seats], Iterable[GameAction]]
    """What may have been done without the referee hearing a word of it."""
    implied: Callable[[Play, Mentions], Iterable[GameAction]]
    """What words that fit no wording may still have done."""
    garbled: tuple[GameAction, ...] = ()
    """What stands for dice that were said but not made out, if the game can go on without them."""
