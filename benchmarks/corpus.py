"""What is said in the benchmark, and by whom. The wording is written here and not drawn from the lexicon."""

import random
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, cycle
from pathlib import Path

import numpy as np
import soxr

from diceref.live.voice_choice import fetch_voice
from lexicon.context import Context, Dialect
from lexicon.meanings import Meaning
from lexicon.parser import parse
from voice.audio.conversion import RATE, SPEECH_RATE, Samples
from voice.audio.files import read_blocks
from voice.speech.renderer import Speech

CONTEXT = Context.mid_game("mexican", ("Ann", "Bob", "Cat", "Dev"), Dialect(), spoken=True)
FLITE_VOICES = ("awb", "kal16", "rms", "slt")
# Nothing was tuned on these.
REPORTED_VOICES = ("rms", "kal16", "cori")

NUMBERS = ("one", "two", "three", "four", "five", "six")
SLANG = ("eye", "train", "half schmitty", "pain", "titty", "devil")
PLURALS = ("ones", "twos", "threes", "fours", "fives", "sixes", "eyes", "trains", "threes", "pains", "tits", "devils")
TENS = ("", "twenty", "thirty", "forty", "fifty", "sixty")
OPENINGS = ("", "I got ", "I rolled ")
ANSWERS = ("I believe you", "I believe it", "I'll take it", "bullshit", "I call", "liar", "you're bluffing")
TALK = """
    I have to leave at six thirty|the train was late again|that exam was such a pain|my brother is a little devil
    we need two more chairs|I can't believe you said that|call your mother back|she won by five points
    there's a Mexican place round the corner|he is lying on the sofa|I'll take the bus home|that's four pounds each
    three of us came by car|I got two tickets for Saturday|keep an eye on the oven|it costs five fifty a pint
    who brought the crisps|can you open a window|this song is terrible|I think it's going to rain|where did you park
    has anyone seen my keys|the kitchen is through there|we went to Spain last year|I need a new pair of shoes
    pour me another one|the referee sent him off|what a week I've had|give it two or three minutes|no thanks I'm driving
    they moved house in April|that was so funny|my sister lives at number six|show me the photos later|good to see you
    did you lock the door|the match starts at four|I believe they sold it|is there any ice left|I had one of those once
"""


@dataclass(frozen=True)
class Clip:
    samples: Samples
    meaning: Meaning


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
    return [*(opening + way for ways in claims() for way in ways for opening in OPENINGS), *ANSWERS]


def moves(count: int) -> list[str]:
    """Five claims to each answer."""
    chance, rolls = random.Random(0), list(claims())
    openings = chance.choices(OPENINGS, (4, 1, 1), k=count)
    return [
        chance.choice(ANSWERS) if number % 6 == 5 else opening + chance.choice(chance.choice(rolls))
        for number, opening in enumerate(openings)
    ]


def talk() -> list[str]:
    return [sentence.strip() for line in TALK.strip().splitlines() for sentence in line.split("|")]


def spoken(texts: Sequence[str], voices: Sequence[str]) -> list[Clip]:
    """The voices take turns, five texts each. A voice is one of Flite's, or a Piper voice that diceref lists."""
    sounds: dict[int, Samples] = {}
    for turn, voice in enumerate(voices):
        share = {number: text for number, text in enumerate(texts) if number // 5 % len(voices) == turn}
        if voice in FLITE_VOICES:
            sounds |= {number: flite(text, voice) for number, text in share.items()}
            continue
        with Speech(fetch_voice(voice)) as speech:
            sounds |= {number: soxr.resample(speech.render(text), SPEECH_RATE, RATE) for number, text in share.items()}
    return [Clip(_trimmed(sounds[number]), parse(text, CONTEXT)) for number, text in enumerate(texts)]


def recorded(folder: Path) -> list[Clip]:
    """Each file is named after its words, with anything after a "+" ignored: "six five four+ann.wav"."""
    paths = sorted(path for path in folder.iterdir() if path.is_file() and not path.name.startswith("."))
    return [Clip(_trimmed(read(path)), parse(path.stem.partition("+")[0], CONTEXT)) for path in paths]


def background_talkers(count: int) -> Iterator[Samples]:
    """Each talks without a break, at a pitch of their own."""
    chance = random.Random(0)
    for _, voice in zip(range(count), cycle(FLITE_VOICES), strict=False):
        words = flite(" and ".join(chance.sample(talk(), 30)), voice)
        yield soxr.resample(words, RATE * chance.uniform(0.88, 1.12), RATE)


def flite(text: str, voice: str) -> Samples:
    return _trimmed(flite_untrimmed(text, voice))


def flite_untrimmed(text: str, voice: str) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", Path(folder, "words.wav")], check=True)
        return read(Path(folder, "words.wav"))


def read(path: Path) -> Samples:
    return np.concatenate(list(read_blocks(path)))


def _trimmed(samples: Samples) -> Samples:
    audible = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 100)
    return samples[audible[0] : audible[-1] + 1]
