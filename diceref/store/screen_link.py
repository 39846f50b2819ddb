"""The port and the key of an evening's screen, so that phones find it again after a resume."""

import json
import tempfile
from contextlib import suppress
from pathlib import Path

from diceref.config.home import evenings_file
from diceref.evening.evening import View
from diceref.evening.history import History
from diceref.evening.reply import Milestone, Reply

FORMAT = 1


def saved_link(history: History) -> tuple[int, str] | None:
    """Without it the phones only have to scan the code again, so a missing or damaged file is no error."""
    with suppress(OSError, ValueError):
        match json.loads(_file().read_bytes()):
            case {"evening": history.opened_at, "port": int(port), "key": str(key)} if (
                key.isalnum() and 0 < port < 2**16
            ):
                return port, key
    return None


class LinkKeeper(View):
    """Only the latest evening can be resumed, so one file is enough."""

    def __init__(self, port: int, key: str, wait_for_a_move: bool = False) -> None:
        self._link = {"format": FORMAT, "port": port, "key": key}
        self._saved = False
        self._too_soon = (None, Milestone.OPENED) if wait_for_a_move else (None,)

    def show(self, reply: Reply) -> None:
        if self._saved or not reply.history or reply.change in self._too_soon:
            return
        self._saved = True
        with suppress(OSError):
            # The key lets anybody play, and a temporary file can be read only by its owner.
            with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=_file().parent, delete=False) as file:
                json.dump(self._link | {"evening": reply.history.opened_at}, file)
            Path(file.name).replace(_file())


def _file() -> Path:
    return evenings_file().with_name("screen-link.json")
