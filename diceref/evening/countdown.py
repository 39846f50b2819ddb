"""The minutes that a table has given itself before the last round."""

from collections.abc import Callable

from diceref.evening.history import Entry
from engine.actions import LastRound
from engine.table import Table


class Countdown:
    """It starts afresh when the evening is resumed, or an undo brings the minutes back."""

    def __init__(self, table: Table, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._minutes, self._since = table.minutes_to_play, clock()

    def follow(self, table: Table, change: object) -> None:
        is_set = isinstance(change, Entry) and any(isinstance(action, LastRound) for action in change.actions)
        if is_set or table.minutes_to_play != self._minutes:
            self._minutes, self._since = table.minutes_to_play, self._clock()

    @property
    def has_run_out(self) -> bool:
        return self._minutes is not None and self._clock() - self._since >= self._minutes * 60
