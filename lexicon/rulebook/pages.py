"""The rule book's data: the general files, with those of the games laid over them."""

from functools import cache, reduce
from typing import Any

from engine.games import GAMES
from lexicon.wording import load


def folders(game: str) -> list[str]:
    """Those that speak for the game: its family's, then its own."""
    return [*filter(None, [GAMES[game].family]), game]


@cache
def pages(name: str, game: str | None = None) -> dict[str, Any]:
    """One file as it reads for a game, or for all the games at once."""
    sources = dict.fromkeys(folder for each in ([game] if game else GAMES) for folder in folders(each))
    return dict(reduce(_overlaid, (load(name, folder) for folder in sources), load(name)))


def _overlaid(under: Any, over: Any) -> Any:
    if isinstance(under, dict):
        return under | {key: _overlaid(under.get(key), value) for key, value in over.items()}
    return under + over if isinstance(under, list) else over
