"""A second hearing, with the open vocabulary, for the words that no grammar can list: a question, a rule or a name."""

import re
from collections.abc import Sequence
from itertools import product
from string import ascii_lowercase

from rapidfuzz import fuzz

from diceref.hearing.weighing import Candidate
from engine.actions import Join, MakeRule, Rename
from lexicon.context import Context
from lexicon.meanings import Introduce, Meaning, Move, Question, Respell, TableTalk, Unclear
from lexicon.parser import parse
from lexicon.phrasebook import SETTING_UP
from lexicon.rulebook.listening import likely_questions
from lexicon.wording import load
from lexicon.words import words_of
from voice.audio.conversion import Samples
from voice.recognition.recogniser import ANY_WORD, Recogniser, Word

# "Referee, what is a Mexican?" is very like "referee, whatever, Mexican", which would claim one.
ASKING = re.compile(r"(what|who|whose|which|when|where|why|how|does|do|is|are|can|should)\b")
# A topic's sentences count by how often they come. A name is likelier than another word, and a known name more so.
NAMED, ACQUAINTED = 12, 8
# While a rule is due, its opening is this much likelier than talk that sounds the same.
RULE_DUE = 10
# How alike two texts are, out of 100.
NOTHING_LIKE, SAID_AGAIN = 20, 70


def with_own_words(
    recogniser: Recogniser, samples: Samples, chosen: Candidate, context: Context, not_caught: str = ""
) -> tuple[str, Meaning]:
    """The text and meaning of an utterance, with whatever the grammar left open filled in.

    `not_caught` is the text that the referee has just asked to hear again.
    """
    words, outline = chosen.guess.words, chosen.meaning
    if opening := _up_to_wake_word(words, context):
        topic = [f"{_text(opening)} {each}" if " " in each else each for each in likely_questions(context)]
        text = _text(_filled(opening, recogniser.transcribe(samples, topic)))
        meaning = parse(text, context)
        if isinstance(outline, Question):
            return text, meaning if isinstance(meaning, Question | TableTalk) else Unclear()
        if isinstance(meaning, Question) and ASKING.match(meaning.text):
            return text, meaning
    frame = [word for word in words if word.text != ANY_WORD]
    if len(frame) == len(words) or isinstance(outline, Unclear):
        return _text(words), outline
    if isinstance(outline, Introduce):
        frame = []  # Whatever seemed to be filler was a name too.
    transcript = recogniser.transcribe(samples, _likely_names(outline, context))
    text = _text(_filled(frame, transcript))
    # A grammar can find "the rule is" at the start of any talk, and no wake word stands guard over a rule.
    if _kind(outline) is MakeRule and fuzz.ratio(text, not_caught) < SAID_AGAIN:
        if _likeness(frame, transcript) < NOTHING_LIKE:
            return _text(transcript), TableTalk()
        if not _sounds_like_a_rule(recogniser, samples, text, _text(transcript), context):
            return text, Unclear()
    if _kind(meaning := parse(text, context)) == _kind(outline):
        return text, meaning
    return text, TableTalk() if context.awaiting in SETTING_UP else Unclear()


def _up_to_wake_word(words: Sequence[Word], context: Context) -> Sequence[Word]:
    openings = (words[:count] for count in range(1, len(words)))
    return next((each for each in openings if isinstance(parse(f"{_text(each)} {ANY_WORD}", context), Question)), ())


def _likeness(opening: Sequence[Word], transcript: Sequence[Word]) -> float:
    freely = [word for word in transcript if (word.start + word.end) / 2 <= opening[-1].end]
    return fuzz.ratio(_text(opening), _text(freely))


def _sounds_like_a_rule(recogniser: Recogniser, samples: Samples, rule: str, talk: str, context: Context) -> bool:
    """Spelling cannot tell "the room is", which is talk, from "the real is", which is a rule misheard. Sound can."""
    if _kind(parse(talk, context)) is MakeRule:
        return True
    winner = recogniser.transcribe(samples, [talk, *[rule] * RULE_DUE])
    return _kind(parse(_text(winner), context)) is MakeRule


def _filled(frame: Sequence[Word], transcript: Sequence[Word]) -> list[Word]:
    """The first hearing is trusted for the words that it knew: the second makes "roughly" of "referee"."""
    spans = [(word.start, word.end) for word in frame]
    own = [word for word in transcript if not any(start <= (word.start + word.end) / 2 <= end for start, end in spans)]
    return sorted([*frame, *own], key=lambda word: word.start)


def _likely_names(outline: Meaning, context: Context) -> list[str]:
    """People who have played before, common names, and any name spelt aloud."""
    if _kind(outline) not in (Introduce, Respell, Join, Rename):
        return []
    known = [" ".join(words_of(name)) for name in context.acquaintances] * ACQUAINTED
    names = [*known, *load("first-names")["common"].split()] * NAMED
    return [*map(" ".join, product(ascii_lowercase, repeat=2)), *names, *(f"{name} and" for name in names)]


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def _kind(meaning: Meaning) -> type:
    return type(meaning.actions[0] if isinstance(meaning, Move) else meaning)
