"""An evening as JSON and CSV. Other programs rely on these fields, and a test pins them."""

import csv
import io
from datetime import datetime

from diceref.evening.history import History
from diceref.evening.reply import state_of
from diceref.evening.summary import summarise
from diceref.store.database import Heading
from lexicon.words import tidy

FORMULA_STARTS = ("=", "+", "-", "@")


def local_time(at: float) -> datetime:
    return datetime.fromtimestamp(int(at)).astimezone()


def heading_json(heading: Heading) -> dict[str, object]:
    return {
        "evening": heading.number,
        "started": local_time(heading.opened_at).isoformat(),
        "finished": heading.table.over,
        "moves": heading.moves,
        "state": state_of(heading.table),
    }


def summary_json(heading: Heading, history: History) -> dict[str, object]:
    summary = summarise(history)
    tallies = [
        {"player": tally.player, "drinks": tally.drinks, "unit": tally.unit, **tally.figures}
        for tally in summary.tallies
    ]
    return heading_json(heading) | {"seconds": round(summary.seconds), "tallies": tallies}


def evening_json(heading: Heading, history: History) -> dict[str, object]:
    log = [
        {
            "time": local_time(entry.at).isoformat(),
            "heard": entry.heard,
            "correction": entry.corrects,
            "late": entry.late,
            "state": state_of(entry.table),
        }
        for entry in history.entries
    ]
    return summary_json(heading, history) | {"log": log}


def evening_csv(history: History) -> str:
    """A row for each move, with each player's total so far under their latest name."""
    # Without a byte-order mark, Excel garbles accented names.
    sheet = io.StringIO()
    sheet.write("\ufeff")
    writer, players = csv.writer(sheet), history.table.drinks
    writer.writerow(["move", "time", "game", "heard", *map(_cell, players)])
    for move, entry in enumerate(history.entries, 1):
        totals = [*entry.table.drinks.values(), *[""] * len(players)][: len(players)]
        writer.writerow([move, local_time(entry.at).isoformat(), entry.table.game, _cell(entry.heard), *totals])
    return sheet.getvalue()


def _cell(text: str) -> str:
    # Where lists are separated by semicolons, a spreadsheet would start a new cell at one.
    text = tidy(text).replace(";", ",")
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text
