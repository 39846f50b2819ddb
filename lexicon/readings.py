"""The ways in which a whole utterance can be read as one phrase, give or take filler."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.game import Awaiting
from lexicon.builders import Said, build
from lexicon.context import Context
from lexicon.meanings import Likely, Meaning, Question, TableTalk, Unclear
from lexicon.phrasebook import Phrase, automaton_for, dice_words, name_words, phrases
from lexicon.spelling import homophone_of, is_doubtful, spellings
from lexicon.templates import ANY_WORD, FILLER, Automaton, Note
from lexicon.words import NOT_MADE_OUT, Word, locate_words, words_of

# Only a run of words that are all filler or all dice can be read in so many ways, and it is no move.
MOST_PATHS = 2000


class Path(NamedTuple):
    state: int
    notes: tuple[Note, ...] = ()
    homophones: tuple[str, ...] = ()
    """The everyday words that were read as dice."""
    own_words: tuple[int, int] | None = None
    """The first and last of the words that matched "any word"."""


@dataclass(frozen=True)
class Reading:
    phrase: Phrase
    meaning: Meaning
    cost: tuple[int, ...]
    is_polite: bool = False
    """It began "can you", "please" or the like."""


def readings(text: str, context: Context) -> list[Reading]:
    """Every way to read the text, the likeliest first."""
    words, automaton = locate_words(text, context.spoken), automaton_for(context)
    found = []
    for path in walk(automaton, words, context):
        for _, last_notes in automaton.arcs(path.state).get("", ()):
            said = Said(path.notes + last_notes, _own_words(text, words, path), context)
            phrase = phrases(context.game)[int(said.value("phrase"))]
            if (phrase.asking and context.asking not in phrase.asking) or _takes_a_player_for_a_die(words, said):
                continue
            meaning = build(phrase.means, said)
            if path.homophones:
                meaning = _despite_homophones(meaning, path.homophones, said.faces())
            if meaning != TableTalk() or not (phrase.means or path.homophones):
                cost = _cost(meaning, path, said)
                meaning = Likely(meaning) if phrase.checked and not isinstance(meaning, Likely) else meaning
                found.append(Reading(phrase, meaning, cost, said.has("polite")))
    return sorted(found, key=lambda reading: reading.cost)


def _takes_a_player_for_a_die(words: list[Word], said: Said) -> bool:
    """Trey and Ace are people while names are due, and after the wake word."""
    if not said.faces() or not (said.context.awaiting is Awaiting.NAMES or said.has("addressed")):
        return False
    either_way = dice_words() & {name for player in said.context.players for name in words_of(player)[:1]}
    as_people = sum(words_of(player)[0] in either_way for _, player in said.players())
    return sum(word.plain in either_way for word in words) > as_people


def _despite_homophones(meaning: Meaning, homophones: tuple[str, ...], faces: list[int]) -> Meaning:
    if len(set(homophones)) * 2 > len(faces) or len(homophones) >= len(faces) or isinstance(meaning, Unclear):
        return TableTalk()
    if any(map(is_doubtful, homophones)):
        # Dice are read from high to low, and "five to six" is not.
        return Likely(meaning) if faces == sorted(faces, reverse=True) else TableTalk()
    return meaning


def _cost(meaning: Meaning, path: Path, said: Said) -> tuple[int, ...]:
    """Any whole move beats a miss, and a miss beats a question. Then the fewer words unexplained, the better."""
    kind = {TableTalk: -1, Likely: 1, Unclear: 2, Question: 3}.get(type(meaning), 0)
    own_words = path.own_words[1] - path.own_words[0] + 1 if path.own_words else 0
    return kind, len(path.homophones), own_words, said.notes.count(FILLER), int(said.value("phrase"))


def _own_words(text: str, words: list[Word], path: Path) -> str:
    if not path.own_words:
        return ""
    first, last = path.own_words
    if ("text", "") in path.notes:
        rest = text[words[first - 1].end if first else 0 :]
        return rest.lstrip(" ," if words[first].plain == NOT_MADE_OUT else " ,:;.!?-–—")
    return text[words[first].start : words[last].end]


def walk(automaton: Automaton, words: list[Word], context: Context) -> list[Path]:
    """Every place in the automaton that the words lead to.

    The caller brings it because a state means nothing to another copy, and two threads may each compile one.
    """
    paths, names = [Path(automaton.start)], name_words(context)
    for at, word in enumerate(words):
        meant = sorted(spellings(word.plain, automaton.vocabulary, names, fuzzy=not context.spoken))
        homophone = homophone_of(word.plain)
        onward: dict[Path, None] = {}
        for path in paths:
            arcs = automaton.arcs(path.state)
            for label in (*meant, *([homophone] if homophone else []), ANY_WORD):
                homophones, own_words = path.homophones, path.own_words
                if label == homophone:
                    homophones += (word.plain,)
                if label == ANY_WORD:
                    own_words = (own_words[0] if own_words else at, at)
                for state, notes in arcs.get(label, ()):
                    onward[Path(state, path.notes + notes, homophones, own_words)] = None
        paths = list(onward)[:MOST_PATHS]
        if not paths:
            break
    return paths
