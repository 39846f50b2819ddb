"""Words that a model has, to listen for in place of one that it lacks: "tit e" and "ditty" for "titty"."""

from collections.abc import Collection
from functools import cached_property
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice.recognition.pronunciation import VOWELS, dictionary, features, from_letters, pronounce

# The rarer a word, the likelier it is that the model and the dictionary say it differently.
CANDIDATES = 50_000
MOST = 3
LONGEST_PIECE = 7
# In the units of `difference`. Each join is a place where the model expects a word's edge, and finds none.
JOIN = 1.0
WORSE_THAN_BEST = 0.5

StandIn = tuple[str, ...]

# What the dictionary gives for the words that must not be misheard. From Python 3.14 there is no dictionary, and
# spelling is too poor a guide.
WITHOUT_A_DICTIONARY: dict[str, StandIn] = {
    "titty": ("tit", "e"),
    "titties": ("tit", "is"),
    "schmitty": ("schmidt", "e"),
    "schmitties": ("schmidt", "is"),
}


class StandIns:
    def __init__(self, vocabulary: Collection[str]) -> None:
        """`vocabulary` is the model's, the commonest word first."""
        self._vocabulary = vocabulary
        self._found: dict[str, list[StandIn]] = {}

    def of(self, word: str) -> list[StandIn]:
        """The word itself, if the model has it. Nothing, if nobody knows how to say it."""
        if word not in self._found:
            self._found[word] = [(word,)] if word in self._vocabulary else self._listed(word) or self._pieced(word)
        return self._found[word]

    def _listed(self, word: str) -> list[StandIn]:
        pieces = () if dictionary() else WITHOUT_A_DICTIONARY.get(word, ())
        return [pieces] if pieces and all(piece in self._vocabulary for piece in pieces) else []

    def _pieced(self, missing: str) -> list[StandIn]:
        phones = pronounce(missing)
        best: list[list[tuple[float, StandIn]]] = [[(0, ())]]
        for end in range(1, len(phones) + 1):
            ways = [
                (cost + JOIN + slips, (*words, word))
                for start in range(max(0, end - LONGEST_PIECE), end)
                if best[start]
                for word, slips in self._nearest(phones[start:end])
                for cost, words in best[start]
            ]
            best.append(sorted(ways, key=lambda way: (way[0], len(way[1])))[:MOST])
        return [words for cost, words in best[-1] if words and cost <= best[-1][0][0] + WORSE_THAN_BEST]

    def _nearest(self, phones: str) -> list[tuple[str, int]]:
        if not any(phone in VOWELS for phone in phones):
            return []
        words, sounds = self._by_length.get(len(phones), ((), ()))
        near = process.extract(features(phones), sounds, scorer=Levenshtein.distance, limit=MOST)
        return [(words[index], slips) for _, slips, index in near]

    @cached_property
    def _by_length(self) -> dict[int, tuple[list[str], list[str]]]:
        say = dictionary().get if dictionary() else from_letters
        by_sound: dict[str, str] = {}
        for word in islice(self._vocabulary, CANDIDATES):
            by_sound.setdefault(say(word) or "", word)
        by_length: dict[int, tuple[list[str], list[str]]] = {}
        for phones, word in by_sound.items():
            words, sounds = by_length.setdefault(len(phones), ([], []))
            words.append(word)
            sounds.append(features(phones))
        return by_length
