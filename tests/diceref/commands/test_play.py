"""Stopping `diceref play`, and carrying on."""

import json
import subprocess
import sys

END = "referee, end the game\nyes\n"


def replies(run_diceref, *flags, typed=""):
    played = run_diceref("play", "--typed", "--json", *flags, typed=typed)
    return [json.loads(line) for line in played.stdout.splitlines()]


def test_a_table_that_is_set_up_survives_a_kill_before_its_first_move(run_diceref):
    command = [sys.executable, "-m", "diceref", "play", "mia", "--typed", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        print("two lives\nAnn, Bob", file=game.stdin, flush=True)
        *_, opening = (json.loads(game.stdout.readline()) for _ in range(3))
        game.kill()
    assert opening["state"]["lives"] == {"Ann": 2, "Bob": 2}
    assert replies(run_diceref, "--resume")[0]["state"] == opening["state"]
    assert replies(run_diceref, typed="yes\n")[1]["state"] == opening["state"]


def test_the_same_command_again_leaves_the_last_evening_to_be_resumed(run_diceref):
    replies(run_diceref, "mexican", "--players", "Ann,Bob", typed="six five five\n")
    assert "use --resume" in run_diceref("play", "mexican", "--players", "Ann,Bob", "--typed", typed="").stderr
    assert replies(run_diceref, "--resume")[0]["state"]["claim"] == "655"


def test_undo_after_reopening_takes_back_the_last_move(run_diceref):
    replies(run_diceref, "mexican", "--players", "Ann,Bob", typed=f"six five five\n{END}")
    played = replies(run_diceref, "--reopen", typed="undo\nsix three one\n")
    assert [reply["state"]["claim"] for reply in played] == ["655", None, "631"]
    assert replies(run_diceref, "--resume")[0]["state"] == played[-1]["state"]


def test_last_times_winner_is_known_while_setting_up(run_diceref):
    replies(run_diceref, "mexican", "--players", "Ann,Bob", typed=f"referee, Bob drinks two\n{END}")
    assert replies(run_diceref, typed="referee, who won last time?\n")[1]["said"].startswith("Ann ")
