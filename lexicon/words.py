"""Text as the plain words that a person would say, and numbers and lists as the referee says them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from anyascii import anyascii

from engine.table import PLAIN_LETTERS

UNITS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
TENS = {2: "twenty", 3: "thirty", 4: "forty", 5: "fifty", 6: "sixty", 7: "seventy", 8: "eighty", 9: "ninety"}

NOT_MADE_OUT = "..."
"""What a recogniser gives for words that are not in its grammar."""

_LETTERS = r"(?:[^\W\d_][\u0300-\u036f]*)+"
# On many keyboards, the accent key is the nearest thing to an apostrophe.
_APOSTROPHE = "['’‘ʼ`´]"
_JOINERS = "\u200c\u200d"
# The sign in "add -2", but not the dashes in "6-5-4" or "6 -5 -4".
_MINUS = r"(?<![^\s,:(])(?<![0-9] )[-−–－](?=[0-9]{1,2}\b(?! ?-[0-9]))"
_WORD = re.compile(rf"[0-9]+(?:{_APOSTROPHE}?s\b)?|{_LETTERS}(?:{_APOSTROPHE}{_LETTERS})*|(?<!\S)\.\.\.(?!\S)|{_MINUS}")
_PAUSE = re.compile(r"[,;:.!?…—–()，、。？！]|\s-|-\s")
_QUESTION_MARK = "[?？﹖؟⁇⁈⁉‽]"


@dataclass(frozen=True)
class Word:
    plain: str
    start: int
    end: int
    after_pause: bool


def locate_words(text: str, spoken: bool = False) -> list[Word]:
    """Each word in lower case and without accents, with its place in the text."""
    words: list[Word] = []
    for found in (each for each in _WORD.finditer(text) if spoken or each[0] != NOT_MADE_OUT):
        for plain in _plain(found[0]).split():
            words.append(Word(plain, *found.span(), bool(words and _PAUSE.search(text[words[-1].end : found.start()]))))
    return words


def has_question_mark(text: str) -> bool:
    return bool(re.search(_QUESTION_MARK, text))


def ends_as_a_question(text: str) -> bool:
    return bool(re.search(rf"{_QUESTION_MARK}!*$", text))


def words_of(text: str) -> tuple[str, ...]:
    return tuple(word.plain for word in locate_words(text))


def _plain(word: str) -> str:
    if word in "-−–－":
        return "minus"
    if word[0].isdecimal() and word.endswith("s"):
        number = _plain(re.sub(r"\D", "", word))
        return number + ("es" if number.endswith("x") else "s")
    if word.isdecimal():
        if len(word) <= 2:
            return number_words(int(word)) if word[0] != "0" else "zero"
        # Triples are traditionally written 1110 to 6660.
        return " ".join(UNITS[int(digit)] for digit in re.sub(r"^(([1-6])\2\2)0$", r"\1", word))
    letters = unicodedata.normalize("NFKD", re.sub(_APOSTROPHE, "'", word)).casefold().translate(PLAIN_LETTERS)
    return "".join(map(_unaccented, letters))


def _unaccented(letter: str) -> str:
    """Some letters have no accent to take off. Other scripts stay as they are, because two names could become one."""
    if unicodedata.combining(letter):
        return ""
    return anyascii(letter).lower() if unicodedata.name(letter, "").startswith("LATIN") else letter


def number_words(number: int) -> str:
    """In words below a hundred. Speech engines read larger numbers well from digits."""
    if number < len(UNITS):
        return UNITS[number]
    if number >= 100:
        return f"{number:,}"
    tens, unit = divmod(number, 10)
    return f"{TENS[tens]} {UNITS[unit]}" if unit else TENS[tens]


def listed(things: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(things[:-1])} {last} {things[-1]}" if len(things) > 1 else "".join(things)


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def tidy(text: str) -> str:
    """One line of printable text: control and direction characters go, and spaces close up."""
    spaced = re.sub(r"\s", " ", unicodedata.normalize("NFC", text))
    # Inside a word, joiners hold an emoji together and spell Persian.
    words = "".join(each for each in spaced if each.isprintable() or each in _JOINERS).split()
    return " ".join(filter(None, (word.strip(_JOINERS) for word in words)))
