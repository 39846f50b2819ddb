"""What is said in the benchmark, and by whom. The wording is written here and not drawn from the lexicon."""

import random
import re
import subprocess
import tempfile
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations_with_replacement, cycle
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import soxr

from diceref.errors import UsageError
from diceref.live.voice_choice import fetch_voice
from lexicon.context import Context, Dialect
from voice.audio.conversion import RATE, Samples
from voice.audio.files import read_blocks

PLAYERS = ("Ann", "Bob", "Cat", "Dev")
CONTEXT = Context.mid_game("mexican", PLAYERS, Dialect(), spoken=True)
FLITE_VOICES = ("awb", "kal16", "rms", "slt")
ESPEAK_VOICES = ("en-us", "en-gb+f3", "en-gb-scotland+m3", "en-us+f4")
# The weights are fitted on the first lot, and the benchmark reports on the second.
FITTED_VOICES = ("rms", "kal16", "cori")
REPORTED_VOICES = ("awb", "slt", "john", "ljspeech")

NUMBERS = ("one", "two", "three", "four", "five", "six")
SLANG = ("eye", "train", "half schmitty", "pain", "titty", "devil")
PLURALS = ("ones", "twos", "threes", "fours", "fives", "sixes", "eyes", "trains", "threes", "pains", "tits", "devils")
TENS = ("", "twenty", "thirty", "forty", "fifty", "sixty")
OPENINGS = ("", "I got ", "I rolled ")


class Line(NamedTuple):
    text: str
    plainly: str
    """The bare move that it amounts to. Empty for talk."""


@dataclass(frozen=True)
class Clip:
    samples: Samples
    line: Line


class Sentences:
    """Those of one file, by heading."""

    def __init__(self, path: Path) -> None:
        self._headings = tomllib.loads(path.read_text(encoding="utf-8"))

    def listed(self, *keys: str) -> list[str]:
        return _divided(self._under(keys))

    def with_remark(self, dice: str, chance: random.Random) -> Line:
        return Line(chance.choice(self.listed("rolls_with_remarks")).format(dice), dice)

    def answers_with_remarks(self, *keys: str) -> list[Line]:
        answers = self._under(keys).get("answers_with_remarks", {})
        return [Line(text, plainly) for plainly, texts in answers.items() for text in _divided(texts)]

    def _under(self, keys: Sequence[str]) -> Any:
        return reduce(getitem, keys, self._headings)


def _divided(text: str) -> list[str]:
    return re.split(r"[|\n]", text.strip())


SENTENCES = Sentences(Path(__file__).with_name("sentences.toml"))
listed = SENTENCES.listed


def claims() -> Iterator[list[str]]:
    """The ways of saying each roll."""
    for low, middle, high in combinations_with_replacement(range(6), 3):
        ways = [" ".join(words[face] for face in (high, middle, low)) for words in (NUMBERS, SLANG)]
        if middle:
            ways.append(f"{NUMBERS[high]} {TENS[middle]} {NUMBERS[low]}")
        if high == low:
            ways += [f"triple {PLURALS[high]}", f"three {PLURALS[6 + high]}"]
        elif middle in (high, low):
            odd = low if middle == high else high
            ways += [
                f"two {PLURALS[middle]} and a {NUMBERS[odd]}",
                f"{SLANG[odd]} with a pair of {PLURALS[6 + middle]}",
            ]
        else:
            ways.append(f"{SLANG[high]} with a {SLANG[middle]} {SLANG[low]}")
        yield ways


def sentences() -> list[str]:
    """Every move that can be drawn, which is also the baselines' whole grammar."""
    return [
        *(opening + way for ways in claims() for way in ways for opening in OPENINGS),
        *listed("answers"),
    ]


def moves(count: int) -> list[Line]:
    """Five claims to each answer."""
    chance, rolls, answers = random.Random(0), list(claims()), listed("answers")
    openings = chance.choices(OPENINGS, (4, 1, 1), k=count)
    texts = [
        chance.choice(answers) if number % 6 == 5 else opening + chance.choice(chance.choice(rolls))
        for number, opening in enumerate(openings)
    ]
    return [Line(text, text) for text in texts]


