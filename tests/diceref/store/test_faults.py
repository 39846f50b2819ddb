"""Whatever is wrong with the file, the game goes on, warns once and overwrites nothing."""

import os
import resource
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from diceref.config.home import evenings_file
from diceref.errors import Failure
from diceref.store import database
from diceref.store import journal as journal_module
from diceref.store.database import Database

ROUND = ("655", "bullshit", "it's true")
NOBODY = 65534


@pytest.fixture
def earlier_evening(play):
    """Saved by a copy that has since exited."""
    return lambda: play("611", "622", "633").views[0].__exit__()


def execute(statement):
    with closing(sqlite3.connect(evenings_file())) as file:
        file.executescript(statement)


def rewrite(change):
    evenings_file().write_bytes(change(evenings_file().read_bytes()))


def contents():
    return {path.name: path.read_bytes() for path in evenings_file().parent.iterdir()}


def moves():
    return [heading.moves for heading in Database(evenings_file()).headings()]


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    evenings_file().chmod(0o444)
    folder.chmod(0o555)
    user = os.geteuid()
    # Root may write anywhere.
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


HARMS = {
    "newer": (lambda: execute("PRAGMA user_version = 999"), "newer diceref"),
    "another program's": (lambda: execute("PRAGMA application_id = 0; PRAGMA user_version = 0"), "damaged"),
    "not a database": (lambda: rewrite(lambda _: b"shopping list\n" * 99), "damaged"),
    "cut short": (lambda: rewrite(lambda raw: raw[: len(raw) // 2]), "damaged"),
    "zeroed pages": (lambda: rewrite(lambda raw: raw[:4096].ljust(len(raw), b"\0")), "damaged"),
    "one digit changed": (lambda: rewrite(lambda raw: raw.replace(b'"heard":"611"', b'"heard":"612"')), "damaged"),
    "not text": (lambda: rewrite(lambda raw: raw.replace(b'"heard":"611"', b'"heard":"\xff11"')), "damaged"),
    "a garbled schema": (lambda: rewrite(lambda raw: raw.replace(b"CREATE TABLE", b"CREATE \xffABLE")), "damaged"),
    "a move missing": (lambda: execute("DELETE FROM entries WHERE position = 1"), "damaged"),
    "a table missing": (lambda: execute("DROP TABLE entries"), "damaged"),
    "a time that is none": (lambda: execute("UPDATE evenings SET changed_at = 'soon'"), "damaged"),
}


@pytest.mark.parametrize(("harm", "cause"), HARMS.values(), ids=HARMS)
def test_an_unusable_file_is_left_untouched(earlier_evening, play, warnings, harm, cause):
    earlier_evening()
    harm()
    before = contents()
    evening = play(*ROUND, resume=True)
    evening.views[0].__exit__()
    assert evening.conversation.table.drinks["Bob"] == 2
    assert len(warnings) == 1 and cause in warnings[0]
    with pytest.raises(Failure, match=cause):
        Database(evenings_file()).load(Database(evenings_file()).heading(1).number)
    assert contents() == before


def test_a_read_only_file_still_resumes(earlier_evening, play, warnings, monkeypatch):
    with TemporaryDirectory() as folder:
        monkeypatch.setenv("DICEREF_HOME", folder)
        earlier_evening()
        before = contents()
        with read_only(Path(folder)):
            evening = play(*ROUND, resume=True)
            evening.views[0].__exit__()
        assert contents() == before
    assert len(evening.conversation.history.entries) == 6
    assert len(warnings) == 1 and "permissions" in warnings[0]


def test_a_folder_that_cannot_be_made_does_not_stop_the_game(play, warnings, home):
    home.write_text("in the way")
    play(*ROUND)
    assert len(warnings) == 1 and "Cannot write" in warnings[0]


def test_saving_catches_up_once_the_disk_has_room(play, warnings, monkeypatch):
    monkeypatch.setattr(journal_module, "RETRY_SECONDS", 0)
    evening = play("611", "622")
    with full_disk():
        for line in ("undo", *ROUND):
            evening.read(line)
    assert len(warnings) == 1 and "free space" in warnings[0]
    assert moves() == [2]
    evening.read("422")
    assert list(Database(evenings_file()).load(1).history.entries) == evening.conversation.history.entries


def test_a_full_disk_still_resumes_and_the_rest_is_saved_on_leaving(earlier_evening, play, warnings):
    earlier_evening()
    with full_disk():
        evening = play(*ROUND, resume=True)
    evening.views[0].__exit__()
    assert (moves(), len(warnings)) == ([6], 1)


def test_a_file_that_another_program_holds_does_not_stop_the_game(play, warnings, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.01)
    evening = play("611")
    with closing(sqlite3.connect(evenings_file())) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert all(evening.read(line).change for line in ROUND)
    assert len(warnings) == 1 and "holds it" in warnings[0]
