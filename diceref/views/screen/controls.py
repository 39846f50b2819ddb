"""What a page can be offered. The page says only which control was worked, and what that means is decided here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import partial

from diceref.evening.evening import Tap
from diceref.views.screen.scene import wording
from engine.actions import Action
from engine.referee import allows
from engine.seats import Player
from engine.table import Table
from lexicon.meanings import Meaning, Move
from lexicon.words import tidy

label_of = partial(wording, "control")

SHARED = Player(0)
"""Stands for a page that is nobody's own."""


class Misfilled(Exception):
    """Why what was typed will not do. It is for the page alone, and the referee never hears of it."""


class Kind(StrEnum):
    BUTTON = auto()
    SWITCH = auto()
    MENUS = auto()
    SHEET = auto()
    """A choice from each menu, and then words, which may be empty."""
    DICE = auto()
    PLAYERS = auto()
    TEXT = auto()
    NEWCOMER = auto()
    """A name, and then the player to sit after."""
    PENALTY = auto()
    """Nobody, or the player to give it to."""
    TOTAL = auto()
    """The total that was showing, and the one that is wanted."""


class Place(StrEnum):
    MAIN = auto()
    RESPONSE = auto()
    """Believe and Call, which never move."""
    REPLY = auto()
    """Beside the referee's open question, and apart from the moves of the player whose turn it is."""
    CHOICE = auto()
    """In the middle of a table that is being set up, where a television shows it too."""
    ASIDE = auto()
    MORE = auto()
    HOUSE = auto()
    PENALTIES = auto()
    TOTALS = auto()
    REGULARS = auto()
    OWN = auto()
    """On a seated phone's own page."""
    OWED = auto()
    """Beside a penalty that the phone's player has not yet seen."""
    NEWCOMER = auto()
    ENDED = auto()
    """Above the summary of a finished evening."""


@dataclass(frozen=True)
class Menu:
    title: str
    options: Mapping[str, str]
    """Each value, and the words for it."""


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    kind: Kind
    read: Callable[..., Tap]
    """Takes the values that were tapped or typed, and may raise Misfilled."""
    place: Place = Place.MAIN
    choices: tuple[str, ...] = ()
    fewest: int = 1
    most: int = 1
    """Values; or for text, characters; or the highest total."""
    menus: tuple[Menu, ...] = ()
    about: str = ""
    value: str | bool = ""
    """What it shows before it is worked."""
    shows: Mapping[str, object] = field(default_factory=dict)
    """Whatever else its kind draws."""
    whose: tuple[Player, ...] | None = None
    """Only these players' phones are offered it."""
    turn: Player | None = None
    """It is this player's move, so the other players' phones put it away."""
    urgent: bool = True
    """It answers the table as the player saw it, and lapses when that changes."""

    def as_json(self) -> dict[str, object]:
        menus = [{"title": menu.title, "options": list(menu.options.items())} for menu in self.menus]
        return {key: value for key, value in vars(self).items() if key not in ("read", "urgent")} | {"menus": menus}

    def is_for(self, player: Player | None) -> bool:
        return self.whose is None or (player or SHARED) in self.whose

    def tap(self, values: Sequence[object], seen: int, by: Player | None = None) -> Tap | None:
        """None unless the values are ones that this control offers."""
        if (checked := self._checked(values)) is None:
            return None
        tap = self.read(*checked)
        # A typed line never lapses, but the referee needs to know what it was typed in answer to.
        seen_at = seen if self.urgent or tap.meaning is None else None
        return replace(tap, seen=seen_at, by=by, sits_down=self.place is Place.NEWCOMER)

    def _checked(self, values: Sequence[object]) -> Sequence[object] | None:
        match self.kind, values:
            case Kind.TEXT | Kind.NEWCOMER, [str(text), *after]:
                seated = not after or (len(after) == 1 and after[0] in self.choices)
                return [tidy(text), *after] if seated and len(text) <= self.most and tidy(text) else None
            case Kind.MENUS, _ if len(values) == len(self.menus):
                offered = all(value in list(menu.options) for value, menu in zip(values, self.menus, strict=True))
                return values if offered else None
            case Kind.SHEET, [*chosen, str(text)] if len(text) <= self.most:
                return [*chosen, tidy(text)] if replace(self, kind=Kind.MENUS)._checked(chosen) else None
            case Kind.BUTTON | Kind.SWITCH, []:
                return values
            case Kind.SWITCH, [bool(wanted)] if wanted != self.value:
                return []
            case Kind.TOTAL, [self.value, int(wanted)] if 0 <= wanted <= self.most:
                return [int(wanted)]
            case Kind.DICE | Kind.PLAYERS | Kind.PENALTY, _ if self.fewest <= len(values) <= self.most:
                return values if all(value in self.choices for value in values) else None
        return None


def tap_for(label: str, action: Action) -> Tap:
    return Tap(label, Move((action,)))


def button(name: str, meaning: Meaning, place: Place = Place.MAIN, label: str = "") -> Control:
    label = label or label_of(name)
    return Control(name, label, Kind.BUTTON, lambda: Tap(label, meaning), place)


def if_allowed(table: Table, name: str, action: Action, place: Place) -> Iterator[Control]:
    if allows(table, action):
        yield button(name, Move((action,)), place)


def text_box(name: str, longest: int, read: Callable[[str], Tap], place: Place = Place.MAIN) -> Control:
    return Control(name, label_of(name), Kind.TEXT, read, place, most=longest)


def picker(name: str, label: str, moves: Mapping[str, Action], place: Place) -> Control:
    return Control(name, label, Kind.PLAYERS, lambda who: tap_for(f"{label}: {who}", moves[who]), place, tuple(moves))


def for_players(
    table: Table, name: str, action: Callable[[str], Action], place: Place, among: Sequence[str] = ()
) -> Iterator[Control]:
    """A list of the players to whom it can be done, if there are any."""
    if allowed := {player: action(player) for player in among or table.seats.names if allows(table, action(player))}:
        yield picker(name, label_of(name), allowed, place)
