"""The real wakepy, with Windows' own call replaced."""

import subprocess
import sys

import pytest

SYSTEM_AND_DISPLAY, RELEASED = "80000003", "80000000"
PLAY_ON_WINDOWS = """
import ctypes, sys, threading, types
import wakepy.core as core
from diceref import cli
from diceref.live import loop

def set_state(flags):
    print(f"{flags:x}", flush=True)
    asked.set()
    return answers.pop(0)

asked, answers = threading.Event(), [int(each) for each in sys.argv[1:]]
ctypes.windll = types.SimpleNamespace(kernel32=types.SimpleNamespace(SetThreadExecutionState=set_state))
core.mode.CURRENT_PLATFORM = core.method.CURRENT_PLATFORM = core.PlatformType.WINDOWS
loop.play_live = lambda *_, **__: asked.wait(30) and print("play", flush=True)
cli.main(["play"])
"""


@pytest.mark.parametrize(
    ("answers", "calls"),
    [
        pytest.param("11", [SYSTEM_AND_DISPLAY, "play", RELEASED], id="granted"),
        pytest.param("10", [SYSTEM_AND_DISPLAY, "play", RELEASED], id="not released"),
        pytest.param("0", [SYSTEM_AND_DISPLAY, "play"], id="refused"),
    ],
)
def test_the_laptop_is_asked_to_stay_awake_and_play_goes_on_whatever_it_answers(answers, calls):
    done = subprocess.run(
        [sys.executable, "-c", PLAY_ON_WINDOWS, *answers], input="", capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stdout.split(), done.stderr) == (0, calls, "")
