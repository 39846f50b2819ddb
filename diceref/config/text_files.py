"""Text as people really save it: any common encoding, any line ending."""

import codecs
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from diceref.errors import Failure
from lexicon.parser import LONGEST_LINE

BIGGEST_FILE_MEGABYTES = 10


def read_text(path: Path) -> str:
    limit = BIGGEST_FILE_MEGABYTES * 1_000_000
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}. Check its name and permissions.") from error
    if len(raw) > limit:
        raise Failure(f"{path} is over {BIGGEST_FILE_MEGABYTES} MB, the limit for text. Split it up.")
    return "\n".join(decode(raw).splitlines())


def decode(raw: bytes) -> str:
    try:
        return raw.decode(_encoding(raw))
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def looks_like_text(start: bytes) -> bool:
    return not any(letter < "\t" for letter in start.decode(_encoding(start), errors="ignore"))


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a byte-order mark, UTF-16 shows in the zero beside each Latin letter.
    match [byte == 0 for byte in start[:4]]:
        case [False, True, False, True]:
            return "utf-16-le"
        case [True, False, True, False]:
            return "utf-16-be"
    return "utf-8-sig"


def typed_lines() -> Iterator[str]:
    """Standard input, as it comes. A line over the limit is cut just past it, so that it is still refused."""
    if sys.stdin is None:
        return
    # Not sys.stdin itself: Python aborts at exit if a thread is still reading that.
    with io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False)) as raw:
        encoding = sys.stdin.encoding if raw.isatty() else _encoding(raw.peek(4))
        text = io.TextIOWrapper(raw, encoding, errors="replace")
        while line := text.readline(LONGEST_LINE + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(LONGEST_LINE)
            yield line.rstrip("\n")
