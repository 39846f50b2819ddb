"""The stored format is a promise. Each format-N.sql was written by that release: never change or remove one."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest

from diceref.config.home import evenings_file
from diceref.store import codec
from diceref.store.database import Database
from engine.actions import Action
from engine.events import Event
from engine.games.mexican import rules as mexican
from engine.games.three_man import rules as three_man
from engine.games.three_man.rulings import Ask

FIXTURES = sorted(Path(__file__).parent.glob("format-*.sql"))
NEWEST = Path(__file__).parent / f"format-{codec.FORMAT}.sql"


def restore(fixture):
    evenings_file().parent.mkdir()
    with closing(sqlite3.connect(evenings_file())) as file:
        file.executescript(fixture.read_text(encoding="utf-8"))


def test_every_action_event_and_phase_has_a_stored_name():
    kinds = {kind for union in (Action, Event, mexican.Phase, three_man.Phase) for kind in get_args(union)}
    assert kinds <= set(codec.CLASSES.values())
    assert set(Ask) == set(codec.CONSTANTS.values())


def test_every_field_has_a_stored_name():
    for kind, cls in codec.CLASSES.items():
        assert sorted(codec.FIELDS[kind].values()) == sorted(field.name for field in fields(cls)), kind


def test_the_newest_fixture_holds_every_stored_kind():
    held = set(re.findall(r'"kind":"([^"]+)"', NEWEST.read_text(encoding="utf-8")))
    assert held == {*codec.CLASSES, *codec.CONSTANTS, "set", "map"}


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
    assert exported == json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_a_file_from_any_release_takes_new_evenings(fixture, play, warnings):
    restore(fixture)
    before = list(Database(evenings_file()).load(1).entries)
    play("631")
    assert [heading.number for heading in Database(evenings_file()).headings()] == [2, 1]
    assert list(Database(evenings_file()).load(1).entries) == before
    assert not warnings


def test_a_change_to_the_rules_does_not_rewrite_an_evening(play, monkeypatch):
    play("631", "bullshit", "it's true")
    monkeypatch.setattr(mexican, "CALL_PENALTY", 5)
    assert play(resume=True).conversation.table.drinks["Bob"] == 2