def natural_moves(count: int) -> list[Line]:
    """Three claims to each answer, all with a remark."""
    chance, rolls = random.Random(0), list(claims())
    lines = [SENTENCES.with_remark(chance.choice(chance.choice(rolls)), chance) for _ in range(count)]
    lines[::4] = chance.choices(SENTENCES.answers_with_remarks(), k=len(lines[::4]))
    return lines


def talk(heading: str = "talk") -> list[Line]:
    chance, rolls = random.Random(0), list(claims())
    return [Line(text.format(chance.choice(rolls)[0]), "") for text in listed(heading)]


def spoken(lines: Sequence[Line], voices: Sequence[str]) -> list[Clip]:
    """The voices take turns, five lines each. A voice is Flite's, espeak-ng's, or a Piper voice that diceref lists."""
    sounds: dict[int, Samples] = {}
    for voice in dict.fromkeys(voices):
        share = {number: line.text for number, line in enumerate(lines) if voices[number // 5 % len(voices)] == voice}
        if voice in FLITE_VOICES + ESPEAK_VOICES:
            say = flite if voice in FLITE_VOICES else _espeak
            sounds |= {number: say(text, voice) for number, text in share.items()}
        elif share:
            sounds |= dict(zip(share, _piper(share.values(), voice), strict=True))
    return [Clip(_trimmed(sounds[number]), line) for number, line in enumerate(lines)]


def recorded(folder: Path) -> list[Clip]:
    """Each file is named after its words, with anything after a "+" ignored: "six five four+ann.wav"."""
    paths = sorted(path for path in folder.iterdir() if path.is_file() and not path.name.startswith("."))
    texts = (path.stem.partition("+")[0] for path in paths)
    return [Clip(_trimmed(read(path)), Line(text, text)) for path, text in zip(paths, texts, strict=True)]


def background_talkers(count: int) -> Iterator[Samples]:
    """Each talks without a break, at a pitch of their own."""
    chance = random.Random(0)
    for _, voice in zip(range(count), cycle(FLITE_VOICES), strict=False):
        words = flite(" and ".join(chance.sample(listed("talk"), 30)), voice)
        yield soxr.resample(words, RATE * chance.uniform(0.88, 1.12), RATE)


def flite(text: str, voice: str) -> Samples:
    return _trimmed(flite_untrimmed(text, voice))


def flite_untrimmed(text: str, voice: str) -> Samples:
    return _synthesised("flite", "-voice", voice, "-t", text, "-o")


def _piper(texts: Iterable[str], voice: str) -> Iterator[Samples]:
    """Piper draws each utterance at random, so it is seeded before the voice is loaded."""
    import onnxruntime
    from piper import PiperVoice

    onnxruntime.set_seed(0)
    loaded = PiperVoice.load(str(fetch_voice(voice)))
    for text in texts:
        sound = np.concatenate([chunk.audio_float_array for chunk in loaded.synthesize(text)])
        yield soxr.resample(sound, loaded.config.sample_rate, RATE)


def _espeak(text: str, voice: str) -> Samples:
    return _synthesised("espeak-ng", "-v", voice, "-s", "155", text, "-w")


def _synthesised(*command: str) -> Samples:
    """The command lacks only the name of the file that it writes."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*command, Path(folder, "words.wav")], check=True)
        return read(Path(folder, "words.wav"))


def read(path: Path) -> Samples:
    samples = np.concatenate([np.zeros(0, np.float32), *read_blocks(path)])
    if len(samples) < RATE // 10 or not np.ptp(samples):
        raise UsageError(f"{path} is silent, or shorter than a tenth of a second. Record it again, or leave it out.")
    return samples


def _trimmed(samples: Samples) -> Samples:
    audible = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 100)
    return samples[audible[0] : audible[-1] + 1]
