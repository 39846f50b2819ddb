"""Telling real people apart: `python -m benchmarks.voices FOLDER`. With --fit, it writes the voices' weights instead.

FOLDER has a folder of short recordings for each person. They are seated at tables of three to
six, with an onlooker, and nobody ever speaks from quite the same place twice. Fit on some people and report on others.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks import corpus, encoder, scenes
from benchmarks.fitting.regression import Choice, fit
from diceref.following.evidence import SURE_SPEAKER
from diceref.hearing.model_choice import choose_model
from voice.audio.conversion import RATE, Samples
from voice.recognition.cleaning import Cleaner
from voice.recognition.gate import FRAME, Gate
from voice.speakers.memory import STRANGER, VoiceMemory
from voice.speakers.voiceprints import WEIGHTS_FILE, Voiceprint, Voiceprinter

UTTERANCES, FEWEST_RECORDINGS = 90, 16
# The fewest and the most at a table, the onlooker included.
SEATED = (4, 7)
# The shares of utterances that are moves, and so get a label, and of labels that are wrong.
MOVES, WRONG = 0.4, 0.05
SECONDS = (0.35, 2.0)
FIRST_GUESS = {"timbre": 20.0, "pitch": 1.0}
REFITS = 3
BELOW_DB = {"room": 40, "music": 10, "babble": 15}


class Turn(NamedTuple):
    sound: Samples
    speaker: int | None
    label: int | None


Table = Sequence[tuple[Turn, Voiceprint]]


@cache
def noise(name: str) -> Samples:
    """At the level that it has beside speech of level 1."""
    sound = np.random.default_rng(0).normal(size=40 * RATE) if name == "room" else getattr(scenes, name)()
    return np.asarray(sound / sound.std() * 10 ** (-BELOW_DB[name] / 20), np.float32)


def turns(people: Sequence[Sequence[Samples]], background: str, random: Random) -> Iterator[Turn]:
    """No recording is heard twice at one table."""
    left = [random.sample(each, len(each)) for each in random.sample(people, min(len(people), random.randint(*SEATED)))]
    players = range(len(left) - 1)
    movers, seats = cycle(players), random.sample(range(scenes.SEATS), len(left))
    for _ in range(UTTERANCES):
        is_a_move = random.random() < MOVES
        who = next(movers) if is_a_move else random.choices(range(len(left)), [1] * len(players) + [STRANGER])[0]
        if left[who]:
            dry = left[who].pop()[: round(RATE * random.uniform(*SECONDS))]
            sound = scenes.through(dry, scenes.shifted_seat(seats[who], random))[: len(dry) + RATE // 10]
            label = random.choice(players) if random.random() < WRONG else who
            yield Turn(
                cleaned(sound, background, random), who if who in players else None, label if is_a_move else None
            )


def cleaned(sound: Samples, background: str, random: Random) -> Samples:
    """As the ear would have it, after a second of the room alone."""
    take = np.pad(sound / scenes.level(sound), (RATE, -len(sound) % FRAME))
    take = scenes.SPEECH_LEVEL * (take + noise(background)[random.randrange(30 * RATE) :][: len(take)])
    gate = Gate()
    for frame in take[:RATE].reshape(-1, FRAME):
        gate.measure(frame)
    return Cleaner(gate, 20 * np.log10(scenes.SPEECH_LEVEL)).clean(take[RATE:])


def printed(table: Sequence[Turn], voiceprint: Callable[[Samples], Voiceprint]) -> Table:
    return [(turn, voiceprint(turn.sound)) for turn in table]


def listen(table: Table, weights: dict[str, float]) -> Iterator[tuple[VoiceMemory, list[int], int | None]]:
    """Just after each utterance, and before its label is known."""
    memory, players = VoiceMemory(weights), sorted({turn.speaker for turn, _ in table if turn.speaker is not None})
    for turn, voiceprint in table:
        remembered = memory.add(voiceprint)
        yield memory, players, turn.speaker
        remembered.label = turn.label


def fitted(tables: Sequence[Table]) -> dict[str, float]:
    """The weights share out the memory from which the features come, so they are fitted a few times over."""
    weights: dict[str, float] = defaultdict(float, FIRST_GUESS)
    for _ in range(REFITS):
        choices = []
        for memory, players, speaker in (each for table in tables for each in listen(table, weights)):
            features = memory.features(players)
            options = [{name: value[-1, at] for name, value in features.items()} for at in range(len(players))]
            is_true = [each == speaker for each in (*players, None)]
            choices.append(Choice([*options, {}], is_true, [0] * len(players) + [np.log(STRANGER)]))
        weights = fit(choices, prior_width=30)
    return weights


def figures(tables: Sequence[Table], weights: dict[str, float]) -> list[str]:
    """Of players' utterances once the dice have been twice round: named right and wrong, and the mean chance given."""
    found = []
    for table in tables:
        for at, (memory, players, speaker) in enumerate(listen(table, weights)):
            if speaker is not None and sum(turn.label is not None for turn, _ in table[:at]) >= 2 * len(players):
                odds = np.array(memory.likelihoods(players))
                found.append((odds.max() / (odds.sum() + STRANGER), players[odds.argmax()] == speaker))
    chance, right = np.array(found).T
    named = chance >= SURE_SPEAKER
    return [
        f"{share:.0%}" for share in ((named * right).mean(), (named * (1 - right)).mean(), chance.mean(), right.mean())
    ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.voices", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--tables", type=int, default=24, help="for each kind of noise")
    parser.add_argument("--encoder", type=Path, help="Resemblyzer's pretrained.pt, to use in place of the default")
    asked, random, model = parser.parse_args(), Random(0), choose_model(None).folder
    folders = (corpus.recorded(each) for each in sorted(asked.folder.iterdir()) if each.is_dir())
    people = [[clip.samples for clip in clips] for clips in folders if len(clips) >= FEWEST_RECORDINGS]
    if len(people) < SEATED[0]:
        parser.error(f"{asked.folder} needs {SEATED[0]} folders of {FEWEST_RECORDINGS} recordings or more")
    staged = {name: [list(turns(people, name, random)) for _ in range(asked.tables)] for name in BELOW_DB}
    printers: dict[str, Callable[[], Voiceprinter]]
    printers = {"timbre": partial(Voiceprinter, model), "pitch": partial(Voiceprinter, None)}
    if asked.encoder:
        printers = {"encoder": partial(encoder.Encoder, asked.encoder)}
    lines = ["# Written by `python -m benchmarks.voices --fit`. Each is the log odds for one unit of a feature."]
    print("| | Named right | Named wrong | Chance given to the likeliest | It was right |\n|---|--:|--:|--:|--:|")
    for kind, printer in printers.items():
        tables = {name: [printed(table, printer()) for table in each] for name, each in staged.items()}
        weights = fitted([table for each in tables.values() for table in each]) if asked.fit else printer().weights
        lines += ["", f"[{kind}]", *(f"{name} = {weight:.2f}" for name, weight in weights.items())]
        for name, each in tables.items():
            print(f"| {kind}, {name} | {' | '.join(figures(each, weights))} |", flush=True)
    if asked.fit:
        (encoder.WEIGHTS_FILE if asked.encoder else WEIGHTS_FILE).write_text("\n".join([*lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
