"""Whole evenings, typed: `python -m benchmarks.evenings`. It prints the benchmark's first table, and then the speed."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from multiprocessing import Pool
from random import Random
from statistics import mean
from typing import NamedTuple

from benchmarks.evenings import Row, Transcript, tap, transcripts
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


class Seconds(NamedTuple):
    """For one line."""

    answering: float
    parsing: float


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
    """The two ages of one evening take turns, so that both meet the same load on the machine."""
    players = TEN[: GAMES[game].most]
    evening = Transcript.played_at_random(game, players, LATE + TIMED, Random(0))
    in_turn = zip(timed(evening, EARLY, remarks), timed(evening, LATE, remarks), strict=True)
    early, late = zip(*in_turn, strict=True)
    answering = [mean(line.answering for line in lines) for lines in (early, late)]
    means = *answering, mean(line.parsing for line in early + late)
    print(f"| {game}, {len(players)} players | {' | '.join(f'{1000 * each:.1f} ms' for each in means)} |", flush=True)


def timed(evening: Transcript, age: int, remarks: Sequence[str]) -> Iterator[Seconds]:
    """Plain moves with a remark after every second."""
    random, talk, referee = Random(0), cycle(remarks), evening.referee()
    for move in evening.rows[: age - EARLY]:
        tap(referee, move.words)
    for number, move in enumerate(evening.rows[age - EARLY : age + TIMED]):
        for row in (move, Row(random.choice(evening.opening.seats.names), next(talk), ()))[: 1 + number % 2]:
            parsing = seconds_to(parse, row.words, referee.context(spoken=False))
            answering = seconds_to(referee.read, row.line)
            if number >= EARLY:
                yield Seconds(answering, parsing)


def seconds_to(work: Callable[..., object], *arguments: object) -> float:
    interpretations.cache_clear()
    parse_phrase.cache_clear()
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


if __name__ == "__main__":
    print_accuracy(held_out := transcripts("held-out"))
    print(f"| A line | After {EARLY} moves | After {LATE} | Parsing alone |\n|---|--:|--:|--:|")
    for game in GAMES:
        print_speed(game, [row.words for evening in held_out for row in evening.rows if not row.moves])
