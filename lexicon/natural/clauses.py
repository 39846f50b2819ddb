"""The stretches of a sentence that could make a move, whatever stands around them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise

from engine.habits import Wording
from lexicon.builders import Said, build
from lexicon.context import Context
from lexicon.meanings import Doubt, Meaning, TableTalk, Unclear
from lexicon.mistaken_names import misjoins_a_name, takes_a_player_for_a_roll
from lexicon.natural.sentence import DIE, NUMBER, Token
from lexicon.phrasebook import parts_for
from lexicon.readings import MOST_PATHS, readings
from lexicon.templates import ANY_WORD, Automaton, Note
from lexicon.wording import load, load_for
from lexicon.words import ends_as_a_question

# In a longer stretch, everyday words add up to an idiom by chance.
LONGEST_IDIOM = 12
# Now and then they do in a shorter one, in the waits that talk fills.
SHORT_IDIOM = 8


@dataclass(frozen=True)
class Pattern:
    """One [[clause]] of phrases.toml, which explains the fields."""

    tags: Sequence[str]
    say: str
    means: Sequence[str]
    when: Sequence[str]
    asking: Sequence[str] = ()
    idiom_for: str = ""
    checked: bool = False

    def applies(self, context: Context) -> bool:
        return context.awaiting in self.when and (not self.asking or context.asking in self.asking)


@dataclass(frozen=True)
class Clause:
    pattern: Pattern
    meaning: Meaning
    first: int
    end: int
    dice: int = 0
    """How many dice it names."""
    is_idiom: bool = False
    """No template fits it. It is only a stretch of words that may be some way of saying this."""


@cache
def patterns(game: str) -> tuple[Pattern, ...]:
    return tuple(Pattern(**entry) for entry in load_for("phrases", game)["clause"])


def clause_automaton(context: Context) -> Automaton:
    return _compile(replace(context, dice=0, last_dice=0, choosing=False, checking=False))


@lru_cache(maxsize=32)
def _compile(context: Context) -> Automaton:
    says = (f"({each.say}) {{phrase={at}}}" for at, each in enumerate(patterns(context.game)) if each.applies(context))
    return Automaton(" | ".join(says), parts_for(context) | load("parts")["in_sentences"])


def clauses_in(tokens: Sequence[Token], context: Context) -> list[Clause]:
    found: dict[tuple[int, int, int, Meaning], Clause] = {}
    for first, end, notes in _matches(tokens, clause_automaton(context)):
        said = Said(notes, "", context)
        number = int(said.value("phrase"))
        pattern, dice = patterns(context.game)[number], len(said.faces())
        if (dice or said.has("total")) and not _takes_all_its_dice(tokens, first, end):
            continue
        # The words on either side show whether a name stands alone.
        around = tokens[max(0, first - 1) : max(end, 2)]
        if takes_a_player_for_a_roll(around, said) or misjoins_a_name(tokens, said):
            continue
        meaning = build(pattern.means, said)
        # The right number of dice is no muddle.
        if meaning != TableTalk() and not (meaning == Unclear(Doubt.COUNT, dice) and "muddle" in pattern.means):
            found.setdefault((number, first, end, meaning), Clause(pattern, meaning, first, end, dice))
    fitting = [clause for clause in found.values() if not any(_outdoes(other, clause) for other in found.values())]
    return fitting + list(_idioms(tokens, context))


def _matches(tokens: Sequence[Token], automaton: Automaton) -> Iterator[tuple[int, int, tuple[Note, ...]]]:
    """Walk the automaton from every word at once. Oaths and filler may fall anywhere inside a match."""
    paths: list[tuple[int, int, tuple[Note, ...]]] = []
    for at, token in enumerate(tokens):
        onward = {
            (first, there, notes + passed): None
            for first, state, notes in (*paths, (at, automaton.start, ()))
            for label in (*sorted(token.spellings), ANY_WORD)
            for there, passed in automaton.arcs(state).get(label, ())
        }
        for first, state, notes in onward:
            for _, last_notes in automaton.arcs(state).get("", ()):
                yield first, at + 1, notes + last_notes
        if token.group in load("cues")["skippable"]:
            onward |= dict.fromkeys(paths)
        paths = list(onward)[:MOST_PATHS]


def _outdoes(other: Clause, clause: Clause) -> bool:
    """Of two readings of one pattern, the one that takes in more words stands: "Cat rolled five six"."""
    if other is clause or other.pattern is not clause.pattern or other.first > clause.first or other.end < clause.end:
        return False
    if (other.first, other.end) == (clause.first, clause.end):
        return isinstance(clause.meaning, Unclear) and not isinstance(other.meaning, Unclear)
    return other.meaning == clause.meaning or bool(clause.dice and other.dice == clause.dice)


def _takes_all_its_dice(tokens: Sequence[Token], first: int, end: int) -> bool:
    """Dice are never bent to fit, so three cannot be picked out of a run of four."""
    is_broken = any(token.after_pause for token in tokens[first + 1 : end])
    before = [(tokens[at], tokens[at + 1].after_pause) for at in reversed(range(first))]
    after = [(token, token.after_pause) for token in tokens[end:]]
    return not any(_runs_into_a_die(side, is_broken) for side in (before, after))


def _runs_into_a_die(side: Sequence[tuple[Token, bool]], across_pauses: bool) -> bool:
    for token, pause_between in side:
        if (pause_between or token.group == "hesitation") and not across_pauses:
            return False
        if token.shape in (DIE, NUMBER):
            return True
        if token.shape not in load("cues")["between_dice"] and token.group not in ("oath", "hesitation"):
            return False
    return False


def wording_of(
    clause: Clause, clauses: Sequence[Clause], text: str, tokens: Sequence[Token], context: Context
) -> Wording:
    worded = [each for each in clauses if each.meaning == clause.meaning and not each.is_idiom]
    if _is_hedged(text, tokens, clause) or (worded and all(each.pattern.checked for each in worded)):
        return Wording.HEDGED
    if worded or not context.is_usual_wait:
        return Wording.SENTENCE
    return Wording.IDIOM if clause.end - clause.first <= SHORT_IDIOM else Wording.HEDGED


def _is_hedged(text: str, tokens: Sequence[Token], clause: Clause) -> bool:
    """The sentence ends on the move and a question mark, or a word or two later on a word of doubt."""
    if tokens[-1].plain in load("cues")["hedges"]:
        return len(tokens) - clause.end <= 2
    return ends_as_a_question(text) and clause.end == len(tokens)


def is_false_start(tokens: Sequence[Token], clause: Clause) -> bool:
    """Whether all other dice in the sentence only begin or repeat the clause's: "six five, six five four"."""
    before, own, after = (
        [token.plain for token in stretch if token.shape in (DIE, NUMBER)]
        for stretch in (tokens[: clause.first], tokens[clause.first : clause.end], tokens[clause.end :])
    )
    return bool(before or after) and before == own[: len(before)] and after in ([], own)


def _idioms(tokens: Sequence[Token], context: Context) -> Iterator[Clause]:
    """The whole sentence, and each stretch between two pauses, as each move that has idioms."""
    pauses = [0, *(at for at, token in enumerate(tokens) if token.after_pause), len(tokens)]
    for pattern, meaning in _idiomatic(context):
        for first, end in dict.fromkeys([(0, len(tokens)), *pairwise(pauses)]):
            if end - first <= LONGEST_IDIOM:
                yield Clause(pattern, meaning, first, end, is_idiom=True)


@lru_cache(maxsize=32)
def _idiomatic(context: Context) -> list[tuple[Pattern, Meaning]]:
    wanted = (each for each in patterns(context.game) if each.idiom_for and each.applies(context))
    return [(pattern, each.meaning) for pattern in wanted for each in readings(pattern.idiom_for, context)[:1]]
