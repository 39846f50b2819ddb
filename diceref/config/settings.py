"""The settings file, which docs/reference/settings.md describes. Flags override it."""

import os
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from diceref.config import choices, home
from diceref.config.text_files import read_text
from diceref.errors import Failure, UsageError
from engine.dice import Roll, roll_of
from engine.table import LONGEST_NAME
from lexicon.context import WAKE_WORD, Dialect
from lexicon.phrasebook import dice_words
from lexicon.words import tidy, words_of

VERSION = 1
MOST_SLANG = 100
LONGEST_WATER_MINUTES = 24 * 60

_BACKSLASH_IN_DOUBLE_QUOTES = re.compile(
    r'^(model|voice) ?= ?"([^"\\\n]*\\(?!\\)[^"\n]*)"', re.MULTILINE | re.IGNORECASE
)
_ESCAPES = str.maketrans({"\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t"})

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Settings:
    game: str | None = None
    players: tuple[str, ...] = ()
    house_rules: frozenset[str] = field(default_factory=frozenset)
    count: str = "drinks"
    cap: int | None = None
    points: tuple[str, ...] = ()
    water: int | None = None
    slang: bool = False
    wake_word: str = WAKE_WORD
    own_slang: tuple[tuple[str, Roll], ...] = ()
    mic: str | None = None
    speaker: str | None = None
    voice: str | None = None
    model: Path | None = None
    learn_voices: bool = True

    @property
    def dialect(self) -> Dialect:
        return Dialect(self.wake_word, self.own_slang)

    def model_unless(self, flag: Path | None) -> Path | None:
        """The flag comes first, then DICEREF_MODEL, which None leaves to speak for itself."""
        return flag or (None if os.environ.get("DICEREF_MODEL") else self.model)


def load_settings() -> Settings:
    path = home.settings_file()
    if not path.exists():
        return Settings()
    entries = _read_toml(path)
    version = entries.pop("version", VERSION)
    if (version := _written(version)) != str(VERSION):
        raise Failure(f"{path} has version {version}, and this diceref reads version {VERSION}. Upgrade diceref.")
    values = {}
    for key, value in entries.items():
        name = key.strip().casefold().replace("-", "_")
        if name not in _READERS:
            raise Failure(f'{path}: there is no setting "{key[:60]}". Did you mean "{choices.nearest(key, _READERS)}"?')
        try:
            if value != "":
                values[name] = _READERS[name](value)
        except UsageError as mistake:
            raise Failure(f'{path}, "{key}": {mistake}') from None
    return Settings(**values)


def _read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        return tomllib.loads(text := _as_typed(text))
    except tomllib.TOMLDecodeError as error:
        if found := _BACKSLASH_IN_DOUBLE_QUOTES.search(text):
            raise Failure(
                f"{path}: in double quotes, a backslash starts an escape. "
                f"Put a Windows path in single quotes: {found[1]} = '{found[2][:200]}'"
            ) from None
        raise Failure(f'{path} is not valid TOML: {error}. Each line should look like: game = "mexican"') from None
    except RecursionError:
        raise Failure(f'{path} is nested too deeply. A list looks like: players = ["Ann", "Bob"]') from None
    except ValueError:  # Python refuses to read a number with thousands of digits.
        raise Failure(f"{path} has a number that is far too long. A number looks like: cap = 6") from None


def _as_typed(text: str) -> str:
    # A word processor curls the quotes. An apostrophe inside a word is left alone.
    text = re.sub(r"(?<!\w)[‘’]|[‘’](?!\w)", "'", re.sub("[“”„]", '"', text))
    # A copy from the manual may bring its code fence along.
    return "\n".join("" if line.startswith("```") else tidy(line) for line in text.split("\n"))


def _written(value: object) -> str:
    """TOML has no limit on a number in hexadecimal, or on dotted keys, but `str` has."""
    try:
        return str(value)[:60]
    except (ValueError, RecursionError):
        return "…"


def _expect(value: object, kind: type[Kind], example: str) -> Kind:
    if type(value) is not kind or not isinstance(value, kind):
        raise UsageError(f"It should look like {example}.")
    return value


def _text(value: object) -> str:
    return tidy(_expect(value, str, '"some words", in quotes'))


def _path(value: object) -> str:
    r"""In "C:\temp\new", TOML sees a tab and a new line. They are put back as they were typed."""
    return _text(value.strip().translate(_ESCAPES) if isinstance(value, str) else value)


def _number(value: object, example: str) -> int:
    return _expect(int(value) if isinstance(value, str) and re.fullmatch("[0-9]{1,9}", value) else value, int, example)


def _texts(value: object) -> list[str]:
    return [_text(each) for each in (value if isinstance(value, list) else [value])]


def _names(value: object) -> tuple[str, ...]:
    return choices.players_named(",".join(_texts(value)))


def _minutes(value: object) -> int | None:
    if not 0 <= (minutes := _number(value, "30, a number of minutes")) <= LONGEST_WATER_MINUTES:
        raise UsageError(f"It must be from 1 to {LONGEST_WATER_MINUTES} minutes, or 0 for never.")
    return minutes or None


def _new_words(value: object) -> str:
    text = _text(value)
    if not words_of(text) or len(text) > LONGEST_NAME:
        raise UsageError(f'"{text[:LONGEST_NAME]}" must be a word or a few, of {LONGEST_NAME} characters at most.')
    if dice_words().issuperset(words_of(text)):
        raise UsageError(f'"{text}" already names dice. Choose another word.')
    return text


def _own_slang(value: object) -> tuple[tuple[str, Roll], ...]:
    entries = _expect(value, dict, 'a table: [own_slang], then a line such as boobs = "55"')
    if len(entries) > MOST_SLANG:
        raise UsageError(f"It can hold {MOST_SLANG} words at most.")
    slang = []
    for words, dice in entries.items():
        faces = re.sub(r"[\s,\[\]-]", "", _written(dice))
        if words in _READERS:
            raise UsageError(f'"{words}" is a setting, so move it above [own_slang].')
        if not re.fullmatch("[1-6]{1,3}", faces):
            raise UsageError(f'"{words}" must stand for one to three dice, such as "55".')
        slang.append((_new_words(words), roll_of(*map(int, faces))))
    return tuple(slang)


_READERS: dict[str, Callable[[object], Any]] = {
    "game": lambda value: choices.game_named(_text(value)),
    "players": _names,
    "house_rules": lambda value: choices.house_rules_named(_texts(value)),
    "count": lambda value: choices.unit_named(_text(value)),
    "cap": lambda value: choices.cap_of(_number(value, "6, a number")),
    "points": _names,
    "water": _minutes,
    "slang": lambda value: _expect(value, bool, "true or false; the table's own words go under [own_slang]"),
    "wake_word": _new_words,
    "own_slang": _own_slang,
    "learn_voices": lambda value: _expect(value, bool, "true or false"),
    "mic": _text,
    "speaker": _text,
    "voice": _path,
    "model": lambda value: home.expanded(_path(value)),
}
