"""Which names will be mistaken for one another, or for a word of the game, judged by how they sound."""

from collections.abc import Sequence

from lexicon.context import Context
from lexicon.phrasebook import dice_words
from lexicon.wording import load_for
from lexicon.words import words_of
from voice.recognition.pronunciation import VOWELS, difference, pronounce

ONE_PHONE = 3


def confusions(name: str, other_names: Sequence[str], context: Context) -> list[str]:
    """The other names and the game's words that this name sounds like, the closest first."""
    sound, dialect = _sound(name), context.dialect
    if not sound:
        return []
    moves = load_for("phrases", context.game)["one_word_moves"]
    words = (*sorted(dice_words() - {"a"}), *moves, dialect.wake_word, *(slang for slang, _ in dialect.slang))
    alike = [other for other in other_names if _names_are_alike(sound, _sound(other))]
    alike += [word for word in words if difference(sound, _sound(word)) <= len(sound) // 2]
    return sorted(alike, key=lambda other: difference(sound, _sound(other)))


def _sound(text: str) -> str:
    return "".join(map(pronounce, words_of(text)))


def _names_are_alike(first: str, second: str) -> bool:
    """Either could stand wherever the other does, so two names must differ more than a name and a word need to."""
    rhyme = [phone for phone in first if phone in VOWELS] == [phone for phone in second if phone in VOWELS]
    return difference(first, second) <= max(min(len(first), len(second)) - 1, ONE_PHONE * rhyme)
