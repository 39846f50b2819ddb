"""`history`: the evenings that were saved."""

import json
import sys
from collections.abc import Sequence
from contextlib import closing
from enum import StrEnum
from typing import Annotated, NoReturn

import typer
from typer import Argument, Option

from diceref import console
from diceref.commands import options
from diceref.config.home import evenings_file
from diceref.config.settings import load_settings
from diceref.errors import Failure, UsageError
from diceref.evening.history import History
from diceref.evening.summary import figure_names, summarise
from diceref.replay.script_export import export_script
from diceref.store import exports
from diceref.store.database import Database, Heading
from diceref.views.transcript import score_line
from lexicon.narrator import game_title
from lexicon.words import tidy

app = typer.Typer(rich_markup_mode=None)

Number = Annotated[int | None, Argument(metavar="[EVENING]", help="Its number in the list; the latest by default.")]


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    SCRIPT = "script"


@app.callback(invoke_without_command=True)
def history(context: typer.Context, json: options.Json = False) -> None:
    """List, show, export and delete saved evenings."""
    if not context.invoked_subcommand:
        list_evenings(json)


@app.command("list")
def list_evenings(json: options.Json = False) -> None:
    """List the evenings, the latest last."""
    headings = Database(evenings_file()).headings()[::-1]
    if not headings:
        console.tell("No evenings yet. `diceref play` saves each one.")
    elif json:
        for heading in headings:
            console.show_json(exports.heading_json(heading))
    else:
        rows = [(each.number, _started(each), _game(each), each.moves, score_line(each.table)) for each in headings]
        _show_columns([("Evening", "Started", "Game", "Moves", "Totals"), *rows])


@app.command()
def show(number: Number = None, json: options.Json = False) -> None:
    """Show an evening's drinks, and each game's own figures."""
    heading, history = _evening(number)
    if json:
        console.show_json(exports.summary_json(heading, history))
        return
    summary, figures = summarise(history), figure_names()
    console.show(f"Evening {heading.number}, {_started(heading)}: {_game(heading)}, {_span(summary.seconds)} of play\n")
    rows = [
        (each.player, each.drinks, each.unit, *(_figure(name, each.figures[name]) for name in figures))
        for each in summary.tallies
    ]
    _show_columns([("Player", "Total", "In", *(names["column"] for names in figures.values())), *rows])


@app.command()
def export(
    number: Number = None,
    form: Annotated[Format, Option("--format", case_sensitive=False, help="A script is for `replay`.")] = Format.JSON,
) -> None:
    """Print an evening, move by move."""
    heading, history = _evening(number)
    match form:
        case Format.JSON:
            text = json.dumps(exports.evening_json(heading, history)) + "\n"
        case Format.CSV:
            text = exports.evening_csv(history)
        case Format.SCRIPT:
            script = export_script(history, load_settings().dialect)
            text = script.text
            if script.strays_at:
                console.tell(f"The script cannot repeat move {script.strays_at} exactly. The JSON export is exact.")
    # A file must not depend on the terminal's encoding.
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


@app.command()
def delete(
    number: Annotated[int, Argument(metavar="EVENING", help="Its number in the list.")],
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete an evening for good."""
    heading = _heading(number)
    if not yes:
        if not (sys.stdin and sys.stdin.isatty()):
            raise UsageError(f"Deleting evening {number} cannot be undone. Add --yes to go ahead.")
        question = f"Delete evening {number} ({_started(heading)}: {score_line(heading.table)})?"
        typer.confirm(tidy(question), abort=True, err=True)
    with closing(Database(evenings_file())) as database:
        database.delete(number)
    console.tell(f"Deleted evening {number}.")


def _heading(number: int | None) -> Heading:
    return Database(evenings_file()).heading(number) or _missing(number)


def _evening(number: int | None) -> tuple[Heading, History]:
    heading = _heading(number)
    evening = Database(evenings_file()).load(heading.number) or _missing(number)
    return heading, evening.history


def _missing(number: int | None) -> NoReturn:
    if number is None:
        raise Failure("There are no evenings yet. `diceref play` saves each one.")
    raise UsageError(f"There is no evening {number}. `diceref history` lists them.")


def _started(heading: Heading) -> str:
    return f"{exports.local_time(heading.opened_at):%Y-%m-%d %H:%M}"


def _game(heading: Heading) -> str:
    return game_title(heading.table.game) + ("" if heading.table.over else " (unfinished)")


def _figure(name: str, figure: int) -> str:
    return _span(figure) if name.endswith("_seconds") else str(figure)


def _span(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def _show_columns(rows: Sequence[Sequence[object]]) -> None:
    from rich.cells import cell_len, set_cell_size

    cells = [[tidy(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        console.show("  ".join(map(set_cell_size, row, widths)).rstrip())
