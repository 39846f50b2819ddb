"""What a recogniser should listen for. It comes from the parser's own automaton, so the two cannot drift apart."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from math import log

from engine.game import Awaiting
from lexicon.context import Context
from lexicon.phrasebook import FRAMES, SETTING_UP, dice_words, parts_for, phrases
from lexicon.slang import faces
from lexicon.templates import Arc, Automaton
from lexicon.words import UNITS, words_of

# How likely each kind of word is, against whatever else could come next.
DIE, ORDINARY, RARE, FILLER, THE_END = 1.0, 0.4, 0.1, 0.02, 10.0
MIXED_STYLES = 3.0
RARE_WORDS = frozenset(
    {
        "ace",
        "aces",
        "deuce",
        "deuces",
        "trey",
        "treys",
        "zero",
        "seventy",
        "eighty",
        "ninety",
        "trip",
        "trips",
        "all",
        "plus",
    }
)


@dataclass(frozen=True, eq=False)
class WordGraph:
    """A deterministic acceptor that starts in state 0. Costs are in nats, and "..." stands for any word."""

    arcs: tuple[dict[str, tuple[int, float]], ...]
    """For each state, where each word leads and what it costs."""
    endings: dict[int, float]


def word_graph(context: Context) -> WordGraph:
    """One graph serves every wait of a game, because a recogniser takes a while to learn a new one."""
    awaiting = Awaiting.SETUP_GAME if context.awaiting in SETTING_UP else Awaiting.CLAIM
    return _graph(replace(context, awaiting=awaiting, spoken=True, choosing=True, dice=0, last_dice=0))


@lru_cache(maxsize=4)
def _graph(context: Context) -> WordGraph:
    moments = [
        replace(context, awaiting=wait) for wait in Awaiting if (wait in SETTING_UP) == (context.awaiting in SETTING_UP)
    ]
    says = defaultdict(list)
    for phrase in phrases():
        if any(map(phrase.applies, moments)):
            says[phrase.manner].append(f"({phrase.say})")
    template = " | ".join(FRAMES[manner].format(" | ".join(each)) for manner, each in says.items())
    return _merged(_determinised(Automaton(template, parts_for(context))))


def _determinised(automaton: Automaton) -> WordGraph:
    subsets = [frozenset({automaton.start})]
    numbers = {subsets[0]: 0}
    arcs, endings = [], {}
    for number, subset in enumerate(subsets):
        onward: dict[str, list[Arc]] = defaultdict(list)
        for state in subset:
            for word, ways in automaton.arcs(state).items():
                onward[word] += ways
        weights = {word: _weight(word, ways) for word, ways in sorted(onward.items())}
        total = sum(weights.values())
        if "" in weights:
            endings[number] = log(total / weights.pop(""))
        leaving = {}
        for word, weight in weights.items():
            target = frozenset(there for there, _ in onward[word])
            if target not in numbers:
                numbers[target] = len(subsets)
                subsets.append(target)
            leaving[word] = numbers[target], round(log(total / weight), 1)
        arcs.append(leaving)
    return WordGraph(tuple(arcs), endings)


def _weight(word: str, ways: list[Arc]) -> float:
    if not word:
        return THE_END
    if all(("filler", "") in notes for _, notes in ways):
        return FILLER
    if word in RARE_WORDS:
        return RARE
    return DIE if word in dice_words() else ORDINARY


def _merged(graph: WordGraph) -> WordGraph:
    """The same graph with one state for all those that have the same future."""
    groups = [0] * len(graph.arcs)
    while True:
        futures: dict[object, int] = {}
        finer = [
            futures.setdefault(
                (graph.endings.get(state), *((word, groups[there], cost) for word, (there, cost) in arcs.items())),
                len(futures),
            )
            for state, arcs in enumerate(graph.arcs)
        ]
        if finer == groups:
            break
        groups = finer
    merged = dict(zip(groups, graph.arcs, strict=True))
    return WordGraph(
        tuple({word: (groups[there], cost) for word, (there, cost) in arcs.items()} for arcs in merged.values()),
        {groups[state]: cost for state, cost in graph.endings.items()},
    )


def oddness(text: str) -> float:
    """A further cost for what a graph cannot see: people seldom mix numbers and slang in one roll."""
    slang = {words_of(face.slang)[-1] for face in faces().values()}
    styles = [word in slang for word in text.split() if word in slang or word in UNITS[1:7]]
    return MIXED_STYLES * (len(set(styles)) > 1)
