"""How Three-Man usually goes."""

from collections.abc import Iterator
from itertools import permutations

from engine.actions import Dice, GameAction, Name, NamedRoll, Skip, Throw, Total
from engine.games.three_man.moves import ROLL_NAMES, Crown, GiveDoubles, PassDice, Sloppy, SomeRoll, Thumbs
from engine.games.three_man.phases import Asked, FirstThree, Penalty, Phase, Turn
from engine.games.three_man.sheet import DICE, Ask
from engine.habits import Habits, Mentions
from engine.odds import chance_of_roll, chance_of_total
from engine.seats import Seats

# The shares of rolls that pass the dice, of any one answer to a question, and of anything else.
PASSING, ANSWER, SELDOM = 2 / 9, 0.2, 0.02


def usual(phase: Phase, action: GameAction) -> float:
    due = phase.due if isinstance(phase, Turn) else None
    share = SELDOM if isinstance(due, Asked) else 1
    match action:
        case Dice(roll) | NamedRoll(roll=roll):
            return share * float(chance_of_roll(roll))
        case Total(total) | SomeRoll(total):
            dice = due.dice if isinstance(due, Penalty) else 1 if isinstance(phase, FirstThree) else DICE
            return share * float(chance_of_total(total, dice))
        case Throw():
            return share * PASSING
    return ANSWER if due and action != Skip() else SELDOM


def unheard(phase: Phase, seats: Seats) -> Iterator[GameAction]:
    """A roll that keeps the turn leaves no trace, so it is not among them."""
    if not isinstance(phase, Turn):
        return
    yield Skip() if phase.due else PassDice()
    if isinstance(phase.due, Asked) and phase.due.drinker:
        # Whoever rolls the die was given it.
        yield from (GiveDoubles(None, seats.name(player)) for player in seats.present)


def implied(phase: Phase, mentions: Mentions) -> Iterator[GameAction]:
    if not isinstance(phase, Turn):
        yield from (*map(Crown, mentions.anybody), *map(Total, mentions.numbers))
        return
    if phase.may_hand_on or (isinstance(phase.due, Asked) and phase.due.ask is Ask.RULE):
        yield from map(Crown, mentions.players)
    match phase.due:
        case None:
            yield from (PassDice(), Sloppy(), *ROLL_NAMES[:-1], *map(SomeRoll, mentions.numbers))
            yield from map(Thumbs, mentions.anybody if phase.thumb_master else ())
        case Penalty():
            yield from map(Total, mentions.numbers)
        case Asked(Ask.DOUBLES):
            for drinker, roller in permutations((*mentions.players[:3], None), 2):
                yield GiveDoubles(drinker, roller)
        case Asked(Ask.NOSE):
            yield from (Name((player,)) for player in mentions.anybody)
        case Asked(Ask.MINORITY | Ask.DICE):
            yield from map(Name, filter(None, dict.fromkeys((mentions.players, mentions.anybody))))


HABITS = Habits(usual, unheard, implied)
