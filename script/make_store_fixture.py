"""Writes the tests' fixture for the newest format of saved evenings. Never run it for a format that was released."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from diceref.store.codec import FORMAT
from diceref.store.database import APPLICATION_ID

FOLDER = Path(__file__).resolve().parents[1] / "tests" / "diceref" / "store"

with TemporaryDirectory() as home:

    def diceref(*arguments: str, typed: bytes = b"") -> bytes:
        command, env = [sys.executable, "-m", "diceref", *arguments], os.environ | {"DICEREF_HOME": home, "TZ": "UTC"}
        return subprocess.run(command, input=typed, env=env, check=True, stdout=subprocess.PIPE).stdout

    lines = (FOLDER / "every-kind.txt").read_bytes()
    diceref("play", "mexican", "--typed", "--players", "Ann,Bob,Cat", "--seed", "1", typed=lines)
    exported = json.loads(diceref("history", "export"))
    (FOLDER / f"format-{FORMAT}.json").write_text(json.dumps(exported) + "\n", encoding="utf-8")
    with closing(sqlite3.connect(Path(home, "evenings.sqlite3"))) as file:
        dump = [f"PRAGMA application_id = {APPLICATION_ID};", f"PRAGMA user_version = {FORMAT};", *file.iterdump()]
    (FOLDER / f"format-{FORMAT}.sql").write_text("\n".join(dump) + "\n", encoding="utf-8")
