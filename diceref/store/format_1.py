"""Reads format 1, in which players were their names. A player's place among its totals was their order of arrival."""

from typing import Any

_HOLD_PLAYERS = {
    "player", "players", "claimant", "caller", "flipper", "roller", "holder", "three_man", "crowned", "uncrowned",
    "waiting", "totals", "order", "away",
}  # fmt: skip
_RENAMED = {
    ("table", "drinks"): "totals",
    ("seats", "names"): "order",
    ("claim", "mexican"): "top",
    ("claimed", "mexican"): "top",
}


def upgraded(stored: Any) -> Any:
    """The same value as format 2 has it."""
    match stored["kind"]:
        case "table":
            table = _identified(stored, _everyone(stored))
            return table | {"seats": table["seats"] | {"everyone": _everyone(stored)}}
        case "entry":
            last = stored["last_dice"] and stored["last_dice"] | {"before": upgraded(stored["last_dice"]["before"])}
            return stored | {"events": _events(stored), "table": upgraded(stored["table"]), "last_dice": last}
    return stored


def _everyone(table: Any) -> list[str]:
    return [name for name, _ in table["drinks"]["of"]]


def _events(entry: Any) -> list[Any]:
    """A correction's events can span a rename, so the names are traced back from the table that they led to."""
    names, events = _everyone(entry["table"]), []
    for event in reversed(entry["events"]):
        events.append(_identified(event, names))
        match event:
            case {"action": {"kind": "rename", "player": old, "name": new}}:
                names[names.index(new)] = old
    return events[::-1]


def _identified(stored: Any, names: list[str], holds_players: bool = False) -> Any:
    match stored:
        case str() if holds_players:
            return {"kind": "player", "of": names.index(stored) + 1}
        case list():
            return [_identified(each, names, holds_players) for each in stored]
        case {"kind": "set" | "map", "of": inner}:
            return stored | {"of": _identified(inner, names, holds_players)}
        case {"kind": str(kind)} if kind.startswith("ask-"):
            return {"kind": "ask", "of": kind.removeprefix("ask-")}
        case {"kind": kind} if kind != "table-changed":  # Actions still go by name.
            fields = {_RENAMED.get((kind, key), key): value for key, value in stored.items()}
            return {key: _identified(value, names, key in _HOLD_PLAYERS) for key, value in fields.items()}
    return stored
