"""`voices`: what the referee can sound like."""

from importlib.util import find_spec
from typing import Annotated

from typer import Argument

from diceref import console
from diceref.commands import options
from diceref.config import home
from diceref.config.settings import load_settings
from diceref.live.voice_choice import NO_PIPER, SYSTEM, aloud, fetch_voice
from voice.speech.piper_voices import PIPER_VOICES

PREVIEW = "Six five five. Bob? Bob calls. Ann, lift the cup."


def voices(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="A voice to hear, downloaded if need be.")] = None,
    speaker: options.Speaker = None,
) -> None:
    """List the referee's voices, or hear one."""
    if name:
        with aloud(fetch_voice(name), speaker or load_settings().speaker) as say:
            console.show(PREVIEW)
            say(PREVIEW)
        return
    console.show(f"{SYSTEM:10}The system's own voice, the default")
    for voice in PIPER_VOICES:
        state = "downloaded" if voice.is_in(home.voices_folder()) else f"{voice.megabytes} MB to download"
        console.show(f"{voice.short_name:10}{voice.description} (Piper, {state})")
    console.tell("Hear one with `diceref voices NAME`, and play with it by `--voice NAME`.")
    if not find_spec("piper"):
        console.tell(NO_PIPER)
