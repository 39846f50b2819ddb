"""The states that a game of Three-Man can be in."""

from dataclasses import field, replace

from engine.dice import Roll
from engine.games.three_man.sheet import DICE, Ask
from engine.seats import Player
from engine.stored import stored


@stored("roll-off")
class RollOff:
    waiting: tuple[Player, ...]
    totals: tuple[tuple[Player, int], ...] = ()
    tie_break: bool = False


@stored("first-three")
class FirstThree:
    """One die goes round until somebody rolls a three."""

    roller: Player


@stored("asked")
class Asked:
    ask: Ask
    roll: Roll
    drinker: Player | None = None
    roller: Player | None = None
    """One of the two may be known already, after half an answer to doubles."""


@stored("penalty")
class Penalty:
    """One die after `doubles` of that face, or both dice for a sloppy roll."""

    player: Player
    doubles: int | None = None
    given_both: bool = False

    @property
    def dice(self) -> int:
        return 1 if self.doubles and not self.given_both else DICE


Due = Asked | Penalty


@stored("turn")
class Turn:
    roller: Player
    three_man: Player
    crowned: frozenset[Player]
    """Everyone who has held the title."""
    due: Due | None = None
    may_hand_on: bool = False
    streak: int = 0
    later: tuple[Due, ...] = ()
    """What else the same roll has made due."""
    thumb_master: Player | None = None
    # It only tells an echo from a move, so it is no part of where the game stands.
    shout: str | None = field(default=None, compare=False)
    """The name of the last roll, which the table is likely to call out."""

    @property
    def dues(self) -> tuple[Due, ...]:
        return (self.due, *self.later) if self.due else ()

    def owing(self, *dues: Due) -> "Turn":
        return replace(self, due=dues[0] if dues else None, later=dues[1:])

    def settled(self, *instead: Due) -> "Turn":
        """With what is due now done, or replaced."""
        return self.owing(*instead, *self.later)

    def passed_to(self, player: Player) -> "Turn":
        return Turn(player, self.three_man, self.crowned, thumb_master=self.thumb_master)


Opening = RollOff | FirstThree
Phase = Opening | Turn
