import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from diceref import cli
from diceref.evening.evening import Tap
from diceref.evening.reply import state_of
from engine.actions import MakeRule
from engine.table import Stakes
from lexicon.meanings import Move

ROUND = ("655", "bullshit", "she was bluffing")
AWKWARD = ("=1+1", "[red]x", "@Zoë", "A\x1b[2Jb")


@pytest.fixture
def diceref(capsys):
    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as stopped:
            cli.main(list(map(str, arguments)))
        assert stopped.value.code == status
        return capsys.readouterr()

    return run


@pytest.fixture
def replayed(diceref, tmp_path):
    """The state that the latest evening's script reaches."""

    def replay():
        exported = diceref("history", "export", "--format", "script")
        assert not exported.err
        (tmp_path / "evening.txt").write_text(exported.out, encoding="utf-8")
        return json.loads(diceref("replay", "--json", tmp_path / "evening.txt").out.splitlines()[-1])["state"]

    return replay


def test_the_list_has_a_line_for_each_evening(play, diceref):
    assert "No evenings yet" in diceref("history").err
    play(*ROUND)
    play("referee, end the game", "yes", game="three-man")
    _, first, second = diceref("history").out.partition("\n\n")[0].splitlines()
    assert first.startswith("1 ") and "Mexican (unfinished)" in first and first.endswith("Ann 2, Bob 0, Cat 0")
    assert second.startswith("2 ") and "unfinished" not in second
    listed = map(json.loads, diceref("history", "--json").out.splitlines())
    assert [(each["evening"], each["moves"], each["finished"]) for each in listed] == [(1, 3, False), (2, 2, True)]


def test_show_gives_each_player_a_row(play, diceref):
    play(*ROUND)
    play()
    rows = [line.split() for line in diceref("history", "show", 1).out.splitlines()[3:5]]
    assert rows == [["Ann", "2", "drinks", "0"], ["Bob", "0", "drinks", "1"]]
    assert json.loads(diceref("history", "show", "--json").out)["evening"] == 2


def test_delete_needs_a_yes_and_leaves_no_trace(play, diceref, home):
    for players in (("Ann", "Bob"), ("Ann", "Secret Sam")):
        play(*ROUND, players=players).views[0].__exit__()
    assert "--yes" in diceref("history", "delete", 2, status=2).err
    diceref("history", "delete", 2, "--yes")
    assert json.loads(diceref("history", "--json").out)["evening"] == 1
    assert not any(b"Secret Sam" in path.read_bytes() for path in home.iterdir())


@pytest.mark.parametrize("command", ["show", "export", "delete"])
def test_an_evening_that_is_not_there_is_named(play, diceref, command):
    play()
    for number in (7, 10**30):
        assert f"There is no evening {number}." in diceref("history", command, number, status=2).err


def test_csv_follows_players_through_joins_and_renames(play, diceref):
    play("referee, Bob drinks two", "referee, Dev is joining", "referee, rename Bob to Rob")
    rows = list(csv.reader(io.StringIO(diceref("history", "export", "--format", "csv").out)))
    assert rows[0] == ["\ufeffmove", "time", "game", "heard", "Ann", "Rob", "Cat", "Dev"]
    assert [row[4:] for row in rows[1:]] == [["0", "2", "0", ""], ["0", "2", "0", "0"], ["0", "2", "0", "0"]]


def test_awkward_names_stay_plain_text(play, diceref):
    play("=6;=5;=5", players=AWKWARD)
    for shown in (diceref("history").out, diceref("history", "show").out):
        assert "\x1b" not in shown and all(name in shown for name in ("=1+1", "[red]x", "A[2Jb"))
    header, row = csv.reader(io.StringIO(diceref("history", "export", "--format", "csv").out))
    assert (header[4:], row[3]) == (["'=1+1", "[red]x", "'@Zoë", "A[2Jb"], "'=6,=5,=5")


def test_the_script_of_an_evening_with_everything_replays(play, replayed, every_kind):
    assert state_of(play(*every_kind).conversation.table) == replayed()


def test_the_script_keeps_stakes_and_newcomers_whom_only_this_laptop_knows(play, replayed):
    play(players=("the dude", "=1+1"))
    lines = ("referee, the dude is joining", "referee, add =1+1", "referee, =1+1 drinks nine", "321", "no swearing!")
    stakes = Stakes("sips", cap=3, for_points=frozenset({"ann", "The Dude", "Absent Al"}))
    evening = play(*lines, stakes=stakes, house_rules=frozenset({"straights"}))
    assert evening.conversation.table.drinks == {"Ann": 0, "Bob": 0, "Cat": 0, "the dude": 0, "=1+1": 3}
    assert state_of(evening.conversation.table) == replayed()


def test_a_move_made_while_a_rule_is_due_does_not_become_the_rule(play, replayed):
    play("Ann is three man", "two and one", "ref, sloppy dice", game="three-man")
    assert (replayed()["awaiting"], replayed()["rules"]) == ("penalty-roll", [])


def test_the_script_uses_the_wake_word_of_the_settings(play, replayed, home):
    play("referee, Bob drinks two")
    (home / "settings.toml").write_text('wake_word = "umpire"')
    assert replayed()["drinks"]["Bob"] == 2


def test_a_move_that_no_script_can_say_is_owned_up_to(play, diceref):
    evening = play("321", house_rules=frozenset({"straights"}))
    evening.inbox.put(Tap("a rule", Move((MakeRule("no\npointing"),))))
    evening.take()
    exported = diceref("history", "export", "--format", "script")
    assert "cannot repeat move 2" in exported.err and exported.out.endswith("no pointing\n")


@pytest.mark.parametrize(("name", "form"), [("a.json", "json"), ("b.CSV", "csv"), ("José.txt", "script")])
def test_an_export_is_saved_as_it_is_printed(play, run_diceref, tmp_path, name, form):
    play("six five four", players=("José", "Łukasz"))
    assert run_diceref("history", "export", "--output", tmp_path / name).stdout == ""
    saved = (tmp_path / name).read_bytes().decode().replace(os.linesep, "\n")
    assert saved == run_diceref("history", "export", "--format", form).stdout


def test_an_export_overwrites_nothing_and_names_a_bad_place(play, run_diceref, tmp_path):
    play("six five four")
    (mine := tmp_path / "mine.txt").write_text("mine")
    for path, cure in ((mine, "another name"), (tmp_path / "absent" / "a.csv", "another place")):
        done = run_diceref("history", "export", "--output", path)
        assert done.returncode == 1 and cure in done.stderr
    assert mine.read_text() == "mine"


@pytest.mark.linux
@pytest.mark.parametrize("arguments", ["history export", "history", "odds", "parse 654", "--help"])
def test_a_full_disk_is_named(play, arguments):
    play("six five four")
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [sys.executable, "-m", "diceref", *arguments.split()], stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr.decode()) == (
        1, "diceref: Cannot write the output: No space left on device. Send it somewhere else.\n",
    )  # fmt: skip
