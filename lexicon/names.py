"""Names that the referee has not met, as they are said, spelt aloud or typed."""

import re
from collections.abc import Sequence
from functools import cache

from engine.table import as_spoken
from lexicon.wording import load
from lexicon.words import NOT_MADE_OUT, capitalised, tidy, words_of

MOST_WORDS = 3


@cache
def _not_names() -> frozenset[str]:
    return frozenset(load("parts")["not_names"].split())


def name_from(text: str, known: Sequence[str] = ()) -> str | None:
    """The name in the text, or None if it is plainly not one. A known name keeps its spelling."""
    words = words_of(text)
    if set(text.split()) == {NOT_MADE_OUT}:
        return NOT_MADE_OUT
    for name in known:
        if as_spoken(name) == as_spoken(text) or (words and words == words_of(name)):
            return name
    if len(words) > 1 and all(len(word) == 1 for word in words):
        return capitalised("".join(words))
    # "Will" is a name, but "Eve will" is not.
    is_talk = _not_names().intersection(words) and not (len(words) == 1 and is_familiar(text, ()))
    if not words or len(text.split()) > MOST_WORDS or len(split_names(text)) > 1 or is_talk:
        return None
    return " ".join(map(capitalised, text.split())) if text.islower() else text


def is_familiar(name: str, known: Sequence[str]) -> bool:
    return name in known or words_of(name)[:1] in [(each,) for each in load("first-names")["common"].split()]


def without_is(text: str) -> str:
    """The name in "Eve's joining". With no "'s" there is none."""
    return found[1] if (found := re.fullmatch(r"(.+)\Ws", text, re.IGNORECASE)) else ""


def newcomers(text: str, known: Sequence[str]) -> tuple[str, ...]:
    """The names in "Eve and Big Finn are joining", or none if any of them is no name."""
    whole = name_from(text, known)
    found = [whole] if whole else [name_from(each, known) for each in split_names(text)]
    return () if None in found else tuple(filter(None, found))


def split_names(text: str) -> tuple[str, ...]:
    """A typed list, such as "Ann, Bob and Cat". The names stay as they were given."""
    names = (
        name.strip(' "“”') for name in re.split(r"[,;，、]|(?:^| )(?:(?:and )?(?:then|this is)|and|&) ", tidy(text))
    )
    return tuple(filter(None, names))


def names_from(text: str, known: Sequence[str], spoken: bool) -> tuple[str, ...]:
    """The answer to "who's playing?". Without commas, each word is a name unless it is part of a known one."""
    if not spoken and "," in text:
        return split_names(text)
    found: list[str | None] = []
    for stretch in split_names(text):
        words = stretch.split()
        while words:
            length = next(count for count in range(len(words), 0, -1) if _is_one_name(words[:count], known))
            found.append(name_from(" ".join(words[:length]), known))
            del words[:length]
    # One word that is no name means that this was talk.
    return () if None in found else tuple(filter(None, found))


def _is_one_name(words: list[str], known: Sequence[str]) -> bool:
    spelt = all(len(word) == 1 for word in words)
    numbered = len(words) == 2 and words[1].isdecimal() and not words[0].isdecimal()
    return len(words) == 1 or spelt or numbered or as_spoken("".join(words)) in map(as_spoken, known)


def split_speaker(line: str) -> tuple[str | None, str]:
    """The name and the words of "[Bob] nah"."""
    found = re.fullmatch(r"\s*[\[［]([^\]］]+)[\]］]:?(.*)", line, re.DOTALL)
    return (found[1].strip(), found[2].strip()) if found else (None, line)
