"""How Mexican usually goes, beyond the bluffing round."""

from engine.actions import Answer, Dice, GameAction, MakeRule, Skip, Total
from engine.games.bluffing import habits as shared
from engine.games.bluffing.moves import Call, SomeClaim
from engine.games.mexican.moves import Flip
from engine.games.mexican.phases import Confirming, Flipping, Lawmaking, Paying, Phase
from engine.habits import Habits, Mentions
from engine.odds import chance_of_roll, chance_of_total
from engine.seats import Seats


def usual(phase: Phase, action: GameAction) -> float:
    match phase, action:
        case Paying(), Dice(roll):
            return float(chance_of_roll(roll))
        case Paying(dice=dice), Total(number):
            return float(chance_of_total(number, dice))
        case _, Flip() | Answer() | MakeRule():
            return 1 / 2
    return shared.usual(phase, action)


def unheard(phase: Phase, seats: Seats) -> tuple[GameAction, ...]:
    match phase:
        case Confirming():
            return Answer(yes=True), Answer(yes=False)
        case Flipping():
            return Flip(caught=True), Flip(caught=False), Skip()
        case Paying() | Lawmaking():
            return (Skip(),)
    return shared.unheard(phase)


def implied(phase: Phase, mentions: Mentions) -> tuple[GameAction, ...]:
    match phase:
        case Confirming():
            return (Answer(yes=True),)
        case Flipping():
            return Flip(caught=True), Flip(caught=False), Call()
        case Paying():
            return tuple(map(Total, mentions.numbers))
        case Lawmaking():
            return ()
    return shared.implied(phase)


HABITS = Habits(usual, unheard, implied, garbled=(SomeClaim(),))
