"""The moves that a page offers now. The engine is asked which are possible, so the rules are not repeated here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import partial
from itertools import groupby

from diceref.evening.evening import Tap
from diceref.evening.reply import Gathering
from diceref.views.screen.scene import Moment, wording
from engine import actions
from engine.actions import Action
from engine.dice import Roll, digits
from engine.game import Awaiting
from engine.games import GAMES
from engine.referee import LONGEST_RULE, allows, legal
from engine.table import LONGEST_NAME, Table
from lexicon.meanings import Introduce, Meaning, Move, Respell, Undo
from lexicon.names import split_names
from lexicon.narration import key_for
from lexicon.narrator import game_title
from lexicon.parser import LONGEST_LINE
from lexicon.slang import in_numbers
from lexicon.wording import load_for
from lexicon.words import listed, tidy, words_of

label_of = partial(wording, "control")


class Kind(StrEnum):
    BUTTON = auto()
    DICE = auto()
    PLAYERS = auto()
    TEXT = auto()


class Place(StrEnum):
    MAIN = auto()
    ASIDE = auto()
    MORE = auto()


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    kind: Kind
    read: Callable[..., Tap]
    """Takes the values that were tapped or typed."""
    place: Place = Place.MAIN
    choices: tuple[str, ...] = ()
    fewest: int = 1
    most: int = 1
    """Values; or for text, characters."""
    urgent: bool = True
    """It answers the table as the player saw it, and lapses when that changes."""

    def as_json(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("name", "label", "kind", "place", "choices", "fewest", "most")}

    def tap(self, values: Sequence[object], seen: int) -> Tap | None:
        """None unless the values are ones that this control offers."""
        match self.kind, values:
            case Kind.TEXT, [str(text)] if len(text) <= self.most and tidy(text):
                tap = self.read(tidy(text))
            case _ if self.fewest <= len(values) <= self.most and all(value in self.choices for value in values):
                tap = self.read(*values)
            case _:
                return None
        return replace(tap, seen=seen if self.urgent else None)


def controls_for(moment: Moment) -> list[Control]:
    table = moment.reply.table
    if isinstance(table, Gathering):
        return list(_setting_up(table))
    if table.over:
        return []
    moves = list(_moves(table))
    undo = [_button("undo", Undo(), Place.ASIDE)] if moment.recent else []
    ask = _text("ask", LONGEST_LINE // 2, lambda text: Tap(_addressed(text, moment.wake_word), None))
    return [*moves, *undo, replace(ask, place=Place.ASIDE, urgent=False), *([] if table.ending else _hosting(table))]


def _addressed(text: str, wake_word: str) -> str:
    wake_words = words_of(wake_word)
    return text if words_of(text)[: len(wake_words)] == wake_words else f"{wake_word}, {text}"


def _setting_up(gathering: Gathering) -> Iterator[Control]:
    match gathering.awaiting:
        case Awaiting.SETUP_GAME:
            for game in GAMES:
                yield _button(game, Move((actions.SwitchGame(game),)), label=game_title(game))
        case Awaiting.SETUP_OFFER | Awaiting.SETUP_CHECK:
            yield from (_button(name, Move((actions.Answer(name == "yes"),))) for name in ("yes", "no"))
        case Awaiting.SETUP_PLAYERS:
            yield _text("players", LONGEST_LINE, lambda text: Tap(text, Introduce(split_names(text))))
        case Awaiting.SETUP_NICKNAME:
            yield _text("nickname", LONGEST_NAME, lambda text: Tap(text, Respell(text)))
            yield _button("keep", Move((actions.Skip(),)), Place.ASIDE)


def _moves(table: Table) -> Iterator[Control]:
    now, allowed, words = table.standing, legal(table), load_for("screen", table.game)
    yield from _listed(allowed.answers, words["move"], Place.MAIN)
    # Dice that are only an aside would drop a question unanswered, which a slip of the finger must not do.
    rolls = {roll: action for action in allowed.answers if (roll := _faces(action))}
    if rolls:
        taps = {digits(roll): _tap(in_numbers(roll), action) for roll, action in rolls.items()}
        yield Control("dice", words["dice"][now.awaiting], Kind.DICE, taps.__getitem__, choices=tuple(taps))
    if allowed.rule:
        yield _text("rule", LONGEST_RULE, lambda text: _tap(text, actions.MakeRule(text)))
    if naming := allowed.naming:
        yield Control(
            str(now.about),
            words["control"][now.about],
            Kind.PLAYERS,
            lambda *players: _tap(listed(players), actions.Name(players)),
            choices=naming.players,
            fewest=naming.fewest,
            most=naming.most,
        )
    if now.awaiting is not Awaiting.CONFIRM:
        yield from _listed(allowed.asides, words["move"], Place.ASIDE)


def _faces(action: Action) -> Roll:
    return (
        action.roll
        if isinstance(action, actions.Dice)
        else (action.number,)
        if isinstance(action, actions.Total)
        else ()
    )


def _listed(moves: Sequence[Action], labels: Mapping[str, str], place: Place) -> Iterator[Control]:
    """A button for each move that has a label. Moves that differ only in their player share a list of names."""
    for key, group in groupby(moves, lambda action: key_for(action, labels)):
        by_player = {getattr(action, "player", ""): action for action in group}
        if key and "" in by_player:
            yield _button(key.replace(" ", "-"), Move((by_player[""],)), place, labels[key])
        elif key:
            yield _picker(key, labels[key], by_player, place)


def _hosting(table: Table) -> Iterator[Control]:
    """Running the table, as against playing at it."""
    short = table.standing.awaiting is Awaiting.PLAYERS
    if table.paused:
        yield _button("resume", Move((actions.Resume(),)))
    yield from _for_players(table, "back", actions.ComeBack, Place.MAIN if short else Place.MORE)
    if len(table.seats.names) < table.playing.most:
        join = _text("join", LONGEST_NAME, lambda name: _tap(name, actions.Join(name)))
        yield replace(join, place=Place.MAIN if short else Place.MORE)
    yield from _for_players(table, "away", actions.GoAway, Place.MORE)
    for game in GAMES:
        if allows(table, switch := actions.SwitchGame(game)):
            yield _button(game, Move((switch,)), Place.MORE, label_of("switch", game=game_title(game)))
    if not table.paused:
        yield _button("pause", Move((actions.Pause(),)), Place.MORE)
    yield _button("end", Move((actions.End(),)), Place.MORE)


def _button(name: str, meaning: Meaning, place: Place = Place.MAIN, label: str = "") -> Control:
    label = label or label_of(name)
    return Control(name, label, Kind.BUTTON, lambda: Tap(label, meaning), place, fewest=0, most=0)


def _for_players(table: Table, name: str, action: Callable[[str], Action], place: Place) -> Iterator[Control]:
    if allowed := {player: action(player) for player in table.seats.names if allows(table, action(player))}:
        yield _picker(name, label_of(name), allowed, place)


def _picker(name: str, label: str, moves: Mapping[str, Action], place: Place) -> Control:
    return Control(name, label, Kind.PLAYERS, lambda who: _tap(f"{label}: {who}", moves[who]), place, tuple(moves))


def _text(name: str, longest: int, read: Callable[[str], Tap]) -> Control:
    return Control(name, label_of(name), Kind.TEXT, read, most=longest)


def _tap(label: str, action: Action) -> Tap:
    return Tap(label, Move((action,)))
