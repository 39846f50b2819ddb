"""What the weights are fitted on: moves and talk in every scene, in voices that the benchmark leaves out."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np
import soxr

from benchmarks import corpus, scenes
from benchmarks.corpus import NUMBERS, PLURALS, SLANG, Clip, Line, Sentences
from benchmarks.scenes import Scene, Take, stage
from benchmarks.sentences import example_of, sentences
from engine.game import Awaiting
from lexicon.context import Context, Dialect
from voice.audio.conversion import RATE

SENTENCES = Sentences(Path(__file__).with_name("sentences.toml"))
listed = SENTENCES.listed
MOVES, NATURAL_MOVES, FAMILIAR_MOVES, FAMILIAR_TALK = 130, 70, 200, 100
# A voice played this much faster or slower is somebody else's.
SPEEDS = (0.86, 1.16)
HESITATION_SECONDS = (0.2, 0.8)
# espeak-ng is hard to make out, as many real people are. They take less care over talk than over a move.
MOVERS = (*corpus.FITTED_VOICES * 3, corpus.ESPEAK_VOICES[0])
WAITS = {"mexican": (Awaiting.CONFIRM,), "three-man": (Awaiting.PENALTY_ROLL, Awaiting.NAMES, Awaiting.RULE)}
TALKERS = (*corpus.FITTED_VOICES * 2, *corpus.ESPEAK_VOICES)


@dataclass(frozen=True)
class Cast:
    """All that is said in one game."""

    moves: list[Clip]
    natural_moves: list[Clip]
    look_alikes: list[Clip]
    talk: list[Clip]
    commands: list[Clip]
    like_rules: list[Clip]
    answers: dict[Awaiting, list[Clip]]
    familiar: list[Clip]

    @property
    def hesitant(self) -> list[Clip]:
        """Dice that are named one at a time."""
        chance, clips = random.Random(0), []
        for line in (clip.line for clip in self.moves if set(clip.line.text.split()) <= {*NUMBERS, *SLANG}):
            voice, words = chance.choice(("rms", "kal16")), line.text.split()
            cut = chance.randrange(1, len(words))
            first, rest = (corpus.flite(" ".join(part), voice) for part in (words[:cut], words[cut:]))
            pause = np.zeros(round(RATE * chance.uniform(*HESITATION_SECONDS)), np.float32)
            clips.append(Clip(np.concatenate([first, pause, rest]), line))
        return clips


def cast(game: str) -> Cast:
    chance = random.Random(game)
    rolls, miscounted = (_triples(), _pairs()) if game == "mexican" else (_pairs(), _triples())

    def roll(of: Sequence[Sequence[str]] = rolls) -> str:
        return chance.choice(chance.choice(of))

    texts = [chance.choices(corpus.OPENINGS, (4, 1, 1))[0] + roll() for _ in range(MOVES)]
    texts += listed(game, "answers") * 2 + listed("questions") + [roll(miscounted) for _ in range(8)]
    texts += corpus.listed("answers") * 6 if game == "mexican" else []
    natural = [SENTENCES.with_remark(roll(), chance) for _ in range(NATURAL_MOVES)]
    natural += SENTENCES.answers_with_remarks(game) * 2
    moves, talk = [Line(text, text) for text in texts], [Line(text, "") for text in listed("talk")]
    look_alikes = [Line(text.format(roll()), "") for text in listed("look_alikes") * 2]
    commands = [Line(f"referee, {text}", f"referee, {text}") for text in listed("commands") * 2]
    answers = {wait: [Line(text, text) for text in listed("waits", wait) * 3] for wait in WAITS[game]}
    return Cast(
        _spoken(moves, MOVERS, chance),
        _spoken(natural, MOVERS, chance),
        _spoken(look_alikes, MOVERS, chance),
        _spoken(talk, TALKERS, chance),
        _spoken(commands, MOVERS, chance),
        _spoken([Line(text, "") for text in listed("like_rules") * 2], MOVERS, chance),
        {wait: _spoken(lines, MOVERS, chance) for wait, lines in answers.items()},
        familiar(game),
    )


def familiar(game: str) -> list[Clip]:
    """Sentences that the parser has learnt from. Much of what a table says is among them, and the rest is not."""
    chance, situation = random.Random(game), "response" if game == "mexican" else "roll"
    known = [example_of(each, situation, chance) for each in sentences("training") if situation in each.situations]
    moves = [Line(each.text, each.plain) for each in known if each.plain not in "-?"]
    talk = [Line(each.text, "") for each in known if each.plain == "-"]
    return _spoken(chance.sample(moves, FAMILIAR_MOVES) + chance.sample(talk, FAMILIAR_TALK), MOVERS, chance)


def takes(game: str, cast: Cast, for_a_quiet_room: bool) -> Iterator[tuple[str, Take, Context]]:
    chance, usual = random.Random(0), scenes.scenes()
    crowds = {f"babble {below} dB": Scene(noise=scenes.babble(), noise_below_db=below) for below in (15, 10, 5)}
    remarks = [clip for clip in cast.talk if len(clip.samples) > RATE]
    spoken = {"natural": cast.natural_moves, "look-alikes": cast.look_alikes, "talk": cast.talk}
    if for_a_quiet_room:
        counts = {"close": 30, "room": 90, "music 10 dB": 15, "babble 15 dB": 15}
        plan = [(name, (usual | crowds)[name], cast.moves, count) for name, count in counts.items()]
        plan += [(name, usual["room"], clips, 25) for name, clips in (spoken | {"commands": cast.commands}).items()]
        plan += [("banter", usual["banter"], cast.moves, 30)]
    else:
        # A move is seldom in doubt except in steady noise, so most is learnt there.
        counts = {name: 40 if scene.noise is None or scene.banter else 100 for name, scene in (usual | crowds).items()}
        plan = [(name, scene, cast.moves, counts[name]) for name, scene in (usual | crowds).items()]
        for name, clips in spoken.items():
            plan += [(name, usual["room"], clips, 130), (f"{name}, babble", crowds["babble 15 dB"], clips, 20)]
        plan += [(f"{name}, neighbour", usual["neighbour 10 dB"], clips, 20) for name, clips in spoken.items()]
        plan += [("hesitant", usual["room"], cast.hesitant, 30), ("commands", usual["room"], cast.commands, 40)]
        plan += [("commands, babble", crowds["babble 15 dB"], cast.commands, 20)]
    context = Context.mid_game(game, corpus.PLAYERS, Dialect(), spoken=True)
    for seed, (name, scene, clips, count) in enumerate(plan):
        yield name, stage(chance.sample(clips, len(clips))[:count], scene, remarks, seed), context
    if not for_a_quiet_room:
        yield "familiar", stage(cast.familiar, usual["room"]), context
        # Without talk in it, steady noise would itself be a sign of a move.
        song = Scene(noise=scenes.music(), noise_below_db=11, neighbour_below_db=16)
        yield "familiar, song", stage(cast.familiar[::3], song, remarks, 1), context
        small_talk = [clip for clip in cast.familiar if not clip.line.plainly][::2] + cast.talk[::3]
        yield "talk, music", stage(small_talk, usual["music 10 dB"], seed=2), context
    talk = stage(cast.like_rules + cast.talk[:30], usual["room"])
    for wait, answers in cast.answers.items():
        asking = "doubles" if wait is Awaiting.NAMES else ""
        waiting = replace(context, awaiting=wait, asking=asking, dice=int(wait is Awaiting.PENALTY_ROLL))
        yield wait, stage(answers, usual["room"]), waiting
        yield f"{wait}, talk", talk, waiting


def _triples() -> list[list[str]]:
    """Now and then, the dice are read as they lie."""
    chance = random.Random(0)
    return [[*ways, ways[0], " ".join(chance.sample(ways[0].split(), 3))] for ways in corpus.claims()]


def _pairs() -> list[list[str]]:
    found = []
    for first, second in product(range(6), repeat=2):
        one, other = NUMBERS[first], NUMBERS[second]
        ways = [f"{one} {other}"] * 2 + [
            f"{one} and {other}",
            f"a {one} and a {other}",
            f"{SLANG[first]} {SLANG[second]}",
        ]
        found.append(ways + [f"double {PLURALS[first]}", f"a pair of {PLURALS[first]}"] * 2 * (first == second))
    return found


def _spoken(lines: Sequence[Line], voices: Sequence[str], chance: random.Random) -> list[Clip]:
    clips = corpus.spoken(chance.sample(lines, len(lines)), voices)
    return [replace(clip, samples=soxr.resample(clip.samples, RATE * chance.uniform(*SPEEDS), RATE)) for clip in clips]
