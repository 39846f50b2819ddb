"""Whole evenings by ear: `python -m benchmarks.evenings.aloud`.

The voices are synthetic. Each player keeps a voice and a seat, and shifts about in it.
"""

import argparse
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np
import soxr

from benchmarks import corpus, scenes
from benchmarks.corpus import Line
from benchmarks.encoder import Encoder
from benchmarks.evenings import Transcript, transcripts
from benchmarks.evenings.scoring import shares, tally_of
from benchmarks.fitting.memory import Remembering
from benchmarks.scenes import Said, Take
from diceref.evening.evening import Evening
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.reply import Reply
from diceref.evening.setup import Setup
from diceref.evening.voices import Voices
from diceref.hearing.ear import Ear
from diceref.hearing.model_choice import open_recogniser
from voice.audio.conversion import RATE, Samples
from voice.recognition.recogniser import Recogniser
from voice.speakers.voiceprints import Voiceprinter

NOISES: dict[str, Callable[[], Samples | None]] = {"room": lambda: None, "music 10 dB": scenes.music}
# Seconds of quiet after a move, while the referee answers and the dice are rolled, and after talk.
AFTER_A_MOVE, AFTER_TALK = (2.0, 3.5), (0.3, 1.5)
# When the voices run out, they are played this much faster, and so are somebody else's.
SPEEDS = (1, 1.14, 0.88)
# A recogniser may time a word this much before it begins.
EARLY_SECONDS = 0.15


def spoken(evening: Transcript, voices: Sequence[str]) -> list[Samples]:
    """Each row, dry."""
    speakers, clips = list(dict.fromkeys(row.speaker for row in evening.rows)), {}
    for number, speaker in enumerate(speakers):
        speed, voice = divmod(number, len(voices))
        rows = [at for at, row in enumerate(evening.rows) if row.speaker == speaker]
        said = corpus.spoken([Line(evening.rows[at].words, "") for at in rows], [voices[voice]])
        for at, clip in zip(rows, said, strict=True):
            clips[at] = soxr.resample(clip.samples, RATE * SPEEDS[speed % len(SPEEDS)], RATE)
    return [clips[at] for at in range(len(evening.rows))]


def staged(evening: Transcript, clips: Sequence[Samples], noise: Samples | None = None, below_db: float = 10) -> Take:
    random, speakers = Random(evening.name), list(dict.fromkeys(row.speaker for row in evening.rows))
    loudness = {speaker: random.uniform(-1, 1) * scenes.TALKERS_DIFFER_DB for speaker in speakers}
    sounds, said, at = [], [], 3 * RATE
    for row, dry in zip(evening.rows, clips, strict=True):
        sound = scenes.through(dry, scenes.shifted_seat(speakers.index(row.speaker) % scenes.SEATS, random))
        gain = 10 ** ((loudness[row.speaker] + random.uniform(-2, 2)) / 20)
        sounds.append((at, sound * np.float32(gain * scenes.SPEECH_LEVEL / scenes.level(sound))))
        said.append(Said(Line(row.words, " ; ".join(row.moves)), at / RATE, (at + len(dry)) / RATE))
        at += len(dry) + round(RATE * random.uniform(*(AFTER_A_MOVE if row.moves else AFTER_TALK)))
    return Take(scenes.mixed(sounds, at + RATE, noise, below_db, np.random.default_rng(0)), tuple(said))


def replies_to(evening: Transcript, take: Take, recogniser: Recogniser, voices: Voices | None) -> list[list[Reply]]:
    """For each row."""
    table = evening.opening
    referee = Evening(Setup(Plan(table.game, table.seats.names, table.house_rules), House(clock=lambda: 0)))
    referee.voices = voices
    referee.open()
    ear, starts = Ear(recogniser, referee.context), [each.start - EARLY_SECONDS for each in take.said[1:]]
    replies: list[list[Reply]] = [[] for _ in evening.rows]
    for block in np.array_split(take.samples, len(take.samples) // RATE):
        for heard in ear.feed(block):
            replies[bisect(starts, heard.start)].append(referee.hear(heard))
    return replies


def tallies(encoder: Path | None, evening: Transcript) -> dict[str, Counter[str]]:
    recogniser, found = Remembering(open_recogniser(None), {}), {}
    clips = spoken(evening, Random(evening.name).sample(corpus.REPORTED_VOICES, len(corpus.REPORTED_VOICES)))
    for name, noise in NOISES.items():
        take = staged(evening, clips, noise())
        ways = {"diceref": Voices(Voiceprinter(recogniser.folder)), "voices turned off": None}
        for way, voices in (ways | ({"with the encoder": Voices(Encoder(encoder))} if encoder else {})).items():
            found[f"{name}, {way}"] = tally_of(evening, replies_to(evening, take, recogniser, voices))
    return found


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.evenings.aloud", description=__doc__)
    parser.add_argument("--part", default="held-out", choices=("held-out", "training"))
    parser.add_argument("--every", type=int, default=3, help="take one evening in so many")
    parser.add_argument("--encoder", type=Path, help="Resemblyzer's pretrained.pt, to set beside the default")
    asked = parser.parse_args()
    with Pool() as pool:
        results = pool.map(partial(tallies, asked.encoder), transcripts(asked.part)[:: asked.every], 1)
    print("| | Penalties right | Wrong charges | Turn right | Idle replies | Speaker right | Speaker wrong |")
    print("|---" + "|--:" * 6 + "|")
    for name in results[0]:
        total = sum((each[name] for each in results), Counter[str]())
        named = (f"{total[each] / total['utterances']:.1%}" for each in ("named right", "named wrong"))
        print(f"| {name} | {' | '.join([*shares(total), *named])} |")
    print(f"\n{len(results)} evenings: {total['utterances']} lines, {total['penalties']} penalties")


if __name__ == "__main__":
    main()
