"""Who the players are, and where they sit. Each seat is on the left of the one before it."""

from collections.abc import Mapping
from typing import Any

from engine.refusals import Refusal, Why
from engine.stored import stored, stored_as


@stored_as("player")
class Player(int):
    """An identity that outlives a rename, a departure and a return: 1 for the first to arrive, and so on."""


@stored("seats")
class Seats:
    everyone: tuple[str, ...]
    """The names of all who have played, in order of arrival. Only the seats keep names."""
    order: tuple[Player, ...]
    """Those who have a seat."""
    away: frozenset[Player] = frozenset()
    backwards: bool = False
    """Play moves to the right, and not as usual to the left."""
    nicknames: tuple[tuple[str, Player], ...] = ()
    vacated: tuple[tuple[Player, ...], ...] = ()
    """For each player who has left: the seats as they were then, up to and including their own."""

    @property
    def present(self) -> tuple[Player, ...]:
        return tuple(player for player in self.order if player not in self.away)

    @property
    def names(self) -> tuple[str, ...]:
        """In seat order."""
        return tuple(map(self.name, self.order))

    def name(self, player: Player) -> str:
        return self.everyone[player - 1]

    def named(self, facts: Mapping[str, Any]) -> dict[str, Any]:
        """The same facts, with each player's name in their place."""
        return {key: self.name(fact) if isinstance(fact, Player) else fact for key, fact in facts.items()}

    def find_seated(self, name: str) -> Player:
        if name not in self.names:
            raise Refusal(Why.NO_SUCH_PLAYER, player=name)
        return Player(self.everyone.index(name) + 1)

    def find_present(self, name: str) -> Player:
        if (player := self.find_seated(name)) in self.away:
            raise Refusal(Why.PLAYER_IS_AWAY, player=player)
        return player

    def after(self, player: Player) -> Player:
        """Who plays next."""
        return self.right_of(player) if self.backwards else self.left_of(player)

    def left_of(self, player: Player) -> Player:
        return self._next_present(player, self.order)

    def right_of(self, player: Player) -> Player:
        return self._next_present(player, self.order[::-1])

    def _next_present(self, player: Player, order: tuple[Player, ...]) -> Player:
        after = order.index(player) + 1
        return next(other for other in order[after:] + order[:after] if other not in self.away)
