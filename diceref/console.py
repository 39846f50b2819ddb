"""Results go to standard output and everything else to standard error. Nothing printed here is read as markup."""

import json
import sys

from lexicon.words import tidy


def show(line: str = "") -> None:
    print(line, flush=True)


def show_json(value: object) -> None:
    show(json.dumps(value))


def tell(news: str) -> None:
    print(news, file=sys.stderr, flush=True)


def complain(problem: object) -> None:
    tell(f"diceref: {tidy(str(problem))}")
