"""Three-Man: the roll-off, the turn, and the title. What each roll does is in rulings.py."""

from dataclasses import replace

from engine.actions import Dice, GameAction, MakeRule, Name, Skip, Total
from engine.dice import Roll, totalling
from engine.events import Counted, Drinks, Dropped, Event, Rolled, RuleMade, Voided
from engine.game import Awaiting, Game, Legal, Naming, Standing, Step, throws, total_of
from engine.games.three_man.moves import (
    About,
    Crown,
    Crowned,
    DiceSpilled,
    GiveDoubles,
    Objection,
    Reason,
    Sloppy,
    StreakGrew,
    Tied,
    TitleLoosened,
    longest_streak,
)
from engine.games.three_man.rulings import Ask, Seat, rulings_for
from engine.refusals import Refusal, Why
from engine.seats import Player, Seats
from engine.stored import stored

DICE = 2
TITLE = "three_man"


@stored("roll-off")
class RollOff:
    waiting: tuple[Player, ...]
    totals: tuple[tuple[Player, int], ...] = ()
    tie_break: bool = False


@stored("asked")
class Asked:
    ask: Ask
    roll: Roll
    drinker: Player | None = None
    roller: Player | None = None
    """One of the two may be known already, after half an answer to doubles."""


@stored("penalty")
class Penalty:
    """One die after `doubles` of that face, or both dice for a sloppy roll."""

    player: Player
    doubles: int | None = None

    @property
    def dice(self) -> int:
        return 1 if self.doubles else DICE


@stored("turn")
class Turn:
    roller: Player
    three_man: Player
    crowned: frozenset[Player]
    """Everyone who has held the title."""
    due: Asked | Penalty | None = None
    may_hand_on: bool = False
    streak: int = 0


Phase = RollOff | Turn


def step(phase: Phase, action: GameAction, seats: Seats, house_rules: frozenset[str]) -> Step[Phase]:
    if isinstance(phase, RollOff):
        return _roll_off(phase, action, seats)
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
        case _, Crown(name):
            return _hand_on(phase, seats.find_present(name))
        case Asked(Ask.RULE), MakeRule(text):
            return settled, (RuleMade(text),)
        case Asked(Ask.DOUBLES) as asked, GiveDoubles(drinker, roller) | Name((drinker, roller)):
            return _give_doubles(phase, asked, drinker, roller, seats)
        case Asked(Ask.DOUBLES) as asked, Name((name,)):
            return _give_doubles(phase, asked, None if asked.drinker else name, name if asked.drinker else None, seats)
        case Asked(Ask.DOUBLES), Name():
            raise Refusal(Objection.TWO_OTHER_PLAYERS, player=phase.roller)
        case Asked(Ask.MINORITY), Name(names):
            minority, most = dict.fromkeys(map(seats.find_present, names)), len(seats.present) // 2
            if not 1 <= len(minority) <= most:
                raise Refusal(Objection.NOT_A_MINORITY, most=most)
            return settled, tuple(Drinks(player, 1, Reason.MINORITY) for player in minority)
        case Asked(Ask.NOSE), Name(names):
            if len(set(names)) != 1:
                raise Refusal(Objection.ONE_NOSE)
            return settled, (Drinks(seats.find_present(names[0]), 1, Reason.NOSE),)
    raise Refusal(Why.NOT_NOW)


def _give_doubles(turn: Turn, asked: Asked, drinks: str | None, rolls: str | None, seats: Seats) -> Step[Phase]:
    drinker = seats.find_present(drinks) if drinks else asked.drinker
    roller = seats.find_present(rolls) if rolls else asked.roller
    if drinker == roller or turn.roller in (drinker, roller):
        raise Refusal(Objection.TWO_OTHER_PLAYERS, player=turn.roller)
    if not drinker or not roller:
        return replace(turn, due=replace(asked, drinker=drinker, roller=roller)), ()
    face = asked.roll[0]
    return replace(turn, due=Penalty(roller, doubles=face)), (Drinks(drinker, face, Reason.DOUBLES),)


def _roll_off(phase: RollOff, action: GameAction, seats: Seats) -> Step[Phase]:
    match action:
        case Crown(name):
            return _crown_first(seats.find_present(name))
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


def _crown_first(player: Player) -> Step[Phase]:
    return Turn(roller=player, three_man=player, crowned=frozenset({player})), (Crowned(player),)


def _crown(turn: Turn, player: Player) -> Step[Turn]:
    return replace(turn, three_man=player, crowned=turn.crowned | {player}, may_hand_on=False), (Crowned(player),)


def _hand_on(turn: Turn, player: Player) -> Step[Phase]:
    if player == turn.three_man:
        raise Refusal(Objection.ALREADY_THREE_MAN, player=player)
    if isinstance(turn.due, Asked) and turn.due.ask is Ask.RULE:
        return _crown(replace(turn, due=None), player)
    if not turn.may_hand_on:
        raise Refusal(Objection.TITLE_STAYS, player=turn.three_man)
    return _crown(turn, player)


