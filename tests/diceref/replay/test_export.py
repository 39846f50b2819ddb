"""An exported script takes `replay` to the same state, whatever the names and the rules."""

import io
import json
import re
from collections import defaultdict
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from diceref.commands.replay import replay
from diceref.computer.player import apply_all, take_turns
from diceref.evening.conversation import Conversation
from diceref.evening.history import History, chooser
from diceref.evening.house import House
from diceref.evening.reply import Manners, state_of
from diceref.replay import script_export
from diceref.replay.script_export import export_script
from engine import actions as do
from engine.dice import ways
from engine.games import GAMES
from engine.referee import legal
from engine.refusals import Refusal
from engine.table import Stakes, as_spoken, open_table
from lexicon.context import Dialect
from lexicon.meanings import Correction, Move, Undo
from lexicon.words import tidy
from tests.random_play import NAMES, legal_moves, random_action, random_table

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
    script = assert_replays(plain.history)
    # Another game's house rule has no plain wording in this one. No name needs an exact line.
    has_another_games_rule = any(
        isinstance(action, do.SwitchHouseRule) and action.rule not in entry.table.playing.switches
        for entry in plain.history.entries
        for action in entry.actions
    )
    assert not re.search("^exactly:.*[A-Z]" if has_another_games_rule else "exactly:", script, re.MULTILINE)
    assert_replays(awkward.history)


@pytest.mark.parametrize("text", AWKWARD)
def test_an_awkward_text_as_a_name_and_as_a_rule(text):
    table = open_table("mexican", (text, "Bob", "Cat"), stakes=Stakes(for_points=frozenset({text})))
    referee = Conversation(History(table), House(), Manners())
    for action in (do.Penalise(text, 2), do.AddRule(text), do.Rename(text, "Dev"), do.Join(text, after="Bob")):
        assert referee.understand("", Move((action,))).change
    assert_replays(referee.history)


def played_with_repairs(seed):
    """With corrections, missed moves, late rulings, undo and players' own choices, and now and then computers."""
    chance = Random(seed)
    table = random_table(chance, list(GAMES)[seed % len(GAMES)])
    if table.playing.payoffs and chance.random() < 0.4:
        computers = chance.sample(table.seats.names, chance.randint(1, len(table.seats.names) - 1))
        table = open_table(table.game, table.seats.names, table.house_rules, computers=computers, seed=seed)
    history = History(take_turns(table)[0])
    for _ in range(40):
        if history.table.over:
            break
        kind, dice, move = chance.choice("ccmmlu......"), history.last_dice, history.last_move
        with suppress(Refusal):
            if kind == "c" and dice and not dice.called:
                history.correct("", dice, do.Dice(chance.choice(list(ways(dice.before.playing.dice)))))
            elif kind == "m" and move and (missed := legal_moves(chance, move.table)):
                history.insert("", move, (chance.choice(missed),))
            elif kind == "l" and history.entries:
                back = chance.randint(1, min(3, len(history.entries)))
                history.play("", some_actions(chance, history.table_before(back)), late=True, instead_of=back)
            elif kind == "u" and history.to_undo():
                history.undo()
            elif chooser(first := history.play("", some_actions(chance, history.table)).actions[0]):
                history.mark_as_chosen(first)
    return history


def some_actions(chance, table):
    first = random_action(chance, table)
    after = apply_all(table, (first,))[0]
    return (first, random_action(chance, after)) if chance.random() < 0.3 and not after.over else (first,)


@pytest.mark.parametrize("seed", range(24))
def test_any_evening_with_repairs_replays_with_no_mending(seed, monkeypatch):
    monkeypatch.setattr(script_export, "_mending", lambda table, saved: ())
    history = played_with_repairs(seed)
    assert_replays(history)


def test_a_missed_claim_before_a_skipped_reveal():
    referee = Conversation(History(open_table("mia", ("Ann", "Bob", "Cat"))), House(), Manners())
    for line in ("six four", "I call", "my go, five two", "you missed one: Ann said four one"):
        referee.read(line)
    assert_replays(referee.history)


def test_totals_that_an_earlier_release_gave_are_kept():
    referee = Conversation(History(open_table("mexican", ("Ann", "Bob", "Cat"))), House(), Manners())
    for line in ("631", "bullshit", "it's true", "422"):
        referee.read(line)
    for at in (2, 3):
        entry = referee.history.entries[at]
        referee.history.entries[at] = replace(entry, table=replace(entry.table, totals=entry.table.totals | {2: 5}))
    assert_replays(referee.history)


def against_the_computer(seed, computers):
    table = open_table("mia", ("Robo", "Ann"), ["lives=3"], computers=computers, seed=seed)
    return Conversation(History(take_turns(table)[0]), House(), Manners())


@pytest.mark.parametrize("computers", [("Robo",), ()])
def test_an_evening_with_computer_players(computers):
    referee, chance = against_the_computer(12, computers), Random(0)
    referee.read("referee, add a computer player")
    for _ in range(20):
        referee.understand("", Move((chance.choice(legal(referee.table).answers[:4]),)))
    assert any(referee.table.totals[player] for player in referee.table.computers)
    assert_replays(referee.history)


def test_a_script_is_the_same_whatever_is_under_the_computers_cup():
    scripts, cups = defaultdict(set), defaultdict(set)
    for seed in range(40):
        history = against_the_computer(seed, ("Robo",)).history
        scripts[history.table.standing.claim].add(assert_replays(history))
        cups[history.table.standing.claim].add(history.table.cup.dice)
    assert max(map(len, cups.values())) > 1
    assert {len(each) for each in scripts.values()} == {1}
