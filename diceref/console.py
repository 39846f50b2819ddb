"""Results go to standard output and everything else to standard error. Nothing printed here is read as markup."""

import json
import shutil
import sys
import textwrap
from typing import TextIO

from lexicon.words import tidy


def show(line: str = "", hanging: int = 0) -> None:
    """In a terminal, a long line wraps between words, and what follows the first row is indented by `hanging`."""
    print(_fitted(line, sys.stdout, hanging), flush=True)


def show_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def tell(news: str) -> None:
    print(_fitted(news, sys.stderr, 0), file=sys.stderr, flush=True)


def complain(problem: object) -> None:
    tell(f"diceref: {tidy(str(problem))}")


def _fitted(text: str, stream: TextIO | None, hanging: int) -> str:
    if not (stream and stream.isatty()):
        return text
    # A path or an address stays in one piece, so that it can be copied.
    rows = textwrap.TextWrapper(
        shutil.get_terminal_size().columns,
        subsequent_indent=" " * hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join(line if _fits(line, rows.width) else rows.fill(line) for line in text.split("\n"))


def _fits(line: str, width: int) -> bool:
    """A line with colour codes, such as a row of a QR code, is left as it is."""
    return len(line) <= width or not line.isprintable()
