"""The names of the dice, in numbers and in slang."""

from dataclasses import dataclass
from functools import cache

from engine.dice import Roll
from lexicon.wording import load
from lexicon.words import UNITS


@dataclass(frozen=True)
class Face:
    number: int
    slang: str
    origin: str
    one: str
    """A template of the words for one such die."""
    several: str

    @property
    def plural(self) -> str:
        return self.several.split()[0]


@cache
def faces() -> dict[int, Face]:
    return {entry["number"]: Face(**entry) for entry in load("slang")["face"]}


def in_numbers(roll: Roll) -> str:
    return " ".join(UNITS[face] for face in roll)


def in_slang(roll: Roll) -> str:
    words = [faces()[face].slang for face in roll]
    if roll.count(3) == 2:
        words[roll.index(3) : roll.index(3) + 2] = [load("slang")["pair_of_threes"]]
    return ", ".join(words)
