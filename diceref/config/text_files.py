"""Text as people really save it: any common encoding, any line ending."""

import io
import json
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from diceref import console
from diceref.errors import Failure
from lexicon.parser import LONGEST_LINE

BIGGEST_FILE_MEGABYTES = 10
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# The start of a file may end in the middle of a letter.
_NOT_ASCII = bytes(range(128, 256))
# Text saved from a terminal keeps its colours.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")
# Random bytes have 3.5%.
MOST_CONTROL_CHARACTERS = 0.01


def read_text(path: Path) -> str:
    limit = BIGGEST_FILE_MEGABYTES * 1_000_000
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}. Check its name and permissions.") from error
    if len(raw) > limit:
        raise Failure(f"{path} is over {BIGGEST_FILE_MEGABYTES} MB, the limit for text. Split it up.")
    if (text := _best_reading(raw)) is None:
        raise Failure(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return "\n".join(_COLOUR_CODE.sub("", str(text)).splitlines())


def looks_like_text(start: bytes) -> bool:
    if (text := _best_reading(start.rstrip(_NOT_ASCII))) is None:
        return False
    return sum(letter < "\t" for letter in str(text)) <= MOST_CONTROL_CHARACTERS * len(str(text))


def _best_reading(raw: bytes) -> CharsetMatch | None:
    # Any amount of punctuation is allowed, and no line of the text may declare an encoding.
    return from_bytes(raw, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()


def typed_lines() -> Iterator[str]:
    """Standard input, as it comes. A line over the limit is cut just past it, so that it is still refused."""
    if sys.stdin is None:
        return
    # Not sys.stdin itself: Python aborts at exit if a thread is still reading that.
    with os.fdopen(os.dup(sys.stdin.fileno()), "rb") as raw:
        if raw.isatty():
            encoding = sys.stdin.encoding
        else:
            # Some libraries look at standard input as they load, and Windows holds that up behind a waiting read.
            with Path(os.devnull).open("rb") as nothing:
                os.dup2(nothing.fileno(), sys.stdin.fileno())
            # UTF-8, unless a byte order mark or zero bytes show UTF-16 or UTF-32.
            encoding = json.detect_encoding(raw.peek())
        text = io.TextIOWrapper(raw, encoding, errors="replace")
        while line := text.readline(LONGEST_LINE + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(LONGEST_LINE)
            if "\ufffd" in line:
                console.tell(f"A letter was lost, as this line is not {encoding.upper()}. Save the input as UTF-8.")
            yield line.rstrip("\n").removeprefix("\ufeff")
