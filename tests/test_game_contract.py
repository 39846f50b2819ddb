"""What holds for every listed game, checked on whole evenings played at random."""

import copy
import re
import sys
from functools import cache
from pathlib import Path
from random import Random

import pytest

import engine
from diceref.config.choices import house_rules_named
from diceref.evening.history import History
from diceref.evening.reply import Manners, Reply, state_of
from diceref.following.positions import Position
from diceref.store import codec
from diceref.views.screen.remote import controls_for
from diceref.views.screen.scene import Moment, scene_of
from engine import actions as do
from engine.events import Drinks, TableChanged
from engine.game import Awaiting, throws
from engine.games import GAMES
from engine.games.mia import moves as mia
from engine.referee import allows, apply, legal
from engine.table import open_table
from lexicon.context import Context, Dialect
from lexicon.narration import Narration
from lexicon.narrator import Narrator
from tests.random_play import NAMES, legal_moves, random_action, random_table

ROOT = Path(engine.__file__).parents[1]
EVENINGS, MOVES = 25, 50

each_game = pytest.mark.parametrize("game", GAMES)


@cache
def evenings(game):
    histories = []
    for chance in map(Random, range(EVENINGS)):
        histories.append(history := History(random_table(chance, game)))
        while len(history.entries) < MOVES and not history.table.over:
            history.play("", (random_action(chance, history.table),))
    return histories


def steps(game):
    """Each entry, with the table before it."""
    for history in evenings(game):
        yield from zip([history.opening, *(entry.table for entry in history.entries)], history.entries, strict=False)


@each_game
def test_the_game_is_never_stuck(game):
    for _, entry in steps(game):
        table, now = entry.table, entry.table.standing
        assert {now.turn, *now.titles.values()} <= set(table.seats.present)
        if not table.over:
            ways_on = {Awaiting.RESUME: [do.Resume()], Awaiting.PLAYERS: [do.Join("Zed")]}.get(now.awaiting)
            assert any(apply(table, action)[0] != table for action in ways_on or legal_moves(Random(0), table))


@each_game
def test_no_move_that_can_be_made_is_missing_from_the_legal_ones(game):
    # A question is answered through `Legal.naming` or `Legal.rule`, which cannot list every answer.
    played = {action for _, entry in steps(game) for action in entry.actions if isinstance(action, do.GameAction)}
    listable = [action for action in played if not isinstance(action, do.Name | do.MakeRule)]
    for table, _ in list(steps(game))[::10]:
        due = throws(table.standing.dice)
        candidates = [*due, *(action for action in listable if not isinstance(action, do.Dice | do.Total))]
        if table.in_play:
            assert {action for action in candidates if allows(table, action)} <= set(legal(table).actions)


@each_game
def test_whatever_may_go_unheard_can_be_told_shown_and_played_on_from(game):
    gaps = [(table, gap) for table, _ in list(steps(game))[::12] if table.in_play for gap in Position(table).gaps]
    assert gaps
    for table, gap in gaps:
        assert all(0 < at.usual(action) <= 1 for at, action in gap.steps)
        entry = History(table).play("", gap.actions, late=True)
        narration = Narration.of(entry.table, Narrator())
        said = narration.tell(entry.events, overdue=len(entry.events))
        context = Context.mid_game(entry.table.game, entry.table.seats.names, Dialect(), spoken=False)
        assert said and scene_of(Moment(Reply("", said, entry.table, Manners(), entry), 0, (entry,), said, context))
        assert all(narration.describe("script", action) for action in gap.actions)
        can_go_on = any(allows(entry.table, move) for move in legal_moves(Random(0), entry.table))
        # Mia waits for a rival who has stepped away.
        assert entry.table.over or can_go_on or entry.table.standing.about is mia.About.RIVAL


