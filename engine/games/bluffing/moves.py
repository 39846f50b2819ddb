"""The actions, events and refusals of a bluffing round."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from fractions import Fraction

from engine.actions import GameAction, NamedRoll, Throw
from engine.dice import Roll
from engine.events import Drinks, Event
from engine.seats import Player
from engine.stored import stored


class SayTop(NamedRoll):
    """A word for the highest roll."""


@stored("some-claim")
class SomeClaim(Throw):
    """A claim whose dice nobody caught."""

    partial = True


@stored("believe")
class Believe(GameAction):
    personal = True


@stored("call")
class Call(GameAction):
    personal = bars_correction = True


@stored("give-up")
class GiveUp(GameAction):
    personal = True


@stored("verdict")
class Verdict(GameAction):
    bluffed: bool


@stored("claimed")
class Claimed(Event):
    player: Player
    roll: Roll
    """Empty if nobody caught the dice."""
    top: bool
    """Nothing beats it."""


@stored("fell-short")
class FellShort(Event):
    player: Player
    roll: Roll
    to_beat: Roll


@stored("believed")
class Believed(Event):
    player: Player


@stored("called")
class Called(Event):
    player: Player


@stored("revealed")
class Revealed(Event):
    claimant: Player
    caller: Player
    shown: Roll | None
    bluffed: bool

    def penalty(self, count: int) -> Drinks:
        """For whichever of the two was wrong."""
        if self.bluffed:
            return Drinks(self.claimant, count, Reason.BLUFF)
        return Drinks(self.caller, count, Reason.WRONG_CALL)


class Objection(StrEnum):
    NO_CLAIM = auto()
    CALL_INSTEAD = auto()
    NOTHING_BEATS_IT = auto()
    NOT_HIGHER = auto()
    CLAIM_UNHEARD = auto()


class Reason(StrEnum):
    BLUFF = "bluff"
    WRONG_CALL = "wrong call"
    FELL_SHORT = "fell short"


class About(StrEnum):
    TO_BEAT = "to beat"
    TO_MATCH = "to match"
    UNHEARD = "unheard"


def bluffs_caught(events: Sequence[Event], player: Player) -> int:
    """Other people's bluffs that the player called."""
    return sum(isinstance(event, Revealed) and event.bluffed and event.caller == player for event in events)


def best_bluffers(events: Sequence[Event]) -> tuple[tuple[Player, ...], int, int]:
    """Who was most often right when called, how often, and out of how many lifted cups.

    A good bluffer is doubted when telling the truth, and believed when not. Only a lifted cup tells which it was.
    """
    cups = [event for event in events if isinstance(event, Revealed)]
    lifted, won = Counter(cup.claimant for cup in cups), Counter(cup.claimant for cup in cups if not cup.bluffed)
    records = {player: (Fraction(won[player], count), count) for player, count in lifted.items()}
    best = tuple(player for player in records if records[player] == max(records.values()))
    return (best, won[best[0]], lifted[best[0]]) if best else ((), 0, 0)
