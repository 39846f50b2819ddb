"""Words that take back what has just been said: "never mind", "just kidding"."""

from collections.abc import Sequence
from functools import lru_cache

from engine.games import DEFAULT_GAME
from lexicon.context import Context, Dialect
from lexicon.phrasebook import parts_for
from lexicon.readings import walk
from lexicon.templates import Automaton
from lexicon.wording import load
from lexicon.words import Word, locate_words

LONGEST = 8


def before_never_mind(text: str, context: Context) -> tuple[str, bool]:
    """What is taken back, if anything, and whether a pause follows it."""
    words = locate_words(text, context.spoken)
    for at in range(max(1, len(words) - LONGEST), len(words)):
        word = words[at]
        # "Bob drinks two for saying never mind" stands, and so does "he was only joking".
        is_reported = not word.after_pause and words[at - 1].plain in load("requests")["reporting"].split()
        if not is_reported and is_never_mind(words[at:], context):
            return text[: words[at - 1].end], word.after_pause
    return "", False


def is_never_mind(words: Sequence[Word], context: Context) -> bool:
    automaton = _automaton(context.dialect)
    return any("" in automaton.arcs(path.state) for path in walk(automaton, words, context))


@lru_cache(maxsize=4)
def _automaton(dialect: Dialect) -> Automaton:
    return Automaton("<second_thought>", parts_for(Context.mid_game(DEFAULT_GAME, (), dialect, spoken=False)))
