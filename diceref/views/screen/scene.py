"""What the page shows at one moment. The page lays it out, and knows nothing of the rules."""

import re
from collections import Counter
from dataclasses import asdict, dataclass, field
from functools import cached_property

from diceref.evening.history import Entry
from diceref.evening.reply import Gathering, Offer, Reply
from diceref.views.screen.penalties import amount, as_settled, latest_rounds, owed_for, rounds
from engine.actions import NewRound, StartAgain, SwitchGame
from engine.events import Drinks, Event, TableChanged
from engine.game import Awaiting
from engine.games import GAMES
from engine.house_rules import values_in, words_in
from engine.seats import Player
from engine.table import Table
from lexicon.context import Context
from lexicon.meanings import Move, dice_of
from lexicon.narration import Narration
from lexicon.narrator import Narrator, game_title, sentences
from lexicon.slang import in_numbers, in_slang
from lexicon.stage import Stage, Staging
from lexicon.wording import load, load_for
from lexicon.words import tidy

# Far enough back to find the last few penalties.
RECENT_ENTRIES = 20


@dataclass(frozen=True)
class Moment:
    reply: Reply
    revision: int
    recent: tuple[Entry, ...]
    said: str
    """The referee's latest words, which table talk does not wipe."""
    context: Context

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.reply.manners.slang, self.context.dialect.wake_word)

    @cached_property
    def moves(self) -> list[list[Event]]:
        return as_settled(self.recent) or [[]]

    @cached_property
    def penalties(self) -> list[list[Drinks]]:
        """Those that still stand, by move, the latest first."""
        return [[event for event in move if isinstance(event, Drinks)] for move in reversed(self.moves)]

    @property
    def owed(self) -> Counter[Player]:
        """For the latest move, and the computer players' moves that followed it."""
        return owed_for(self.moves[-1])


@dataclass(frozen=True)
class Seat:
    name: str
    id: Player | None = None
    """Given when the game begins."""
    total: int = 0
    unit: str = ""
    owes: int = 0
    titles: list[dict[str, str]] = field(default_factory=list)
    away: bool = False
    notes: list[str] = field(default_factory=list)
    counts: list[dict[str, object]] = field(default_factory=list)
    """Whatever else the game counts, such as lives."""
    computer: bool = False


@dataclass(frozen=True)
class Scene:
    revision: int
    game: str
    ask: str
    seats: list[Seat]
    stage: Stage
    gathering: bool = False
    gone: list[Seat] = field(default_factory=list)
    """Those who left, whose phones are still theirs."""
    turn: str | None = None
    question: str = ""
    """One that the referee has left open. It is shown under whose turn it is, which it does not hold up."""
    late: str = ""
    """Says so, if the last ruling was a late one."""
    last_round: str = ""
    """Says so, if the end of the evening has been called."""
    slang: str = ""
    poured: list[dict[str, str]] = field(default_factory=list)
    lately: list[dict[str, str]] = field(default_factory=list)
    rules: tuple[str, ...] = ()
    house_rules: list[str] = field(default_factory=list)
    over: bool = False


def wording(section: str, key: str, **facts: object) -> str:
    return str(load("screen")[section][key]).format(**facts)


def house_rule_words(game: str, rule: str, value: str | None = None) -> str:
    words = load_for("screen", game)["house_words"]
    words = {**words, value: f"“{words_in(value)}”"} if words_in(value) else words
    # The hyphen of a pair of dice is no space.
    return ": ".join(words.get(part, re.sub(r"(?<!\d)-", " ", part)) for part in (rule, value) if part)


def scene_of(moment: Moment) -> dict[str, object]:
    table = moment.reply.table
    return asdict(_gathering(table, moment) if isinstance(table, Gathering) else _playing(table, moment))


def _gathering(gathering: Gathering, moment: Moment) -> Scene:
    ask = _headline(gathering)
    if table := gathering.unfinished:
        title = game_title(table.game)
        stage = Stage(wording("stage", "unfinished", game=title), emblem="pause")
        seats = [_seat(table, player, 0) for player in table.seats.order]
        rules = _house_rules(table.game, table.house_rules)
        return Scene(moment.revision, title, ask, seats, stage, gathering=True, house_rules=rules)
    shown = gathering.last_time or gathering
    return Scene(
        moment.revision,
        game_title(shown.game) if shown.game else "",
        ask,
        [_seat_to_be(name, computer=name in shown.computers) for name in shown.players],
        Stage(emblem="robot" if gathering.offer is Offer.COMPUTER else "icon"),
        gathering=True,
        house_rules=_house_rules(shown.game, shown.house_rules) if shown.game else [],
    )


def _headline(gathering: Gathering) -> str:
    if gathering.offer:
        return wording("offer", gathering.offer)
    unplayable = gathering.awaiting is Awaiting.SETUP_CHECK and not gathering.ready
    return wording("ask", Awaiting.SETUP_PLAYERS if unplayable else gathering.awaiting)


