"""Play on a real pseudo-terminal."""

import os
import pty
import select
import subprocess
import sys
import termios

import pytest


def read_until(terminal, wanted):
    seen = b""
    while wanted.encode() not in seen:
        assert select.select([terminal], [], [], 60)[0], seen
        seen += os.read(terminal, 4096)
    return seen.decode(errors="replace")


@pytest.mark.parametrize(("keys", "status"), [("\x03", 130), ("\x04", 0), ("ref, end the game\ryes\r", 0)])
def test_the_table_is_shown_and_the_terminal_is_given_back(keys, status):
    terminal, device = pty.openpty()
    before = termios.tcgetattr(device)
    command = [sys.executable, "-m", "diceref", "play", "mexican", "--typed", "--players", "Ann,Bob"]
    environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    with subprocess.Popen(command, stdin=device, stdout=device, stderr=device, env=environment) as game:
        try:
            read_until(terminal, "▶ Ann 0")
            os.write(terminal, b"six five five\r")
            assert "claim:" in read_until(terminal, "Bob?") + read_until(terminal, "▶ Bob 0")
            os.write(terminal, keys.encode())
            assert game.wait(60) == status
        finally:
            game.kill()
    assert termios.tcgetattr(device) == before
    os.close(terminal)
    os.close(device)
