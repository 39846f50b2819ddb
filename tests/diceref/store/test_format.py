"""The stored format is a promise. Each format-N.sql was written by that release: never change or remove one."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from diceref.config.home import evenings_file
from diceref.evening.reply import state_of
from diceref.store import codec, format_1
from diceref.store.database import Database
from engine.games.mexican import payoffs
from engine.stored import CLASSES
from tests.diceref.replay.test_export import assert_replays

FIXTURES = sorted(Path(__file__).parent.glob("format-*.sql"))
NEWEST = Path(__file__).parent / f"format-{codec.FORMAT}.sql"


def restore(fixture):
    evenings_file().parent.mkdir()
    with closing(sqlite3.connect(evenings_file())) as file:
        file.executescript(fixture.read_text(encoding="utf-8"))


def within(old, new):
    """A later release may add fields to the JSON, but keeps those that there were."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    return len(old) == len(new) and all(map(within, old, new)) if isinstance(old, list) else old == new


def test_the_newest_fixture_holds_every_stored_kind():
    held = set(re.findall(r'"kind":"([^"]+)"', NEWEST.read_text(encoding="utf-8")))
    assert held == {*CLASSES, "set", "map"}


def test_today_writes_just_what_the_newest_fixture_holds():
    texts = re.findall(r"'([0-9a-f]{8} \{.*?\})'[,)]", NEWEST.read_text(encoding="utf-8"))
    assert len(texts) > 50
    for text in (each.replace("''", "'") for each in texts):
        assert codec.encode(codec.decode(text)) == text


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_an_evening_from_any_release_opens_whole(fixture, run_diceref, monkeypatch):
    restore(fixture)
    monkeypatch.setenv("TZ", "UTC")
    exported = json.loads(run_diceref("history", "export").stdout)
    assert within(json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8")), exported)


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_an_evening_from_any_release_replays_to_its_totals(fixture):
    restore(fixture)
    assert_replays(Database(evenings_file()).load(1).history)


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
@pytest.mark.parametrize("name", ["Ann", "Cat", "Zoë"])
def test_a_person_is_forgotten_in_a_file_from_any_release(fixture, name):
    restore(fixture)
    with closing(Database(evenings_file())) as database:
        before = list(database.load(1).history.entries)
        database.forget(name)
        after = database.load(1).history
    assert [(each.table.totals, each.table.play) for each in after.entries] == [
        (each.table.totals, each.table.play) for each in before
    ]
    assert not re.search(rf"\b{name}\b", repr([after.opening, *after.entries]), re.IGNORECASE)


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_a_file_from_any_release_takes_new_evenings(fixture, play, warnings):
    restore(fixture)
    before = list(Database(evenings_file()).load(1).history.entries)
    play("631")
    assert [heading.number for heading in Database(evenings_file()).headings()] == [2, 1]
    assert list(Database(evenings_file()).load(1).history.entries) == before
    assert not warnings


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_an_evening_from_any_release_resumes_and_is_undone_to_its_first_move(fixture, play, warnings):
    restore(fixture)
    # The fixture's evening has ended, so take that back.
    with closing(Database(evenings_file())) as database:
        saved = database.load(1)
        saved.history.undo()
        saved.saved -= 1
        database.save(saved)
    log = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))["log"]
    evening = play(resume=True)
    for move in log[-2::-1]:
        assert within(move["state"], state_of(evening.table))
        assert evening.read("referee, undo").said.startswith("Undone")
    assert evening.read("631").said.endswith("Bob?")
    assert [entry.heard for entry in Database(evenings_file()).load(1).history.entries] == ["631"]
    assert not warnings


def test_a_correction_in_format_1_is_read_across_a_rename():
    drinks = {"kind": "map", "of": [["Bob", 0], ["Rob", 0]]}
    renames = [{"kind": "rename", "player": old, "name": new} for old, new in (("Bob", "Rob"), ("Ann", "Bob"))]
    events = [{"kind": "believed", "player": "Bob"}, *({"kind": "table-changed", "action": each} for each in renames)]
    table = {"kind": "table", "drinks": drinks, "seats": {"kind": "seats"}}
    entry = format_1.upgraded({"kind": "entry", "events": events, "table": table, "last_dice": None})
    assert entry["events"][0]["player"] == {"kind": "player", "of": 2}


def test_a_change_to_the_rules_does_not_rewrite_an_evening(play, monkeypatch):
    play("631", "bullshit", "it's true")
    monkeypatch.setattr(payoffs, "number_in", lambda *_: 5)
    assert play(resume=True).conversation.table.drinks["Bob"] == 2
