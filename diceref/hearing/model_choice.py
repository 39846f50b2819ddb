"""Which model listens: the one named, else one at hand, else a download, else pocketsphinx."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from diceref import console
from diceref.config import home
from voice.download import fetch_folder
from voice.errors import VoiceError
from voice.recognition import models
from voice.recognition.backends import Backend

if TYPE_CHECKING:
    from voice.recognition.recogniser import Recogniser

CHECKOUT = Path(__file__).parents[2]
# Given in place of a folder, this chooses the fallback and so never touches the network.
POCKETSPHINX = Path(Backend.POCKETSPHINX)


class Model(NamedTuple):
    backend: Backend
    folder: Path = Path()
    """Vosk's. pocketsphinx brings its own."""


def open_recogniser(named: Path | None) -> "Recogniser":
    # Each back end is slow to import, so only the chosen one is.
    match choose_model(named):
        case Model(Backend.VOSK, folder):
            from voice.recognition.vosk_recogniser import VoskRecogniser

            return VoskRecogniser(folder)
    from voice.recognition.sphinx_recogniser import SphinxRecogniser

    return SphinxRecogniser()


def choose_model(named: Path | None) -> Model:
    if found := model_at_hand(named):
        return Model(Backend.POCKETSPHINX) if found == POCKETSPHINX else Model(Backend.VOSK, found)
    try:
        return Model(Backend.VOSK, fetch_model())
    except VoiceError as error:
        console.tell(str(error))
        console.tell("Listening with pocketsphinx, which needs a quiet room, until `diceref models --fetch`.")
        return Model(Backend.POCKETSPHINX)


def model_at_hand(named: Path | None) -> Path | None:
    """What would listen without a download: a folder, POCKETSPHINX if that was asked for, or nothing."""
    if not named and (from_environment := os.environ.get("DICEREF_MODEL")):
        named = Path(from_environment)
    if named:
        return named if named == POCKETSPHINX else models.named_model(named)
    return next(iter(installed_models()), None)


def installed_models() -> list[Path]:
    in_checkout = [CHECKOUT / "models"] if (CHECKOUT / "pyproject.toml").is_file() else []
    return models.models_in([*in_checkout, home.models_folder()])


def fetch_model() -> Path:
    from diceref.progress_bar import progress_bar

    with progress_bar(f"the speech model ({models.USUAL_MODEL.megabytes} MB)") as progress:
        return fetch_folder(models.USUAL_MODEL, home.models_folder(), progress)
