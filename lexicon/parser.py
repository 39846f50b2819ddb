"""Text to meaning. An utterance counts only when the whole of it is a phrase, give or take filler."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from engine.actions import MakeRule
from engine.game import Awaiting
from lexicon.builders import Said, build
from lexicon.context import Context
from lexicon.meanings import Doubt, Either, Meaning, Move, Question, TableTalk, Unclear
from lexicon.phrasebook import Manner, Phrase, automaton_for, phrases
from lexicon.spelling import homophone_of, spellings
from lexicon.templates import ANY_WORD, FILLER, Note
from lexicon.words import Word, locate_words, tidy, words_of

LONGEST_LINE = 1000
# Only a run of words that are all filler or all dice can be read in so many ways, and it is no move.
MOST_PATHS = 2000


class Progress(Enum):
    """How far the words so far have got, which tells the listener how long to wait for more."""

    NOTHING = auto()
    PART = auto()
    OPENING = auto()
    """The speaker's own words come next, as after "referee" or "the rule is"."""
    WHOLE_SO_FAR = auto()
    WHOLE = auto()


class _Path(NamedTuple):
    state: int
    notes: tuple[Note, ...] = ()
    homophones: frozenset[str] = frozenset()
    own_words: tuple[int, int] | None = None
    """The first and last of the words that matched "any word"."""


@dataclass(frozen=True)
class Reading:
    phrase: Phrase
    meaning: Meaning
    cost: tuple[int, ...]


@lru_cache(maxsize=4096)
def parse(text: str, context: Context) -> Meaning:
    if len(text) > LONGEST_LINE:
        return Unclear(Doubt.TOO_LONG, LONGEST_LINE)
    text = tidy(text)
    found = readings(text, context)
    best = list(dict.fromkeys(each.meaning for each in found if each.cost == found[0].cost))
    meaning = best[0] if best else TableTalk()
    if len(best) > 1 and isinstance(meaning, Move | Question):
        meaning = Either(*best[:2])
    if context.awaiting is Awaiting.RULE and not context.spoken and words_of(text) and _is_the_rule(meaning, found):
        return Move((MakeRule(text),))
    return meaning


def _is_the_rule(meaning: Meaning, found: list[Reading]) -> bool:
    """A typed rule needs no opening, so nearly any line is the rule."""
    if isinstance(meaning, Move):
        return not meaning.addressed and found[0].phrase.could_be_a_rule
    return isinstance(meaning, TableTalk)


def readings(text: str, context: Context) -> list[Reading]:
    """Every way to read the text, the likeliest first."""
    words, automaton = locate_words(text, context.spoken), automaton_for(context)
    found = []
    for path in _walk(words, context):
        for _, last_notes in automaton.arcs(path.state).get("", ()):
            notes = path.notes + last_notes
            said = Said(notes, _own_words(text, words, path), context)
            phrase = phrases(context.game)[int(said.value("phrase"))]
            meaning = build(phrase.means, said)
            if path.homophones and (len(path.homophones) * 2 > len(said.faces()) or isinstance(meaning, Unclear)):
                continue
            if meaning != TableTalk() or not phrase.means:
                found.append(Reading(phrase, meaning, _cost(meaning, path, said)))
    return sorted(found, key=lambda reading: reading.cost)


def _cost(meaning: Meaning, path: _Path, said: Said) -> tuple[int, ...]:
    """Any whole move beats a miss, and a miss beats a question. Then the fewer words unexplained, the better."""
    kind = {TableTalk: -1, Unclear: 1, Question: 2}.get(type(meaning), 0)
    own_words = path.own_words[1] - path.own_words[0] + 1 if path.own_words else 0
    return kind, len(path.homophones), own_words, said.notes.count(FILLER), int(said.value("phrase"))


def _own_words(text: str, words: list[Word], path: _Path) -> str:
    if not path.own_words:
        return ""
    first, last = path.own_words
    if ("text", "") in path.notes:
        rest = text[words[first - 1].end if first else 0 :]
        return rest.lstrip(" ,") if words[first].plain == ANY_WORD else rest.lstrip(" ,:;.!?-–—")
    return text[words[first].start : words[last].end]


def _walk(words: list[Word], context: Context) -> list[_Path]:
    automaton = automaton_for(context)
    names = frozenset(word for player in context.players for word in words_of(player))
    paths = [_Path(automaton.start)]
    for at, word in enumerate(words):
        meant = sorted(spellings(word.plain, automaton.vocabulary, names, fuzzy=not context.spoken))
        homophone = homophone_of(word.plain)
        onward: dict[_Path, None] = {}
        for path in paths:
            arcs = automaton.arcs(path.state)
            for label in (*meant, *([homophone] if homophone else []), ANY_WORD):
                homophones, own_words = path.homophones, path.own_words
                if label == homophone:
                    homophones |= {label}
                if label == ANY_WORD:
                    own_words = (own_words[0] if own_words else at, at)
                for state, notes in arcs.get(label, ()):
                    onward[_Path(state, path.notes + notes, homophones, own_words)] = None
        paths = list(onward)[:MOST_PATHS]
    return paths


@lru_cache(maxsize=4096)
def progress(text: str, context: Context) -> Progress:
    automaton, paths = automaton_for(context), _walk(locate_words(text, context.spoken), context)
    if isinstance(parse(text, context), TableTalk | Unclear):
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
