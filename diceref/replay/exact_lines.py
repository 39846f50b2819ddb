"""`exactly:` lines, in which a name or a rule stands in quotes and is taken letter for letter.

The parser never sees what is quoted. It reads the line with a harmless made-up name in each place, and the real
text is put back into the meaning. So "Tom and Jerry" is one player, and a player called Skip is not a move.
"""

import json
import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from string import ascii_lowercase
from typing import Any, TypeVar

from diceref.understanding import parse
from engine.actions import Action, SwitchHouseRule
from engine.games import GAMES
from lexicon.context import Context
from lexicon.meanings import Meaning, actions_of
from lexicon.parser import LONGEST_LINE
from lexicon.words import tidy

PREFIX = "exactly:"
QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_PLACEHOLDERS = tuple(f"Zz{letter * 4}q" for letter in ascii_lowercase)
_NOT_THE_PLAYERS_OWN = ("game", "rule", "unit", "value")
"""The fields of an action that hold one of diceref's own words."""

Value = TypeVar("Value")


def with_quotes(action: Action) -> Action:
    return _with_texts(action, lambda text: json.dumps(text, ensure_ascii=False))


def quoted_texts(line: str) -> list[str]:
    """Raises ValueError."""
    try:
        texts = [tidy(json.loads(quoted)) for quoted in QUOTED.findall(line)]
    except ValueError:
        raise ValueError(r"inside quotes, write a backslash as \\") from None
    if '"' in QUOTED.sub("", line):
        raise ValueError(r"a quote is not closed. Inside quotes, write one as \"")
    if len(texts) > len(_PLACEHOLDERS) or any(len(text) > LONGEST_LINE for text in texts):
        raise ValueError(f"a line can quote {len(_PLACEHOLDERS)} texts, each of up to {LONGEST_LINE} characters")
    return texts


def exact_meaning(line: str, context: Context) -> Meaning:
    texts = quoted_texts(line)
    placeholders = dict(zip(dict.fromkeys(texts), _PLACEHOLDERS, strict=False))
    in_order = (placeholders[text] for text in texts)
    line = QUOTED.sub(lambda _: next(in_order), line)
    context = replace(
        context,
        players=tuple(placeholders[name] for name in context.players if name in placeholders),
        acquaintances=tuple(name for text, name in placeholders.items() if text not in context.players),
        nicknames=(),
    )
    if not actions_of(meaning := parse(line, context)):
        # A table keeps every game's house rules, but only a game's own words say them.
        others = (parse(line, replace(context, game=name, awaiting=game.usual_wait)) for name, game in GAMES.items())
        meaning = next((each for each in others if SwitchHouseRule in map(type, actions_of(each))), meaning)
    real = {name: text for text, name in placeholders.items()}
    return _with_texts(meaning, lambda text: re.sub(r"\w+", lambda word: real.get(word[0], word[0]), text))


def _with_texts(value: Value, change: Callable[[str], str]) -> Value:
    """A copy of an action or a meaning, with each name and each rule's text changed."""
    changed: Any = value
    if type(value) is str:
        changed = change(changed)
    elif type(value) is tuple:
        changed = tuple(_with_texts(each, change) for each in changed)
    elif is_dataclass(value):
        names = (field.name for field in fields(value) if field.name not in _NOT_THE_PLAYERS_OWN)
        changed = replace(changed, **{name: _with_texts(getattr(value, name), change) for name in names})
    return changed  # type: ignore[no-any-return]
