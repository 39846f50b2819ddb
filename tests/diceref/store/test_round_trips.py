"""An evening is the same after a trip through the file."""

import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diceref.config.home import evenings_file
from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.reply import Manners
from diceref.store import Journal, codec
from diceref.store.database import Database
from engine import actions as do
from engine.games import GAMES
from lexicon.meanings import Correction, Move, Undo
from tests.random_play import random_action, random_table


def tap_at_random(seed, show=lambda reply: None):
    """No label reads as a move, and every kind of action that is possible is as likely."""
    chance = Random(seed)
    referee = Conversation(History(random_table(chance, chance.choice(list(GAMES)))), House(), Manners())
    show(referee.open())
    for _ in range(30):
        if referee.table.over:
            break
        action = random_action(chance, referee.table)
        second_thoughts = [Undo(), *([Correction(action)] if isinstance(action, do.Throw) else [])]
        show(referee.understand("", chance.choice(second_thoughts) if chance.random() < 0.2 else Move((action,))))
    return referee.history


@settings(max_examples=12)
@given(st.integers())
def test_states_actions_and_events_survive_the_file(seed):
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        # These mean something in a URI. Windows has no "?" in a name.
        patch.setenv("DICEREF_HOME", str(Path(folder) / f"a folder{'?' * (os.name != 'nt')} #1 100%"))
        with Journal(pytest.fail) as journal:
            played = tap_at_random(seed, journal.show)
        loaded = Database(evenings_file()).load(1).history
    assert (loaded.opening, list(loaded.entries)) == (played.opening, played.entries)
    for there, back in zip(played.entries, loaded.entries, strict=True):
        assert (back.at, list(back.table.drinks)) == (there.at, list(there.table.drinks))


@given(st.text(st.characters()))
def test_any_text_survives(text):
    assert codec.decode(codec.encode(do.MakeRule(text))) == do.MakeRule(text)
