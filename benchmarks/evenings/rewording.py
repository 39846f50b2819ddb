"""The same evening in other words, from the model-written lists in wordings/.

A list's heading is `[wait | speaker | plain wording]`. The speaker is the `player` whose turn it is, or any `other`.
The wait `drinks` is just after a penalty, and its player is the one who drinks. `{0}` and `{1}` are the players in the
plain wording, or else the player concerned and the next one. `{me}` is the speaker.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from benchmarks.evenings import HERE, Row, Transcript, tap
from diceref.evening.conversation import Conversation
from diceref.following.positions import Position
from engine.game import Awaiting
from lexicon.meanings import actions_of
from lexicon.words import UNITS

FACES = UNITS[1:7]
# The shares of moves that are reworded. Most rolls and claims are just dice.
OF_DICE, OF_REVEALS, OF_OTHERS = 0.15, 0.75, 0.9
# The shares of the evening's own talk that is kept, and of moves and of penalties that get a remark.
TALK, REMARKS, REMARKS_ON_DRINKS = 0.25, 0.2, 0.7
# The shares of dice that somebody repeats, and of claims that a bystander answers in words that the player might use.
ECHOES, OPINIONS = 0.05, 0.08


@dataclass(frozen=True)
class Wordings:
    wait: str
    speaker: str
    plain: str
    lines: tuple[str, ...]


@cache
def wordings() -> list[Wordings]:
    text = "\n".join(path.read_text(encoding="utf-8") for path in sorted((HERE / "wordings").glob("*.txt")))
    parts = re.split(r"^\[(.*)\]$", text, flags=re.MULTILINE)[1:]
    lists = zip((heading.split(" | ") for heading in parts[::2]), map(str.splitlines, parts[1::2]), strict=True)
    return [Wordings(wait, speaker, plain, tuple(filter(None, lines))) for (wait, speaker, plain), lines in lists]


def reworded(evening: Transcript, random: Random) -> Transcript:
    return replace(evening, rows=tuple(_rows(evening, random)))


def _rows(evening: Transcript, random: Random) -> Iterator[Row]:
    referee = evening.referee()
    for row, tables in zip(evening.rows, evening.truth(), strict=True):
        if not tables:
            yield from [row] * (random.random() < TALK)
            continue
        before, after = Position(referee.table), Position(tables[-1])
        yield (len(tables) == 1 and _move(row, referee, after, random)) or row
        for move in row.moves:
            tap(referee, move)
        if _is_dice(row.moves[-1]) and random.random() < ECHOES:
            listeners = [name for name in after.table.seats.names if name != row.speaker]
            yield Row(random.choice(listeners), row.moves[-1], ())
        yield from _remarks(after, list(after.charged_since(before)), random)


def _is_dice(move: str) -> bool:
    return set(move.split()) <= set(FACES)


def _remarks(at: Position, drinkers: Sequence[str], random: Random) -> Iterator[Row]:
    def lists(wait: str, *plains: str) -> list[Wordings]:
        return [each for each in wordings() if each.wait == wait and each.plain in plains]

    wait = at.standing.awaiting
    dice = " ".join(sorted(random.choices(FACES, k=at.standing.dice), key=FACES.index, reverse=True))
    if drinkers and random.random() < REMARKS_ON_DRINKS:
        yield _said(lists("drinks", "-"), at, random.choice(drinkers), (), dice, random)
    if (remarks := lists(wait, "-")) and random.random() < REMARKS:
        yield _said(remarks, at, at.turn, (), dice, random)
    if (answers := lists(wait, "I call", "I believe you")) and random.random() < OPINIONS:
        yield _said([replace(each, speaker="other") for each in answers], at, at.turn, (), dice, random)


def _move(row: Row, referee: Conversation, after: Position, random: Random) -> Row | None:
    (move,), here = row.moves, Position(referee.table)
    named, wait = [word for word in re.findall(r"\w+", move) if word in here.table.seats.names], here.standing.awaiting
    dice = move if _is_dice(move) else ""

    def fits(plain: str) -> bool:
        if "{" in plain:
            return plain.format(*named, "", "", me=named and named[-1], dice=dice) == move
        end = here.after(*actions_of(referee.interpret(plain)))
        return bool(end and end is not here and end.shown == after.shown)

    share = OF_OTHERS if not dice else OF_REVEALS if wait is Awaiting.REVEAL else OF_DICE
    fitting = [each for each in wordings() if each.wait == wait and fits(each.plain)]
    if not fitting or random.random() > share:
        return None
    return replace(_said(fitting, here, here.turn, named, dice, random), moves=row.moves)


def _said(lists: Sequence[Wordings], at: Position, player: str, named: Sequence[str], dice: str, random: Random) -> Row:
    (chosen,), seats = random.choices(lists, [len(each.lines) for each in lists]), at.table.seats.names
    others, following = [name for name in seats if name != player], seats[(seats.index(player) + 1) % len(seats)]
    speaker = named[-1] if "{me}" in chosen.plain else player if chosen.speaker == "player" else random.choice(others)
    # A player does not say their own name, but that of the one before, whose claim they answer.
    concerned = seats[seats.index(player) - 1] if speaker == player and chosen.wait != Awaiting.REVEAL else player
    names = (name.lower() for name in (*named, concerned, following, following))
    return Row(speaker, random.choice(chosen.lines).format(*names, dice=dice, number=random.choice(FACES)), ())
