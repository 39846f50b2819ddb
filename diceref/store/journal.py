"""Saving an evening as it is played. Whatever happens to the file, the game goes on."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Self

from diceref.config.home import evenings_file
from diceref.errors import Failure
from diceref.evening.evening import View
from diceref.evening.history import History
from diceref.evening.regulars import Regulars, Result, is_forgotten
from diceref.evening.reply import Manners, Milestone, Reply
from diceref.store.codec import decode, encode
from diceref.store.database import Database, Heading, SavedEvening, Unusable
from diceref.store.forgetting import Forgetting
from engine.table import Table, as_spoken

MOST_ACQUAINTANCES = 30
RECENT_EVENINGS = 100
# A failing disk can be slow to say so, and must not delay every move.
RETRY_SECONDS = 30


class Journal(View, Regulars):
    """It comes first among the views, so that each change is on the disk before anybody is told of it."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._database = Database(evenings_file())
        self._offered: SavedEvening | None = None
        self._evening: SavedEvening | None = None
        self._warned = self._given_up = self._behind = self._waiting = False
        self._headings: list[Heading] | None = None
        self._retry_at = -math.inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._behind:
            self._save()
        self._database.close()

    def acquaintances(self) -> tuple[str, ...]:
        """Names from earlier evenings, the most recent first."""
        names: dict[str, str] = {}
        for heading in self._recent:
            table = heading.table
            for name in (table.seats.name(player) for player in table.totals if player not in table.computers):
                if not is_forgotten(name):
                    names.setdefault(as_spoken(name), name)
        return tuple(names.values())[:MOST_ACQUAINTANCES]

    def last_table(self) -> Table | None:
        if not self._recent:
            return None
        table, seats = self._recent[0].table, self._recent[0].table.seats
        order = tuple(player for player in seats.order if not is_forgotten(seats.name(player)))
        return replace(table, seats=replace(seats, order=order))

    def regulars(self) -> Regulars:
        return self

    def earlier(self) -> list[Result]:
        if self._headings is None:
            self._headings = []
            with self._carrying_on():
                self._headings = self._database.headings()
        tonight = self._evening and self._evening.number
        return [heading.result for heading in self._headings if heading.moves and heading.number != tonight]

    def tonight(self) -> Result | None:
        evening = self._evening
        return decode(evening.encoded(Result(evening.history.table, evening.matches))) if evening else None

    def forget(self, name: str) -> bool:
        try:
            changed = self._database.forget(name)
        except Failure as failure:
            self._warn(str(failure))
            return False
        self._headings = None
        vars(self).pop("_recent", None)
        for evening in filter(None, [self._evening or self._offered]):
            unsaved = map(encode, [evening.history.table])
            evening.forgotten.append(changed.get(evening.number or 0) or Forgetting(name, unsaved))
        return True

    def wait_for_a_move(self) -> None:
        """Until a new evening has one, it is not saved, so the last one is still the one to resume."""
        self._waiting = True

    def unfinished(self, within_hours: float | None, or_ended: bool = False) -> tuple[History, Manners] | None:
        """The latest evening, unless it is over. Milestone.RESUMED continues it."""
        latest = next((heading for heading in self._recent if heading.played or not or_ended), None)
        if not latest or (latest.table.over and not or_ended):
            return None
        if within_hours is not None and time.time() - latest.changed_at > within_hours * 3600:
            return None
        with self._carrying_on():
            self._offered = self._database.load(latest.number)
        return (self._offered.history, self._offered.manners) if self._offered else None

    def show(self, reply: Reply) -> None:
        if reply.history and reply.change in (Milestone.OPENED, Milestone.RESUMED):
            resumed = reply.change is Milestone.RESUMED
            self._evening = self._offered if resumed else SavedEvening(reply.history, reply.manners)
        evening = self._evening
        if evening and self._waiting and not (evening.number or evening.history.entries):
            return
        if evening and (reply.change not in (None, Milestone.RESUMED) or reply.manners != evening.manners):
            # After an undo, the file holds an entry too many.
            evening.manners, evening.saved = (
                reply.manners,
                min(evening.saved, len(evening.history.entries) - reply.redone),
            )
            if time.monotonic() >= self._retry_at:
                self._save()

    @cached_property
    def _recent(self) -> list[Heading]:
        with self._carrying_on():
            return self._database.headings(RECENT_EVENINGS)
        return []

    def _save(self) -> None:
        if self._evening and not self._given_up:
            self._behind = False
            with self._carrying_on():
                self._database.save(self._evening)
                return
            self._behind, self._retry_at = True, time.monotonic() + RETRY_SECONDS

    @contextmanager
    def _carrying_on(self) -> Iterator[None]:
        try:
            yield
        except Failure as failure:
            self._given_up |= isinstance(failure, Unusable)
            if not self._warned:
                self._warned = True
                self._warn(f"This evening is not being saved. {failure}")
