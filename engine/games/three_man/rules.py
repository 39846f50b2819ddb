"""Three-Man: the turn and the titles. What each roll does is in sheet.py."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.actions import Dice, GameAction, MakeRule, Name, Skip, Total
from engine.dice import Roll, totalling
from engine.events import Drinks, Dropped, Event, Rolled, RuleMade, Voided
from engine.game import Awaiting, Game, Legal, Naming, Standing, Step, counted, throws, total_of
from engine.games.three_man import doubles, opening
from engine.games.three_man.habits import HABITS
from engine.games.three_man.moves import (
    ROLL_NAMES,
    About,
    Crown,
    Crowned,
    DiceSpilled,
    GiveDoubles,
    Objection,
    PassDice,
    Reason,
    RollName,
    Sloppy,
    SomeRoll,
    StreakGrew,
    ThumbMoved,
    Thumbs,
    TitleLoosened,
    WordsCalled,
    longest_streak,
)
from engine.games.three_man.phases import Asked, Due, Penalty, Phase, RollOff, Turn
from engine.games.three_man.sheet import (
    DICE,
    EFFECTS,
    NOTHING,
    ROLLS,
    SHORTHANDS,
    THREE,
    Ask,
    Honour,
    Seat,
    Sheet,
    Words,
    check,
    sheet_under,
    switch,
)
from engine.refusals import Refusal, Why
from engine.seats import Player, Seats

TITLE, THUMB_MASTER = "three_man", "thumb_master"


def step(phase: Phase, action: GameAction, seats: Seats, house_rules: frozenset[str]) -> Step[Phase]:
    if not isinstance(phase, Turn):
        return opening.step(phase, action, seats)
    sheet = sheet_under(house_rules)
    match phase.due, action:
        case Penalty() as penalty, Dice() | Total():
            return phase.settled(), doubles.pay(
                phase, penalty, counted(penalty.player, action, penalty.dice), house_rules
            )
        case _, Dice() | Total():
            return _roll(phase, (_thrown(action),), sheet, seats)
        case None | Asked(), SomeRoll():
            return _roll(phase, action.could_be, sheet, seats)
        case None | Asked(), PassDice():
            return _pass(phase, (), seats)
        case _, RollName():
            return _roll_by_name(phase, action.effect, sheet, seats)
        case Asked() | Penalty(), Skip():
            return phase.settled(), (Dropped(),)
        case Penalty(doubles=None), Sloppy():
            raise Refusal(Why.ECHO)
        case None | Asked(), Sloppy():
            return replace(phase.owing(Penalty(phase.roller)), shout=None), (DiceSpilled(phase.roller),)
        case _, Crown(name):
            return _hand_on(phase, seats.find_present(name))
        case _, Thumbs(name):
            return phase, (_last_thumb(phase, name, seats),)
        case Asked() as asked, _:
            return _answer(phase, asked, action, seats)
    raise Refusal(Why.NOT_NOW)


def _answer(turn: Turn, asked: Asked, action: GameAction, seats: Seats) -> Step[Turn]:
    match asked.ask, action:
        case Ask.RULE, MakeRule(text):
            return turn.settled(), (RuleMade(text),)
        case Ask.DOUBLES, GiveDoubles(drinker, roller) | Name((drinker, roller)):
            return doubles.give_drinks(turn, asked, drinker, roller, seats)
        case Ask.DOUBLES, Name((name,)):
            drinker, roller = (None, name) if asked.drinker else (name, None)
            return doubles.give_drinks(turn, asked, drinker, roller, seats)
        case Ask.DOUBLES, Name():
            raise Refusal(Objection.TWO_OTHER_PLAYERS, player=turn.roller)
        case Ask.DICE, GiveDoubles(drinker, roller):
            return doubles.give_dice(turn, asked, [*filter(None, (drinker, roller))], seats, one_die=not roller)
        case Ask.DICE, Name(names):
            return doubles.give_dice(turn, asked, names, seats)
        case Ask.MINORITY, Name(names):
            minority, most = dict.fromkeys(map(seats.find_present, names)), len(seats.present) // 2
            if not 1 <= len(minority) <= most:
                raise Refusal(Objection.NOT_A_MINORITY, most=most)
            return turn.settled(), tuple(Drinks(player, 1, Reason.MINORITY) for player in minority)
        case Ask.NOSE, Name(names):
            if len(set(names)) != 1:
                raise Refusal(Objection.ONE_NOSE)
            return turn.settled(), (Drinks(seats.find_present(names[0]), 1, Reason.NOSE),)
    raise Refusal(Why.NOT_NOW)


def _last_thumb(turn: Turn, name: str | None, seats: Seats) -> Drinks:
    if not turn.thumb_master:
        raise Refusal(Objection.NO_THUMB_MASTER)
    if not name:
        raise Refusal(Objection.WHOSE_THUMB)
    if (player := seats.find_present(name)) == turn.thumb_master:
        raise Refusal(Objection.THUMB_MASTER_IS_FIRST, player=player)
    return Drinks(player, 1, Reason.THUMBS)


def _crown(turn: Turn, player: Player) -> Step[Turn]:
    return replace(turn, three_man=player, crowned=turn.crowned | {player}, may_hand_on=False), (Crowned(player),)


def _hand_on(turn: Turn, player: Player) -> Step[Turn]:
    if player == turn.three_man:
        raise Refusal(Objection.ALREADY_THREE_MAN, player=player)
    if turn.may_hand_on:
        return _crown(turn, player)
    if isinstance(turn.due, Asked) and turn.due.ask is Ask.RULE:
        return _crown(turn.settled(), player)
    raise Refusal(Objection.TITLE_STAYS, player=turn.three_man)


def _thrown(action: Dice | Total) -> Roll:
    total = total_of(action, DICE)
    roll, *others = [action.roll] if isinstance(action, Dice) else totalling(total)
    if others:
        raise Refusal(Objection.TOTAL_NOT_ENOUGH)
    return roll


def _roll_by_name(turn: Turn, name: str, sheet: Sheet, seats: Seats) -> Step[Turn]:
    """A name is enough if every roll of that name does the same."""
    if name == turn.shout:
        # Nearly a quarter of all rolls do nothing, so that one may well be the next player's.
        raise Refusal(Objection.SAME_AGAIN, player=turn.roller) if name == NOTHING else Refusal(Why.ECHO)
    if turn.due:
        raise Refusal(Why.NOT_NOW)
    rolls = sheet.rolls_called(name)
    if len({sheet.rulings_for(roll) for roll in rolls}) != 1:
        raise Refusal(Objection.TOTAL_NOT_ENOUGH)
    after, events = _roll(turn, rolls, sheet, seats)
    return replace(after, shout=None) if name == NOTHING else after, events


def _pass(turn: Turn, roll: Roll, seats: Seats) -> Step[Turn]:
    return replace(turn.passed_to(seats.after(turn.roller)), shout=NOTHING), (Rolled(turn.roller, roll, ()),)


def _roll(turn: Turn, rolls: Sequence[Roll], sheet: Sheet, seats: Seats) -> Step[Turn]:
    """The dice show one of these rolls, and do what all of them would."""
    each, roller = [sheet.rulings_for(roll) for roll in rolls], turn.roller
    shown = rolls[0] if len(rolls) == 1 else ()
    if rolls and not any(each):
        return _pass(turn, shown, seats)
    if not (rulings := [ruling for first in each[:1] for ruling in first if all(ruling in own for own in each)]):
        raise Refusal(Objection.TOTAL_NOT_ENOUGH)
    events: list[Event] = [Rolled(roller, shown, tuple(ruling.name for ruling in rulings))]
    asks = [ruling.effect for ruling in rulings if isinstance(ruling.effect, Ask)]
    for ruling in rulings:
        if isinstance(ruling.effect, Seat):
            events += (Drinks(player, 1, ruling.name) for player in _drinkers(ruling.effect, turn, seats))
        elif ruling.effect is Honour.THUMB:
            turn = replace(turn, thumb_master=roller)
            events.append(ThumbMoved(roller))
        elif isinstance(ruling.effect, Words):
            events.append(WordsCalled(ruling.effect.text))
    may_hand_on = roller == turn.three_man and any(THREE in roll for roll in rolls)
    if (may_hand_on and shown) or asks == [Ask.RULE]:
        events.append(TitleLoosened(turn.three_man, tuple(each for each in seats.present if each not in turn.crowned)))
    events.append(StreakGrew(roller, turn.streak + 1))
    shout = sheet.effect_of(rolls[0]) if rolls[0] in sheet.own else None
    turn = replace(turn, may_hand_on=may_hand_on, streak=turn.streak + 1, shout=shout)
    return turn.owing(*(Asked(ask, rolls[0]) for ask in asks)), tuple(events)


def _drinkers(seat: Seat, turn: Turn, seats: Seats) -> tuple[Player, ...]:
    roller = turn.roller
    return {
        Seat.LEFT: (seats.left_of(roller),),
        Seat.RIGHT: (seats.right_of(roller),),
        Seat.ACROSS: (across_from(roller, seats),),
        Seat.ROLLER: (roller,),
        Seat.THREE_MAN: (turn.three_man,),
        Seat.EVERYBODY: seats.present,
    }[seat]


def across_from(player: Player, seats: Seats) -> Player:
    """Half the table to the left. With an odd number present, that is the nearer of the two."""
    present = seats.present
    return present[(present.index(player) + len(present) // 2) % len(present)]


def standing(phase: Phase) -> Standing:
    if not isinstance(phase, Turn):
        return opening.standing(phase)
    titles = {TITLE: phase.three_man} | ({THUMB_MASTER: phase.thumb_master} if phase.thumb_master else {})
    now = Standing(phase.roller, Awaiting.ROLL, DICE, titles=titles)
    match phase.due:
        case Penalty() as penalty:
            return replace(now, awaiting=Awaiting.PENALTY_ROLL, turn=penalty.player, dice=penalty.dice)
        case Asked(Ask.RULE):
            return replace(now, awaiting=Awaiting.RULE)
        case Asked(Ask.DICE, roller=first):
            return replace(now, awaiting=Awaiting.NAMES, about=About.OTHER_DIE if first else Ask.DICE)
        case Asked(ask, _, drinker, roller):
            about = About.ROLLER if drinker else About.DRINKER if roller else ask
            return replace(now, awaiting=Awaiting.NAMES, about=about)
    return now


def legal(phase: Phase, seats: Seats) -> Legal:
    now, present = standing(phase), tuple(map(seats.name, seats.present))
    dice = throws(now.dice)
    asides = *map(Crown, present), *map(Thumbs, present), Sloppy(), Skip(), *ROLL_NAMES, *dice
    due = phase.due if isinstance(phase, Turn) else None
    taken = (due.drinker, due.roller) if isinstance(due, Asked) and due.ask is Ask.DOUBLES else ()
    others = tuple(seats.name(player) for player in seats.present if player not in (now.turn, *taken))
    namings: dict[object, Naming] = {
        Ask.DOUBLES: Naming(others, fewest=2, most=2),
        Ask.DICE: Naming(others, most=2),
        **dict.fromkeys((About.DRINKER, About.ROLLER, About.OTHER_DIE), Naming(others)),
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
    if not isinstance(phase, Turn):
        return opening.vacate(phase, player, heir, seats)
    dues = () if player == phase.roller else tuple(_dues_without(phase, player))
    events: tuple[Event, ...] = (Voided(),) if len(dues) < len(phase.dues) else ()
    turn = phase.owing(*dues)
    if player == turn.three_man:
        turn, crowning = _crown(turn, heir or seats.left_of(player))
        events += crowning
    if player == turn.thumb_master:
        turn, events = replace(turn, thumb_master=None), (*events, ThumbMoved(None))
    return turn.passed_to(seats.after(player)) if player == turn.roller else turn, events


def _dues_without(turn: Turn, player: Player) -> Iterator[Due]:
    for due in turn.dues:
        if isinstance(due, Asked):
            yield Asked(due.ask, due.roll) if player in (due.drinker, due.roller) else due
        elif due.player != player:
            yield due


def give_turn(phase: Phase, player: Player, takes_over: bool = False) -> Phase:
    if not isinstance(phase, Turn):
        return opening.give_turn(phase, player)
    if not (takes_over and isinstance(phase.due, Penalty) and phase.due.doubles and player != phase.roller):
        return phase.passed_to(player)
    # If they hold the other die, the two of them just roll in the other order.
    swapped = {phase.due.player: player, player: phase.due.player}
    return phase.owing(
        *(
            replace(due, player=swapped.get(due.player, due.player)) if isinstance(due, Penalty) else due
            for due in phase.dues
        )
    )


def adapt(phase: Phase, seats: Seats, house_rules: frozenset[str]) -> Step[Phase]:
    """A new sheet counts from the next roll, but a question that is still open goes by it, or lapses."""
    if not isinstance(phase, Turn):
        return opening.adapt(phase, seats, house_rules), ()
    sheet, due = sheet_under(house_rules), phase.due
    if isinstance(due, Asked) and due.ask in (Ask.DOUBLES, Ask.DICE) and due.ask is not sheet.doubles:
        phase = phase.settled(Asked(sheet.doubles, due.roll))
    if lapsed := [ask for ask in (Ask.NOSE, Ask.MINORITY, Ask.RULE) if phase.due and not sheet.rolls_called(ask)]:
        phase = phase.owing(*(each for each in phase.dues if not (isinstance(each, Asked) and each.ask in lapsed)))
    if phase.thumb_master and not sheet.rolls_called(Honour.THUMB):
        return replace(phase, thumb_master=None), (ThumbMoved(None),)
    return phase, ()


GAME: Game[Phase] = Game(
    name="three-man",
    dice=DICE,
    fewest=3,
    most=30,
    usual_wait=Awaiting.ROLL,
    house_rules=("retaliation", "totals", "give-dice", "first-three"),
    rule_values=dict.fromkeys(ROLLS, (*EFFECTS, NOTHING)),
    takes_words=True,
    shorthands=SHORTHANDS,
    switch=switch,
    check_rules=check,
    adapt=adapt,
    start=lambda seats: RollOff(seats.present),
    step=step,
    standing=standing,
    legal=legal,
    habits=HABITS,
    seat=seat,
    vacate=vacate,
    give_turn=give_turn,
    records={"longest_streak": longest_streak},
    titles=(TITLE, THUMB_MASTER),
)
