"""Values as stored text, under the names that their classes declare (see engine/stored.py).

A new kind or field needs a higher FORMAT, a default that suits old evenings, and a fixture of its own.
"""

import json
import zlib
from typing import Any

from diceref.store import format_1
from engine.stored import CLASSES, NAMES

FORMAT = 3
_COLLECTIONS: dict[str, type[Any]] = {"set": frozenset, "map": dict}


class Garbled(Exception):
    """Stored text is not what was written."""


def encode(value: object) -> str:
    return sealed({"format": FORMAT, "of": _plain(value)})


def decode(text: str, leaving_out: tuple[str, ...] = ()) -> Any:
    """The fields that are left out come back as None."""
    stored = unsealed(text)
    try:
        value = stored["of"] if "format" in stored else format_1.upgraded(stored)
        return _revived(value | dict.fromkeys(leaving_out) if leaving_out else value)
    except (ValueError, KeyError, TypeError) as error:
        raise Garbled from error


def sealed(plain: object) -> str:
    """A checksum, which SQLite does not keep, and then JSON."""
    return _with_checksum(json.dumps(plain, separators=(",", ":")))


def unsealed(text: str) -> Any:
    try:
        return json.loads(checked(text).partition(" ")[2])
    except ValueError as error:
        raise Garbled from error


def checked(text: object) -> str:
    if not isinstance(text, str) or text != _with_checksum(text.partition(" ")[2]):
        raise Garbled
    return text


def _with_checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x} {text}"


def _plain(value: object) -> object:
    match value:
        case tuple():
            return [_plain(each) for each in value]
        case frozenset():
            return {"kind": "set", "of": _plain(tuple(sorted(value)))}
        case dict():
            return {"kind": "map", "of": _plain(tuple(value.items()))}
        case _ if type(value) not in NAMES:
            return value
        case str() | int():
            return {"kind": NAMES[type(value)], "of": value}
    return {"kind": NAMES[type(value)]} | {name: _plain(each) for name, each in vars(value).items()}


def _revived(stored: Any) -> Any:
    # A long evening has a million values, for which a match statement is several times slower.
    if type(stored) is list:
        return tuple(map(_revived, stored))
    if type(stored) is not dict:
        return stored
    kind = _COLLECTIONS.get(stored["kind"]) or CLASSES[stored["kind"]]
    if "of" in stored:
        return kind(_revived(stored["of"]))
    return kind(**{name: _revived(each) for name, each in stored.items() if name != "kind"})
