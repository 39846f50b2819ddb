"""Who was given what, and why: one line for each round of drinks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from diceref.evening.history import Entry
from engine.actions import MovePenalty, SetTotal, TakeOff, Waive
from engine.events import Drinks, Event
from engine.seats import Player
from engine.table import Table
from lexicon.stage import reasons_in_words
from lexicon.wording import load, load_for
from lexicon.words import listed

MOST_NAMES_IN_A_ROUND = 4
ENOUGH_ROUNDS = 3


def as_settled(recent: Sequence[Entry]) -> list[list[Event]]:
    """The events of each move, the latest last, with the penalties as the totals now bear them out."""
    moves: list[list[Event]] = []
    for at, entry in enumerate(recent):
        given = owed_for(entry.events)
        for player, total in entry.table.totals.items() if at else ():
            if (short := recent[at - 1].table.totals.get(player, 0) + given[player] - total) > 0:
                _take_back(moves, player, short, whole=any(isinstance(each, MovePenalty) for each in entry.actions))
        # Settling a total is no move, so it leaves the dice and the other players' penalties in view.
        if not moves or not all(isinstance(each, Waive | TakeOff | SetTotal | MovePenalty) for each in entry.actions):
            moves.append([])
        moves[-1] += entry.events
    return [[event for event in move if not isinstance(event, Drinks) or event.count] for move in moves]


def _take_back(moves: Sequence[list[Event]], player: Player, count: int, whole: bool) -> None:
    """From the latest penalties first. A whole one is the latest of just that size, if there is one."""
    given = [
        (move, at, event)
        for move in moves
        for at, event in enumerate(move)
        if isinstance(event, Drinks) and event.player == player
    ]
    for move, at, drinks in reversed([each for each in given if whole and each[2].count == count] or given):
        taken = min(count, drinks.count)
        move[at], count = replace(drinks, count=drinks.count - taken), count - taken


def owed_for(events: Sequence[Event]) -> Counter[Player]:
    return sum((Counter({each.player: each.count}) for each in events if isinstance(each, Drinks)), Counter())


def rounds(penalties: Sequence[Drinks], table: Table) -> list[dict[str, str]]:
    """Those who were given the same for the same reason share a line, unless some of them count points."""
    words = load_for("screen", table.game)
    groups: dict[tuple[int, str, str], list[Player]] = defaultdict(list)
    for drinks in _added_up(penalties):
        why = reasons_in_words((drinks.reason, *drinks.also), table.game)
        groups[drinks.count, table.unit_for(drinks.player), why].append(drinks.player)
    everybody = {drinks.player for drinks in penalties} == set(table.seats.present)
    lines: list[dict[str, str]] = []
    for (count, unit, why), players in sorted(groups.items(), key=lambda group: len(group[1])):
        who = listed([table.seats.name(player) for player in players])
        if everybody and len(groups) == 1:
            who = words["who"]["all"]
        elif everybody and len(lines) == len(groups) - 1 and len(players) > MOST_NAMES_IN_A_ROUND:
            who = words["who"]["rest"]
        elif len(players) > MOST_NAMES_IN_A_ROUND:
            who = words["who"]["many"].format(count=len(players))
        lines.append({"who": who, "amount": amount(count, unit), "why": why})
    return lines


def _added_up(penalties: Sequence[Drinks]) -> list[Drinks]:
    counts = Counter[Drinks]()
    for drinks in penalties:
        counts[replace(drinks, count=0)] += drinks.count
    return [replace(drinks, count=count) for drinks, count in counts.items()]


def latest_rounds(moves: Sequence[Sequence[Drinks]], table: Table) -> list[dict[str, str]]:
    """Of whole moves, since half of one would leave somebody out."""
    lines: list[dict[str, str]] = []
    for penalties in moves:
        if len(lines) < ENOUGH_ROUNDS:
            lines += rounds(penalties, table)
    return lines


def amount(count: int, unit: str) -> str:
    return f"{count} {load('replies')['unit'][unit] if count == 1 else unit}"
