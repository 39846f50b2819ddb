"""What people say round a move. A recogniser that leans towards it is quicker and surer than with any words at all."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle

from diceref.hearing.weights import FOLDER
from lexicon.context import Context
from lexicon.grammar import WordGraph, word_graph
from lexicon.words import words_of
from voice.recognition.recogniser import ANY_WORD, Recogniser

SENTENCES = FOLDER / "sentences.txt"
PLAYER = "@"


def table_talk(context: Context, recogniser: Recogniser) -> tuple[str, ...]:
    """Sentences with these players' names in them, and then every other word that should be on offer."""
    return _topic(word_graph(context), context.players, recogniser.common_words) if recogniser.common_words else ()


@lru_cache(maxsize=1)
def _topic(grammar: WordGraph, players: tuple[str, ...], common_words: Sequence[str]) -> tuple[str, ...]:
    names = cycle([" ".join(words_of(player)) for player in players] or ["somebody"])
    sentences = (
        " ".join(next(names) if word == PLAYER else word for word in line.split())
        for line in SENTENCES.read_text(encoding="utf-8").splitlines()
    )
    # Only a word in a sentence gets a stand-in if the model lacks it.
    own_words = (f"oh {word}" for word in sorted({word for arcs in grammar.arcs for word in arcs} - {ANY_WORD}))
    return (*sentences, *own_words, *common_words)
