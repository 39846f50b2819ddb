"""The ways in which a whole utterance can be read as one phrase, give or take filler."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lexicon.builders import Said, build
from lexicon.context import Context
from lexicon.meanings import Likely, Meaning, Question, TableTalk, Unclear
from lexicon.mistaken_names import misjoins_a_name, takes_a_player_for_a_die, takes_a_player_for_a_roll
from lexicon.phrasebook import Manner, Phrase, automaton_for, name_words, phrases
from lexicon.spelling import homophone_of, is_doubtful, spellings
from lexicon.templates import ANY_WORD, FILLER, Automaton, Note
from lexicon.words import NOT_MADE_OUT, Word, locate_words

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
            if (phrase.asking and context.asking not in phrase.asking) or _mistakes_a_name(words, said):
                continue
            meaning = build(phrase.means, said)
            if path.homophones:
                meaning = _despite_homophones(meaning, path.homophones, said.faces())
            if meaning != TableTalk() or not (phrase.means or path.homophones):
                cost = _cost(phrase, meaning, path, said)
                meaning = Likely(meaning) if phrase.checked and not isinstance(meaning, Likely) else meaning
                found.append(Reading(phrase, meaning, cost, said.has("polite")))
    return sorted(found, key=lambda reading: reading.cost)


def _mistakes_a_name(words: list[Word], said: Said) -> bool:
    return any(each(words, said) for each in (takes_a_player_for_a_die, takes_a_player_for_a_roll, misjoins_a_name))


def _despite_homophones(meaning: Meaning, homophones: tuple[str, ...], faces: list[int]) -> Meaning:
    is_mostly_talk = len(set(homophones)) * 2 > len(faces)
    if len(homophones) >= len(faces) or isinstance(meaning, Unclear) or (is_mostly_talk and "i" in homophones):
        return TableTalk()
    if is_mostly_talk or any(map(is_doubtful, homophones)):
        # Dice are read from high to low, and "five to six" is not.
        return Likely(meaning) if faces == sorted(faces, reverse=True) else TableTalk()
    return meaning


def _cost(phrase: Phrase, meaning: Meaning, path: Path, said: Said) -> tuple[int, ...]:
    """Any whole move beats a miss, and a miss beats a question. Then the fewer words unexplained, the better."""
    kind = {TableTalk: -1, Likely: 1, Unclear: 2, Question: 3}.get(type(meaning), 0)
    own_words = path.own_words[1] - path.own_words[0] + 1 if path.own_words else 0
    # "Referee, Dev drinks two" is a penalty, even while the game asks who drinks.
    ignores_a_count = said.has("addressed") and said.has("number") and phrase.manner is Manner.MOVE
    unexplained = len(path.homophones), own_words, ignores_a_count, said.notes.count(FILLER)
    return kind, *unexplained, int(said.value("phrase")), len(said.players())


def _own_words(text: str, words: list[Word], path: Path) -> str:
    if not path.own_words:
        return ""
    first, last = path.own_words
    if ("text", "") in path.notes:
        rest = text[words[first - 1].end if first else 0 :]
        return rest.lstrip(" ," if words[first].plain == NOT_MADE_OUT else " ,:;.!?-–—")
    return text[words[first].start : words[last].end]


def walk(automaton: Automaton, words: Sequence[Word], context: Context) -> list[Path]:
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
