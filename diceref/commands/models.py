"""`diceref models`"""

from importlib.util import find_spec
from typing import Annotated

import typer

from diceref.hearing.model_choice import POCKETSPHINX, fetch_model, installed_models, model_at_hand


def models(
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Download the usual Vosk model, afresh if it is here.")
    ] = False,
) -> None:
    """List the speech models, with a star on the one that listens."""
    if fetch:
        fetch_model()
    chosen = model_at_hand(None)
    found = [chosen, *installed_models(), POCKETSPHINX if find_spec("pocketsphinx") else None]
    for model in dict.fromkeys(filter(None, found)):
        note = " (built in; needs a quiet room)" if model == POCKETSPHINX else ""
        typer.echo(f"{'*' if model == chosen else ' '} {model}{note}")
    if not chosen:
        typer.echo("No Vosk model yet. The first game downloads one, and so does `diceref models --fetch`.", err=True)