def _seat_to_be(name: str, computer: bool) -> Seat:
    return Seat(name, notes=[wording("seat", "computer")] if computer else [], computer=computer)


def _playing(table: Table, moment: Moment) -> Scene:
    narration, owed = Narration.of(table, moment.narrator), moment.owed
    staging = Staging.of(table, _since_a_fresh_start(moment.moves))
    is_won = table.standing.winner and table.standing.awaiting is Awaiting.PLAYERS
    stage = staging.stage() if table.in_play or is_won else Stage(emblem="pause" if table.paused else "icon")
    return Scene(
        moment.revision,
        game_title(table.game),
        _ask(narration),
        [_seat(table, player, owed[player]) for player in table.seats.order],
        stage,
        gone=[_seat(table, player, 0) for player in table.totals if player not in table.seats.order],
        turn=table.seats.name(table.standing.turn) if table.in_play else None,
        question=moment.reply.question.text if moment.reply.question else "",
        late=wording("stage", "late") if moment.recent and moment.recent[-1].late else "",
        last_round=_last_round(narration),
        slang=in_slang(stage.dice) if moment.narrator.slang else "",
        poured=rounds(staging.poured, table),
        lately=latest_rounds(moment.penalties, table),
        rules=table.rules,
        house_rules=_house_rules(table.game, table.house_rules),
        over=table.over,
    )


def _since_a_fresh_start(moves: list[list[Event]]) -> list[list[Event]]:
    since: list[list[Event]] = []
    for move in moves:
        since.append([])
        for event in move:
            if isinstance(event, TableChanged) and isinstance(event.action, NewRound | StartAgain | SwitchGame):
                since = [[]]
            since[-1].append(event)
    return since


def _last_round(narration: Narration) -> str:
    if narration.table.last_round:
        return narration.shown("stage", "last_round")
    return narration.shown("stage", "ending_soon") if narration.table.minutes_to_play else ""


def _house_rules(game: str, in_force: frozenset[str]) -> list[str]:
    declared, values = (*GAMES[game].house_rules, *GAMES[game].rule_values), values_in(in_force)
    return [house_rule_words(game, rule, values.get(rule)) for rule in declared if rule in in_force or rule in values]


def _seat(table: Table, player: Player, owes: int) -> Seat:
    words, unit, away = load_for("screen", table.game), table.unit_for(player), player in table.seats.away
    computer, gone = player in table.computers, player not in table.seats.order
    notes = {"computer": computer, "away": away, "gone": gone, "points": unit != table.stakes.unit and not computer}
    return Seat(
        table.seats.name(player),
        player,
        table.totals[player],
        unit,
        owes,
        [words["title"][title] for title, holder in table.standing.titles.items() if holder == player],
        away,
        [words["seat"][note] for note, applies in notes.items() if applies],
        [_count(words["count"][what], held[player]) for what, held in table.standing.counts.items() if player in held],
        computer,
    )


def _count(words: dict[str, str], count: int) -> dict[str, object]:
    return {
        "count": count,
        "gold": "gold" in words,
        "symbol": words["symbol"],
        "words": words.get(str(count), words["more"]).format(count=count),
    }


def _ask(narration: Narration) -> str:
    table, now = narration.table, narration.table.standing
    return narration.shown(
        "ask",
        sentences(now.awaiting, now.about or ""),
        dice=narration.line("dice", str(now.dice)),
        penalty=amount(min(now.at_stake, table.stakes.cap or now.at_stake), table.unit_for(now.turn)),
    )


def subtitles_of(moment: Moment) -> dict[str, object]:
    reply = moment.reply
    heard = tidy(reply.heard)
    if not reply.manners.slang:
        dice = dice_of(Move(reply.change.actions)) if isinstance(reply.change, Entry) else None
        heard = in_numbers(dice) if dice else _masked(heard, reply.table)
    return {
        "heard": heard,
        "speaker": reply.speaker,
        "said": _before_the_honours(moment.said)
        if isinstance(reply.table, Table) and reply.table.over
        else moment.said,
        "ignored": not reply.said,
        "hint": reply.hint,
    }


def _before_the_honours(said: str) -> str:
    """The finale reveals them one by one."""
    titles = "|".join(map(re.escape, load("replies-honours")["honour_title"].values()))
    return re.split(f" (?:{titles}): ", said)[0]


def _masked(heard: str, table: Table | Gathering) -> str:
    """Crude words are hidden, but never a player's name."""
    names = " ".join(table.players if isinstance(table, Gathering) else table.seats.everyone).casefold().split()
    return re.sub(
        load("screen")["crude"], lambda word: word[0] if word[0].casefold() in names else f"{word[0][0]}•••", heard
    )
