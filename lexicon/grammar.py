"""What a recogniser should listen for. It comes from the parser's own automaton, so the two cannot drift apart."""

from dataclasses import dataclass
from functools import lru_cache

from lexicon.context import Context
from lexicon.phrasebook import automaton_for


@dataclass(frozen=True)
class WordGraph:
    """A deterministic acceptor that starts in state 0. The word "..." stands for any word."""

    arcs: tuple[dict[str, int], ...]
    finals: frozenset[int]


@lru_cache(maxsize=16)
def word_graph(context: Context) -> WordGraph:
    automaton = automaton_for(context)
    subsets = [frozenset({automaton.start})]
    numbers = {subsets[0]: 0}
    arcs: list[dict[str, int]] = []
    finals = set()
    for number, subset in enumerate(subsets):
        targets: dict[str, set[int]] = {}
        for state in subset:
            for word, onward in automaton.arcs(state).items():
                targets.setdefault(word, set()).update(there for there, _ in onward)
        if targets.pop("", None):
            finals.add(number)
        for target in map(frozenset, targets.values()):
            if target not in numbers:
                numbers[target] = len(subsets)
                subsets.append(target)
        arcs.append({word: numbers[frozenset(target)] for word, target in sorted(targets.items())})
    return WordGraph(tuple(arcs), frozenset(finals))
