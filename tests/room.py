"""A pretend microphone and loudspeaker (script/virtual-room), and diceref run among them as a user would run it."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

from tests.waiting import wait_for

SCRIPT = Path(__file__).parents[1] / "script" / "virtual-room"
DICEREF = Path(sys.executable).with_name("diceref")
TAPE_RATE = 8_000
AUDIBLE = 300


@contextmanager
def virtual_room(folder, *flags):
    report = "import json, os, sys; print(json.dumps(dict(os.environ)), flush=True); sys.stdin.read()"
    command = [SCRIPT, *flags, sys.executable, "-c", report]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as script, ExitStack() as started:
        yield Room(json.loads(script.stdout.readline()), folder, started)


class Room:
    def __init__(self, environment, folder, started):
        self.environment, self._folder, self._started = environment, folder, started
        self._start_tape()

    def _start_tape(self):
        record = "parec", "-d", "room.monitor", "--latency-msec=20", f"--rate={TAPE_RATE}"
        with (self._folder / "tape").open("ab") as tape:
            self._recorder = self.start(*record, stdout=tape)

    def start(self, *command, **options):
        process = self._started.enter_context(subprocess.Popen(command, env=self.environment, **options))
        self._started.callback(process.kill)
        return process

    def run(self, *command):
        return subprocess.run(command, env=self.environment, check=True, capture_output=True, text=True).stdout

    def diceref(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return Running(self.start(DICEREF, *arguments, text=True, start_new_session=True, **pipes))

    def say(self, words):
        self.run("flite", "-voice", "rms", "-t", words, "-o", self._folder / "words.wav")
        self.run("paplay", "--latency-msec=60", "-d", "table", self._folder / "words.wav")

    def unplug_microphone(self):
        self.run(SCRIPT, "--unplug")

    def plug_in_microphone(self):
        self.run(SCRIPT, "--plug")
        # The tape has followed the default source to the microphone.
        self._recorder.terminate()
        self._recorder.wait()
        self._start_tape()

    def unplug_loudspeaker(self):
        """Returns the command that plugs it back in."""
        # A stream follows the default sink, so move that away and the stream back first.
        streams = [row[0] for row in self._list("sink-inputs") if "protocol-native.c" in row]
        self.run("pactl", "set-default-sink", "room")
        for stream in streams:
            self.run("pactl", "move-sink-input", stream, "speaker")
        number, *module = next(row for row in self._list("modules") if "sink_name=speaker" in row)
        self.run("pactl", "unload-module", number)
        return "pactl", "load-module", *module

    def _list(self, kind):
        return [line.split() for line in self.run("pactl", "list", "short", kind).splitlines()]

    def loudspeaker(self):
        """Whether it was sounding, for each sample so far."""
        raw = (self._folder / "tape").read_bytes()
        return np.abs(np.frombuffer(raw[: len(raw) // 4 * 4], "<i2")[1::2].astype(int)) > AUDIBLE

    @contextmanager
    def reply_aloud(self):
        """Waits for the referee to speak, and then to finish."""
        mark = len(self.loudspeaker())
        yield
        wait_for(lambda: self.loudspeaker()[mark:].any())
        self.wait_for_quiet()

    def wait_for_quiet(self):
        wait_for(lambda: not self.loudspeaker()[-round(0.7 * TAPE_RATE) :].any())


class Running:
    def __init__(self, process):
        self.process, self.output, self.errors = process, [], []
        self._readers = [
            threading.Thread(target=_collect, args=pair, daemon=True)
            for pair in ((process.stdout, self.output), (process.stderr, self.errors))
        ]
        for reader in self._readers:
            reader.start()

    def replies(self):
        return [line for line in map(json.loads, list(self.output)) if line["said"]]

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def wait_for_news(self, words):
        wait_for(lambda: any(words in line for line in self.errors))

    def press_control_c(self):
        os.killpg(self.process.pid, signal.SIGINT)

    def exit_status(self):
        status = self.process.wait(60)
        for reader in self._readers:
            reader.join(10)
        return status


def _collect(stream, lines):
    for line in stream:
        lines.append(line)
