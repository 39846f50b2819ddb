import json
import re
from dataclasses import astuple

import pytest

from diceref.config.home import evenings_file
from diceref.evening.regulars import Regulars
from diceref.evening.reply import state_of
from diceref.evening.summary import events_of
from diceref.store import codec, entries
from diceref.store.database import Database
from engine.table import Stakes
from tests.diceref.replay.test_export import assert_replays

ONE_LIFE = {"game": "mia", "players": ("Ann", "Bob"), "house_rules": frozenset({"lives=1"})}
ANN_WINS = ("six four", "I call", "it's true")


def stored(home):
    return b"".join(path.read_bytes() for path in home.iterdir()).lower()


def history(number):
    return Database(evenings_file()).load(number).history


def test_nobody_is_known_at_first(journal):
    for regulars in (Regulars(), journal().regulars()):
        assert (regulars.table(), regulars.knows("Ann")) == ((), False)
        assert regulars.last_time() == "I don't remember an earlier evening."
        assert regulars.leaders() == "Nobody has won an evening yet."


def test_last_time_is_the_latest_evening_with_a_move_that_is_not_this_one(play):
    play("referee, Ann drinks two", "referee, Bob drinks one")
    play()
    play("referee, Cat drinks two")
    tonight = play(resume=True).views[0].regulars()
    assert tonight.last_time() == "Cat won last time, with the lowest score: zero."


def test_matches_decide_an_evening_and_outlast_a_switch_of_game(play, journal):
    play(*ANN_WINS, "referee, switch to Mexican", "referee, Ann drinks nine", **ONE_LIFE)
    assert journal().last_time() == "Ann won last time, with one match."


def test_a_match_that_is_undone_after_a_resume_was_not_won(play, journal):
    play(*ANN_WINS, **ONE_LIFE)
    play("undo", resume=True)
    assert journal().last_time() == "Nobody won last time: it was level."


def test_the_all_time_table_counts_tonight_once_it_is_over(play, run_diceref):
    play(*ANN_WINS, **ONE_LIFE)
    evening = play("referee, ann drinks two", "referee, Cat drinks two", players=("ann", "Bob", "Cat"))
    regulars = evening.views[0].regulars()
    assert regulars.leaders() == "Most evenings won: Ann, with one."
    evening.read("referee, end the game")
    evening.read("yes")
    assert list(map(astuple, regulars.table())) == [("ann", 2, 1, 1), ("Bob", 2, 1, 0), ("Cat", 1, 0, 0)]
    assert regulars.leaders() == "Most evenings won: ann and Bob, with one each."
    assert run_diceref("history").stdout.splitlines()[-3].split() == ["ann", "2", "1", "1"]
    first = json.loads(run_diceref("history", "regulars", "--json").stdout.splitlines()[0])
    assert first == {"player": "ann", "evenings": 2, "won": 1, "matches": 1}


def test_the_table_reads_no_moves_and_a_question_decodes_no_tables(play, journal, monkeypatch):
    played = play(*ANN_WINS, **ONE_LIFE).conversation.history
    decoded = []
    monkeypatch.setattr(
        entries, "decode", lambda *text, **how: decoded.append(codec.decode(*text, **how)) or decoded[-1]
    )
    assert journal().table() and not decoded
    saved = history(1)
    assert events_of(saved) == events_of(saved) == events_of(played)
    assert [entry.table for entry in decoded] == [None] * 3


def test_a_forgotten_person_is_nowhere_in_the_file(play, journal, home, run_diceref):
    lines = ("referee, zoltan drinks two", "referee, add a rule: Zoltan's glass stays full", "631", "no, 632")
    renames = ("referee, rename Zoltan to Quincy", "referee, Quincy is also called Quiggle")
    play(*lines, *renames, players=("Ann", "Zoltan", "Cat"))
    play("655", players=("Ann", "Cat"), stakes=Stakes(for_points=frozenset({"quincy"})))
    play("655", players=("QUINCY", "Cat"))
    assert "--yes" in run_diceref("history", "forget", "quincy").stderr
    assert run_diceref("history", "forget", "quincy", "--yes").returncode == 0
    assert not re.search(b"zoltan|quincy|quiggle", stored(home))
    later = journal()
    assert (later.acquaintances(), later.last_table().seats.names) == (("Cat", "Ann"), ("Cat",))
    assert [row.player for row in later.table()] == ["Cat", "Ann"] and not later.knows("Quincy")
    assert history(1).table.drinks == {"Ann": 0, "Former guest 1": 2, "Cat": 0}
    assert_replays(history(1))
    done = run_diceref("history", "forget", "Quincy", "--yes")
    assert done.returncode == 2 and "No saved evening" in done.stderr


@pytest.mark.parametrize("name", ["Mia", "Sam", "小明", "Zoë", "R2-D2", "Bluff", "7"])
def test_forgetting_touches_nobody_else_and_none_of_the_games_words(play, journal, name):
    others = ("Big Sam", "Samantha", "Sam 2")
    lines = ("six four", "I call", "it was a bluff", "referee, add a rule: Big Sam pours")
    before = play(*lines, game="mia", players=(name, *others)).table
    assert journal().forget(name) and journal().forget("Samantha")
    after = history(1)
    assert after.table.seats.names == ("Former guest 1", "Big Sam", "Former guest 2", "Sam 2")
    assert (after.table.play, after.table.poured, after.table.stakes) == (before.play, before.poured, before.stakes)
    assert (after.entries[-1].heard, after.table.rules) == (lines[-1], ("Big Sam pours",))


def test_somebody_who_is_forgotten_tonight_is_not_saved_again(play, home, warnings):
    evening = play("631", "referee, Zoltan is leaving", players=("Ann", "Zoltan", "Cat"))
    regulars = evening.views[0].regulars()
    assert regulars.knows("zoltan") and regulars.forget("Zoltan")
    evening.read("655")
    assert b"zoltan" not in stored(home) and not regulars.knows("Zoltan") and not warnings
    assert state_of(history(1).table)["claim"] == "655"


def test_a_forgotten_winner_is_not_replaced(play, journal):
    play(*ANN_WINS, **ONE_LIFE)
    journal().forget("Ann")
    assert journal().last_time() == "I've forgotten who won last time."
