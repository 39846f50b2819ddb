"""An exported script takes `replay` to the same state, whatever the names and the rules."""

import io
import json
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from diceref.commands.replay import replay
from diceref.computer.player import take_turns
from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.reply import Manners, state_of
from diceref.replay.script_export import export_script
from engine import actions as do
from engine.games import GAMES
from engine.referee import legal
from engine.table import Stakes, as_spoken, open_table
from lexicon.context import Dialect
from lexicon.meanings import Correction, Move, Undo
from lexicon.words import tidy
from tests.random_play import NAMES, random_action, random_table

AWKWARD = (
    "Tom and Jerry", "-1 for you", "a => b", "x ⇒ silent", "x -> turn=Ann", "Cat # the usual", "#1", "Skip", "referee",
    "six five four", "Smith, J.", 'The "Rock"', "back\\slash", "game: mia", "rule: straights", "is leaving", "undo",
    '["Ann"]', "Zzaaaaq", "{player}", "sips", "no", "exactly: x", "Łukasz", "小明", "Dr. No!", "7", "```x",
)  # fmt: skip
texts = st.sampled_from(AWKWARD) | st.text(max_size=12).map(tidy).filter(as_spoken)


def assert_replays(history):
    script = export_script(history, Dialect())
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as output:
        (path := Path(folder) / "game.txt").write_text(script.text, "utf-8")
        replay([path], json=True)
    assert script.strays_at is None, script.text
    assert json.loads(output.getvalue().splitlines()[-1])["state"] == state_of(history.table), script.text
    return script.text


def reworded(action, words):
    def swap(value):
        return tuple(map(swap, value)) if isinstance(value, tuple) else words.get(value, value)

    return replace(action, **{field: swap(value) for field, value in vars(action).items()})


# Shrinking a failure would replay hundreds of evenings.
@settings(max_examples=5, phases=[Phase.generate])
@given(st.integers(), st.lists(texts, min_size=5, max_size=5, unique_by=as_spoken), texts)
def test_any_evening_with_any_names_and_rules(seed, names, rule):
    """One evening is played at random, and a second follows it move for move, under other names."""
    words = dict(zip(NAMES, names, strict=True)) | dict.fromkeys(("no names", "no pointing", "that’s 2 sips"), rule)
    chance = Random(seed)
    table = random_table(chance, chance.choice(list(GAMES)))
    renamed = replace(table, seats=replace(table.seats, everyone=tuple(map(words.get, table.seats.everyone))))
    plain, awkward = (Conversation(History(each), House(), Manners()) for each in (table, renamed))
    for _ in range(30):
        if plain.table.over:
            break
        action = random_action(chance, plain.table)
        second_thoughts = [Undo(), *([Correction(action)] if isinstance(action, do.Throw) else [])]
        instead = chance.choice(second_thoughts) if chance.random() < 0.2 else None
        plain.understand("", instead or Move((action,)))
        awkward.understand("", instead or Move((reworded(action, words),)))
    assert "exactly:" not in assert_replays(plain.history)
    assert_replays(awkward.history)


@pytest.mark.parametrize("text", AWKWARD)
def test_an_awkward_text_as_a_name_and_as_a_rule(text):
    table = open_table("mexican", (text, "Bob", "Cat"), stakes=Stakes(for_points=frozenset({text})))
    referee = Conversation(History(table), House(), Manners())
    for action in (do.Penalise(text, 2), do.AddRule(text), do.Rename(text, "Dev"), do.Join(text, after="Bob")):
        assert referee.understand("", Move((action,))).change
    assert_replays(referee.history)


@pytest.mark.parametrize("computers", [("Robo",), ()])
def test_an_evening_with_computer_players(computers):
    table = open_table("mia", ("Robo", "Ann"), ["lives=3"], computers=computers, seed=12)
    referee, chance = Conversation(History(take_turns(table)[0]), House(), Manners()), Random(0)
    referee.read("referee, add a computer player")
    for _ in range(20):
        referee.understand("", Move((chance.choice(legal(referee.table).answers[:4]),)))
    assert any(referee.table.totals[player] for player in referee.table.computers)
    assert "seed: 12" in assert_replays(referee.history)
