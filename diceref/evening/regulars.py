"""What is remembered of earlier evenings. One is won by most matches, or if it had none, by the lowest score."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from diceref.evening.honours import Best, lowest_score, most, sentence
from engine.seats import Player
from engine.stored import stored
from engine.table import Table, as_spoken
from lexicon.narrator import Narrator
from lexicon.wording import load

FORGOTTEN = "Former guest"
"""With a number, it takes the place of a forgotten name. Saved evenings hold it, so it never changes."""


def is_forgotten(name: str) -> bool:
    return bool(re.fullmatch(rf"{FORGOTTEN} \d+", name))


def column_names() -> dict[str, str]:
    """What each field of a Regular is called."""
    return dict(load("replies-honours")["regulars_column"])


@stored("result")
class Result:
    """How an evening stands, so that it can be ranked without reading its moves."""

    table: Table
    matches: Mapping[Player, int]

    @property
    def winners(self) -> Best:
        return most(self.matches) if self.matches else lowest_score(self.table)


@dataclass(frozen=True)
class Regular:
    player: str
    evenings: int
    won: int
    matches: int


class Regulars:
    """This one knows nobody. The store has its own."""

    def earlier(self) -> Sequence[Result]:
        """The evenings before this one, the latest first."""
        return ()

    def tonight(self) -> Result | None:
        return None

    def forget(self, name: str) -> bool:
        """Take the name out of all that is saved. False if the file could not be changed."""
        return True

    def knows(self, name: str) -> bool:
        results = (*filter(None, [self.tonight()]), *self.earlier())
        names = {each for result in results for each in result.table.seats.everyone if not is_forgotten(each)}
        return as_spoken(name) in map(as_spoken, names)

    def last_time(self) -> str:
        if not self.earlier():
            return Narrator().line("regulars", "no_evenings")
        last = self.earlier()[0]
        winners, count = last.winners
        if names := [name for name in map(last.table.seats.name, winners) if not is_forgotten(name)]:
            return sentence("regulars", "matches" if last.matches else "lowest", names, count)
        return Narrator().line("regulars", "forgotten" if winners else "level")

    def leaders(self) -> str:
        rows = self.table()
        if not rows or not rows[0].won:
            return Narrator().line("regulars", "no_leader")
        return sentence("regulars", "leaders", [row.player for row in rows if row.won == rows[0].won], rows[0].won)

    def table(self) -> tuple[Regular, ...]:
        """The best first. Tonight counts once it is over."""
        tonight = self.tonight()
        spellings: dict[str, str] = {}
        evenings, won, matches = Counter[str](), Counter[str](), Counter[str]()
        for result in (*([tonight] if tonight and tonight.table.over else []), *self.earlier()):
            winners, _ = result.winners
            for player in result.table.totals:
                if not is_forgotten(name := result.table.seats.name(player)):
                    name = spellings.setdefault(as_spoken(name), name)
                    evenings[name] += 1
                    won[name] += player in winners
                    matches[name] += result.matches.get(player, 0)
        rows = (Regular(name, evenings[name], won[name], matches[name]) for name in evenings)
        return tuple(sorted(rows, key=lambda row: (-row.won, -row.matches, -row.evenings, as_spoken(row.player))))
