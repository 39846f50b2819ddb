"""What the page shows at one moment. The page lays it out, and knows nothing of the rules."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby

from diceref.evening.history import Entry
from diceref.evening.reply import Gathering, Reply
from engine import events
from engine.dice import Roll
from engine.events import Drinks, Event
from engine.game import Awaiting
from engine.games.mexican import rules as mexican
from engine.games.mexican.odds import chance_of_beating
from engine.games.three_man import rules as three_man
from engine.table import Table
from lexicon.meanings import Move, dice_of
from lexicon.narrator import Narrator, game_title, sentences
from lexicon.slang import in_numbers, in_slang
from lexicon.wording import load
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


@dataclass(frozen=True)
class Stage:
    """The middle of the table."""

    caption: str = ""
    dice: Roll = ()
    emblem: str = "cup"
    """Shown when there are no dice."""
    title: str = ""
    chance: float | None = None
    """Of beating the dice."""


def wording(section: str, key: str, **facts: object) -> str:
    return str(load("screen")[section][key]).format(**facts)


def scene_of(moment: Moment) -> dict[str, object]:
    table = moment.reply.table
    common = {"revision": moment.revision, "game": game_title(table.game) if table.game else ""}
    if isinstance(table, Gathering):
        seats = [{"name": player} for player in table.players]
        return common | {"seats": seats, "stage": asdict(Stage()), "ask": wording("ask", table.awaiting)}
    now = table.standing
    in_play = now.awaiting not in (Awaiting.RESUME, Awaiting.PLAYERS, Awaiting.NOTHING) and not table.ending
    stage = _stage(table, moment) if in_play else Stage(emblem="pause" if table.paused else "icon")
    just_poured = [event for event in moment.just_happened if isinstance(event, Drinks)]
    owed = {drinks.player: drinks.count for drinks in just_poured}
    seats_now = [
        {
            "name": player,
            "total": table.drinks[player],
            "unit": table.stakes.unit_for(player),
            "owes": owed.get(player, 0),
            "hat": player == now.three_man,
            "away": player in table.seats.away,
        }
        for player in table.seats.names
    ]
    return common | {
        "house_rules": [rule.replace("-", " ") for rule in table.playing.house_rules if rule in table.house_rules],
        "seats": seats_now,
        "stage": asdict(stage),
        "slang": in_slang(stage.dice) if moment.narrator.slang else "",
        "turn": now.turn if in_play else None,
        "ask": _ask(table, moment.narrator),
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


def _ask(table: Table, narrator: Narrator) -> str:
    now = table.standing
    about = "to beat" if now.awaiting is Awaiting.CLAIM and now.claim else now.about
    penalty = min(mexican.SHORT_PENALTY, table.stakes.cap or mexican.SHORT_PENALTY)
    return wording(
        "ask",
        sentences(now.awaiting, about),
        dice=narrator.line("dice", str(now.dice)),
        penalty=_amount(penalty, table.stakes.unit_for(now.turn)),
    )


def _amount(count: int, unit: str) -> str:
    return f"{count} {load('replies')['unit'][unit] if count == 1 else unit}"


def _rounds(poured: Sequence[Drinks], table: Table) -> list[dict[str, str]]:
    """Those who drink the same for the same reason share a line."""
    rounds = []
    for (count, reason), group in groupby(poured, lambda drinks: (drinks.count, drinks.reason)):
        players = [drinks.player for drinks in group]
        units = {table.stakes.unit_for(player) for player in players}
        who = listed(players) if len(players) <= MOST_NAMES_IN_A_ROUND else wording("who", "many", count=len(players))
        rounds.append(
            {
                "who": wording("who", "all") if len(players) == len(table.seats.present) else who,
                "amount": _amount(count, units.pop() if len(units) == 1 else table.stakes.unit),
                "why": load("screen")["why"].get(reason, reason),
            }
        )
    return rounds


def _stage(table: Table, moment: Moment) -> Stage:
    match table.play:
        case three_man.RollOff(totals=totals):
            leader = max(totals, key=lambda each: each[1], default=None)
            title = wording("stage", "leads", player=leader[0], total=leader[1]) if leader else ""
            return Stage(wording("stage", "roll_off"), emblem="hat", title=title)
        case three_man.Turn(streak=streak):
            lately = [event for entry in moment.recent if entry.table.game == table.game for event in entry.events]
            return _last_throw(lately, streak)
        case play if isinstance(play, mexican.Phase) and play.claim:
            return _claim(play.claim)
    for event in moment.just_happened:
        if isinstance(event, events.Revealed):
            verdict = wording("stage", "bluff" if event.bluffed else "true")
            return Stage(wording("stage", "revealed", player=event.claimant), event.shown or (), title=verdict)
    return Stage(wording("stage", "no_claim"))


def _claim(claim: mexican.Claim) -> Stage:
    caption = wording("stage", "claims", player=claim.claimant)
    if claim.mexican:
        # Under `straights`, the bare word names no dice.
        dice = claim.roll if claim.ranking.is_mexican(claim.roll) else ()
        return Stage(caption, dice, title=wording("stage", "mexican"))
    return Stage(caption, claim.roll, chance=float(chance_of_beating(claim.roll, claim.ranking)))


def _last_throw(lately: Sequence[Event], streak: int) -> Stage:
    for event in reversed(lately):
        match event:
            case events.Crowned(player):
                return Stage(emblem="hat", title=wording("stage", "crowned", player=player))
            case events.DiceSpilled():
                return Stage(title=wording("why", "sloppy dice"))
            case events.Rolled(player, roll, rulings):
                caption = wording("stage", "streak" if streak > 2 else "rolled", player=player, length=streak)
                title = wording("why", rulings[0]) if rulings else wording("stage", "nothing")
                return Stage(caption, roll, title=title)
    return Stage(emblem="hat")
