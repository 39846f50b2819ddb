"""Where Vosk models are found, and the one that is fetched when there is none."""

import os
from collections.abc import Iterable
from pathlib import Path

from voice.download import Download
from voice.errors import VoiceError

USUAL_MODEL = Download(
    url="https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
    sha256="30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
    megabytes=40,
)


def named_model(folder: Path) -> Path:
    """The model that the user named. Whether it is whole is for the recogniser to say."""
    try:
        folder = Path(os.path.expanduser(folder))  # noqa: PTH111 (that raises for an unknown user)
        if folder.is_file():
            raise VoiceError(f"The model {folder} is a file. Unzip it if it is an archive, and name the folder.")
        if not folder.is_dir():
            raise VoiceError(f"There is no model at {folder}. Correct the path, or leave it out to use the usual one.")
        return next(iter(_models_at(folder, depth=1)), folder)
    except OSError as error:
        raise VoiceError(f"Cannot read the model {folder}. Check the path and its permissions.") from error


def models_in(places: Iterable[Path]) -> list[Path]:
    """The models in these folders, in order of preference."""
    # Two deep, because Windows unzips NAME.zip to NAME/NAME.
    return [model for place in places for model in _models_at(place, depth=2)]


def _models_at(folder: Path, depth: int) -> list[Path]:
    try:
        if (folder / "am").is_dir() or (folder / "final.mdl").is_file():
            return [folder]
        inside = sorted(folder.iterdir()) if depth else []
    except OSError:
        return []
    return [model for each in inside if not each.name.startswith(".") for model in _models_at(each, depth - 1)]
