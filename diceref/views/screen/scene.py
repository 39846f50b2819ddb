"""What the page shows at one moment. The page lays it out, and knows nothing of the rules."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby

from diceref.evening.history import Entry
from diceref.evening.reply import Gathering, Reply
from engine.events import Drinks, Event
from engine.table import Table
from lexicon.meanings import Move, dice_of
from lexicon.narration import Narration, Stage
from lexicon.narrator import Narrator, game_title, sentences
from lexicon.slang import in_numbers, in_slang
from lexicon.wording import load, load_for
from lexicon.words import listed, tidy

# Far enough back to find the roll that the table is still dealing with.
RECENT_ENTRIES = 4
MOST_NAMES_IN_A_ROUND = 3
MOST_ROUNDS = 3


@dataclass(frozen=True)
class Moment:
    reply: Reply
    revision: int
    recent: tuple[Entry, ...]
    said: str
    """The referee's latest words, which table talk does not wipe."""
    wake_word: str

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.reply.manners.slang, self.wake_word)

    @property
    def just_happened(self) -> tuple[Event, ...]:
        return self.recent[-1].events if self.recent else ()


def wording(section: str, key: str, **facts: object) -> str:
    return str(load("screen")[section][key]).format(**facts)


def scene_of(moment: Moment) -> dict[str, object]:
    table = moment.reply.table
    common = {"revision": moment.revision, "game": game_title(table.game) if table.game else ""}
    if isinstance(table, Gathering):
        seats = [{"id": place, "name": player} for place, player in enumerate(table.players, 1)]
        return common | {"seats": seats, "stage": asdict(Stage()), "ask": wording("ask", table.awaiting)}
    now, narration = table.standing, Narration.of(table, moment.narrator)
    lately = [entry.events for entry in moment.recent if entry.table.game == table.game]
    stage = narration.stage(lately) if table.in_play else Stage(emblem="pause" if table.paused else "icon")
    just_poured = [event for event in moment.just_happened if isinstance(event, Drinks)]
    owed, words = {drinks.player: drinks.count for drinks in just_poured}, load_for("screen", table.game)
    seats_now = [
        {
            "id": player,
            "name": table.seats.name(player),
            "total": table.totals[player],
            "unit": table.unit_for(player),
            "owes": owed.get(player, 0),
            "titles": [words["title"][title] for title, holder in now.titles.items() if holder == player],
            "away": player in table.seats.away,
        }
        for player in table.seats.order
    ]
    return common | {
        "house_rules": [rule.replace("-", " ") for rule in table.playing.house_rules if rule in table.house_rules],
        "seats": seats_now,
        "stage": asdict(stage),
        "slang": in_slang(stage.dice) if moment.narrator.slang else "",
        "turn": table.seats.name(now.turn) if table.in_play else None,
        "ask": _ask(narration),
        "poured": _rounds(just_poured, table),
        "lately": _rounds(table.poured, table)[::-1][:MOST_ROUNDS],
        "rules": table.rules,
        "over": table.over,
    }


def subtitles_of(moment: Moment) -> dict[str, object]:
    reply = moment.reply
    heard = tidy(reply.heard)
    if not reply.manners.slang:
        dice = dice_of(Move(reply.change.actions)) if isinstance(reply.change, Entry) else None
        crude = load("screen")["crude"]
        heard = in_numbers(dice) if dice else re.sub(crude, lambda word: f"{word[0][0]}•••", heard)
    return {"heard": heard, "said": moment.said, "ignored": not reply.said}


def _ask(narration: Narration) -> str:
    table, now = narration.table, narration.table.standing
    return narration.shown(
        "ask",
        sentences(now.awaiting, now.about or ""),
        dice=narration.line("dice", str(now.dice)),
        penalty=_amount(min(now.at_stake, table.stakes.cap or now.at_stake), table.unit_for(now.turn)),
    )


def _amount(count: int, unit: str) -> str:
    return f"{count} {load('replies')['unit'][unit] if count == 1 else unit}"


def _rounds(poured: Sequence[Drinks], table: Table) -> list[dict[str, str]]:
    """Those who drink the same for the same reason share a line."""
    rounds = []
    for (count, reason), group in groupby(poured, lambda drinks: (drinks.count, drinks.reason)):
        players = [table.seats.name(drinks.player) for drinks in group]
        units = {table.stakes.unit_for(player) for player in players}
        who = listed(players) if len(players) <= MOST_NAMES_IN_A_ROUND else wording("who", "many", count=len(players))
        rounds.append(
            {
                "who": wording("who", "all") if len(players) == len(table.seats.present) else who,
                "amount": _amount(count, units.pop() if len(units) == 1 else table.stakes.unit),
                "why": load_for("screen", table.game)["why"].get(reason, reason),
            }
        )
    return rounds
