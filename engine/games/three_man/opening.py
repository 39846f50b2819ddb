"""Finding the first Three-Man: by a roll-off, or by the first three."""

from dataclasses import replace

from engine.actions import Dice, GameAction, Total
from engine.events import Counted
from engine.game import Awaiting, Standing, Step, total_of
from engine.games.three_man.moves import About, Crown, Crowned, Tied
from engine.games.three_man.phases import FirstThree, Opening, Phase, RollOff, Turn
from engine.games.three_man.sheet import DICE, THREE
from engine.refusals import Refusal, Why
from engine.seats import Player, Seats


def step(phase: Opening, action: GameAction, seats: Seats) -> Step[Phase]:
    if isinstance(action, Crown):
        return _crown(seats.find_present(action.player))
    if not isinstance(action, Dice | Total):
        raise Refusal(Why.NOT_NOW)
    now = standing(phase)
    player, total = now.turn, total_of(action, now.dice)
    if isinstance(phase, RollOff):
        after, events = _decide(replace(phase, waiting=phase.waiting[1:], totals=(*phase.totals, (player, total))))
    else:
        after, events = _crown(player) if total == THREE else (FirstThree(seats.after(player)), ())
    return after, (Counted(player, total), *events)


def _decide(phase: RollOff) -> Step[Phase]:
    if phase.waiting:
        return phase, ()
    highest = max(total for _, total in phase.totals)
    leaders = tuple(player for player, total in phase.totals if total == highest)
    if len(leaders) > 1:
        return RollOff(leaders, tie_break=True), (Tied(leaders),)
    return _crown(leaders[0])


def _crown(player: Player) -> Step[Phase]:
    return Turn(roller=player, three_man=player, crowned=frozenset({player})), (Crowned(player),)


def standing(phase: Opening) -> Standing:
    if isinstance(phase, RollOff):
        return Standing(phase.waiting[0], Awaiting.ROLL_OFF, DICE)
    return Standing(phase.roller, Awaiting.ROLL_OFF, dice=1, about=About.FIRST_THREE)


def vacate(phase: Opening, player: Player, heir: Player | None, seats: Seats) -> Step[Phase]:
    if heir:
        return _crown(heir)
    if isinstance(phase, FirstThree):
        return FirstThree(seats.after(player)) if player == phase.roller else phase, ()
    waiting = tuple(each for each in phase.waiting if each != player)
    totals = tuple(each for each in phase.totals if each[0] != player)
    if not waiting and not totals:
        return RollOff(seats.present), ()
    if phase.tie_break and len(waiting) == 1 and not totals:
        return _crown(waiting[0])
    return _decide(replace(phase, waiting=waiting, totals=totals))


def give_turn(phase: Opening, player: Player) -> Opening:
    if isinstance(phase, FirstThree):
        return FirstThree(player)
    if player not in phase.waiting:
        raise Refusal(Why.NOT_NOW)
    return replace(phase, waiting=(player, *(each for each in phase.waiting if each != player)))


def adapt(phase: Opening, seats: Seats, house_rules: frozenset[str]) -> Opening:
    """A table that changes its way of opening starts the opening again."""
    first_three = "first-three" in house_rules
    if first_three == isinstance(phase, FirstThree):
        return phase
    return FirstThree(seats.present[0]) if first_three else RollOff(seats.present)
