"""The table: seats, drinks and players' rules, which outlast any one game."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engine.events import Drinks
from engine.game import Awaiting, Game, Standing
from engine.games import GAMES
from engine.refusals import Refusal, Why
from engine.seats import Seats

UNITS = ("drinks", "sips", "points")
LONGEST_NAME = 40


@dataclass(frozen=True)
class Stakes:
    unit: str = "drinks"
    cap: int | None = None
    """The most that one penalty can cost."""
    for_points: frozenset[str] = frozenset()
    """Players who count points, whatever the others do."""

    def unit_for(self, player: str) -> str:
        return "points" if self.on_points(player) else self.unit

    def with_points_for(self, player: str, on: bool) -> "Stakes":
        others = frozenset(name for name in self.for_points if as_spoken(name) != as_spoken(player))
        return replace(self, for_points=others | {player} if on else others)

    def on_points(self, player: str) -> bool:
        return as_spoken(player) in map(as_spoken, self.for_points)


@dataclass(frozen=True)
class Table:
    game: str
    play: object
    """The game's own state."""
    seats: Seats
    drinks: Mapping[str, int]
    """Totals for everyone who has played, also those who left."""
    rules: tuple[str, ...] = ()
    house_rules: frozenset[str] = frozenset()
    stakes: Stakes = field(default_factory=Stakes)
    poured: tuple[Drinks, ...] = ()
    """Each player's latest penalty, oldest first, which they may still pass on."""
    paused: bool = False
    ending: bool = False
    over: bool = False

    @property
    def playing(self) -> Game[Any]:
        return GAMES[self.game]

    @property
    def standing(self) -> Standing:
        now = self.playing.standing(self.play)
        if self.over:
            return replace(now, awaiting=Awaiting.NOTHING, about="")
        if self.ending:
            return replace(now, awaiting=Awaiting.CONFIRM, about="end")
        if self.paused:
            return replace(now, awaiting=Awaiting.RESUME, about="")
        if len(self.seats.present) < self.playing.fewest:
            return replace(now, awaiting=Awaiting.PLAYERS, about="")
        return now


def open_table(
    game: str, players: Sequence[str], house_rules: Iterable[str] = (), stakes: Stakes | None = None
) -> Table:
    check_numbers(game, seated=len(players), present=len(players))
    for count, player in enumerate(players):
        check_new_name(player, players[:count])
    seats = Seats(tuple(players))
    return Table(
        game,
        GAMES[game].start(seats),
        seats,
        drinks=dict.fromkeys(players, 0),
        house_rules=frozenset(house_rules),
        stakes=stakes or Stakes(),
    )


def check_numbers(game: str, seated: int, present: int | None = None) -> None:
    if seated > GAMES[game].most:
        raise Refusal(Why.TOO_MANY_PLAYERS, game=game, most=GAMES[game].most)
    if present is not None and present < GAMES[game].fewest:
        raise Refusal(Why.TOO_FEW_PLAYERS, game=game, fewest=GAMES[game].fewest)


def check_new_name(name: str, taken: Iterable[str]) -> None:
    if len(name) > LONGEST_NAME or not as_spoken(name):
        raise Refusal(Why.BAD_NAME, most=LONGEST_NAME)
    if as_spoken(name) in map(as_spoken, taken):
        raise Refusal(Why.NAME_TAKEN, player=name)


def as_spoken(name: str) -> str:
    """Names that differ only in case, accents or punctuation are one name at a table."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
