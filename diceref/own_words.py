"""A second hearing, with the open vocabulary, for the words that no grammar can list: a question, a rule or a name."""

from collections.abc import Sequence
from itertools import product, takewhile
from string import ascii_lowercase

from engine.actions import Join, Rename
from lexicon.context import Context
from lexicon.meanings import Introduce, Meaning, Move, Question, Respell, TableTalk, Unclear
from lexicon.parser import parse
from lexicon.phrasebook import SETTING_UP
from lexicon.rulebook.listening import likely_questions
from lexicon.words import words_of
from voice.conversion import Samples
from voice.recogniser import ANY_WORD, Recogniser, Word


def hear_again(
    recogniser: Recogniser, samples: Samples, words: Sequence[Word], outline: Meaning, context: Context
) -> tuple[str, Meaning]:
    """Fill the gaps in `words`, whose `outline` is what they mean with any words in the gaps."""
    opening = list(takewhile(lambda word: word.text != ANY_WORD, words))
    frame = [word for word in words if word.text != ANY_WORD]
    transcript = recogniser.transcribe(samples, _topic(outline, " ".join(word.text for word in opening), context))
    # The first hearing is trusted for the words that it knew: the second makes "roughly" of "referee".
    own = [
        word for word in transcript if not any(each.start <= (word.start + word.end) / 2 <= each.end for each in frame)
    ]
    own = [word for word in own if not opening or word.end > opening[-1].end]
    text = " ".join(word.text for word in sorted(frame + own, key=lambda word: word.start))
    meaning = parse(text, context)
    if _kind(meaning) == _kind(outline) or isinstance(meaning, Question):
        return text, meaning
    return text, TableTalk() if context.awaiting in SETTING_UP or not own else Unclear()


def _topic(outline: Meaning, opening: str, context: Context) -> list[str]:
    match outline:
        case Question():
            return [f"{opening} {each}" if " " in each else each for each in likely_questions(context)]
        case Introduce() | Respell() | Move((Join() | Rename(),)):
            names = [" ".join(words_of(name)) for name in context.acquaintances]
            spellings = map(" ".join, product(ascii_lowercase, repeat=2))
            return [*(f"{name} and" for name in names), *names, "and", *spellings]
    return []


def _kind(meaning: Meaning) -> type:
    return type(meaning.actions[0] if isinstance(meaning, Move) else meaning)
