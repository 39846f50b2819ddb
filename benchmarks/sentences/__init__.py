"""Sentences as a table says them, with what each means. They are model-written and model-labelled.

A heading such as `[claim response] I call` names situations, and the plain wording of the sentences below it: `-` for
table talk, and `?` for an attempt that should be asked about. A sentence may end in `=> plain wording` of its own.
These signs are filled in afresh each time:

    #        the dice that count      #a #b #c  the same dice, one by one
    %        other dice               ~         one die too few
    $  !     a number that counts, and another
    @ & ^    three different players
    (a|b|)   one of these

training/ is what script/fit_language.py learns from. held-out/ is a fifth of the first draft, set aside by checksum
before the parser was written. Report on it, and never add to it or tune on it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from pathlib import Path
from random import Random

from engine.actions import Name
from engine.game import Awaiting
from engine.games import GAMES
from engine.games.bluffing.moves import Believe
from lexicon.context import Context
from lexicon.meanings import Meaning, Move, TableTalk, Unclear
from lexicon.parser import parse_phrase
from lexicon.slang import faces
from lexicon.words import UNITS, number_words

HERE = Path(__file__).parent
_CHOICE = re.compile(r"\(([^()]*)\)")
PLAYERS = ("Ann", "Bob", "Cat", "Dev")
SITUATIONS = {
    "claim": Context("mexican", Awaiting.CLAIM, PLAYERS),
    "response": Context("mexican", Awaiting.RESPONSE, PLAYERS),
    "mia": Context("mia", Awaiting.RESPONSE, PLAYERS),
    "reveal": Context("mexican", Awaiting.REVEAL, PLAYERS),
    "flip": Context("mexican", Awaiting.FLIP, PLAYERS),
    "penalty": Context("mexican", Awaiting.PENALTY_ROLL, PLAYERS, dice=2),
    "die": Context("three-man", Awaiting.PENALTY_ROLL, PLAYERS, dice=1),
    "roll": Context("three-man", Awaiting.ROLL, PLAYERS),
    **{
        asking: Context("three-man", Awaiting.NAMES, PLAYERS, asking=asking)
        for asking in ("doubles", "minority", "nose")
    },
}


@dataclass(frozen=True)
class Sentence:
    situations: tuple[str, ...]
    text: str
    plain: str

    @property
    def wordings(self) -> int:
        return prod(choices.count("|") + 1 for choices in _CHOICE.findall(self.text))

    def as_regex(self) -> str:
        """It matches each of the wordings, with the signs as they stand."""
        return re.sub(r"[^()|]+", lambda words: re.escape(words[0]), self.text).replace("(", "(?:")


@dataclass(frozen=True)
class Example:
    text: str
    context: Context
    meaning: Meaning
    plain: str = "-"


def sections(path: Path) -> Iterator[tuple[list[str], str, str]]:
    """Each line, after the names and the wording in its heading."""
    names, wording = list[str](), ""
    for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
        if heading := re.fullmatch(r"\[(.*)\] ?(.*)", line):
            names, wording = heading[1].split(), heading[2]
        else:
            yield names, wording, line


def sentences(part: str) -> list[Sentence]:
    found = []
    for path in sorted((HERE / part).glob("*.txt")):
        for situations, wording, line in sections(path):
            text, _, own = line.partition(" => ")
            found.append(Sentence(tuple(situations), text, own or wording))
    return found


def example_of(sentence: Sentence, situation: str, random: Random) -> Example:
    context = SITUATIONS[situation]
    count = 2 if situation == "penalty" else GAMES[context.game].dice
    dice, other = (sorted(random.choices(range(1, 7), k=count), reverse=random.random() < 0.9) for _ in range(2))
    other[0] = other[0] % 6 + 1 if sorted(other) == sorted(dice) else other[0]
    if count == 2:
        random.shuffle(dice)
    numbers = random.sample(range(2, 13) if situation == "penalty" else range(1, 7), 2)
    signs = {
        **{f"#{letter}": UNITS[die] for letter, die in zip("abc", dice, strict=False)},
        **dict(zip("$!", (UNITS[number] for number in numbers), strict=True)),
        **dict(zip("@&^", random.sample(PLAYERS, 3), strict=True)),
        "#": " ".join(UNITS[die] for die in dice),
    }
    plain = _filled(sentence.plain, signs)
    signs |= {"#": _worded(dice, random), "%": _worded(other, random), "~": _worded(other[:-1], random)}
    if situation == "mia" and random.random() < 0.7:
        signs |= {sign: number_words(10 * max(each) + min(each)) for sign, each in (("#", dice), ("%", other))}
    meaning = TableTalk() if plain == "-" else Unclear() if plain == "?" else parse_phrase(plain, context)
    if plain != "-" and meaning == TableTalk():
        raise ValueError(f"{plain!r} is no phrase in the situation {situation}")
    text = _CHOICE.sub(lambda choices: random.choice(choices[1].split("|")), sentence.text)
    return Example(_filled(text, signs), context, meaning, plain)


def _filled(text: str, signs: dict[str, str]) -> str:
    return re.sub(r"#[abc]\b|[#%~$!@&^]", lambda sign: signs[sign[0]], text)


def _worded(dice: list[int], random: Random) -> str:
    style = random.random()
    words = [faces()[die].slang.lower() if style < 0.12 else UNITS[die] for die in dice]
    if style > 0.88 and len(words) > 1:
        return f"{', '.join(words[:-1])} and {random.choice(['a ', ''])}{words[-1]}"
    return (", " if 0.82 < style <= 0.88 else " ").join(words)


def same_effect(first: Meaning, second: Meaning) -> bool:
    """Belief need not be spoken before a claim, and any question from the referee is as good as another."""
    if isinstance(first, Move) and isinstance(second, Move):
        return _essence(first) == _essence(second)
    return first == second or (isinstance(first, Unclear) and isinstance(second, Unclear))


def _essence(move: Move) -> object:
    actions = move.actions[1:] if len(move.actions) > 1 and move.actions[0] == Believe() else move.actions
    match actions:
        case (Name(players),):
            return frozenset(players)
    return actions
