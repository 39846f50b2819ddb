"""The data files, and each game's own folder of wording."""

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from engine.games import GAMES

_HERE = Path(__file__).parent


@cache
def load(name: str, game: str | None = None) -> dict[str, Any]:
    """A file of lexicon/data, or of the game's own folder."""
    return tomllib.loads((_path(game) / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def load_for(name: str, game: str | None = None) -> dict[str, Any]:
    """The game's file, its family's and the common one as one. The game's entries come first, and win.

    A folder may split the file by subject, as NAME.toml and NAME-SUBJECT.toml.
    """
    merged: dict[str, Any] = {}
    owners = *filter(None, [game, game and GAMES[game].family]), None
    files = (
        (path.stem, owner) for owner in owners for path in sorted(_path(owner).glob(f"{name}*.toml"), reverse=True)
    )
    for file, owner in files:
        for key, value in load(file, owner).items():
            own = merged.setdefault(key, value)
            if own is not value and isinstance(own, list | dict):
                merged[key] = own + value if isinstance(own, list) else own | value | own
    return merged


def game_module(game: str, name: str) -> ModuleType:
    """A module of the game's folder. It is found by name, so that a game is listed only once, in the engine."""
    return import_module(f"lexicon.games.{_folder(game)}.{name}")


def _path(game: str | None) -> Path:
    return _HERE / "games" / _folder(game) if game else _HERE / "data"


def _folder(game: str) -> str:
    return game.replace("-", "_")
