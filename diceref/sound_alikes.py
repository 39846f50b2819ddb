"""Which names will be mistaken for one another, or for a word of the game, judged by how they sound."""

from collections.abc import Sequence

from lexicon.context import Context
from lexicon.phrasebook import dice_words
from lexicon.words import words_of
from voice.pronunciation import VOWELS, difference, pronounce

# The moves that are a single word, which a name called across the table could make.
CALLS = ("believe", "call", "liar", "mexican", "caught", "missed", "true", "bluff", "undo", "skip", "yes", "no")


def confusions(name: str, other_names: Sequence[str], context: Context) -> list[str]:
    """The other names and the game's words that this name sounds like, the closest first."""
    sound = _sound(name)
    if not sound:
        return []
    words = (
        *sorted(dice_words() - {"a"}),
        *CALLS,
        context.dialect.wake_word,
        *(slang for slang, _ in context.dialect.slang),
    )
    # A name stands where another name could, so the two must differ more than a name and a word need to.
    alike = [other for other in other_names if _alike(sound, _sound(other), rhymes_count=True)]
    alike += [word for word in words if _alike(sound, _sound(word), rhymes_count=False)]
    return sorted(alike, key=lambda other: difference(sound, _sound(other)))


def _sound(text: str) -> str:
    return "".join(map(pronounce, words_of(text)))


def _alike(first: str, second: str, rhymes_count: bool) -> bool:
    apart = difference(first, second)
    same_vowels = [phone for phone in first if phone in VOWELS] == [phone for phone in second if phone in VOWELS]
    return apart <= 1 or (rhymes_count and same_vowels and apart <= 3)
