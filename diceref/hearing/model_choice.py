"""Which model listens: the one named, else one at hand, else a download, else pocketsphinx."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from diceref import console
from diceref.config import home
from voice.download import fetch_folder
from voice.errors import VoiceError
from voice.recognition import models

if TYPE_CHECKING:
    from voice.recognition.recogniser import Recogniser

CHECKOUT = Path(__file__).parents[2]
# Given in place of a folder, this chooses the fallback and so never touches the network.
POCKETSPHINX = Path("pocketsphinx")


def open_recogniser(model: Path | None) -> "Recogniser":
    from voice.recognition.recogniser import load_recogniser

    return load_recogniser(choose_model(model))


def choose_model(named: Path | None) -> Path | None:
    """A Vosk model's folder, or None for pocketsphinx."""
    found = model_at_hand(named)
    if found:
        return None if found == POCKETSPHINX else found
    try:
        return fetch_model()
    except VoiceError as error:
        console.tell(str(error))
        console.tell("Listening with pocketsphinx, which needs a quiet room, until `diceref models --fetch`.")
        return None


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
