"""`history`: the evenings that were saved."""

import json
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, astuple
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from typer import Argument, Option

from diceref import console
from diceref.commands import options
from diceref.config.home import evenings_file, expanded, settings_file
from diceref.config.settings import load_settings
from diceref.errors import Failure, UsageError
from diceref.evening.history import History
from diceref.evening.regulars import Regulars, Result, column_names, is_forgotten
from diceref.evening.summary import figure_names, summarise
from diceref.replay.script_export import export_script
from diceref.store import exports
from diceref.store.database import Database, Heading
from diceref.views.transcript import score_line
from engine.table import as_spoken
from lexicon.narrator import game_title
from lexicon.words import tidy

app = typer.Typer(rich_markup_mode=None)

Number = Annotated[int | None, Argument(metavar="[EVENING]", help="Its number in the list; the latest by default.")]


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    SCRIPT = "script"


class _SavedRegulars(Regulars):
    def earlier(self) -> list[Result]:
        return [heading.result for heading in Database(evenings_file()).headings() if heading.moves]


FORMAT_BY_SUFFIX = {".csv": Format.CSV, ".txt": Format.SCRIPT}


@app.callback(invoke_without_command=True)
def history(context: typer.Context, json: options.Json = False) -> None:
    """List, show, export and delete saved evenings, and rank or forget their players."""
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
        if any(each.moves for each in headings):
            console.show("")
            regulars()


@app.command()
def regulars(json: options.Json = False) -> None:
    """Show the all-time table. An evening is won by most matches, or else by the lowest score."""
    rows = _SavedRegulars().table()
    if not rows:
        console.tell("No evenings yet. `diceref play` saves each one.")
    elif json:
        for row in rows:
            console.show_json(asdict(row))
    else:
        _show_columns([tuple(column_names().values()), *map(astuple, rows)])


@app.command()
def show(number: Number = None, json: options.Json = False) -> None:
    """Show an evening's drinks, and each game's own figures."""
    heading, history = _evening(number)
    if json:
        console.show_json(exports.summary_json(heading, history))
        return
    summary = summarise(history)
    figures = {
        name: names for name, names in figure_names().items() if any(each.figures[name] for each in summary.tallies)
    }
    console.show(f"Evening {heading.number}, {_started(heading)}: {_game(heading)}, {_span(summary.seconds)} of play\n")
    rows = [
        (each.player, each.drinks, each.unit, *(_figure(name, each.figures[name]) for name in figures))
        for each in summary.tallies
    ]
    _show_columns([("Player", "Total", "In", *(names["column"] for names in figures.values())), *rows])


@app.command()
def export(
    number: Number = None,
    form: Annotated[
        Format | None, Option("--format", case_sensitive=False, help="JSON by default. A script is for `replay`.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", metavar="FILE", help="Save it in a new file; .csv and .txt imply the format.")
    ] = None,
) -> None:
    """Print or save an evening, move by move."""
    heading, history = _evening(number)
    match form or FORMAT_BY_SUFFIX.get(output.suffix.casefold() if output else "", Format.JSON):
        case Format.JSON:
            text = json.dumps(exports.evening_json(heading, history)) + "\n"
        case Format.CSV:
            text = exports.evening_csv(history)
        case Format.SCRIPT:
            script = export_script(history, load_settings().dialect)
            text = script.text
            if script.strays_at:
                console.tell(f"The script cannot repeat move {script.strays_at} exactly. The JSON export is exact.")
    if output:
        _save(expanded(output), text.encode())
    else:
        # As bytes, since a file must not depend on the terminal's encoding.
        typer.echo(text.encode(), nl=False)


def _save(path: Path, contents: bytes) -> None:
    made = False
    try:
        with path.open("xb") as file:
            made = True
            file.write(contents)
    except FileExistsError:
        raise Failure(f"{path} is there already, and is never overwritten. Export to another name.") from None
    except OSError as error:
        if made:
            path.unlink()
        raise Failure(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


@app.command()
def delete(
    number: Annotated[int, Argument(metavar="EVENING", help="Its number in the list.")],
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete an evening for good."""
    heading = _heading(number)
    if not yes:
        question = f"Delete evening {number} ({_started(heading)}: {score_line(heading.table)})?"
        _confirm(question, f"Deleting evening {number}")
    with closing(Database(evenings_file())) as database:
        database.delete(number)
    console.tell(f"Deleted evening {number}.")


@app.command()
def forget(
    name: Annotated[str, Argument(metavar="NAME", help="As in the all-time table.")],
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Take a person's name out of every saved evening, for good."""
    name = tidy(name)
    with closing(Database(evenings_file())) as database:
        known = {as_spoken(each): each for heading in database.headings() for each in heading.table.seats.everyone}
        if as_spoken(name) not in known or is_forgotten(name := known[as_spoken(name)]):
            raise UsageError(f'No saved evening has a player called "{name[:60]}". `diceref history` lists them.')
        if not yes:
            _confirm(f"Take the name {name} out of every saved evening?", f"Forgetting {tidy(name)}")
        database.forget(name)
    console.tell(f"Forgot {tidy(name)}.")
    settings = load_settings()
    if as_spoken(name) in map(as_spoken, (*settings.players, *settings.points)):
        console.tell(f"The name is in {settings_file()} too, which is yours to edit.")


def _confirm(question: str, deed: str) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise UsageError(f"{deed} cannot be undone. Add --yes to go ahead.")
    typer.confirm(tidy(question), abort=True, err=True)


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
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*map(str, rows[0]), box=None, pad_edge=False)
    for row in rows[1:]:
        table.add_row(*(Text(tidy(str(cell)), overflow="fold") for cell in row))
    # In a file or a pipe, each row stays on one line.
    Console(width=None if sys.stdout and sys.stdout.isatty() else 10_000).print(table)
