import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")
# A background job ignores Ctrl-C, and would pass that on to the games that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# What cannot be had on this system or this Python. Anything else that is missing fails its tests.
OUT_OF_REACH = {
    "linux": sys.platform != "linux",
    "room": sys.platform != "linux",
    "pocketsphinx": sys.version_info >= (3, 14),
    "piper": sys.version_info >= (3, 15),
}
SLOW_FIXTURES = {"launched", "vosk_model", "run_diceref", "saved_as"}
SLOW_FILES = {"test_cli", "test_ear", "test_export", "test_terminal", "test_whole_evenings"}
if OUT_OF_REACH["linux"]:
    # The first three need Flite, and the rest import what only POSIX has.
    collect_ignore = [
        "benchmarks",
        "diceref/hearing",
        "voice/echo",
        "diceref/store/test_faults.py",
        "diceref/views/test_terminal.py",
        "voice/audio/test_recorder.py",
    ]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "launched" in item.fixturenames:  # The browsers.
            item.add_marker("linux")
        if "saved_as" in item.fixturenames:
            item.add_marker("ffmpeg")
        if SLOW_FIXTURES & set(item.fixturenames) or item.path.stem in SLOW_FILES:
            item.add_marker("slow")
    left_out = {item for item in items if any(OUT_OF_REACH.get(mark.name) for mark in item.iter_markers())}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the developer's own settings and evenings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DICEREF_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def vosk_model():
    folder = os.environ.get("DICEREF_MODEL")
    assert folder, "Set DICEREF_MODEL to a Vosk model's folder, or run script/test, which fetches one."
    return Path(folder)


@pytest.fixture
def run_diceref():
    """Run the real command, as a user would."""

    def run(*arguments, typed="", **options):
        command = [sys.executable, "-m", "diceref", *map(str, arguments)]
        typed = typed if isinstance(typed, bytes) else typed.encode()
        done = subprocess.run(command, input=typed, capture_output=True, timeout=300, **options)
        done.stdout, done.stderr = (each.decode().replace(os.linesep, "\n") for each in (done.stdout, done.stderr))
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
