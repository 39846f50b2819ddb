"""A name that is misspelt in the settings would have somebody told to drink who is not drinking."""

from collections.abc import Callable

from diceref.config.choices import nearest
from diceref.evening.evening import View
from diceref.evening.reply import Milestone, Reply
from engine.table import Table, as_spoken


class PointsWarning(View):
    """Looks once the players are known. It only warns, since the settings may name somebody who comes later."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn

    def show(self, reply: Reply) -> None:
        if reply.change is not Milestone.OPENED or not isinstance(table := reply.table, Table):
            return
        drinking = [name for name in table.seats.names if not table.stakes.on_points(name)]
        for name in sorted(table.stakes.for_points) if drinking else ():
            if as_spoken(name) not in map(as_spoken, table.seats.names):
                self._warn(
                    f'"{name}" is to play for points, but nobody here has that name. '
                    f"Did you mean {nearest(name, drinking)}?"
                )
