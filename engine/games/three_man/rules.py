"""Three-Man: the roll-off, the turn, and the title. What each roll does is in rulings.py."""

from dataclasses import dataclass, replace

from engine.actions import Crown, Dice, GameAction, GiveDoubles, MakeRule, Name, Skip, Sloppy, Total
from engine.dice import Roll, totalling
from engine.events import (
    Counted,
    Crowned,
    DiceSpilled,
    Drinks,
    Dropped,
    Event,
    Rolled,
    RuleMade,
    StreakGrew,
    Tied,
    TitleLoosened,
    Voided,
)
from engine.game import Awaiting, Game, Standing, Step, total_of
from engine.games.three_man.rulings import Ask, Seat, rulings_for
from engine.refusals import Refusal, Why
from engine.seats import Seats

DICE = 2


@dataclass(frozen=True)
class RollOff:
    waiting: tuple[str, ...]
    totals: tuple[tuple[str, int], ...] = ()
    tie_break: bool = False


@dataclass(frozen=True)
class Asked:
    ask: Ask
    roll: Roll


@dataclass(frozen=True)
class Penalty:
    """One die after `doubles` of that face, or both dice for a sloppy roll."""

    player: str
    doubles: int | None = None

    @property
    def dice(self) -> int:
        return 1 if self.doubles else DICE


@dataclass(frozen=True)
class Turn:
    roller: str
    three_man: str
    crowned: frozenset[str]
    """Everyone who has held the title."""
    due: Asked | Penalty | None = None
    may_hand_on: bool = False
    streak: int = 0


Phase = RollOff | Turn


def step(phase: Phase, action: GameAction, seats: Seats, house_rules: frozenset[str]) -> Step[Phase]:
    if isinstance(phase, RollOff):
        return _roll_off(phase, action)
    settled = replace(phase, due=None)
    match phase.due, action:
        case Penalty() as penalty, Dice() | Total():
            return settled, _pay(phase, penalty, total_of(action, penalty.dice), house_rules)
        case _, Dice() | Total():
            return _roll(settled, _thrown(action), seats)
        case Asked() | Penalty(), Skip():
            return settled, (Dropped(),)
        case Penalty(doubles=None), Sloppy():
            raise Refusal(Why.ECHO)
        case None | Asked(), Sloppy():
            return replace(phase, due=Penalty(phase.roller)), (DiceSpilled(phase.roller),)
        case _, Crown(player):
            return _hand_on(phase, player)
        case Asked(Ask.RULE), MakeRule(text):
            return settled, (RuleMade(text),)
        case Asked(Ask.DOUBLES, roll), GiveDoubles(drinker, roller) | Name((drinker, roller)):
            if len({drinker, roller, phase.roller}) < 3:
                raise Refusal(Why.TWO_OTHER_PLAYERS, player=phase.roller)
            return replace(phase, due=Penalty(roller, doubles=roll[0])), (Drinks(drinker, roll[0], "doubles"),)
        case Asked(Ask.DOUBLES), Name():
            raise Refusal(Why.TWO_OTHER_PLAYERS, player=phase.roller)
        case Asked(Ask.MINORITY), Name(players):
            minority, most = dict.fromkeys(players), len(seats.present) // 2
            if not 1 <= len(minority) <= most:
                raise Refusal(Why.NOT_A_MINORITY, most=most)
            return settled, tuple(Drinks(player, 1, "minority") for player in minority)
        case Asked(Ask.NOSE), Name(players):
            if len(set(players)) != 1:
                raise Refusal(Why.ONE_NOSE)
            return settled, (Drinks(players[0], 1, "nose"),)
    raise Refusal(Why.NOT_NOW)


def _roll_off(phase: RollOff, action: GameAction) -> Step[Phase]:
    match action:
        case Crown(player):
            return _crown_first(player)
        case Dice() | Total():
            player, total = phase.waiting[0], total_of(action, DICE)
            after, events = _decide(replace(phase, waiting=phase.waiting[1:], totals=(*phase.totals, (player, total))))
            return after, (Counted(player, total), *events)
    raise Refusal(Why.NOT_NOW)


def _decide(phase: RollOff) -> Step[Phase]:
    if phase.waiting:
        return phase, ()
    highest = max(total for _, total in phase.totals)
    leaders = tuple(player for player, total in phase.totals if total == highest)
    if len(leaders) > 1:
        return RollOff(leaders, tie_break=True), (Tied(leaders),)
    return _crown_first(leaders[0])


def _crown_first(player: str) -> Step[Phase]:
    return Turn(roller=player, three_man=player, crowned=frozenset({player})), (Crowned(player),)


def _crown(turn: Turn, player: str) -> Step[Turn]:
    return replace(turn, three_man=player, crowned=turn.crowned | {player}, may_hand_on=False), (Crowned(player),)


