"""The round that the bluffing games share: claim, then believe and claim higher, or call and lift the cup.

A game matches its own cases first, such as what a call costs, and leaves the rest to `step`. The referee never sees
the dice, only what people say.
"""

from dataclasses import replace
from typing import Protocol, runtime_checkable

from engine.actions import Action, Dice, GameAction, Skip
from engine.dice import Roll
from engine.events import Dropped, Voided
from engine.game import Awaiting, Legal, Standing, Step, throws
from engine.games.bluffing.moves import (
    About,
    Believe,
    Believed,
    Call,
    Called,
    Claimed,
    GiveUp,
    Objection,
    Revealed,
    SayTop,
    SomeClaim,
    Verdict,
)  # fmt: skip
from engine.games.bluffing.ranking import Ranking
from engine.house_rules import up_to
from engine.refusals import Refusal, Why
from engine.seats import Player, Seats
from engine.stored import stored

HOUSE_RULES = ("equal-claims", "anyone-calls", "easy")
# Even doubled, it is a penalty of two digits.
RULE_VALUES = {"bluff": up_to(49)}


@stored("claim")
class Claim:
    claimant: Player
    roll: Roll
    top: bool
    ranking: Ranking
    """A round ends under the house rules that it began with."""
    over: Roll | None = None
    """The claim that it had to beat."""
    unheard: bool = False
    """Nobody caught the dice, so `roll` is only the least that they can have been."""


@runtime_checkable
class Phase(Protocol):
    """Any bluffing game's state."""

    @property
    def player(self) -> Player:
        """The one after the claimant, who answers the claim, and rolls when it is settled."""

    @property
    def claim(self) -> Claim | None: ...


@stored("claiming")
class Claiming:
    player: Player
    claim: Claim | None = None
    may_call: bool = False


@stored("responding")
class Responding:
    player: Player
    claim: Claim


@stored("revealing")
class Revealing:
    player: Player
    claim: Claim


Round = Claiming | Responding | Revealing


def step(phase: Phase, action: GameAction, seats: Seats, ranking: Ranking) -> Step[Round]:
    """`ranking` is for a new round."""
    match phase, action:
        case Claiming() | Responding(), Dice() | SayTop():
            claim = claim_of(phase, action, ranking)
            if falls_short(claim):
                raise Refusal(Objection.NOT_HIGHER, roll=claim.roll, to_beat=claim.over)
            return Responding(seats.after(phase.player), claim), (Claimed(phase.player, claim.roll, claim.top),)
        case Claiming() | Responding(), SomeClaim() if not (phase.claim and phase.claim.top):
            least = phase.claim or Claim(phase.player, ranking.ladder()[0], False, ranking)
            claim = replace(least, claimant=phase.player, unheard=True)
            return Responding(seats.after(phase.player), claim), (Claimed(phase.player, (), top=False),)
        case Responding(player, claim), Believe():
            return Claiming(player, claim, may_call=True), (Believed(player),)
        case Responding() | Claiming(may_call=True), Call() if phase.claim:
            return Revealing(phase.player, phase.claim), (Called(phase.player),)
        case (Revealing(), Call()) | (Claiming(claim=Claim()), Believe()):
            raise Refusal(Why.ECHO)
        case Claiming(claim=None), Call() | Believe() | GiveUp():
            raise Refusal(Objection.NO_CLAIM)
        case Revealing(), Skip():
            return Claiming(phase.player), (Dropped(),)
    raise Refusal(Why.NOT_NOW)


def claim_of(phase: Phase, action: Dice | SayTop, ranking: Ranking) -> Claim:
    """What the dice would claim, high enough or not."""
    last = phase.claim
    ranking = last.ranking if last else ranking
    roll, top = _said(action, ranking)
    if last and isinstance(phase, Responding):
        if (roll, top) == (last.roll, last.top) or (top and last.top):
            raise Refusal(Why.ECHO)
        if last.top:
            raise Refusal(Objection.NOTHING_BEATS_IT, player=phase.player)
    return Claim(phase.player, roll, top, ranking, over=last.roll if last else None)


def falls_short(claim: Claim) -> bool:
    if claim.top or not claim.over:
        return False
    equal = claim.ranking.equal_claims and claim.roll == claim.over
    return not equal and not claim.ranking.beats(claim.roll, claim.over)


def reveal(phase: Revealing, action: Dice | SayTop | Verdict) -> Revealed:
    claim = phase.claim
    if isinstance(action, Verdict):
        return Revealed(claim.claimant, phase.player, None, action.bluffed)
    shown, top = _said(action, claim.ranking)
    if claim.unheard and (top or not claim.ranking.beats(claim.roll, shown)):
        raise Refusal(Objection.CLAIM_UNHEARD)
    # A word for the top roll may stand for dice that do not rank as one, so it is judged as the top roll itself.
    true = top if claim.top else claim.ranking.bears_out(claim.ranking.ladder()[-1] if top else shown, claim.roll)
    return Revealed(claim.claimant, phase.player, shown, bluffed=not true)


def _said(action: Dice | SayTop, ranking: Ranking) -> tuple[Roll, bool]:
    """The dice that were named, and whether nothing beats them."""
    if len(action.roll) != ranking.dice:
        raise Refusal(Why.WRONG_DICE, dice=ranking.dice)
    return action.roll, isinstance(action, SayTop) or ranking.is_top(action.roll)


def standing(phase: Phase, dice: int) -> Standing:
    known = phase.claim.roll if phase.claim and not phase.claim.unheard else None
    now = Standing(phase.player, Awaiting.CLAIM, dice, claim=known)
    match phase:
        case Claiming(claim=Claim(unheard=True)):
            return replace(now, about=About.UNHEARD)
        case Claiming(claim=Claim(ranking=ranking)):
            return replace(now, about=About.TO_MATCH if ranking.equal_claims else About.TO_BEAT)
        case Responding():
            return replace(now, awaiting=Awaiting.RESPONSE, about=None if known else About.UNHEARD)
        case Revealing(claim=claim):
            return replace(now, awaiting=Awaiting.REVEAL, turn=claim.claimant)
    return now


def legal(now: Standing) -> Legal:
    dice = throws(now.dice)
    answers: dict[Awaiting, tuple[GameAction, ...]] = {
        Awaiting.RESPONSE: (Believe(), Call(), *dice),
        Awaiting.REVEAL: (Verdict(bluffed=False), Verdict(bluffed=True), *dice),
    }
    return Legal(answers.get(now.awaiting, dice), asides=(Call(), GiveUp(), Skip()))


def vacate(phase: Phase, player: Player, seats: Seats) -> Step[Claiming] | None:
    """None if the round goes on without them."""
    voided = () if phase == Claiming(phase.player) else (Voided(),)
    if player == phase.player:
        return Claiming(seats.after(player)), voided
    return (Claiming(phase.player), voided) if phase.claim and player == phase.claim.claimant else None


def give_turn(phase: Phase, player: Player, takes_over: bool) -> Round:
    """Whoever takes over answers the claim, unless it is their own or has been settled."""
    if not takes_over or not phase.claim or player == phase.claim.claimant:
        return Claiming(player)
    if isinstance(phase, Claiming) and not phase.may_call:
        return replace(phase, player=player)
    return Responding(player, phase.claim) if isinstance(phase, Claiming | Responding) else Claiming(player)


def anyone_may(action: Action, house_rules: frozenset[str]) -> bool:
    return action == Call() and "anyone-calls" in house_rules
