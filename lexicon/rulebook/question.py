"""A question as the concepts that it mentions. The words for each concept are in rulebook-words.toml."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import dropwhile, groupby, islice

from engine.dice import Roll, roll_of
from lexicon.builders import Said
from lexicon.context import Context
from lexicon.phrasebook import dice_words, parts_for
from lexicon.rulebook.pages import pages
from lexicon.slang import faces
from lexicon.spelling import SHORTEST_FUZZY_WORD, homophone_of, spellings
from lexicon.templates import Automaton, Note
from lexicon.wording import load
from lexicon.words import TENS, UNITS, Word, locate_words, words_of

NUMERALS = {word: value for value, word in enumerate(UNITS)} | {word: tens * 10 for tens, word in TENS.items()}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
LONGEST_TERM = 40
BY_COUNT = ("face", "two_dice", "three_dice")
QUESTION_WORDS = frozenset({"who", "what", "which", "why", "how", "how_many", "happens", "odds"})
ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("d", ""), ("ed", ""), ("ing", ""), ("ing", "e"), ("ly", ""))
_dice_words = cache(dice_words)


@dataclass(frozen=True)
class Term:
    """A word or phrase, with each concept that it may stand for. Filler has none."""

    text: str
    concepts: Mapping[str, Said]

    def roll(self, concept: str) -> Roll:
        return roll_of(*self.concepts[concept].faces())

    @property
    def number(self) -> int:
        """The count in "59", "fifty nine good rolls" or "2 million"."""
        total = 0
        for word in re.findall(r"[0-9]+|[a-z]+", self.text.casefold().replace(",", "")):
            if word in SCALES:
                smaller = total % SCALES[word]
                total += (smaller or 1) * SCALES[word] - smaller
            else:
                total += int(word) if word.isdecimal() else NUMERALS.get(word, 0)
        return total


@dataclass(frozen=True)
class Question:
    terms: tuple[Term, ...]
    strange_words: tuple[str, ...]
    """Those that belong to no game."""
    filler: int
    """How many words say nothing of the subject."""

    def all(self, *concepts: str) -> list[Term]:
        return [term for term in self.terms if not term.concepts.keys().isdisjoint(concepts)]

    def has(self, *concepts: str) -> bool:
        return bool(self.all(*concepts))

    @property
    def total(self) -> int:
        """The total that is named, or else the one die."""
        if terms := self.all("total"):
            return int(terms[0].concepts["total"].value("total"))
        return self.all("face")[0].roll("face")[0]


def readings(text: str, context: Context) -> Iterator[Question]:
    """The question as it stands, then with "for" and "to" as dice where they might be."""
    words = list(_words(text, context))
    yield _read(text, words, context)
    if (sounded := _homophones_as_dice(words, automaton_for(context).vocabulary)) != words:
        yield _read(text, sounded, context)


def is_request(text: str, context: Context) -> bool:
    """Whether it tells the referee to do something ("swap Bob and Cat"), where a question was expected."""
    data, question = pages("rulebook-words")["request"], next(readings(text, context))
    courtesies = {*data["courtesies"].split(), *words_of(context.dialect.wake_word)}
    words = [word.plain for word in _words(text, context)]
    if next(dropwhile(courtesies.__contains__, words_of(text)), "") in ("is", "are"):
        return False  # "Is give dice on?"
    verb, following, *_ = [*dropwhile(courtesies.__contains__, words), "", ""]
    if verb not in data["verbs"].split() or following in ("me", "us") or question.has(*QUESTION_WORDS, *data["unless"]):
        return False
    # "Can you pass the hat?" asks what the rules allow, but "can you swap Ann and Bob?" does not.
    return question.has("player") or "please" in words or "you" not in words[: words.index(verb)]


@cache
def weights() -> dict[str, float]:
    """How surely each concept shows that a question is about the games."""
    kinds = pages("rulebook-words")["kind"].values()
    return {concept: kind["weight"] for kind in kinds for concept in kind["concepts"]}


@lru_cache(maxsize=8)
def automaton_for(context: Context) -> Automaton:
    data = pages("rulebook-words")
    concepts = [item for kind in data["kind"].values() for item in kind["concepts"].items()]
    template = " | ".join(f"({words}) {{is={concept}}}" for concept, words in concepts if words)
    parts = (
        pages("phrases")["parts"] | parts_for(context) | data["parts"] | {"numeral": " | ".join([*NUMERALS, *SCALES])}
    )
    return Automaton(" | ".join([template, "<wake_word>", *_filler(), *data["unheeded"]]), parts)


def _words(text: str, context: Context) -> Iterator[Word]:
    """Contractions are undone, and articles and forms of "be" are left out, since speech loses them anyway."""
    data = pages("rulebook-words")
    # A long number comes as a word for each digit. Four are enough to tell it from dice, and its value is in the text.
    words = [word for _, digits in groupby(locate_words(text), lambda word: word.start) for word in islice(digits, 4)]
    own = {word for name in (*context.players, *dict(context.dialect.slang)) for word in words_of(name)}
    borrowed = load("rulebook-words", context.game).get("borrowed", {})
    for before, word, following in zip([None, *words], words, [*words[1:], None], strict=False):
        if word.plain in borrowed and not (before and before.plain in data["leads_to_a_game"]):
            yield replace(word, plain=borrowed[word.plain])
        elif word.plain in own or (following and following.plain == "kind"):
            yield word
        elif negated := re.fullmatch(r"(ca|wo|do|does|did|is|are|was|has|have|had|[cw]ould|should)n'?t", word.plain):
            yield from (replace(word, plain=plain) for plain in ("can", "not")[negated[1] != "ca" :])
        else:
            plain = re.sub(r"'(s|re|ve|ll|d|m)$", "", word.plain)
            meant = plain if plain in own else data["misheard"].get(plain, plain)
            yield from (replace(word, plain=each) for each in meant.split() if each not in data["unheeded"])


def _homophones_as_dice(words: Sequence[Word], vocabulary: frozenset[str]) -> list[Word]:
    """A "one for" may be a roll, and so may "on for six", but not "the word for six" or "a train to London"."""
    leads, sounded = pages("rulebook-words")["leads_to_dice"], list(words)
    for at, word in enumerate(words):
        if at and word.plain != "i" and (die := homophone_of(word.plain)) in NUMERALS:
            before = sounded[at - 1].plain
            leads_elsewhere = any(after.plain not in vocabulary for after in words[at + 1 : at + 2])
            if (before in leads or before in _dice_words()) and not leads_elsewhere:
                sounded[at] = replace(word, plain=str(die))
    return sounded


@cache
def _filler() -> frozenset[str]:
    return frozenset(pages("rulebook-words")["filler"].split())


def _meant(word: str, vocabulary: frozenset[str], names: frozenset[str]) -> frozenset[str]:
    """The word with and without its ending, or failing that a near miss."""
    stems = {word.removesuffix(ending) + instead for ending, instead in ENDINGS if word.endswith(ending)}
    stems |= {stem[:-1] for stem in stems if stem[-2:-1] == stem[-1:]}
    unbending = {*_dice_words(), *NUMERALS, *pages("rulebook-words")["unbending"]}
    stems = {stem for stem in stems if stem in vocabulary and stem not in unbending and len(stem) > 1}
    meant = spellings(word, vocabulary, names, fuzzy=False) | stems
    if meant & vocabulary:
        return meant
    near = spellings(word, vocabulary - _filler(), names, fuzzy=True)
    # "Tall" is not a slip for "tally", nor "president" for "present".
    slips = {each for each in near if len(word) >= SHORTEST_FUZZY_WORD and abs(len(each) - len(word)) <= 1}
    return near & names | slips


def _read(text: str, words: Sequence[Word], context: Context) -> Question:
    automaton = automaton_for(context)
    names = frozenset(word for player in context.players for word in words_of(player))
    meant = [_meant(word.plain, automaton.vocabulary, names) for word in words]
    terms: dict[int, Term] = {}
    strange: dict[int, str] = {}
    filler: list[int] = []
    at = 0
    while at < len(words):
        length, found = _longest_term(automaton, meant[at : at + LONGEST_TERM])
        if not length:
            strange[at] = words[at].plain
        elif concepts := _concepts(found, frozenset().union(*meant[at : at + length]), context):
            terms[at] = Term(text[words[at].start : words[at + length - 1].end], concepts)
        else:
            filler.append(at)
        at += length or 1
    start = _start_of_question(terms)
    strange_words = tuple(word for at, word in strange.items() if at >= start)
    return Question(tuple(terms.values()), strange_words, sum(at >= start for at in filler))


def _start_of_question(terms: Mapping[int, Term]) -> int:
    """What leads up to a whole question is chat: "dumb question, but what's an Eye?"."""
    start = next((at for at, term in terms.items() if term.concepts.keys() & QUESTION_WORDS), 0)
    whole = any(weights()[concept] for at, term in terms.items() if at >= start for concept in term.concepts)
    return start if whole else 0


def _concepts(found: Sequence[tuple[Note, ...]], used: frozenset[str], context: Context) -> dict[str, Said]:
    concepts = {value: Said(notes, "", context) for notes in found for key, value in notes if key == "is"}
    if concepts.keys() & BY_COUNT and "snake" not in used:
        own_slang = {word for slang, _ in context.dialect.slang for word in words_of(slang)} - _dice_words()
        families = {"slang_word": _slang_words(), "nickname": _nicknames() | own_slang}
        concepts |= {concept: Said((), "", context) for concept, family in families.items() if used & family}
    return concepts


@cache
def _slang_words() -> frozenset[str]:
    return _dice_words() - _nicknames() - {"a", *NUMERALS, *(face.plural for face in faces().values())}


@cache
def _nicknames() -> frozenset[str]:
    return frozenset(pages("rulebook-words")["nicknames"])


def _longest_term(automaton: Automaton, meant: Sequence[frozenset[str]]) -> tuple[int, list[tuple[Note, ...]]]:
    """How many of the words make one term, and the notes of each way to read them."""
    longest: tuple[int, list[tuple[Note, ...]]] = 0, []
    paths: list[tuple[int, tuple[Note, ...]]] = [(automaton.start, ())]
    for length, labels in enumerate(meant, 1):
        arcs = (
            (notes, arc) for state, notes in paths for label in labels for arc in automaton.arcs(state).get(label, ())
        )
        paths = sorted({(state, notes + more) for notes, (state, more) in arcs})
        if whole := [notes + last for state, notes in paths for _, last in automaton.arcs(state).get("", ())]:
            longest = length, whole
    return longest
