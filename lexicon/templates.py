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
from functools import lru_cache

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
    """A finite automaton over words. A part with no template, such as an empty list of names, matches nothing."""

    def __init__(self, template: str, parts: Mapping[str, str]) -> None:
        self._parts = parts
        self._edges: list[list[tuple[str | Note | None, int]]] = [[]]
        self._built: dict[tuple[_Node, int], int] = {}
        self._arcs: dict[int, dict[str, list[Arc]]] = {}
        self.start = self._build(_read(template), END)
        self.vocabulary = frozenset(
            label for edges in self._edges for label, _ in edges if isinstance(label, str) and label != ANY_WORD
        )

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
                for label, there in self._edges[here]:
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
                for label, there in self._edges[here]:
                    if isinstance(label, tuple):
                        found.add(label)
                    if there not in waiting and not (isinstance(label, tuple) and label[0] == "phrase"):
                        waiting.append(there)
            yield found

    def _build(self, node: _Node, then: int) -> int:
        """The state from which `node` leads to `then`."""
        if (node, then) not in self._built:
            self._built[node, then] = self._build_anew(node, then)
        return self._built[node, then]

    def _build_anew(self, node: _Node, then: int) -> int:
        if node.kind == "sequence":
            for child in reversed(node.children):
                then = self._build(child, then)
            return then
        if node.kind == "part" and self._parts[node.text]:
            return self._build(_read(self._parts[node.text]), then)
        state = len(self._edges)
        self._edges.append([])
        edges = self._edges[state]
        match node.kind:
            case "word":
                edges.append((node.text, then))
            case "note":
                key, _, value = node.text.partition("=")
                edges.append(((key, value), then))
            case "choice":
                edges += [(None, self._build(child, then)) for child in node.children]
            case "loop":
                edges += [(None, then), (None, self._build(node.children[0], state))]
        return state
