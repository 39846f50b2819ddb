"""Text to what it may mean. An utterance that is one phrase means that; any other is searched for a move."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache

from engine.actions import AddRule, Answer, MakeRule, RewriteRule
from engine.game import Awaiting
from engine.habits import Wording
from lexicon.context import Context
from lexicon.meanings import (
    Correction,
    Doubt,
    Either,
    Likely,
    LookBack,
    Meaning,
    Move,
    Question,
    Retracted,
    TableTalk,
    Unclear,
    Undo,
    actions_of,
)
from lexicon.natural.clauses import clause_automaton, clauses_in, is_false_start, wording_of
from lexicon.natural.judge import ranked
from lexicon.natural.requests import asks_about_dice, hinted_at, is_a_question, is_a_request, question_in, request_in
from lexicon.natural.second_thoughts import before_never_mind
from lexicon.natural.sentence import tokens_of
from lexicon.phrasebook import SETTING_UP, Manner, automaton_for, dice_words, phrases
from lexicon.readings import Reading, readings, walk
from lexicon.templates import ANY_WORD
from lexicon.words import NOT_MADE_OUT, ends_as_a_question, locate_words, tidy, words_of

LONGEST_LINE = 1000
# Nobody makes a move in the course of a speech.
MOST_WORDS = 40
# Words with less chance of being a move were talk, whatever follows them.
LEAST_TO_TAKE_BACK = 0.3


class Progress(Enum):
    """How far the words so far have got, which tells the listener how long to wait for more."""

    NOTHING = auto()
    PART = auto()
    OPENING = auto()
    """The speaker's own words come next, as after "referee" or "the rule is"."""
    WHOLE_SO_FAR = auto()
    WHOLE = auto()


@dataclass(frozen=True)
class Interpretation:
    meaning: Meaning
    chance: float = 1.0
    """That the speaker means it now, whatever the state of the game."""
    wording: Wording = Wording.PHRASE
    otherwise: Meaning = field(default_factory=TableTalk)
    """What the words are, if they do not mean this."""
    heard: float = 1.0
    """That these were the words at all. By ear, it is a factor of the chance."""


def interpret(text: str, context: Context) -> Interpretation:
    """The likeliest thing that the text could mean other than table talk, however unlikely that is."""
    return interpretations(text, context)[0]


@lru_cache(maxsize=4096)
def interpretations(text: str, context: Context) -> Sequence[Interpretation]:
    """All that it could mean, the likeliest first."""
    whole = [Interpretation(parse_phrase(text, context))]
    if len(text) <= LONGEST_LINE and _is_taken_back(tidy(text), context):
        return [Interpretation(Retracted())]
    match whole[0].meaning:
        case Likely(meaning):
            return [Interpretation(meaning, wording=Wording.HEDGED)]
        case TableTalk() if _trails_off(text, context):
            return [Interpretation(Unclear(Doubt.CLAIM))]
        case Question(asked):
            return [_addressed(asked, context)]
        case TableTalk() if context.awaiting in SETTING_UP:
            return [Interpretation(_while_setting_up(tidy(text), context))]
        case TableTalk() if not readings(tidy(text), context):
            return _search(tidy(text), context) or whole
        case Unclear(Doubt.COUNT):
            return _search(tidy(text), context, after_false_start=True) or whole
    return whole


def _is_taken_back(text: str, context: Context) -> bool:
    """A move or a request, and then "never mind" or the like."""
    before, after_pause = before_never_mind(text, context)
    if not before or isinstance(parse_phrase(text, context), Undo):
        return False
    found = interpret(before, context)
    meaning = found.meaning.meaning if isinstance(found.meaning, Likely) else found.meaning
    # A rule may be about those very words, and "that's wrong, scratch that" asks for one thing twice.
    if not after_pause and any(isinstance(each, MakeRule | AddRule | RewriteRule) for each in actions_of(meaning)):
        return False
    is_a_repair = meaning == Undo() and found.wording is not Wording.PHRASE
    return found.chance > LEAST_TO_TAKE_BACK and not (is_a_repair or meaning in (TableTalk(), Move((Answer(False),))))


def _addressed(text: str, context: Context) -> Interpretation:
    """Words after the wake word are a question only if they are no request and no move."""
    tokens = tokens_of(text, context, automaton_for(context).vocabulary)
    if not 0 < len(tokens) <= MOST_WORDS or is_a_question(text, tokens):
        return Interpretation(question_in(text, context))
    if request := request_in(text, tokens, context):
        return Interpretation(request)
    other = hinted_at(text, tokens, context) or (Unclear(Doubt.REQUEST) if is_a_request(tokens) else Question(text))
    found = next(iter(_search(text, context)), None)
    if asks_about_dice(tokens, context) and not (
        isinstance(other, Likely) or (found and isinstance(found.meaning, Correction))
    ):
        return Interpretation(Question(text))
    if not found or isinstance(found.meaning, Unclear):
        return Interpretation(other)
    meaning = replace(found.meaning, addressed=True) if isinstance(found.meaning, Move) else found.meaning
    return replace(found, meaning=meaning, otherwise=other)


