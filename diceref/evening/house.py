"""What stays the same all evening."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from diceref.evening.regulars import Regulars
from lexicon.context import Context, Dialect


def _no_confusions(name: str, others: Sequence[str], context: Context) -> list[str]:
    return []


@dataclass(frozen=True)
class House:
    dialect: Dialect = field(default_factory=Dialect)
    acquaintances: tuple[str, ...] = ()
    """People who have played here before."""
    advises: bool = False
    """Tell first-timers what to say."""
    confusions: Callable[[str, Sequence[str], Context], list[str]] = _no_confusions
    """What a name will be mistaken for, where speech is heard."""
    clock: Callable[[], float] = time.monotonic
    regulars: Regulars = field(default_factory=Regulars)
