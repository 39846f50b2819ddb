"""Make out a question, a rule or a name. The grammar finds only the frame: "referee ... is joining after Bob"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from string import ascii_lowercase

from diceref.hearing.deciding import NEEDS_NO_CHECK
from diceref.hearing.spotting import during, filled, wording
from diceref.hearing.weighing import Candidate, gist
from diceref.understanding import parse
from engine.actions import MakeRule
from lexicon.context import Context
from lexicon.meanings import Introduce, Likely, Question, TableTalk, Unclear
from lexicon.phrasebook import SETTING_UP
from lexicon.rulebook.listening import likely_questions
from lexicon.wording import load
from lexicon.words import words_of
from voice.recognition.recogniser import Recogniser, Word
from voice.recognition.utterances import Utterance

# A topic's sentences count by how often they come. A name or a rule's opening is this much likelier than other words,
# and a known name that much likelier again.
FAVOURED = 10


def with_own_words(outline: Candidate, utterance: Utterance, context: Context, recogniser: Recogniser) -> Candidate:
    found, kind = outline.spot, gist(outline.meaning)

    def leaning_towards(topic: Sequence[str]) -> list[Word]:
        return during(recogniser.transcribe(utterance.samples, topic), found.sentence)

    words = leaning_towards(())
    # With its own words on offer too, speech that is off the topic is not forced into it.
    freely, rule = [word.text for word in words], wording(filled(found.known, during(words, found.phrase)))
    if kind is MakeRule:
        # A rule has no wake word. Only sound tells "the room is", which is talk, from "the real is", a rule misheard.
        winner = leaning_towards([wording(words), *freely, *[rule] * FAVOURED])
        text = rule if gist(parse(wording(winner), context)) is MakeRule else ""
    else:
        if recogniser.common_words:
            topic = _questions(wording(found.known), context) if kind is Question else _names(context)
            words = leaning_towards([*topic, *(_introductions() if kind is Introduce else ()), *freely])
        own = words if kind is Question else during(words, found.phrase)
        # Among the players' names, whatever seemed to be filler was a name too.
        text = wording(words if kind is Introduce else filled(found.known, own))
    meaning = parse(text, context)
    if gist(meaning) is not kind and kind is not Question:
        meaning = TableTalk() if context.awaiting in SETTING_UP else Unclear()
    elif gist(meaning) is not kind and not isinstance(meaning, NEEDS_NO_CHECK):
        meaning = Likely(meaning)  # A request that the grammar did not hear.
    return replace(outline, text=text or wording(words), meaning=meaning)


def _questions(opening: str, context: Context) -> Sequence[str]:
    return [f"{opening} {each}" if " " in each else each for each in likely_questions(context)]


def _introductions() -> Sequence[str]:
    names = load("first-names")["common"].split()
    return [each for name in names for each in (f"just me {name}", f"it's me {name}", f"{name} then {name}")]


def _names(context: Context) -> Sequence[str]:
    """People who have played before, common names, and any name spelt aloud."""
    known = [" ".join(words_of(name)) for name in context.acquaintances] * FAVOURED
    names = [*known, *load("first-names")["common"].split()] * FAVOURED
    return [*map(" ".join, product(ascii_lowercase, repeat=2)), *names, *(f"{name} and" for name in names)]