def _while_setting_up(text: str, context: Context) -> Meaning:
    """The referee has just asked a question, so a request needs no wake word."""
    tokens = tokens_of(text, context, automaton_for(context).vocabulary)
    if not 0 < len(tokens) <= MOST_WORDS:
        return TableTalk()
    if is_a_question(text, tokens):
        # Aloud, it is as likely to be for somebody in the room.
        return TableTalk() if context.spoken else parse_phrase(f"{context.dialect.wake_word}, {text}", context)
    request = request_in(text, tokens, context)
    return request if isinstance(request, Move) else TableTalk()


def _search(text: str, context: Context, after_false_start: bool = False) -> list[Interpretation]:
    tokens = tokens_of(text, context, clause_automaton(context).vocabulary)
    clauses = clauses_in(tokens, context) if 0 < len(tokens) <= MOST_WORDS else []
    if after_false_start:
        clauses = [each for each in clauses if each.dice and isinstance(each.meaning, Move)]
        clauses = [each for each in clauses if is_false_start(tokens, each)]
    if not clauses:
        return []
    return [
        Interpretation(clause.meaning, chance, wording_of(clause, clauses, text, tokens, context))
        for clause, chance in ([(clauses[0], 1.0)] if after_false_start else ranked(clauses, tokens, context))
    ]


def _trails_off(text: str, context: Context) -> bool:
    """It starts as a move, and ends in words that were not made out."""
    start, gap, rest = text.partition(f" {NOT_MADE_OUT}")
    if not context.spoken or not gap or words_of(rest):
        return False
    so_far = progress(start, context)
    named = [word for word in words_of(start) if word in dice_words()]
    return so_far is Progress.WHOLE_SO_FAR or (so_far is Progress.PART and bool(named) and len(words_of(start)) > 1)


@lru_cache(maxsize=4096)
def parse_phrase(text: str, context: Context) -> Meaning:
    """What the text means if the whole of it is a phrase. It is several times quicker than `interpret`."""
    if len(text) > LONGEST_LINE:
        return Unclear(Doubt.TOO_LONG, LONGEST_LINE)
    text = tidy(text)
    found = readings(text, context)
    if ends_as_a_question(text):
        found = _questions_first(found)
    best = list(dict.fromkeys(each.meaning for each in found if each.cost == found[0].cost))
    meaning = best[0] if best else TableTalk()
    if len(best) > 1 and isinstance(meaning, Move | Question):
        meaning = Either(*best[:2])
    if context.awaiting is Awaiting.RULE and not context.spoken and words_of(text) and _is_the_rule(meaning, found):
        return Move((MakeRule(text),))
    return meaning


def _questions_first(found: list[Reading]) -> list[Reading]:
    """A question to the referee is never a move ("Mexican?"), unless it is a polite request ("can you add Eve?")."""
    questions = [each for each in found if isinstance(each.meaning, Question | LookBack)]
    return questions if questions and not any(each.is_polite for each in found) else found


def _is_the_rule(meaning: Meaning, found: list[Reading]) -> bool:
    """A typed rule needs no opening, so nearly any line is the rule."""
    if isinstance(meaning, Move):
        return not meaning.addressed and found[0].phrase.could_be_a_rule
    return isinstance(meaning, TableTalk)


@lru_cache(maxsize=4096)
def progress(text: str, context: Context) -> Progress:
    automaton = automaton_for(context)
    paths = walk(automaton, locate_words(text, context.spoken), context)
    if isinstance(parse_phrase(text, context), TableTalk | Unclear):
        if any(ANY_WORD in automaton.arcs(path.state) for path in paths if not path.own_words):
            return Progress.OPENING
        return Progress.PART if paths else Progress.NOTHING
    # "I believe you" and "Devil Schmitty" are whole, but more dice would make them something else.
    wanted = {"die", "player"} if context.awaiting is Awaiting.NAMES else {"die"}
    known = phrases(context.game)
    for path in paths:
        for notes in map(dict, automaton.continuations(path.state)):
            if wanted & notes.keys() and "phrase" in notes and "muddle" not in known[int(notes["phrase"])].means:
                return Progress.WHOLE_SO_FAR
    # So would a seat after a command, or more of the speaker's own words.
    is_open = any(
        each.phrase.manner in (Manner.COMMAND, Manner.ASK, Manner.OPEN) for each in readings(text, context)[:1]
    )
    return Progress.WHOLE_SO_FAR if is_open else Progress.WHOLE
