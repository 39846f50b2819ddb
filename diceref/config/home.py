"""Where diceref keeps things: the platform's usual folders, or all in DICEREF_HOME."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs


def settings_file() -> Path:
    return _folder(platformdirs.user_config_path) / "settings.toml"


def evenings_file() -> Path:
    return _folder(platformdirs.user_data_path) / "evenings.sqlite3"


def models_folder() -> Path:
    return _folder(platformdirs.user_data_path) / "models"


def voices_folder() -> Path:
    return _folder(platformdirs.user_data_path) / "voices"


def expanded(path: str | Path) -> Path:
    """With "~" written out. Path.expanduser would raise for an unknown user, where this leaves the name as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _folder(usual: Callable[..., Path]) -> Path:
    home = os.environ.get("DICEREF_HOME")
    return expanded(home) if home else usual("diceref", appauthor=False)