def _hand_on(turn: Turn, player: str) -> Step[Phase]:
    if player == turn.three_man:
        raise Refusal(Why.ALREADY_THREE_MAN, player=player)
    if isinstance(turn.due, Asked) and turn.due.ask is Ask.RULE:
        return _crown(replace(turn, due=None), player)
    if not turn.may_hand_on:
        raise Refusal(Why.TITLE_STAYS, player=turn.three_man)
    return _crown(turn, player)


def _thrown(action: Dice | Total) -> Roll:
    total = total_of(action, DICE)
    roll, *others = [action.roll] if isinstance(action, Dice) else totalling(total)
    if others:
        raise Refusal(Why.TOTAL_NOT_ENOUGH)
    return roll


def _roll(turn: Turn, roll: Roll, seats: Seats) -> Step[Phase]:
    roller, rulings = turn.roller, rulings_for(roll)
    events: list[Event] = [Rolled(roller, roll, tuple(ruling.name for ruling in rulings))]
    if not rulings:
        return give_turn(turn, seats.left_of(roller)), tuple(events)
    drinkers = {
        Seat.THREE_MAN: (turn.three_man,),
        Seat.LEFT: (seats.left_of(roller),),
        Seat.RIGHT: (seats.right_of(roller),),
        Seat.EVERYBODY: seats.present,
    }
    due = None
    for ruling in rulings:
        if isinstance(ruling.effect, Ask):
            due = Asked(ruling.effect, roll)
        else:
            events += (Drinks(player, 1, ruling.name) for player in drinkers[ruling.effect])
    may_hand_on = roller == turn.three_man and 3 in roll
    if may_hand_on or (due and due.ask is Ask.RULE):
        events.append(TitleLoosened(turn.three_man, tuple(name for name in seats.present if name not in turn.crowned)))
    events.append(StreakGrew(roller, turn.streak + 1))
    return replace(turn, due=due, may_hand_on=may_hand_on, streak=turn.streak + 1), tuple(events)


def _pay(turn: Turn, penalty: Penalty, total: int, house_rules: frozenset[str]) -> tuple[Event, ...]:
    counted = Counted(penalty.player, total)
    if total == penalty.doubles and "retaliation" in house_rules:
        return counted, Drinks(turn.roller, total, "retaliation")
    return counted, Drinks(penalty.player, total, "doubles" if penalty.doubles else "sloppy dice")


def standing(phase: Phase) -> Standing:
    if isinstance(phase, RollOff):
        return Standing(phase.waiting[0], Awaiting.ROLL_OFF, DICE)
    now = Standing(phase.roller, Awaiting.ROLL, DICE, three_man=phase.three_man, streak=phase.streak)
    match phase.due:
        case Penalty() as penalty:
            return replace(now, awaiting=Awaiting.PENALTY_ROLL, turn=penalty.player, dice=penalty.dice)
        case Asked(Ask.RULE):
            return replace(now, awaiting=Awaiting.RULE, about="or title")
        case Asked(ask):
            return replace(now, awaiting=Awaiting.NAMES, about=ask.value)
    return now


def seat(phase: Phase, player: str) -> Phase:
    if isinstance(phase, RollOff) and not phase.tie_break:
        return replace(phase, waiting=(*phase.waiting, player))
    return phase


def vacate(phase: Phase, player: str, heir: str | None, seats: Seats) -> Step[Phase]:
    if isinstance(phase, RollOff):
        waiting = tuple(name for name in phase.waiting if name != player)
        totals = tuple(each for each in phase.totals if each[0] != player)
        if heir:
            return _crown_first(heir)
        if not waiting and not totals:
            return RollOff(seats.present), ()
        if phase.tie_break and len(waiting) == 1 and not totals:
            return _crown_first(waiting[0])
        return _decide(replace(phase, waiting=waiting, totals=totals))
    events: tuple[Event, ...] = ()
    if phase.due and player in (phase.roller, standing(phase).turn):
        phase, events = replace(phase, due=None), (Voided(),)
    if player == phase.three_man:
        phase, crowning = _crown(phase, heir or seats.left_of(player))
        events += crowning
    return give_turn(phase, seats.left_of(player)) if player == phase.roller else phase, events


def give_turn(phase: Phase, player: str) -> Phase:
    if isinstance(phase, Turn):
        return Turn(player, phase.three_man, phase.crowned)
    if player not in phase.waiting:
        raise Refusal(Why.NOT_NOW)
    return replace(phase, waiting=(player, *(name for name in phase.waiting if name != player)))


GAME: Game[Phase] = Game(
    name="three-man",
    dice=DICE,
    fewest=3,
    most=30,
    house_rules=("retaliation",),
    start=lambda seats: RollOff(seats.present),
    step=step,
    standing=standing,
    seat=seat,
    vacate=vacate,
    give_turn=give_turn,
)
