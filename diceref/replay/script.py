"""Scripts: one utterance a line, each with what must then hold. docs/reference/scripts.md describes them."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from diceref.config.choices import nearest
from diceref.config.text_files import looks_like_text, read_text
from diceref.errors import Failure
from engine.games import TITLES
from lexicon.parser import LONGEST_LINE
from lexicon.words import tidy

HEADERS = ("game", "players", "rules", "count", "cap", "points", "known")
FIELDS = ("turn", "awaiting", "claim", *TITLES, "players", "drinks", "rules", "says")
FLAGS = ("silent", "speaks", "same")
AUDIO_SUFFIXES = (".wav", ".flac", ".ogg", ".opus", ".mp3", ".m4a", ".aac", ".webm", ".aif", ".aiff", ".caf")

State = dict[str, Any]


@dataclass(frozen=True)
class Expectation:
    key: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.key}={self.value}" if self.value else self.key

    def found_instead(self, said: str, state: State, before: State) -> str | None:
        """None if it holds."""
        reply = f'the reply "{said}"' if said else "silence"
        match self.key:
            case "silent":
                return reply if said else None
            case "speaks":
                return None if said else reply
            case "says":
                return None if self.value.casefold() in said.casefold() else reply
            case "same":
                changed = [key for key in state if state[key] != before[key]]
                return f"a change of {', '.join(changed)}" if changed else None
            case "drinks":
                totals = [f"{name}:{total}" for name, total in state["drinks"].items()]
                return None if set(self.value.split(",")) <= set(totals) else f"drinks={','.join(totals)}"
            case "players":
                found = ",".join(state["players"])
            case "rules":
                found = str(len(state["rules"]))
            case _:
                found = state[self.key] or "none"
        return None if found == self.value else f"{self.key}={found}"


@dataclass(frozen=True)
class Line:
    number: int
    utterance: str
    expectations: tuple[Expectation, ...]


@dataclass(frozen=True)
class Script:
    path: Path
    headers: dict[str, str]
    lines: tuple[Line, ...]


def is_script(path: Path) -> bool:
    """By its contents, unless its name says that it is audio."""
    try:
        with path.open("rb") as file:
            return path.suffix.casefold() not in AUDIO_SUFFIXES and looks_like_text(file.read(1024))
    except OSError:
        return path.suffix.casefold() not in AUDIO_SUFFIXES


def read_script(path: Path) -> Script:
    headers: dict[str, str] = {}
    lines: list[Line] = []
    for number, raw in enumerate(read_text(path).split("\n"), 1):
        text = tidy(raw)
        if not text or text.startswith("#"):
            continue
        key, colon, value = text.partition(":")
        if not lines and colon and key.strip().casefold() in HEADERS:
            headers[key.strip().casefold()] = value.strip()
            continue
        utterance, _, expected = (part.strip() for part in text.replace("⇒", "=>").partition("=>"))
        try:
            if len(utterance) > LONGEST_LINE:
                raise ValueError(f"it is over {LONGEST_LINE} characters. Put one utterance on each line")
            lines.append(Line(number, utterance, _expectations(expected)))
        except ValueError as mistake:
            raise Failure(f"{path}, line {number}: {mistake}.") from None
    return Script(path, headers, tuple(lines))


def _expectations(text: str) -> tuple[Expectation, ...]:
    found: list[Expectation] = []
    for word in re.sub(r" ?([=,:]) ?", r"\1", text).split():
        key, equals, value = word.partition("=")
        if key.casefold() in (FIELDS if equals else FLAGS):
            found.append(Expectation(key.casefold(), value))
        elif found and found[-1].key in ("turn", *TITLES, "players", "drinks", "says") and not equals:
            # A name may have several words.
            found[-1] = Expectation(found[-1].key, f"{found[-1].value} {word}")
        else:
            valid = [*(f"{field}=" for field in FIELDS), *FLAGS]
            raise ValueError(f'"{word}" is no expectation. The nearest is "{nearest(key + equals, valid)}"')
    return tuple(found)
