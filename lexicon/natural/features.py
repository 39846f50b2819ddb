"""What is observed about a clause and the words around it. No feature names a game, a player or a face."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from lexicon.context import Context
from lexicon.natural.clauses import Clause
from lexicon.natural.sentence import DIE, NUMBER, OTHER, PLAYER, Token
from lexicon.wording import load
from lexicon.words import UNITS

# A word's shape and its group.
Mark = tuple[str, str]
PAUSE: Mark = (",", ",")
EDGE: Mark = ("|", "|")
# Further off than this, a word seldom belongs to the same clause.
NEAR = 5


def tags_of(clause: Clause, context: Context) -> list[str]:
    """Each feature has a weight for each tag, so that what is learnt of one kind of move carries over to others."""
    family, *kinds = clause.pattern.tags
    tags = ["idiom", *kinds[-1:], f"idiom:{kinds[-1]}"] if clause.is_idiom else ["any", family, *kinds]
    # "I had six five four" is a memory, except when the cup has just been lifted.
    if clause.dice and context.is_usual_wait:
        tags.append(f"{family}:{context.dice_due}")  # Two numbers turn up in talk far more often than three.
    if not (context.is_usual_wait or clause.is_idiom):
        tags.append(f"{family}:{context.asking or context.awaiting}")
    return tags


def features_of(clause: Clause, tokens: Sequence[Token], others: Sequence[Clause]) -> list[str]:
    """A feature that is listed twice counts twice."""
    own = tokens[clause.first : clause.end]
    before = [*_marks(tokens[: clause.first]), *([PAUSE] if own[0].after_pause else [])][::-1]
    after = _marks(tokens[clause.end :], keep_first_pause=True)
    punctuated = any(token.after_pause for token in tokens)
    observed = [
        "bias",
        *_inside(own),
        *_side("<", before, punctuated),
        *_side(">", after, punctuated),
        f"between {_nearest(before)[1]} {_nearest(after)[1]}",
        *_rivals(clause, others),
    ]
    if clause.dice:
        observed += _dice(clause, own)
    # Every word of an idiom must earn its place, or any long sentence would pass for one.
    return [*dict.fromkeys(observed), *(["word"] * len(own) if clause.is_idiom else [])]


def _marks(tokens: Sequence[Token], keep_first_pause: bool = False) -> list[Mark]:
    marks: list[Mark] = []
    for token in tokens:
        if token.after_pause and (marks or keep_first_pause):
            marks.append(PAUSE)
        if not (token.shape == DIE and marks[-1:] == [(DIE, DIE)]):
            marks.append((token.shape, token.group))
    return marks


def _nearest(marks: Sequence[Mark]) -> Mark:
    return marks[0] if marks else EDGE


def _runs(words: Sequence[str], longest: int) -> Iterator[str]:
    for length in range(1, longest + 1):
        for at in range(len(words) - length + 1):
            yield " ".join(words[at : at + length])


def _inside(own: Sequence[Token]) -> Iterator[str]:
    marks = [mark for mark in _marks(own) if mark != PAUSE and mark[1] not in ("oath", "hesitation")]
    shapes, groups = ([EDGE[0], *(mark[side] for mark in marks), EDGE[0]] for side in (0, 1))
    yield from (f"in {run}" for run in _runs(shapes, 3) if run != EDGE[0])
    yield from (f"in/{run}" for run in _runs(groups, 2) if run != EDGE[0])
    # What turns a word round may stand some way before it: "not", in "I'm not saying you're a liar".
    telling = [group for group in groups if group not in load("cues")["transparent"]]
    for at, group in enumerate(telling):
        yield from (f"in/{earlier} … {group}" for earlier in telling[max(0, at - NEAR) : max(0, at - 1)])
    yield f"is {' '.join(shapes[1:-1])}"
    yield f"names {min(shapes.count(PLAYER), 4)}"


def _side(side: str, marks: Sequence[Mark], punctuated: bool) -> Iterator[str]:
    """The marks run away from the clause, in either direction."""
    for length in (1, 2, 3):
        run = [*marks, EDGE][:length]
        yield f"{side}next {' '.join(shape for shape, _ in run)}"
        yield f"{side}next/{' '.join(group for _, group in run)}"
    # The words that govern it: "need" in "need a bloody six five four".
    telling = [mark for mark in marks if mark != PAUSE and mark[1] not in load("cues")["transparent"]]
    for length in (1, 2, 3):
        run = [*telling, EDGE][:length]
        yield f"{side}head {' '.join(shape for shape, _ in run)}"
        yield f"{side}head/{' '.join(group for _, group in run)}"
    joined = next((list(run) for paused, run in groupby(marks, PAUSE.__eq__) if not paused), [])
    if _nearest(marks) not in (PAUSE, EDGE):
        yield f"{side}joined {punctuated}"
        yield f"{side}joined/{joined[-1][1]}"
        yield f"{side}joined by {min(len(joined), 8)}"
        yield from (f"{side}near {shape}" for shape, _ in joined[:NEAR])
        yield from (f"{side}near/{group}" for _, group in joined[:NEAR])
        yield f"{side}unknown {min(sum(group == OTHER or group[0] == '-' for _, group in joined), 4)}"
    words = [mark for mark in marks if mark != PAUSE]
    yield from (f"{side}far {run}" for run in _runs([shape for shape, _ in words], 2))
    yield from (f"{side}far/{run}" for run in _runs([group for _, group in words], 2))
    yield f"{side}end {' '.join(shape for shape, _ in words[-2:])}"
    yield f"{side}end/{' '.join(group for _, group in words[-2:])}"
    yield f"{side}length {min(len(words) // 3, 6)}"


def _dice(clause: Clause, own: Sequence[Token]) -> Iterator[str]:
    named = [token.plain for token in own if token.shape in (DIE, NUMBER)]
    faces = [UNITS.index(word) for word in named if word in UNITS]
    yield f"dice {min(clause.dice, 4)}"
    if any(token.shape == DIE and token.plain not in UNITS for token in own):
        yield f"slang {min(len(named), 3)}"
    if len(faces) > 1 and faces == list(range(faces[0], faces[0] + len(faces))):
        yield f"counting {min(len(faces), 3)}"


def _rivals(clause: Clause, others: Sequence[Clause]) -> Iterator[str]:
    for other in others:
        if other.is_idiom or other is clause or other.pattern.tags[-1] in load("cues")["never_rivals"]:
            continue
        if other.end <= clause.first or other.first >= clause.end:
            place = "before" if other.first < clause.first else "after"
        else:
            longer = (other.end - other.first) - (clause.end - clause.first)
            place = "around" if longer > 0 else "within" if longer < 0 else "level"
        yield f"rival {place} {'agrees' if other.meaning == clause.meaning else 'differs'}"
        if other.meaning != clause.meaning:
            yield f"rival {place} {other.pattern.tags[-1]}"
