"""The way in: a table and an action give a new table and events, or raise a Refusal. Undo is an earlier table."""

from collections.abc import Iterable
from dataclasses import replace

from engine.actions import (
    Action,
    AddRule,
    Answer,
    End,
    GameAction,
    LastRound,
    MakeRule,
    NewRound,
    Pause,
    Resume,
    RewriteRule,
    SeatAction,
    Skip,
    StakesAction,
    StartAgain,
    SwitchGame,
    SwitchHouseRule,
    TableAction,
    Throw,
)
from engine.events import Drinks, Dropped, Ended, Event, RuleMade, TableChanged
from engine.game import Awaiting, Legal, Step
from engine.games import GAMES, check_house_rules, switch_house_rule
from engine.pouring import change_stakes, pour
from engine.refusals import Refusal, Why
from engine.seating import reseat
from engine.table import Table, check_computers, check_numbers

LONGEST_RULE = 200
MOST_RULES = 100
MOST_MINUTES = 240


def apply_all(table: Table, actions: Iterable[Action]) -> Step[Table]:
    """All of them or none, since one sentence may hold several answers."""
    events: tuple[Event, ...] = ()
    for action in actions:
        table, more = apply(table, action)
        events += more
    return table, events


def apply(table: Table, action: Action) -> Step[Table]:
    after, events = _apply(table, action)
    play, more = after.playing.adapt(after.play, after.seats, after.house_rules)
    after, more = pour(after if play is after.play else replace(after, play=play), more)
    if table.last_round and isinstance(action, GameAction) and _ends_the_round(table, after, events):
        return _ended(after), (*events, *more, Ended())
    return after, events + more


def _apply(table: Table, action: Action) -> Step[Table]:
    if table.over:
        if action != Resume():
            raise Refusal(Why.NOT_NOW)
        table = replace(table, over=False)
    if table.ending:
        table = replace(table, ending=False)
        if action in (Answer(yes=True), End()):
            return _ended(table), (Ended(),)
        if action == Answer(yes=False):
            return table, (Dropped(),)
        # Anything else means that the table is playing on.
    if isinstance(action, GameAction):
        return _move(table, action)
    if isinstance(action, SeatAction):
        return reseat(table, action)
    if isinstance(action, StakesAction):
        return change_stakes(table, action)
    match action:
        case Pause() | Resume():
            table = replace(table, paused=isinstance(action, Pause))
        case End():
            table = replace(table, ending=True)
        case NewRound():
            table = _new_round(table)
        case LastRound(on, minutes):
            if minutes is not None and not 1 <= minutes <= MOST_MINUTES:
                raise Refusal(Why.BAD_MINUTES, most=MOST_MINUTES)
            last_round = table.standing.turn if on and not minutes else None
            table = replace(table, last_round=last_round, minutes_to_play=minutes if on else None)
        case SwitchGame(game):
            if game == table.game:
                raise Refusal(Why.ALREADY_PLAYING, game=game)
            check_computers(table, game)
            check_numbers(game, seated=len(table.seats.order), present=len(table.seats.present))
            table = replace(table, game=game, play=GAMES[game].start(table.seats), paused=False)
        case SwitchHouseRule(rule, on, value):
            table = replace(table, house_rules=switch_house_rule(table.house_rules, rule, value, on))
            check_house_rules(table.house_rules)
        case StartAgain():
            play, totals = table.playing.start(table.seats), dict.fromkeys(table.totals, 0)
            table = replace(table, play=play, totals=totals, rules=(), poured=(), paused=False, last_round=None)
        case AddRule(text):
            _check_new_rule(table, text)
            return replace(table, rules=(*table.rules, text)), (RuleMade(text),)
        case RewriteRule():
            return _rewrite_rule(table, action)
    assert isinstance(action, TableAction)
    return table, (TableChanged(action),)


def allows(table: Table, action: Action) -> bool:
    try:
        apply(table, action)
    except Refusal:
        return False
    return True


def legal(table: Table) -> Legal:
    """The moves that can be made now. Buttons, hints and the ear's expectations all come from here."""
    if not table.in_play:
        return Legal((Answer(yes=True), Answer(yes=False)) if table.ending else ())
    listed = table.playing.legal(table.play, table.seats)
    answers = tuple(action for action in listed.answers if allows(table, action))
    asides = tuple(action for action in listed.asides if action not in listed.answers and allows(table, action))
    return replace(listed, answers=answers, asides=asides)


def _move(table: Table, action: GameAction) -> Step[Table]:
    now = table.standing
    if table.paused or (now.winner and now.turn in table.computers and isinstance(action, Throw)):
        raise Refusal(Why.NOT_NOW)
    check_numbers(table.game, seated=len(table.seats.order), present=len(table.seats.present))
    if isinstance(action, MakeRule):
        _check_new_rule(table, action.text)
    play, events = table.playing.step(table.play, action, table.seats, table.house_rules)
    if action.partial and table.playing.standing(play).turn in table.computers:
        raise Refusal(Why.COMPUTERS_NEED_THE_DICE)
    made = tuple(event.text for event in events if isinstance(event, RuleMade))
    return pour(replace(table, play=play, rules=table.rules + made), events)


def _new_round(table: Table) -> Table:
    """The turn goes where skipping the open questions would leave it."""
    game = table.playing
    while (
        not game.is_usual_wait(wait := table.standing.awaiting)
        and wait is not Awaiting.ROLL_OFF
        and allows(table, Skip())
    ):
        table = _move(table, Skip())[0]
    return replace(table, play=game.give_turn(table.play, table.standing.turn, False))


def _ends_the_round(before: Table, after: Table, events: tuple[Event, ...]) -> bool:
    """A claim has been settled, or dice that are rolled in the open have been once round the table."""
    was, now = before.standing, after.standing
    if now.awaiting is Awaiting.CLAIM:
        is_settled = any(isinstance(event, Drinks) for event in events) or was.awaiting is Awaiting.FLIP
        return is_settled and not now.claim and Dropped() not in events
    is_passed = was.awaiting is now.awaiting is Awaiting.ROLL and was.turn != now.turn
    return is_passed and (now.turn == before.last_round or before.last_round not in after.seats.present)


def _ended(table: Table) -> Table:
    return replace(table, over=True, last_round=None, minutes_to_play=None)


def _rewrite_rule(table: Table, action: RewriteRule) -> Step[Table]:
    number = len(table.rules) if action.number is None else action.number
    if not 1 <= number <= len(table.rules):
        raise Refusal(Why.NO_SUCH_RULE)
    if action.text:
        _check_rule(action.text)
    rules = (*table.rules[: number - 1], *([action.text] if action.text else []), *table.rules[number:])
    return replace(table, rules=rules), (TableChanged(replace(action, number=number)),)


def _check_new_rule(table: Table, text: str) -> None:
    _check_rule(text)
    if len(table.rules) >= MOST_RULES:
        raise Refusal(Why.TOO_MANY_RULES, most=MOST_RULES)


def _check_rule(text: str) -> None:
    if len(text) > LONGEST_RULE:
        raise Refusal(Why.RULE_TOO_LONG, most=LONGEST_RULE)
