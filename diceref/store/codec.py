"""Values as stored text, under the names that their classes declare (see engine/stored.py).

A new kind or field needs a higher FORMAT, a default that suits old evenings, and a fixture of its own.
"""

import json
import zlib
from typing import Any

from diceref.store import format_1
from engine.stored import CLASSES, NAMES

FORMAT = 3


class Garbled(Exception):
    """Stored text is not what was written."""


def encode(value: object) -> str:
    """A checksum, which SQLite does not keep, and then JSON."""
    return _sealed(json.dumps({"format": FORMAT, "of": _plain(value)}, separators=(",", ":")))


def decode(text: str) -> Any:
    try:
        stored = json.loads(checked(text).partition(" ")[2])
        return _revived(stored["of"] if "format" in stored else format_1.upgraded(stored))
    except (ValueError, KeyError, TypeError) as error:
        raise Garbled from error


def checked(text: object) -> str:
    if not isinstance(text, str) or text != _sealed(text.partition(" ")[2]):
        raise Garbled
    return text


def _sealed(text: str) -> str:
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
    match stored:
        case list():
            return tuple(map(_revived, stored))
        case {"kind": kind, "of": inner}:
            return ({"set": frozenset, "map": dict}.get(kind) or CLASSES[kind])(_revived(inner))
        case {"kind": kind, **fields}:
            return CLASSES[kind](**{str(name): _revived(each) for name, each in fields.items()})
    return stored
