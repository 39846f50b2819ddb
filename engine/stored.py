"""The names under which values are saved and printed. A class can be renamed freely, but its stored name never can."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, dataclass_transform

Kind = TypeVar("Kind")

CLASSES: dict[str, type[Any]] = {}
NAMES: dict[type[Any], str] = {}


def stored_as(name: str) -> Callable[[type[Kind]], type[Kind]]:
    def register(cls: type[Kind]) -> type[Kind]:
        if CLASSES.setdefault(name, cls) is not cls:
            raise ValueError(f"Two classes are stored as {name}.")
        NAMES[cls] = name
        return cls

    return register


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def stored(name: str) -> Callable[[type[Kind]], type[Kind]]:
    """A frozen dataclass with a stored name. Its fields are saved by name too, so renaming one needs a migration."""
    return lambda cls: stored_as(name)(dataclass(frozen=True)(cls))
