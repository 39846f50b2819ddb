"""The table: seats, drinks and players' rules, which outlast any one game."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any

from engine.dice import Roll
from engine.events import Drinks
from engine.game import Awaiting, Game, Standing
from engine.games import GAMES
from engine.refusals import Refusal, Why
from engine.seats import Player, Seats
from engine.stored import stored

UNITS = ("drinks", "sips", "points")
LONGEST_NAME = 40
# Unicode takes no accent off these, and counts the Hangul fillers, which are blank, as letters.
PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("\u115f\u1160", "")
)


@stored("stakes")
class Stakes:
    unit: str = "drinks"
    cap: int | None = None
    """The most that one penalty can cost."""
    for_points: frozenset[str] = frozenset()
    """People who count points, whatever the others do. They go by name, since some may not have come yet."""

    def unit_for(self, name: str) -> str:
        return "points" if self.on_points(name) else self.unit

    def with_points_for(self, name: str, on: bool) -> "Stakes":
        others = frozenset(other for other in self.for_points if as_spoken(other) != as_spoken(name))
        return replace(self, for_points=others | {name} if on else others)

    def on_points(self, name: str) -> bool:
        return as_spoken(name) in map(as_spoken, self.for_points)


@stored("cup")
class Cup:
    """The computer players' dice. The engine only keeps them, and no view may show them."""

    seed: int = 0
    throws: int = 0
    dice: Roll = ()


class About(StrEnum):
    END = "end"


@stored("table")
class Table:
    game: str
    play: object
    """The game's own state."""
    seats: Seats
    totals: Mapping[Player, int]
    """Of everyone who has played, also those who left."""
    rules: tuple[str, ...] = ()
    house_rules: frozenset[str] = frozenset()
    stakes: Stakes = Stakes()
    poured: tuple[Drinks, ...] = ()
    """Each player's latest penalty, oldest first, which they may still pass on."""
    paused: bool = False
    ending: bool = False
    over: bool = False
    last_named: Player | None = None
    """Whoever last joined or was renamed: the one whose name may have been misheard."""
    computers: frozenset[Player] = frozenset()
    cup: Cup = Cup()
    last_round: Player | None = None
    """Whose turn it was when the last round was called."""
    minutes_to_play: int | None = None
    """Before the last round is called. Whoever has a clock counts them."""

    @property
    def drinks(self) -> dict[str, int]:
        """The totals by name."""
        return {self.seats.name(player): total for player, total in self.totals.items()}

    @property
    def in_play(self) -> bool:
        is_short = len(self.seats.present) < self.playing.fewest
        is_stopped = self.over or self.ending or self.paused or is_short
        return not is_stopped and self.playing.standing(self.play).awaiting is not Awaiting.PLAYERS

    def unit_for(self, player: Player) -> str:
        return self.stakes.unit_for(self.seats.name(player))

    def with_computer(self, player: Player) -> "Table":
        stakes = self.stakes.with_points_for(self.seats.name(player), True)
        return replace(self, computers=self.computers | {player}, stakes=stakes)

    @property
    def playing(self) -> Game[Any]:
        return GAMES[self.game]

    @property
    def standing(self) -> Standing:
        now = self.playing.standing(self.play)
        if self.over:
            return replace(now, awaiting=Awaiting.NOTHING, about=None)
        if self.ending:
            return replace(now, awaiting=Awaiting.CONFIRM, about=About.END)
        if self.paused:
            return replace(now, awaiting=Awaiting.RESUME, about=None)
        if len(self.seats.present) < self.playing.fewest:
            return replace(now, awaiting=Awaiting.PLAYERS, about=None)
        return now


def open_table(
    game: str,
    players: Sequence[str],
    house_rules: Iterable[str] = (),
    stakes: Stakes | None = None,
    computers: Iterable[str] = (),
    seed: int = 0,
) -> Table:
    """`computers` are among the players."""
    check_numbers(game, seated=len(players), present=len(players))
    for count, player in enumerate(players):
        check_new_name(player, players[:count])
    seats = Seats(tuple(players), tuple(map(Player, range(1, len(players) + 1))))
    table = Table(
        game,
        GAMES[game].adapt(GAMES[game].start(seats), seats, frozenset(house_rules))[0],
        seats,
        totals=dict.fromkeys(seats.order, 0),
        house_rules=frozenset(house_rules),
        stakes=stakes or Stakes(),
        cup=Cup(seed),
    )
    for name in computers:
        table = table.with_computer(seats.find_seated(name))
    check_computers(table, game)
    if table.computers >= set(seats.order):
        raise Refusal(Why.ONLY_COMPUTERS)
    return table


def empty_table(game: str, house_rules: frozenset[str], stakes: Stakes | None = None) -> Table:
    """It stands for the rules alone, and nothing can be played at it."""
    return Table(game, None, Seats((), ()), {}, house_rules=house_rules, stakes=stakes or Stakes())


def check_computers(table: Table, game: str) -> None:
    if table.computers & set(table.seats.order) and not GAMES[game].payoffs:
        raise Refusal(Why.NO_GAME_FOR_A_COMPUTER, game=game)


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
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold().translate(PLAIN_LETTERS)))
