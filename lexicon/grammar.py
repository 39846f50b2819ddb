"""What a recogniser should listen for. It comes from the parser's own automaton, so the two cannot drift apart."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from math import log

from engine.game import Awaiting
from engine.games import DEFAULT_GAME
from lexicon.context import Context
from lexicon.phrasebook import FRAMES, SETTING_UP, dice_words, parts_for, phrases
from lexicon.templates import Arc, Automaton
from lexicon.wording import load

# How likely a word is, against an ordinary one that could come in its place.
DIE, THE_END, FILLER, UNUSUAL = 2, 10, 0.25, 0.015
# Each word after an unusual one is this much less likely, or long odd sentences would fit any noise.
STRAYING = 0.3


@dataclass(frozen=True, eq=False)
class WordGraph:
    """A deterministic acceptor that starts in state 0. Costs are in nats, and "..." stands for any word."""

    arcs: tuple[dict[str, tuple[int, float]], ...]
    """For each state, where each word leads and what it costs."""
    endings: dict[int, float]


def word_graph(context: Context) -> WordGraph:
    """One graph serves every wait of a game, because a recogniser takes a while to learn a new one."""
    awaiting = Awaiting.SETUP_GAME if context.awaiting in SETTING_UP else Awaiting.CLAIM
    return _graph(
        replace(context, awaiting=awaiting, spoken=True, choosing=True, checking=False, asking="", dice=0, last_dice=0)
    )


@lru_cache(maxsize=4)
def _graph(context: Context) -> WordGraph:
    moments = [
        replace(context, awaiting=wait) for wait in Awaiting if (wait in SETTING_UP) == (context.awaiting in SETTING_UP)
    ]
    says = defaultdict(list)
    for phrase in phrases(context.game):
        if any(map(phrase.applies, moments)):
            says[phrase.manner].append(f"({phrase.say})")
    template = " | ".join(FRAMES[manner].format(" | ".join(each)) for manner, each in says.items())
    parts, usual = parts_for(context), load("usual")
    usual_template = f"{usual['any_game']} | {load('usual', context.game)['moves']}"
    return _merged(_weighted(Automaton(template, parts), Automaton(usual_template, parts | usual["parts"])))


def _weighted(everything: Automaton, usual: Automaton) -> WordGraph:
    """Walk both automata at once. The first says what can come next, and the second what is likely to."""
    places = [(frozenset({everything.start}), frozenset({usual.start}))]
    numbers = {places[0]: 0}
    arcs, endings, leanings = [], {}, load("usual")["leanings"]
    for number, (states, usual_states) in enumerate(places):
        onward, usually = _onward(everything, states), _onward(usual, usual_states)
        fillers = {word for word, ways in onward.items() if word and all(("filler", "") in notes for _, notes in ways)}
        weights = {word: _weight(word, usually, fillers) for word in sorted(onward)}
        total = sum(weights.values()) * (1 if usually else 1 / STRAYING)
        if "" in weights:
            endings[number] = round(log(total / weights.pop("")), 1)
        leaving = {}
        for word, weight in weights.items():
            # Filler does not make the rest of a sentence unusual.
            still_usual = usual_states if word in fillers and word not in usually else _targets(usually.get(word, []))
            place = _targets(onward[word]), still_usual
            if place not in numbers:
                numbers[place] = len(places)
                places.append(place)
            leaving[word] = numbers[place], round(log(total / weight / leanings.get(word, 1)), 1)
        arcs.append(leaving)
    return WordGraph(tuple(arcs), endings)


def _onward(automaton: Automaton, states: frozenset[int]) -> dict[str, list[Arc]]:
    onward: dict[str, list[Arc]] = {}
    for state in states:
        for word, ways in automaton.arcs(state).items():
            onward.setdefault(word, []).extend(ways)
    return onward


def _targets(ways: list[Arc]) -> frozenset[int]:
    return frozenset(there for there, _ in ways)


def _weight(word: str, usually: Collection[str], fillers: Collection[str]) -> float:
    weight = THE_END if not word else DIE if word in dice_words() else 1
    if word in usually:
        return weight
    return weight * (UNUSUAL if usually else 1) * (FILLER if word in fillers else 1)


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


def out_of_order(words: Sequence[str]) -> bool:
    """Three dice may be named in any order, but are usually read from high to low."""
    named = [single_dice()[word] for word in words if word in single_dice()]
    return len(named) == 3 and named != sorted(named, reverse=True)


@cache
def single_dice() -> dict[str, int]:
    """The words that name one die, with its face."""
    automaton = Automaton("<face> | <tens>", parts_for(Context(DEFAULT_GAME, Awaiting.CLAIM)))
    return {
        word: int(dict(ending[0][1])["die"])
        for word, ((state, _), *_) in automaton.arcs(automaton.start).items()
        if (ending := automaton.arcs(state).get(""))
    }