@each_game
def test_totals_change_by_just_what_is_poured_waived_or_settled(game):
    waivers = 0
    for before, entry in steps(game):
        expected = dict.fromkeys(entry.table.totals, 0) | before.totals
        for event in entry.events:
            match event:
                case Drinks(player, count):
                    # A penalty may be moved to somebody who has stepped away since.
                    is_moved = isinstance(entry.actions[0], do.MovePenalty)
                    assert player in (before.seats.order if is_moved else before.seats.present)
                    assert 0 < count <= (before.stakes.cap or count)
                    expected[player] += count
                case TableChanged(do.Waive(name)):
                    (penalty,) = (each for each in before.poured if before.seats.name(each.player) == name)
                    expected[penalty.player] -= penalty.count
                    waivers += 1
                case TableChanged(do.TakeOff(name, count) | do.MovePenalty(name, _, count)):
                    player = before.seats.find_seated(name)
                    expected[player] = max(0, expected[player] - count)
                case TableChanged(do.SetTotal(name, total)):
                    expected[before.seats.find_seated(name)] = total
                case TableChanged(do.StartAgain()):
                    expected = dict.fromkeys(expected, 0)
        assert entry.table.totals == expected and min(expected.values()) >= 0
    assert waivers


@each_game
def test_undo_restores_each_table_exactly(game):
    for played in evenings(game)[:8]:
        history, tables = History(played.opening), []
        for entry in played.entries:
            tables.append(copy.deepcopy(history.table))
            history.play("", entry.actions)
        for table in reversed(tables):
            history.undo()
            assert history.table == table


@each_game
def test_saving_and_loading_gives_the_same_table(game):
    for _, entry in steps(game):
        loaded = codec.decode(codec.encode(entry))
        # Equality alone would take a plain number for a player.
        assert (loaded, codec.encode(loaded)) == (entry, codec.encode(entry))
        assert state_of(loaded.table) == state_of(entry.table)


@each_game
def test_every_move_can_be_told_and_every_table_shown(game):
    for _, entry in steps(game):
        said = Narration.of(entry.table, Narrator()).tell(entry.events)
        context = Context.mid_game(entry.table.game, entry.table.seats.names, Dialect(), spoken=False)
        moment = Moment(Reply("", said, entry.table, Manners(), entry), 0, (entry,), said, context)
        assert said and scene_of(moment)
        assert entry.table.over or any(control.place in ("main", "response") for control in controls_for(moment))


@each_game
def test_every_house_rule_is_played_under_and_can_be_taken_back(game):
    offered = GAMES[game]
    in_force = {rule.partition("=")[0] for table, _ in steps(game) if table.game == game for rule in table.house_rules}
    assert set(offered.house_rules) <= in_force
    assert bool(in_force & offered.rule_values.keys()) == bool(offered.rule_values)
    table = open_table(game, NAMES)
    for rule, values in (dict.fromkeys(offered.house_rules, (None,)) | dict(offered.rule_values)).items():
        for value in values:
            switched, events = apply(table, do.SwitchHouseRule(rule, True, value))
            assert house_rules_named(switched.house_rules) == switched.house_rules != table.house_rules
            assert Narration.of(switched, Narrator()).tell(events)
            assert apply(switched, do.SwitchHouseRule(rule, False))[0] == table


def test_no_code_outside_its_folders_imports_or_names_a_game():
    folders = "|".join(game.replace("-", "[-_]") for game in GAMES)
    named = re.compile(rf"""games\.({folders})\b|^[^#]*[(\[=,] ?["']({folders})["']""", re.MULTILINE)
    sources = (path for package in ("engine", "lexicon", "voice", "diceref") for path in (ROOT / package).rglob("*.py"))
    found = {path.name for path in sources if path.parents[1].name != "games" and named.search(path.read_text("utf-8"))}
    # The registry, a migration, the demo, and an example in an error message.
    assert found <= {"__init__.py", "format_1.py", "demo.py", "settings.py"}


def test_the_engine_imports_only_the_standard_library():
    sources = (path.read_text("utf-8") for path in (ROOT / "engine").rglob("*.py"))
    imports = [line for source in sources for line in source.splitlines() if line.startswith(("import ", "from "))]
    assert {line.split()[1].split(".")[0] for line in imports} - sys.stdlib_module_names == {"engine"}