def _thrown(action: Dice | Total) -> Roll:
    total = total_of(action, DICE)
    roll, *others = [action.roll] if isinstance(action, Dice) else totalling(total)
    if others:
        raise Refusal(Objection.TOTAL_NOT_ENOUGH)
    return roll


def _roll(turn: Turn, roll: Roll, seats: Seats) -> Step[Phase]:
    roller, rulings = turn.roller, rulings_for(roll)
    events: list[Event] = [Rolled(roller, roll, tuple(ruling.name for ruling in rulings))]
    if not rulings:
        return give_turn(turn, seats.after(roller)), tuple(events)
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
        events.append(TitleLoosened(turn.three_man, tuple(each for each in seats.present if each not in turn.crowned)))
    events.append(StreakGrew(roller, turn.streak + 1))
    return replace(turn, due=due, may_hand_on=may_hand_on, streak=turn.streak + 1), tuple(events)


def _pay(turn: Turn, penalty: Penalty, total: int, house_rules: frozenset[str]) -> tuple[Event, ...]:
    counted = Counted(penalty.player, total)
    if total == penalty.doubles and "retaliation" in house_rules:
        return counted, Drinks(turn.roller, total, Reason.RETALIATION)
    return counted, Drinks(penalty.player, total, Reason.DOUBLES if penalty.doubles else Reason.SLOPPY_DICE)


def standing(phase: Phase) -> Standing:
    if isinstance(phase, RollOff):
        return Standing(phase.waiting[0], Awaiting.ROLL_OFF, DICE)
    now = Standing(phase.roller, Awaiting.ROLL, DICE, titles={TITLE: phase.three_man})
    match phase.due:
        case Penalty() as penalty:
            return replace(now, awaiting=Awaiting.PENALTY_ROLL, turn=penalty.player, dice=penalty.dice)
        case Asked(Ask.RULE):
            return replace(now, awaiting=Awaiting.RULE)
        case Asked(ask, _, drinker, roller):
            about = About.ROLLER if drinker else About.DRINKER if roller else ask
            return replace(now, awaiting=Awaiting.NAMES, about=about)
    return now


def legal(phase: Phase, seats: Seats) -> Legal:
    now, present = standing(phase), tuple(map(seats.name, seats.present))
    dice = throws(now.dice)
    asides = *map(Crown, present), Sloppy(), Skip(), *dice
    due = phase.due if isinstance(phase, Turn) else None
    taken = (now.turn, due.drinker, due.roller) if isinstance(due, Asked) else ()
    others = tuple(seats.name(player) for player in seats.present if player not in taken)
    namings: dict[object, Naming] = {
        Ask.DOUBLES: Naming(others, fewest=2, most=2),
        **dict.fromkeys(About, Naming(others)),
        Ask.MINORITY: Naming(present, most=len(present) // 2),
        Ask.NOSE: Naming(present),
    }
    asked = now.awaiting in (Awaiting.NAMES, Awaiting.RULE)
    return Legal(() if asked else dice, asides, namings.get(now.about), rule=now.awaiting is Awaiting.RULE)


def seat(phase: Phase, player: Player) -> Phase:
    if isinstance(phase, RollOff) and not phase.tie_break:
        return replace(phase, waiting=(*phase.waiting, player))
    return phase


def vacate(phase: Phase, player: Player, heir: Player | None, seats: Seats) -> Step[Phase]:
    if isinstance(phase, RollOff):
        waiting = tuple(each for each in phase.waiting if each != player)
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
    if isinstance(phase.due, Asked) and player in (phase.due.drinker, phase.due.roller):
        phase = replace(phase, due=Asked(phase.due.ask, phase.due.roll))
    if player == phase.three_man:
        phase, crowning = _crown(phase, heir or seats.left_of(player))
        events += crowning
    return give_turn(phase, seats.after(player)) if player == phase.roller else phase, events


def give_turn(phase: Phase, player: Player, takes_over: bool = False) -> Phase:
    if isinstance(phase, Turn):
        if takes_over and isinstance(phase.due, Penalty) and phase.due.doubles and player != phase.roller:
            return replace(phase, due=replace(phase.due, player=player))
        return Turn(player, phase.three_man, phase.crowned)
    if player not in phase.waiting:
        raise Refusal(Why.NOT_NOW)
    return replace(phase, waiting=(player, *(each for each in phase.waiting if each != player)))


GAME: Game[Phase] = Game(
    name="three-man",
    dice=DICE,
    fewest=3,
    most=30,
    usual_wait=Awaiting.ROLL,
    house_rules=("retaliation",),
    start=lambda seats: RollOff(seats.present),
    step=step,
    standing=standing,
    legal=legal,
    seat=seat,
    vacate=vacate,
    give_turn=give_turn,
    records={"longest_streak": longest_streak},
    titles=(TITLE,),
)
