"""How questions tend to go, for a recogniser that can be told what to expect."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from engine.dice import FACES
from lexicon.context import Context
from lexicon.rulebook.question import automaton_for
from lexicon.rulebook.topics import topics
from lexicon.slang import faces
from lexicon.wording import load
from lexicon.words import UNITS, words_of

# Who the players are in the data's examples.
_STAND_INS = ("ann", "bob", "cat")


@lru_cache(maxsize=4)
def likely_questions(context: Context) -> tuple[str, ...]:
    """Questions with every die and name in each place, then every word that a question may hold, one by one."""
    asked = list(dict.fromkeys(example for topic in topics() for example in (*topic.examples, *topic.whole)))
    asked += [wording for wordings in load("rulebook-wordings", context.game).values() for wording in wordings]
    asked += load("requests")["looking_back"]
    names = [" ".join(words_of(player)) for player in context.players]
    numbers, slang = [UNITS[face] for face in FACES], [words_of(face.slang)[-1] for face in faces().values()]
    swaps = [(numbers, numbers), (slang, slang), (_STAND_INS, names)]
    sentences = [variant for question in asked for variant in _variants(words_of(question), swaps)]
    pairs = (" ".join(pair) for family in (numbers, slang) for pair in product(family, repeat=2))
    return (*sentences, *pairs, *sorted(automaton_for(context).vocabulary))


def _variants(words: tuple[str, ...], swaps: Sequence[tuple[Sequence[str], Sequence[str]]]) -> Iterator[str]:
    yield " ".join(words)
    for old, new in swaps:
        if not set(old).isdisjoint(words):
            for shift in range(len(new)):
                yield " ".join(new[(old.index(word) + shift) % len(new)] if word in old else word for word in words)
