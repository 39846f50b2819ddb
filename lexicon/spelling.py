"""What a word may have been meant as. A word that is spelt right is never taken for another."""

import re
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from lexicon.wording import load
from lexicon.words import TENS, UNITS

# One slip turns a short word into too many others: pain, paid, pair.
SHORTEST_FUZZY_WORD = 5
ROOM_FOR_TWO_SLIPS = 9
# "There" is one slip from "three", and "fifty" one from "sixty" by way of "sifty".
NEVER_FUZZY = frozenset({*UNITS, *TENS.values()})


@cache
def _by_variant(table: str) -> dict[str, str]:
    return {variant: word for word, variants in load("slang")[table].items() for variant in variants}


def homophone_of(word: str) -> str | None:
    return _by_variant("homophones").get(word) or _by_variant("doubtful_homophones").get(word)


def is_doubtful(homophone: str) -> bool:
    return homophone in _by_variant("doubtful_homophones")


@lru_cache(maxsize=4096)
def spellings(word: str, vocabulary: frozenset[str], names: frozenset[str], fuzzy: bool) -> frozenset[str]:
    found = {word}
    if word not in names and (alike := _by_variant("sound_alikes").get(word)):
        found.add(alike)
    elif fuzzy and word not in vocabulary and not homophone_of(word):
        found |= _respellings(word, vocabulary, names) or _near_misses(word, vocabulary)
    return frozenset(found)


@lru_cache(maxsize=4096)
def certain_spellings(word: str, vocabulary: frozenset[str], names: frozenset[str]) -> frozenset[str]:
    """For a word among other talk, where one slip from a game word is far likelier to be another word."""
    found = spellings(word, vocabulary, names, fuzzy=False)
    return found if word in vocabulary else found | _respellings(word, vocabulary, names)


def usual_spelling(word: str, vocabulary: frozenset[str]) -> str:
    return word if word in vocabulary else min(_respellings(word, vocabulary, frozenset()), default=word)


@lru_cache(maxsize=32)
def _without_apostrophes(vocabulary: frozenset[str]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for word in vocabulary:
        found.setdefault(word.replace("'", ""), set()).add(word)
    return found


def _respellings(word: str, vocabulary: frozenset[str], names: frozenset[str]) -> set[str]:
    """The same word without its apostrophe or drawled ("nooo"), or the same name."""
    drawled = {re.sub(r"(.)\1{2,}", repeat, word) for repeat in (r"\1", r"\1\1")}
    certain = {each for plain in drawled for each in _without_apostrophes(vocabulary).get(plain, ())}
    return certain or {name for name in names if _skeleton(name) == _skeleton(word)}


def _near_misses(word: str, vocabulary: frozenset[str]) -> set[str]:
    candidates = [each for each in vocabulary - NEVER_FUZZY if len(each) >= SHORTEST_FUZZY_WORD and each[0] == word[0]]
    slips = 2 if len(word) >= ROOM_FOR_TWO_SLIPS else 1
    near = process.extract(word, candidates, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return {each for each, distance, _ in near if distance == near[0][1]}


@lru_cache(maxsize=4096)
def _skeleton(name: str) -> str:
    """The same for Ann and Anne, Cat and Kat, Jon and John, Sara and Sarah."""
    for pattern, replacement in (("c", "k"), ("(ie|ey|y)$", "i"), ("(?<=[aeiou])h", ""), (r"(.)\1e?$|(.)\2", r"\1\2")):
        name = re.sub(pattern, replacement, name)
    return name
