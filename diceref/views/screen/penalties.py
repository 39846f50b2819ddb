"""Who was given what, and why: one line for each round of drinks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from diceref.evening.history import Entry
from engine.actions import Waive
from engine.events import Drinks
from engine.seats import Player
from engine.table import Table
from lexicon.narration import poured_in
from lexicon.wording import load, load_for
from lexicon.words import listed

MOST_NAMES_IN_A_ROUND = 4
ENOUGH_ROUNDS = 3


def still_owed(recent: Sequence[Entry]) -> Iterator[list[Drinks]]:
    """The penalties of each move, the latest first, without those that were since passed on or corrected."""
    taken_back = Counter[Player]()
    for at, entry in reversed(list(enumerate(recent))):
        given = poured_in(entry.events)
        # Passing on a drink is no move, so it leaves the other players' penalties in view.
        if not all(isinstance(action, Waive) for action in entry.actions):
            yield [drinks for drinks in given if taken_back[drinks.player] < drinks.count]
        for drinks in given:
            taken_back[drinks.player] = max(taken_back[drinks.player] - drinks.count, 0) + drinks.count
        for player, total in entry.table.totals.items() if at else ():
            taken_back[player] -= total - recent[at - 1].table.totals.get(player, 0)


def rounds(penalties: Sequence[Drinks], table: Table) -> list[dict[str, str]]:
    """Those who were given the same for the same reason share a line, unless some of them count points."""
    words = load_for("screen", table.game)
    groups: dict[tuple[int, str, str], list[Player]] = defaultdict(list)
    for drinks in penalties:
        groups[drinks.count, table.unit_for(drinks.player), drinks.reason].append(drinks.player)
    everybody = {drinks.player for drinks in penalties} == set(table.seats.present)
    lines: list[dict[str, str]] = []
    for (count, unit, reason), players in sorted(groups.items(), key=lambda group: len(group[1])):
        who = listed([table.seats.name(player) for player in players])
        if everybody and len(groups) == 1:
            who = words["who"]["all"]
        elif everybody and len(lines) == len(groups) - 1 and len(players) > MOST_NAMES_IN_A_ROUND:
            who = words["who"]["rest"]
        elif len(players) > MOST_NAMES_IN_A_ROUND:
            who = words["who"]["many"].format(count=len(players))
        lines.append({"who": who, "amount": amount(count, unit), "why": words["why"].get(reason, reason)})
    return lines


def latest_rounds(moves: Sequence[Sequence[Drinks]], table: Table) -> list[dict[str, str]]:
    """Of whole moves, since half of one would leave somebody out."""
    lines: list[dict[str, str]] = []
    for penalties in moves:
        if len(lines) < ENOUGH_ROUNDS:
            lines += rounds(penalties, table)
    return lines


def amount(count: int, unit: str) -> str:
    return f"{count} {load('replies')['unit'][unit] if count == 1 else unit}"
