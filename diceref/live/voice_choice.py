"""Which voice speaks, and a simple way to speak with it outside a live game."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path

from diceref import console
from diceref.config import home
from diceref.errors import UsageError
from voice.errors import VoiceError
from voice.speech.piper_voices import PIPER_VOICES, PiperVoice

SYSTEM = "system"
NO_PIPER = "Piper voices need diceref's piper extra: install it again as 'diceref[piper]', with --python 3.13."


@contextmanager
def aloud(piper_voice: Path | None, speaker: str | None) -> Iterator[Callable[[str], None]]:
    """Gives a function that says a text and waits until it is said."""
    from voice.audio.streams import Loudspeaker
    from voice.speech.renderer import Speech

    with Loudspeaker(speaker) as loudspeaker, Speech(piper_voice, console.tell) as speech:

        def say(text: str) -> None:
            loudspeaker.play(speech.render(text))
            loudspeaker.wait()

        yield say


@contextmanager
def speaker_if_any(voice: str | None, speaker: str | None = None) -> Iterator[Callable[[str], None]]:
    """As `aloud`, but without a loudspeaker or a voice that works, it says nothing and takes no time."""
    piper_voice = choose_voice(voice)
    with ExitStack() as opened:
        try:
            say = opened.enter_context(aloud(piper_voice, speaker))
        except VoiceError:
            say = None

        def try_to_say(text: str) -> None:
            nonlocal say
            try:
                if say and text:
                    say(text)
            except VoiceError as error:
                console.tell(str(error))
                say = None

        yield try_to_say


def choose_voice(name: str | None) -> Path | None:
    """As `fetch_voice`, but a game goes on with the system's voice if the one named cannot be had."""
    try:
        return fetch_voice(name)
    except VoiceError as error:
        console.tell(f"{error} Using the system's voice.")
        return None


def fetch_voice(name: str | None) -> Path | None:
    """The Piper voice's file, downloaded if need be. None is the system's voice."""
    if not name or name.casefold() == SYSTEM:
        return None
    voice = home.expanded(name).absolute() if name.endswith(".onnx") else _listed(name)
    if not find_spec("piper"):
        raise VoiceError(NO_PIPER)
    if isinstance(voice, Path):
        if not (voice.is_file() and Path(f"{voice}.json").is_file()):
            raise VoiceError(f"A Piper voice is two files, {voice} and {voice.name}.json. Check that both are there.")
        return voice
    folder = home.voices_folder()
    if not voice.is_in(folder):
        from diceref.progress_bar import progress_bar

        with progress_bar(f"the voice {voice.short_name} ({voice.megabytes} MB)") as progress:
            voice.fetch(folder, progress)
    return voice.file_in(folder)


def _listed(name: str) -> PiperVoice:
    for voice in PIPER_VOICES:
        if name.casefold() in (voice.short_name, voice.name.casefold()):
            return voice
    names = ", ".join([SYSTEM, *(voice.short_name for voice in PIPER_VOICES)])
    raise UsageError(f"There is no voice called {name!r}. Choose from {names}, or name a Piper .onnx file.")
