"""Templates, compiled to one automaton that both the parser and the recogniser's grammar walk.

word          itself
(a | b c)     one of these
[a | b]       one of these, or nothing
<part>        a named template
x*            x any number of times
{key=value}   no word; notes a value for whoever builds the meaning
...           one word, whatever it is
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count

ANY_WORD = "..."
END = 0
"""The state in which a sentence is complete."""

Note = tuple[str, str]
FILLER: Note = ("filler", "")
Arc = tuple[int, tuple[Note, ...]]
"""Where a word leads, and the notes that were passed on the way to it."""


@dataclass(frozen=True, eq=False)
class _Node:
    kind: str
    text: str = ""
    children: tuple["_Node", ...] = ()


_TOKEN = re.compile(r"\{[^{}]*\}|<[^<>]*>|[()\[\]|*]|[^\s()\[\]|*{}<>]+")


@lru_cache(maxsize=2000)
def _read(template: str) -> _Node:
    tokens = _TOKEN.findall(template)[::-1]

    def choice(closer: str) -> _Node:
        branches: list[list[_Node]] = [[]]
        while (token := tokens.pop() if tokens else "") != closer:
            if token in ("", ")", "]"):
                raise ValueError(f"unbalanced brackets in {template!r}")
            if token == "|":
                branches.append([])
            elif token == "*":
                branches[-1][-1] = _Node("loop", children=(branches[-1][-1],))
            elif token in ("(", "["):
                branches[-1].append(choice(")" if token == "(" else "]"))
            else:
                kind = {"{": "note", "<": "part"}.get(token[0], "word")
                branches[-1].append(_Node(kind, token.strip("{}<>")))
        if closer == "]":
            branches.append([])
        return _Node("choice", children=tuple(_Node("sequence", children=tuple(each)) for each in branches))

    return choice("")


class Automaton:
    """A finite automaton over words. A part with no template, such as an empty list of names, matches nothing.

    Every wait has its own, and a sentence walks only a little of it, so states are made as they are reached.
    """

    def __init__(self, template: str, parts: Mapping[str, str]) -> None:
        self._root, self._parts = _read(template), parts
        self._numbers = count(END + 1)
        self._states: dict[tuple[_Node, int], int] = {}
        self._ahead: dict[int, tuple[_Node, int]] = {END: (_Node("end"), END)}
        self._arcs: dict[int, dict[str, list[Arc]]] = {}
        self.start = self._state(self._root, END)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        nodes, used = [self._root], set[str]()
        for node in nodes:
            nodes += node.children
            if node.kind == "part" and node.text not in used:
                used.add(node.text)
                nodes.append(_read(self._parts[node.text]))
        return frozenset(node.text for node in nodes if node.kind == "word") - {ANY_WORD}

    def arcs(self, state: int) -> Mapping[str, list[Arc]]:
        """The words that can come next. The empty word is there if the sentence can end."""
        if state not in self._arcs:
            found: dict[str, list[Arc]] = defaultdict(list)
            waiting: list[Arc] = [(state, ())]
            seen = set(waiting)
            while waiting:
                here, notes = waiting.pop()
                if here == END:
                    found[""].append((END, notes))
                for label, there in self._edges(here):
                    if isinstance(label, str):
                        found[label].append((there, notes))
                    elif (arc := (there, (*notes, label) if label else notes)) not in seen:
                        seen.add(arc)
                        waiting.append(arc)
            self._arcs[state] = dict(found)
        return self._arcs[state]

    def continuations(self, state: int) -> Iterator[set[Note]]:
        """For each next word that is not filler, the notes that lie between it and the end of its phrase."""
        ways = [way for word, each in self.arcs(state).items() if word for way in each]
        for start in {there for there, notes in ways if FILLER not in notes}:
            found: set[Note] = set()
            waiting = [start]
            for here in waiting:
                for label, there in self._edges(here):
                    if isinstance(label, tuple):
                        found.add(label)
                    if there not in waiting and not (isinstance(label, tuple) and label[0] == "phrase"):
                        waiting.append(there)
            yield found

    def _state(self, node: _Node, then: int) -> int:
        """The state from which `node` leads to `then`."""
        if node.kind == "sequence":
            for child in reversed(node.children):
                then = self._state(child, then)
            return then
        if node.kind == "part" and self._parts[node.text]:
            return self._state(_read(self._parts[node.text]), then)
        if (node, then) not in self._states:
            self._ahead[state := next(self._numbers)] = node, then
            self._states.setdefault((node, then), state)  # Another thread may have got there first.
        return self._states[node, then]

    def _edges(self, state: int) -> list[tuple[str | Note | None, int]]:
        node, then = self._ahead[state]
        match node.kind:
            case "word":
                return [(node.text, then)]
            case "note":
                key, _, value = node.text.partition("=")
                return [((key, value), then)]
            case "choice":
                return [(None, self._state(child, then)) for child in node.children]
            case "loop":
                return [(None, then), (None, self._state(node.children[0], state))]
        return []
