"""Who sits where. Play moves to the left, which is the next name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Seats:
    names: tuple[str, ...]
    away: frozenset[str] = frozenset()

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(name for name in self.names if name not in self.away)

    def left_of(self, player: str) -> str:
        return self._next_present(player, self.names)

    def right_of(self, player: str) -> str:
        return self._next_present(player, self.names[::-1])

    def _next_present(self, player: str, order: tuple[str, ...]) -> str:
        after = order.index(player) + 1
        return next(name for name in order[after:] + order[:after] if name not in self.away)
