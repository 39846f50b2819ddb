"""Whole evenings, typed: `python -m benchmarks.evenings`. It prints the benchmark's first table, and then the speed."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import cycle
from multiprocessing import Pool
from random import Random
from statistics import mean

from benchmarks.evenings import Row, Transcript, transcripts
from benchmarks.evenings.scoring import shares, tally
from diceref.following.follower import MOST_ACCOUNTS
from diceref.understanding import parse
from engine.games import GAMES
from lexicon.parser import interpretations, parse_phrase

SPEAKERS: dict[str, Callable[[Transcript], Transcript]] = {
    "every speaker known": lambda evening: evening,
    "one speaker in ten wrong": lambda evening: evening.mislabelled(0.1, Random(evening.name)),
    "one player calls out every move": lambda evening: evening.read_out_by_one(Random(evening.name)),
    "words only": lambda evening: evening.relabelled(lambda row: None),
}
TEN = ("Ann", "Bob", "Cat", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivy", "Joe")
EARLY, LATE, TIMED = 50, 5000, 300


def print_accuracy(evenings: Sequence[Transcript]) -> None:
    print("| | Penalties right | Wrong charges | Turn right | Idle replies |\n|---|--:|--:|--:|--:|")
    with Pool() as pool:
        for how, heard in SPEAKERS.items():
            for accounts, name in ((MOST_ACCOUNTS, how.capitalize()), (1, "the same, held to one account")):
                counts = pool.starmap(tally, ((heard(evening), accounts) for evening in evenings))
                print(f"| {name} | {' | '.join(shares(total := sum(counts, Counter())))} |", flush=True)
                for game in GAMES if how == next(iter(SPEAKERS)) and accounts > 1 else ():
                    own = (count for count, each in zip(counts, evenings, strict=True) if each.opening.game == game)
                    print(f"| of those, {game} | {' | '.join(shares(sum(own, Counter())))} |")
    print(f"\n{len(evenings)} evenings: {total['utterances']} lines, {total['penalties']} penalties\n")


def print_speed(game: str, remarks: Sequence[str]) -> None:
    """Plain moves at a full table, with a remark after every second. The baseline only parses the same lines."""
    random, talk, players = Random(0), cycle(remarks), TEN[: GAMES[game].most]
    evening = Transcript.played_at_random(game, players, LATE + TIMED, random)
    referee, times, parsing = evening.referee(), [], []
    for number, move in enumerate(evening.rows):
        for row in (move, Row(random.choice(players), next(talk), ()))[: 1 + number % 2]:
            started = time.perf_counter()
            parse(row.words, referee.context(spoken=False))
            parsing.append(time.perf_counter() - started)
            interpretations.cache_clear()
            parse_phrase.cache_clear()
            started = time.perf_counter()
            referee.read(row.line)
            times.append((number, time.perf_counter() - started))
    early, late = (mean(took for number, took in times if 0 <= number - start < TIMED) for start in (EARLY, LATE))
    cells = (f"{seconds * 1000:.1f} ms" for seconds in (early, late, mean(parsing)))
    print(f"| {game}, {len(players)} players | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    print_accuracy(held_out := transcripts("held-out"))
    print(f"| A line | After {EARLY} moves | After {LATE} | Parsing alone |\n|---|--:|--:|--:|")
    for game in GAMES:
        print_speed(game, [row.words for evening in held_out for row in evening.rows if not row.moves])
