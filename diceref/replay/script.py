"""Scripts: one utterance a line, each with what must then hold. docs/reference/scripts.md describes them.

A script is a test, so it must not pass by being misread. But nearly any text can be table talk or a players' rule,
so some lines can be judged only when the game reaches them.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from rapidfuzz import fuzz

from diceref.config import choices
from diceref.config.text_files import looks_like_text, read_text
from diceref.errors import Failure, UsageError
from diceref.evening.conversation import Conversation
from diceref.replay import exact_lines
from diceref.replay.expectations import FIELDS, FLAGS, Expectation, read_expectations
from engine.actions import AddRule, MakeRule, RewriteRule
from engine.table import as_spoken
from lexicon.meanings import Meaning, TableTalk, actions_of
from lexicon.parser import LONGEST_LINE
from lexicon.words import tidy

HEADERS = ("game", "players", "rules", "count", "cap", "points", "known", "computer", "seed")
AUDIO_SUFFIXES = (".wav", ".flac", ".ogg", ".opus", ".mp3", ".m4a", ".aac", ".webm", ".aif", ".aiff", ".caf")
NOT_SAID = ("#", "```")
"""A comment, and the code fence that a copy from the manual brings along."""
# Out of 100. "rule" and "palyers" are over it, and the speakers in "Jules: hello" and "Gabe: hello" are under it.
MISSPELT_HEADER_SCORE = 85

# "Sam #2" and "Ann, #blessed" are names.
_COMMENT = re.compile(r" #(?: .*)?$|(?<![,:]) #\D.*")
_LABEL = re.compile(r"[-*• ]*([^\W\d][\w -]{0,20}?)[* ]*[:=：]")
_WRONG_ARROW = re.compile(r"[-–—=~]* ?>+=?|[→⟶⟹➔➜➡⇨]|=<")
_CHECK = re.compile(rf"\b(?:{'|'.join(FIELDS)}) ?=|[=:|] ?(?:{'|'.join(FLAGS)})$", re.IGNORECASE)
_USE_THE_ARROW = 'an expectation comes after "=>", as in "six five four => turn=Bob"'


@dataclass(frozen=True)
class Line:
    number: int
    utterance: str
    expectations: tuple[Expectation, ...]
    exact: bool = False
    first: bool = False
    """It comes straight after the headers, so it may have been meant as one."""

    def as_said_in(self, conversation: Conversation) -> tuple[str, Meaning | None]:
        """The words, and their meaning if they are not to be read as usual. Raises ValueError."""
        if self.exact:
            meaning = exact_lines.exact_meaning(self.utterance, conversation.context(spoken=False))
            if meaning == TableTalk():
                raise ValueError(f'it is no move. After "{exact_lines.PREFIX}", put every name and rule in quotes')
            return self.utterance, meaning
        words = _COMMENT.sub("", self.utterance)
        meaning = conversation.interpret(words)
        if any(isinstance(each, MakeRule | AddRule | RewriteRule) and each.text for each in actions_of(meaning)):
            return self.utterance, None
        # A line may start with ">", as it does in a transcript.
        if not self.expectations and (_WRONG_ARROW.search(words.lstrip("> ")) or _CHECK.search(words)):
            raise ValueError(_USE_THE_ARROW)
        speaker = as_spoken(_label(words)) in map(as_spoken, conversation.table.seats.everyone)
        at_top = self.first and meaning == TableTalk()
        if not (self.expectations or speaker or actions_of(meaning)) and (mistake := _header_mistake(words, at_top)):
            raise ValueError(mistake)
        return words, None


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
        if not text or text.startswith(NOT_SAID):
            continue
        key = header_of(text)
        if lines and key in ("game", "players"):
            _refuse_late_header(path, lines, number, key, headers)
        with blaming(path, number):
            if key and not lines:
                value = _header_value(key, text)
                if headers.setdefault(key, value) != value:
                    raise ValueError(f'there is already a "{key}:" line. Make the two into one')
            else:
                lines.append(read_line(number, text) if lines else _first_line(number, text))
    return Script(path, headers, tuple(lines))


@contextmanager
def blaming(path: Path, number: int) -> Iterator[None]:
    """Report a mistake with its place in the script."""
    try:
        yield
    except (ValueError, UsageError) as mistake:
        raise Failure(f"{path}, line {number}: {str(mistake).removesuffix('.')}.") from None


def header_of(text: str) -> str | None:
    key, colon, _ = text.partition(":")
    return key.strip().casefold() if colon and key.strip().casefold() in HEADERS else None


def read_line(number: int, text: str) -> Line:
    """Raises ValueError."""
    exact = text.casefold().startswith(exact_lines.PREFIX)
    text = text[len(exact_lines.PREFIX) :] if exact else text
    # An arrow inside the quotes of an exact line is part of a name or a rule.
    unquoted = exact_lines.QUOTED.sub(lambda quoted: " " * len(quoted[0]), text) if exact else text
    end, start = arrow.span() if (arrow := re.search("=>|⇒", unquoted)) else (len(text), len(text))
    utterance, expectations = text[:end].strip(), read_expectations(_COMMENT.sub("", text[start:]))
    if exact:
        exact_lines.quoted_texts(utterance)
    if len(said := " ".join(unquoted[:end].split())) > LONGEST_LINE:
        raise ValueError(f"it is over {LONGEST_LINE} characters. Put one utterance on each line")
    if any(_are_expectations(said[wrong.end() :]) for wrong in _WRONG_ARROW.finditer(said)):
        raise ValueError(_USE_THE_ARROW)
    if not utterance and any(each.key in ("silent", "same") for each in expectations):
        raise ValueError('nothing is said before "=>". Put the expectation on the line of its utterance')
    return Line(number, utterance, expectations, exact)


def write_names(names: tuple[str, ...]) -> str:
    """For a header. Names that a plain list would garble go in brackets and quotes."""
    plain = ", ".join(names)
    with suppress(ValueError, UsageError):
        if choices.names_in(_header_value("players", f"players: {plain}")) == names:
            return plain
    return json.dumps(names, ensure_ascii=False)


def _header_value(key: str, text: str) -> str:
    value = text.partition(":")[2]
    if in_brackets := re.match(rf" ?\[(?:{exact_lines.QUOTED.pattern}|[ ,])*\](?= #|$)", value):
        value = in_brackets[0].strip()
    elif "=>" in (value := _COMMENT.sub("", value).strip()):
        raise ValueError(f'"{key}:" is a header, so it takes no expectation')
    if key == "computer":
        choices.players_named(value)
    if key == "seed" and not re.fullmatch("(-?[0-9]{1,30})?", value):
        raise ValueError('a seed is a whole number, as in "seed: 7"')
    return value


def _first_line(number: int, text: str) -> Line:
    """A misspelt header is refused at once, or the complaint would be about the players whom it failed to seat."""
    line = read_line(number, text)
    if not line.expectations and (mistake := _header_mistake(text, at_top=False) or _without_its_colon(text)):
        raise ValueError(mistake)
    return replace(line, first=True)


def _refuse_late_header(path: Path, lines: list[Line], number: int, key: str, headers: dict[str, str]) -> None:
    if key in headers or lines[0].expectations:
        with blaming(path, number):
            raise ValueError(f'"{key}:" is a header, and a script has one set of them, above its first utterance')
    with blaming(path, lines[0].number):
        raise ValueError(
            _header_mistake(lines[0].utterance, at_top=True)
            or f'it stands above the header on line {number}. Move it below, or start it with "#" to make it a comment'
        )


def _header_mistake(text: str, at_top: bool) -> str:
    """Empty unless the line looks like a header. At the top of a script, any word before a colon does."""
    if not (label := _label(text)):
        return ""
    if key := header_of(text):
        return f'"{key}:" is a header, so it goes above the first utterance'
    label = re.sub("^house[ _-]", "", label.casefold())
    nearest = choices.nearest(label, HEADERS)
    if at_top or fuzz.ratio(label, nearest) >= MISSPELT_HEADER_SCORE:
        return f'"{text[:60]}" is no header. The nearest is "{nearest}:", and a comment starts with "#"'
    return ""


def _without_its_colon(text: str) -> str:
    """The value tells a header from talk: "game three-man" was meant as one, and "game on" was not."""
    key, _, value = text.partition(" ")
    fits: dict[str, Callable[[str], object]] = {
        "game": choices.game_named,
        "players": lambda names: len(choices.players_named(names)) > 1,
        "rules": lambda rules: choices.house_rules_named([rules]),
        "count": choices.unit_named,
        "cap": str.isdecimal,
        "seed": str.isdecimal,
    }
    with suppress(UsageError):
        if (key := key.casefold()) in fits and fits[key](value := value.lstrip("-– ")):
            return f'a header needs its colon, as in "{key}: {value[:60]}"'
    return ""


def _label(text: str) -> str:
    """The word or two before a colon or an equals sign at the start of the line."""
    return found[1] if (found := _LABEL.match(text)) else ""


def _are_expectations(text: str) -> bool:
    try:
        return bool(read_expectations(text))
    except ValueError:
        return False
