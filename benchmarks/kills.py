"""Is anything lost when `diceref play` is killed, and does saving slow a long evening?"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import IO

from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.reply import Manners, state_of
from diceref.store.database import Database, SavedEvening
from engine.games import GAMES
from engine.table import open_table

PLAYERS = ("Ann", "Bob", "Cat", "Dev")
SAYINGS = (
    *("{dice}",) * 6,
    *("no, {dice}", "undo", "I believe you", "bullshit", "it's true", "she was bluffing", "yes", "missed", "four"),
    *("{one}", "{one} drinks, {other} rolls", "{one} is three man", "referee, {one} drinks two", "referee, I pass"),
)
LINES_AHEAD = 150
LATEST_KILL = 60
SAMPLE = 500
MANY_EVENINGS = 2000


@dataclass(frozen=True)
class Player:
    """A running `diceref play --typed --json`."""

    process: subprocess.Popen[str]
    keyboard: IO[str]
    replies: IO[str]

    def type(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.keyboard, flush=True)

    def state(self) -> object:
        return json.loads(self.replies.readline())["state"]


@contextmanager
def playing(home: Path, *arguments: str) -> Iterator[Player]:
    command = [sys.executable, "-m", "diceref", "play", "--typed", "--json", *arguments]
    environment = os.environ | {"DICEREF_HOME": str(home)}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, text=True
    ) as process:
        assert process.stdin and process.stdout
        yield Player(process, process.stdin, process.stdout)


def _referee(game: str) -> Conversation:
    return Conversation(History(open_table(game, PLAYERS)), House(), Manners())


def random_lines(game: str, count: int, chance: Random) -> list[str]:
    """Lines that each change the game, with undos and corrections among them."""
    referee, lines = _referee(game), list[str]()
    while len(lines) < count:
        one, other = chance.sample(PLAYERS, 2)
        dice = " ".join(chance.choices("123456", k=referee.table.standing.dice))
        line = chance.choice(SAYINGS).format(dice=dice, one=one, other=other)
        if referee.read(line).change:
            lines.append(line)
    return lines


def _states_back_to_the_start(game: str, lines: list[str], undos: int) -> list[object]:
    referee = _referee(game)
    for line in lines:
        referee.read(line)
    return [state_of(referee.table), *(state_of(referee.read("undo").table) for _ in range(undos))]


def kill_and_resume(home: Path, seed: int) -> int | None:
    """How many changes were saved beyond those announced (0 or 1), or None if anything was lost."""
    chance = Random(seed)
    game = chance.choice(list(GAMES))
    lines = random_lines(game, LINES_AHEAD, chance)
    with playing(home, game, "--players", ",".join(PLAYERS)) as victim:
        victim.state()
        # With lines always waiting, it is never idle when the kill comes.
        victim.type(*lines)
        announced = chance.randint(1, LATEST_KILL)
        for _ in range(announced):
            victim.state()
        time.sleep(chance.uniform(0, 0.005))
        victim.process.kill()
        announced += victim.replies.read().count("\n")
    undos = announced + 1
    with playing(home, "--resume") as survivor:
        survivor.type(*["undo"] * undos)
        survivor.keyboard.close()
        found = [json.loads(reply)["state"] for reply in survivor.replies]
    for beyond in (0, 1):
        if found == _states_back_to_the_start(game, lines[: announced + beyond], undos):
            return beyond
    return None


def _time_moves(home: Path, count: int) -> None:
    lines, times = random_lines("mexican", count, Random(0)), []
    with playing(home, "mexican", "--players", ",".join(PLAYERS)) as player:
        player.state()
        for line in lines:
            start = time.perf_counter()
            player.type(line)
            player.state()
            times.append(time.perf_counter() - start)
    first, last = (1000 * median(part) for part in (times[:SAMPLE], times[-SAMPLE:]))
    print(f"From a typed move to its reply: {first:.2f} ms at the start of {count} moves, {last:.2f} ms at the end")
    print(f"Baseline, appending 1 kB to a plain file and flushing it: {1000 * _time_flush(home / 'plain'):.2f} ms")


def _time_flush(path: Path) -> float:
    times = []
    with path.open("wb", buffering=0) as file:
        for _ in range(SAMPLE):
            start = time.perf_counter()
            file.write(bytes(1000))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return median(times)


def _time_start(home: Path, *arguments: str) -> float:
    start = time.perf_counter()
    with playing(home, *arguments) as player:
        player.state()
        return time.perf_counter() - start


def _time_starts(long: Path, many: Path, none: Path) -> None:
    with closing(Database(many / "evenings.sqlite3")) as database:
        for _ in range(MANY_EVENINGS):
            database.save(SavedEvening(History(open_table("mexican", PLAYERS)), Manners()))
    starts: dict[str, tuple[Path, *tuple[str, ...]]] = {
        "no evenings": (none,),
        f"{MANY_EVENINGS} evenings": (many,),
        "--resume of the long one": (long, "--resume"),
    }
    rounds = [[_time_start(*start) for start in starts.values()] for _ in range(9)]
    for label, times in zip(starts, zip(*rounds, strict=True), strict=True):
        print(f"Start-up with {label}: {median(times):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--moves", type=int, default=10_000)
    asked = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        outcomes = [kill_and_resume(folder / "kills", seed) for seed in range(asked.kills)]
        print(f"{asked.kills} kills: {outcomes.count(None)} lost something; {outcomes.count(1)} kept one move more")
        if asked.moves:
            _time_moves(folder / "long", asked.moves)
            _time_starts(folder / "long", folder / "many", folder / "none")
    sys.exit(None in outcomes)


if __name__ == "__main__":
    main()
