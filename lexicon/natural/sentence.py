"""A sentence as the words that bear on whether it makes a move."""

from dataclasses import dataclass
from functools import cache

from lexicon.context import Context
from lexicon.phrasebook import dice_words, name_words
from lexicon.spelling import certain_spellings, usual_spelling
from lexicon.wording import load
from lexicon.words import TENS, UNITS, Word, locate_words

# What stands for a whole kind of word, so that what is learnt of one holds for all.
DIE, NUMBER, PLAYER, PLAYERS_IS = "#", "9", "@", "@'s"
OTHER = "other"
_NUMBERS = frozenset({*UNITS, *TENS.values(), "hundred", "thousand"})


@dataclass(frozen=True)
class Token(Word):
    spellings: frozenset[str]
    """What a template may read it as."""
    shape: str
    """The word in its usual spelling, or the sign for its kind."""
    group: str
    """Its group in cues.toml."""


@cache
def _groups() -> dict[str, str]:
    return {word: group for group, words in load("cues")["groups"].items() for word in words.split()}


@cache
def _known_words() -> frozenset[str]:
    return frozenset(_groups())


def tokens_of(text: str, context: Context, vocabulary: frozenset[str]) -> list[Token]:
    names, found = name_words(context), list[Token]()
    for word in locate_words(text, context.spoken):
        spellings = certain_spellings(word.plain, vocabulary, names)
        # Where Sam 2 plays, "two" is part of a name only after "Sam".
        is_a_number = word.plain in _NUMBERS and not (found and found[-1].shape == PLAYER and not word.after_pause)
        shape = _shape(word.plain, spellings, frozenset() if is_a_number else names)
        # "This one" and "a good one" are no dice.
        if word.plain == "one" and found and not word.after_pause and found[-1].shape in load("cues")["before_one"]:
            shape = "one"
        # Nor is "the train".
        if shape == DIE and word.plain not in UNITS and found and found[-1].shape in ("the", "my"):
            shape = word.plain
        group = shape if shape in (DIE, NUMBER, PLAYER, PLAYERS_IS) else _group(shape)
        found.append(Token(word.plain, word.start, word.end, word.after_pause, spellings, shape, group))
    return found


def _shape(word: str, spellings: frozenset[str], names: frozenset[str]) -> str:
    if spellings & names:
        return PLAYER
    if word.removesuffix("'s") in names:
        return PLAYERS_IS
    if word in dice_words() and word not in _groups():  # "Half" and "a" only lead up to a Schmitty.
        return DIE
    return NUMBER if word in _NUMBERS else usual_spelling(word, _known_words())


def _group(word: str) -> str:
    return _groups().get(word) or next((f"-{end}" for end in ("ing", "ed", "ly", "s") if word.endswith(end)), OTHER)
