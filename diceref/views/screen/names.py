"""The boxes that take a name. What is typed in them is held to the same rules as a name in a sentence."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from diceref.evening.evening import Tap
from diceref.views.screen.controls import Control, Kind, Misfilled, Place, label_of, text_box
from diceref.views.screen.scene import wording
from engine.actions import Join
from engine.table import LONGEST_NAME
from lexicon.context import Context
from lexicon.meanings import Introduce, Move
from lexicon.names import names_from, newcomers, split_names
from lexicon.parser import LONGEST_LINE
from lexicon.words import listed


def name_box(name: str, context: Context, read: Callable[[str], Tap], place: Place = Place.MAIN) -> Control:
    return text_box(name, LONGEST_NAME, lambda text: read(*_names_in(text, context, only_one=True)), place)


def list_of_names(context: Context, so_far: Sequence[str]) -> Control:
    def read(text: str) -> Tap:
        if not names_from(text, (*context.players, *context.acquaintances), spoken=False):
            raise Misfilled(wording("misfilled", "names"))
        return Tap(text, Introduce(split_names(text)))

    return replace(text_box("players", LONGEST_LINE, read), value=", ".join(so_far))


def own_name(context: Context) -> Control:
    """A guest seats themselves."""
    return _joining("newcomer", context, Place.NEWCOMER, only_one=True)


def others_names(context: Context, place: Place) -> Control:
    return _joining("join", context, place, only_one=False)


def _joining(name: str, context: Context, place: Place, only_one: bool) -> Control:
    def read(text: str, after: str | None = None) -> Tap:
        names = _names_in(text, context, only_one)
        return Tap(listed(names), Move(tuple(map(Join, names, (after, *names)))))

    return Control(name, label_of(name), Kind.NEWCOMER, read, place, context.players, most=LONGEST_NAME, urgent=False)


def _names_in(text: str, context: Context, only_one: bool) -> Sequence[str]:
    names = newcomers(text, (*context.players, *context.acquaintances))
    if not names or context.dialect.wake_word.casefold() in map(str.casefold, names):
        raise Misfilled(wording("misfilled", "name"))
    if only_one and len(names) > 1:
        raise Misfilled(wording("misfilled", "one_name"))
    return names
