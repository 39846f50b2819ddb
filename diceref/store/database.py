"""The SQLite file of evenings."""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from diceref.errors import Failure
from diceref.evening.history import History
from diceref.evening.honours import record_of
from diceref.evening.regulars import Result
from diceref.evening.reply import Manners
from diceref.evening.summary import events_of
from diceref.store.codec import FORMAT, Garbled, checked, decode, encode
from diceref.store.entries import Entries
from diceref.store.forgetting import Forgetting
from engine.seats import Player
from engine.table import Table, as_spoken

APPLICATION_ID = int.from_bytes(b"dice")
PATIENCE_SECONDS = 3.0
END_OF_TIME = 2**34

MARK_FORMAT = f"PRAGMA user_version = {FORMAT}"
SCHEMA = (
    """CREATE TABLE evenings (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        revision INTEGER NOT NULL UNIQUE,
        opened_at REAL NOT NULL,
        changed_at REAL NOT NULL,
        played INTEGER NOT NULL,
        moves INTEGER NOT NULL,
        manners TEXT NOT NULL,
        opening TEXT NOT NULL,
        latest TEXT NOT NULL
    )""",
    """CREATE TABLE entries (
        evening INTEGER NOT NULL REFERENCES evenings,
        position INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (evening, position)
    )""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    MARK_FORMAT,
)


class Unusable(Failure):
    """The file is damaged or from a newer release, and must not be written to."""


@dataclass(frozen=True)
class Heading:
    """An evening at a glance."""

    result: Result
    number: int
    opened_at: float
    changed_at: float
    played: bool
    """True even if every move was undone."""
    moves: int

    def __post_init__(self) -> None:
        # These columns have no checksum.
        dated = all(isinstance(at, float) and 0 <= at < END_OF_TIME for at in (self.opened_at, self.changed_at))
        if not dated or not isinstance(self.moves, int):
            raise Garbled

    @property
    def table(self) -> Table:
        return self.result.table


@dataclass
class SavedEvening:
    """An evening in memory, and how much of it the file holds."""

    history: History
    manners: Manners
    number: int | None = None
    revision: int | None = None
    """Rises across the whole file with each save, so it orders evenings whatever the clock says."""
    saved: int = 0
    """How many of the entries."""
    matches: Mapping[Player, int] = field(default_factory=dict)
    """Won by each player, as last saved."""
    forgotten: list[Forgetting] = field(default_factory=list)
    """The names that are still in memory, and must not go back into the file."""

    def encoded(self, value: object) -> str:
        text = encode(value)
        for forgetting in self.forgotten:
            text = forgetting(text)
        return text

    def result(self, undone: bool) -> Result:
        """The whole evening is read only if a match may have been won or taken back."""
        table, new = self.history.table, list(self.history.entries[self.saved :])
        repaired = undone or any(entry.corrects or entry.inserted for entry in new)
        if (repaired and self.matches) or any(record_of("wins", table, entry.events) for entry in new):
            return Result(table, record_of("wins", table, events_of(self.history)))
        return Result(table, self.matches)


class Database:
    """Only saving creates the file. Every method raises a Failure that names the cause and the cure."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None

    def headings(self, most: int = -1) -> list[Heading]:
        """The latest first."""
        return self._headings("ORDER BY revision DESC LIMIT ?", most)

    def heading(self, number: int | None) -> Heading | None:
        """Of that evening, or of the latest."""
        # As text, a number too big for SQLite is merely not found.
        found = self.headings(1) if number is None else self._headings("WHERE number = ?", str(number))
        return found[0] if found else None

    def load(self, number: int) -> SavedEvening | None:
        with self._reading() as file:
            found = file.execute(
                "SELECT opening, latest, opened_at, manners, revision, moves FROM evenings WHERE number = ?", (number,)
            ).fetchone()
            if not found:
                return None
            opening, latest, opened_at, manners, revision, moves = found
            rows = file.execute("SELECT entry FROM entries WHERE evening = ? ORDER BY position", (number,))
            entries = Entries(checked(entry) for (entry,) in rows)
            if len(entries) != moves:
                raise Garbled
            history = History(decode(opening), entries, opened_at)
            return SavedEvening(history, decode(manners), number, revision, moves, _result(latest).matches)

    def save(self, evening: SavedEvening) -> None:
        """Write what is new. If another copy has changed or deleted the evening, this one becomes a new evening."""
        with self._writing() as file:
            ours = file.execute(
                "SELECT played, moves FROM evenings WHERE number = ? AND revision = ?",
                (evening.number, evening.revision),
            ).fetchone()
            number, saved, played = (evening.number, evening.saved, ours[0]) if ours else (None, 0, False)
            (revision,) = file.execute("SELECT coalesce(max(revision), 0) + 1 FROM evenings").fetchone()
            history, moves = evening.history, len(evening.history.entries)
            facts = (number, revision, history.opened_at, time.time(), played or moves > 0, moves)
            result = evening.result(undone=not ours or saved < ours[1])
            texts = map(evening.encoded, (evening.manners, history.opening, result))
            number = file.execute("REPLACE INTO evenings VALUES (?,?,?,?,?,?,?,?,?)", (*facts, *texts)).lastrowid
            file.execute("DELETE FROM entries WHERE evening = ? AND position >= ?", (number, saved))
            new = enumerate(map(evening.encoded, history.entries[saved:]), saved)
            file.executemany("INSERT INTO entries VALUES (?,?,?)", ((number, *row) for row in new))
        evening.number, evening.revision, evening.saved, evening.matches = number, revision, moves, result.matches

    def delete(self, number: int) -> None:
        with self._writing() as file:
            file.execute("DELETE FROM entries WHERE evening = ?", (number,))
            file.execute("DELETE FROM evenings WHERE number = ?", (number,))
        self._wipe_free_space()

    def forget(self, name: str) -> dict[int, Forgetting]:
        """Take the name out of every evening that has it, and say which those were."""
        changed = {}
        with self._writing() as file:
            mentions = "SELECT DISTINCT evening FROM entries WHERE instr(entry, ?)"
            mentioned = {number for (number,) in file.execute(mentions, (json.dumps(name)[1:-1],))}
            for number, opening, latest in file.execute("SELECT number, opening, latest FROM evenings").fetchall():
                table = _result(latest).table
                names = (*table.seats.everyone, *table.stakes.for_points)
                may_have_it = number in mentioned or as_spoken(name) in map(as_spoken, names)
                if may_have_it and (forgetting := _forget_in(file, name, number, opening, latest)):
                    changed[number] = forgetting
        self._wipe_free_space()
        return changed

    def _wipe_free_space(self) -> None:
        """What was overwritten or deleted lingers in the file's unused pages and in its log."""
        assert self._writer
        with self._explaining("write to"):
            self._writer.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")

    def _headings(self, clause: str, value: int | str) -> list[Heading]:
        with self._reading() as file:
            query = f"SELECT latest, number, opened_at, changed_at, played, moves FROM evenings {clause}"
            return [Heading(_result(latest), *facts) for latest, *facts in file.execute(query, (value,))]

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._explaining("read"), closing(self._reader()) as file:
            file.execute("BEGIN")
            yield file

    def _reader(self) -> sqlite3.Connection:
        if self.path.exists():
            try:
                file = self._connect("mode=rw")
            except sqlite3.OperationalError:
                # Even reading makes files beside this one, which a full disk or a read-only folder forbids.
                log = Path(f"{self.path}-wal")
                if log.exists() and log.stat().st_size:
                    raise
                file = self._connect("immutable=1")
            if self._holds_evenings(file):
                return file
            file.close()
        return _laid_out(sqlite3.connect(":memory:"))

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._explaining("write to"):
            if not self.path.exists():
                # It was removed in mid-game, and what is written to the old one would be lost.
                self.close()
            self._writer = self._writer or self._open_for_writing()
            with self._writer as file:
                file.execute("BEGIN IMMEDIATE")
                if not self._holds_evenings(file):
                    _laid_out(file)
                # Old rows stay as they are, but an older release must not try to read the new ones.
                file.execute(MARK_FORMAT)
                yield file

    def _open_for_writing(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        file = self._connect("mode=rwc")
        # One flush to the disk for each move, and a reader never holds up the game. macOS needs to be told twice.
        file.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                file.execute("PRAGMA journal_mode = WAL")
                return file
            except sqlite3.OperationalError as error:
                # Two copies that make the file at once can collide here, where SQLite does not wait.
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    file.close()
                    raise
                time.sleep(0.01)

    def _connect(self, options: str) -> sqlite3.Connection:
        address = f"{self.path.absolute().as_uri()}?{options}"
        file = sqlite3.connect(
            address, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        file.text_factory = lambda stored: stored.decode(errors="replace")
        try:
            self._holds_evenings(file)
        except BaseException:
            file.close()
            raise
        return file

    def _holds_evenings(self, file: sqlite3.Connection) -> bool:
        """False if it is still empty. Anything that is neither is refused."""
        application, version, tables = file.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application == APPLICATION_ID and version > FORMAT:
            raise Unusable(f"{self.path} is from a newer diceref (format {version}): upgrade to use it.")
        if (application != APPLICATION_ID or version < 1) and (application or version or tables):
            raise Garbled
        return bool(version)

    @contextmanager
    def _explaining(self, doing: str) -> Iterator[None]:
        try:
            yield
        # SQLite's own message may quote the damage, which Python then fails to decode.
        except (sqlite3.Error, OSError, Garbled, UnicodeDecodeError) as error:
            if not isinstance(error, OSError | sqlite3.OperationalError) or _code(error) == sqlite3.SQLITE_ERROR:
                raise Unusable(f"{self.path} is damaged: move it aside, and diceref will start a new one.") from error
            cause = error.strerror if isinstance(error, OSError) else error
            busy = _code(error) == sqlite3.SQLITE_BUSY
            cure = "close the program that holds it" if busy else "check its permissions and the disk's free space"
            raise Failure(f"Cannot {doing} {self.path} ({cause}): {cure}.") from error


def _result(latest: str) -> Result:
    """Earlier releases kept only the table."""
    found = decode(latest)
    return found if isinstance(found, Result) else Result(found, {})


def _forget_in(file: sqlite3.Connection, name: str, number: int, opening: str, latest: str) -> Forgetting | None:
    """None if the evening did not have the name after all."""
    rows = file.execute("SELECT entry, position FROM entries WHERE evening = ? ORDER BY position", (number,)).fetchall()
    forgetting = Forgetting(name, (opening, *(entry for entry, _ in rows), latest))
    entries = [(new, number, position) for entry, position in rows if (new := forgetting(entry)) != entry]
    tables = forgetting(opening), forgetting(latest)
    file.executemany("UPDATE entries SET entry = ? WHERE evening = ? AND position = ?", entries)
    file.execute("UPDATE evenings SET opening = ?, latest = ? WHERE number = ?", (*tables, number))
    return forgetting if entries or tables != (opening, latest) else None


def _laid_out(file: sqlite3.Connection) -> sqlite3.Connection:
    for statement in SCHEMA:
        file.execute(statement)
    return file


def _code(error: Exception) -> int:
    """SQLite's result code, without its extension."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
