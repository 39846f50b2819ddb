"""Play on a real pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import subprocess
import sys
import termios
import time

import pytest


def read_until(terminal, *wanted):
    """Until each has come, in this order."""
    seen, deadline = b"", time.monotonic() + 60
    while not re.search(".*".join(map(re.escape, wanted)).encode(), seen, re.DOTALL):
        assert time.monotonic() < deadline and select.select([terminal], [], [], 60)[0], seen[:2000]
        seen += os.read(terminal, 4096)
    return seen.decode(errors="replace")


@pytest.mark.parametrize(("keys", "status"), [("\x03", 130), ("\x04", 0), ("ref, end the game\ryes\r", 0)])
def test_the_table_is_shown_and_the_terminal_is_given_back(keys, status):
    terminal, device = pty.openpty()
    before = termios.tcgetattr(device)
    command = [sys.executable, "-m", "diceref", "play", "mexican", "--typed", "--players", "Ann,Bob"]
    environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    # Between prompts, Ctrl-C is a signal, which only a controlling terminal sends.
    controlled = {"start_new_session": True, "preexec_fn": lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)}
    with subprocess.Popen(command, stdin=device, stdout=device, stderr=device, env=environment, **controlled) as game:
        try:
            read_until(terminal, "▶ Ann 0")
            os.write(terminal, b"six five five\r")
            # While a reply is printed the terminal swallows Ctrl-D, so wait for the prompt below it.
            read_until(terminal, "Bob?", "claim:", "▶ Bob 0")
            os.write(terminal, keys.encode())
            assert game.wait(60) == status
        finally:
            game.kill()
    assert termios.tcgetattr(device) == before
    os.close(terminal)
    os.close(device)


def test_a_narrow_terminal_wraps_between_words_and_an_ignored_line_gets_a_hint():
    terminal, device = pty.openpty()
    players = "Annabella,Bartholomew,Catherine,Devereux"
    command = [sys.executable, "-m", "diceref", "play", "mexican", "--typed", "--players", players]
    termios.tcsetwinsize(device, (24, 30))
    environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "COLUMNS": ""}
    with subprocess.Popen(command, stdin=device, stdout=device, stderr=device, env=environment) as game:
        try:
            opening = read_until(terminal, "Devereux 0")
            os.write(terminal, b"more chips please\r")
            hint = read_until(terminal, '"referee".')
        finally:
            game.kill()
    os.close(terminal)
    os.close(device)
    assert "  Mexican, with Annabella,\r\n  Bartholomew, Catherine and\r\n" in opening.replace("\r\r", "\r")
    assert all(f" {name} 0" in opening for name in players.split(","))
    assert "  Taken as table talk. Type\r\n" in hint.replace("\r\r", "\r")


def test_a_question_is_shown_with_its_answers_and_tab_picks_one():
    terminal, device = pty.openpty()
    command = [sys.executable, "-m", "diceref", "play", "mexican", "--typed", "--players", "Ann,Bob"]
    environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    with subprocess.Popen(command, stdin=device, stdout=device, stderr=device, env=environment) as game:
        try:
            read_until(terminal, "▶ Ann 0")
            os.write(terminal, b"six five too\r")
            read_until(terminal, "Six five two?", " yes ", " no ", "Tab picks one")
            os.write(terminal, b"\t\r")
            assert "> yes" in read_until(terminal, "Six five two. Bob?")
        finally:
            game.kill()
    os.close(terminal)
    os.close(device)


def test_a_win_the_last_round_and_the_honours_are_shown():
    terminal, device = pty.openpty()
    command = [sys.executable, "-m", "diceref", "play", "mia", "--typed", "--players", "Ann,Bob", "--rule", "lives=1"]
    environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    with subprocess.Popen(command, stdin=device, stdout=device, stderr=device, env=environment) as game:
        try:
            read_until(terminal, "▶ Ann 0 ♥1")
            os.write(terminal, b"six four\rI call\rshe was bluffing\r")
            read_until(terminal, "★ Bob wins!", "Ann 1 ♥0")
            os.write(terminal, b"referee, rematch\rreferee, last round\r")
            read_until(terminal, "waiting for: claim", "Last round", "♥1")
            os.write(terminal, b"referee, end the game\ryes\r")
            ending = read_until(terminal, "Game over", "\n  ★ Most wins", "\n  ★ Sharpest caller")
            assert game.wait(60) == 0
        finally:
            game.kill()
    os.close(terminal)
    os.close(device)
    assert ending.count("Most wins") == 1
