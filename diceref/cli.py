"""The `diceref` command."""

import errno
import io
import os
import sys
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from diceref import console
from diceref.commands import ask, demo, doctor, history, models, odds, play, replay, understand, voices
from diceref.errors import Failure, UsageError
from voice.errors import VoiceError

INTERRUPTED = 130
# Windows reports a closed pipe as EINVAL.
CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)
OUTPUT_ERRORS = (*CLOSED_PIPE, errno.EBADF, errno.EIO, errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
app.command()(play.play)
app.command()(demo.demo)
app.command()(replay.replay)
app.command()(understand.parse)
app.command()(understand.hear)
app.command()(ask.ask)
app.command()(odds.odds)
app.command()(doctor.doctor)
app.command()(models.models)
app.command()(voices.voices)
app.add_typer(history.app, name="history")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        console.show(f"diceref {version('diceref')}")
        raise typer.Exit


@app.callback()
def _diceref(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """An offline voice referee for dice party games."""


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the terminal cannot show must not stop the game. Windows' own choice for a file or a pipe
            # is a code page, which lacks most letters.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        app(list(_with_screen_value(sys.argv[1:] if arguments is None else arguments)), prog_name="diceref")
    except (Failure, VoiceError, UsageError) as problem:
        console.complain(problem)
        sys.exit(2 if isinstance(problem, UsageError) else 1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        # Files and devices report their own failures. What is left is the output: a full disk, or a closed pipe.
        if error.filename or error.errno not in OUTPUT_ERRORS:
            raise
        if error.errno not in CLOSED_PIPE:
            console.complain(f"Cannot write the output: {error.strerror}. Send it somewhere else.")
        # Python would try the failed output again on its way out, and complain in its own words.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)


def _with_screen_value(arguments: Sequence[str]) -> Iterator[str]:
    """Typer has no option whose value may be left out, as that of `--screen [lan]` may."""
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        yield "--screen=local" if argument == "--screen" and following not in set(play.Reach) else argument
