"""Mexican: claim, believe or call, and flip. The referee never sees the dice, only what people say."""

from dataclasses import replace

from engine.actions import Answer, Dice, GameAction, MakeRule, Skip, Total
from engine.dice import Roll
from engine.events import Counted, Drinks, Dropped, Rolled, RuleMade, Voided
from engine.game import Awaiting, Game, Legal, Standing, Step, throws, total_of
from engine.games.bluffing.moves import (
    Believe,
    Believed,
    Call,
    Called,
    Claimed,
    FellShort,
    GiveUp,
    Objection,
    Revealed,
    Verdict,
    bluffs_caught,
)
from engine.games.mexican.moves import About, Flip, Flipped, Reason, SayMexican
from engine.games.mexican.ranking import MEXICAN, Ranking
from engine.refusals import Refusal, Why
from engine.seats import Player, Seats
from engine.stored import stored

DICE = 3
CALL_PENALTY = 2
SHORT_PENALTY = 10


@stored("claim")
class Claim:
    claimant: Player
    roll: Roll
    mexican: bool
    ranking: Ranking
    """A round ends under the house rules that it began with."""


# In every phase, `player` is the one after the claimant: they answer the claim, and roll when it is settled.


@stored("claiming")
class Claiming:
    player: Player
    claim: Claim | None = None
    may_call: bool = False


@stored("responding")
class Responding:
    player: Player
    claim: Claim


@stored("confirming")
class Confirming:
    player: Player
    claim: Claim
    before: Claiming | Responding


@stored("revealing")
class Revealing:
    player: Player
    claim: Claim


@stored("flipping")
class Flipping:
    player: Player
    claim: Claim
    flipper: Player
    doubled: bool = False
    may_call: bool = False


@stored("paying")
class Paying:
    player: Player
    claim: Claim
    flipper: Player
    doubled: bool
    dice: int


@stored("lawmaking")
class Lawmaking:
    player: Player
    claim: Claim | None


Phase = Claiming | Responding | Confirming | Revealing | Flipping | Paying | Lawmaking


def step(phase: Phase, action: GameAction, seats: Seats, house_rules: frozenset[str]) -> Step[Phase]:
    match phase, action:
        case Claiming() | Responding(), Dice() | SayMexican():
            return _claim(phase, action, seats, house_rules)
        case Confirming(before=before), Dice() | SayMexican():
            if isinstance(before, Responding) and action == Dice(phase.claim.roll):
                raise Refusal(Why.ECHO)
            return _claim(before, action, seats, house_rules)
        case Responding(player, claim), Believe():
            if claim.mexican:
                return Flipping(player, claim, flipper=player, may_call=True), (Believed(player),)
            return Claiming(player, claim, may_call=True), (Believed(player),)
        case Responding() | Claiming(may_call=True) | Flipping(may_call=True), Call() if phase.claim:
            return Revealing(phase.player, phase.claim), (Called(phase.player),)
        case (Revealing(), Call()) | (Claiming(claim=Claim()) | Flipping(may_call=True), Believe()):
            raise Refusal(Why.ECHO)
        case Claiming(claim=None), Call() | Believe() | GiveUp():
            raise Refusal(Objection.NO_CLAIM)
        case Responding(), GiveUp():
            raise Refusal(Objection.CALL_INSTEAD, player=phase.player)
        case (Claiming() | Confirming(), GiveUp()) | (Confirming(), Answer(yes=True)):
            return Claiming(seats.after(phase.player)), (Drinks(phase.player, SHORT_PENALTY, Reason.FELL_SHORT),)
        case Confirming(before=before), Answer(yes=False):
            return before, (Dropped(),)
        case Revealing(), Dice() | SayMexican() | Verdict():
            return _reveal(phase, action)
        case Flipping(player, claim, flipper, doubled), Flip(caught):
            return Paying(player, claim, flipper, doubled, dice=1 if caught else 2), (Flipped(flipper, caught),)
        case Paying(player, _, flipper, doubled, dice), Dice() | Total():
            total = total_of(action, dice)
            drinks = Drinks(flipper, total * (2 if doubled else 1), Reason.FLIP)
            return Claiming(player), (Counted(flipper, total), drinks)
        case Revealing() | Flipping() | Paying(), Skip():
            return Claiming(phase.player), (Dropped(),)
        case Lawmaking(player, to_beat), MakeRule(text):
            return Claiming(player, to_beat), (RuleMade(text),)
        case Lawmaking(player, to_beat), Skip():
            return Claiming(player, to_beat), (Dropped(),)
        case Lawmaking(player, to_beat), Dice() | SayMexican():
            return _claim(Claiming(player, to_beat), action, seats, house_rules)
    raise Refusal(Why.NOT_NOW)


def _claim(
    phase: Claiming | Responding, action: Dice | SayMexican, seats: Seats, house_rules: frozenset[str]
) -> Step[Phase]:
    player, to_beat = phase.player, phase.claim
    ranking = to_beat.ranking if to_beat else Ranking.under(house_rules)
    roll, mexican = _said(action, ranking)
    if isinstance(phase, Responding):
        if (roll, mexican) == (phase.claim.roll, phase.claim.mexican) or (mexican and phase.claim.mexican):
            raise Refusal(Why.ECHO)
        if phase.claim.mexican:
            raise Refusal(Objection.NOTHING_BEATS_IT, player=player)
    if roll == MEXICAN and not mexican:
        return Lawmaking(player, to_beat), (Rolled(player, roll, ("rule",)),)
    if to_beat and not mexican and not ranking.beats(roll, to_beat.roll):
        return Confirming(player, to_beat, before=phase), (FellShort(player, roll, to_beat.roll),)
    claim = Claim(player, roll, mexican, ranking)
    return Responding(seats.after(player), claim), (Claimed(player, roll, mexican),)


def _said(action: Dice | SayMexican, ranking: Ranking) -> tuple[Roll, bool]:
    """The dice that were named, and whether they are a Mexican."""
    if isinstance(action, SayMexican):
        return MEXICAN, True
    if len(action.roll) != DICE:
        raise Refusal(Why.WRONG_DICE, dice=DICE)
    return action.roll, ranking.is_mexican(action.roll)


def _reveal(phase: Revealing, action: Dice | SayMexican | Verdict) -> Step[Phase]:
    caller, claim = phase.player, phase.claim
    if isinstance(action, Verdict):
        shown, bluffed = None, action.bluffed
    else:
        shown, mexican = _said(action, claim.ranking)
        bluffed = not _bears_out(claim, shown, mexican)
    revealed = Revealed(claim.claimant, caller, shown, bluffed)
    loser = claim.claimant if bluffed else caller
    if claim.mexican:
        return Flipping(caller, claim, flipper=loser, doubled=not bluffed), (revealed,)
    return Claiming(caller), (revealed, Drinks(loser, CALL_PENALTY, Reason.BLUFF if bluffed else Reason.WRONG_CALL))


def _bears_out(claim: Claim, shown: Roll, mexican: bool) -> bool:
    if claim.mexican:
        return mexican
    if claim.ranking.exact_claims:
        return shown == claim.roll
    return mexican or not claim.ranking.beats(claim.roll, shown)


def standing(phase: Phase) -> Standing:
    now = Standing(phase.player, Awaiting.CLAIM, DICE, claim=phase.claim.roll if phase.claim else None)
    match phase:
        case Claiming():
            return replace(now, about=About.TO_BEAT) if phase.claim else now
        case Responding():
            return replace(now, awaiting=Awaiting.RESPONSE)
        case Confirming():
            return replace(now, awaiting=Awaiting.CONFIRM, about=About.TEN, at_stake=SHORT_PENALTY)
        case Revealing():
            return replace(now, awaiting=Awaiting.REVEAL, turn=phase.claim.claimant)
        case Flipping():
            about = About.DOUBLED if phase.doubled else None
            return replace(now, awaiting=Awaiting.FLIP, turn=phase.flipper, about=about)
        case Paying():
            return replace(now, awaiting=Awaiting.PENALTY_ROLL, turn=phase.flipper, dice=phase.dice)
        case Lawmaking():
            return replace(now, awaiting=Awaiting.RULE)


def legal(phase: Phase, seats: Seats) -> Legal:
    now = standing(phase)
    dice = throws(now.dice)
    answers: dict[Awaiting, tuple[GameAction, ...]] = {
        Awaiting.RESPONSE: (Believe(), Call(), *dice),
        Awaiting.CONFIRM: (Answer(yes=True), Answer(yes=False)),
        Awaiting.REVEAL: (Verdict(bluffed=False), Verdict(bluffed=True), *dice),
        Awaiting.FLIP: (Flip(caught=True), Flip(caught=False)),
        Awaiting.RULE: (),
    }
    asides = Call(), SayMexican(), GiveUp(), Skip(), *dice
    return Legal(answers.get(now.awaiting, dice), asides, rule=now.awaiting is Awaiting.RULE)


def vacate(phase: Phase, player: Player, heir: Player | None, seats: Seats) -> Step[Phase]:
    voided = () if phase == Claiming(phase.player) else (Voided(),)
    if player == phase.player:
        return Claiming(seats.after(player)), voided
    if phase.claim and player == phase.claim.claimant:
        return Claiming(phase.player), voided
    return phase, ()


def give_turn(phase: Phase, player: Player, takes_over: bool) -> Phase:
    if takes_over and isinstance(phase, Confirming):
        phase = phase.before
    if not takes_over or not phase.claim or player == phase.claim.claimant:
        return Claiming(player)
    if isinstance(phase, Flipping) and phase.may_call:
        return replace(phase, player=player, flipper=player)
    if isinstance(phase, Claiming) and phase.may_call:
        # It was somebody else who believed.
        return Responding(player, phase.claim)
    return replace(phase, player=player) if isinstance(phase, Claiming | Responding) else Claiming(player)


GAME: Game[Phase] = Game(
    name="mexican",
    dice=DICE,
    fewest=2,
    most=8,
    usual_wait=Awaiting.RESPONSE,
    house_rules=("straights", "exact-claims"),
    start=lambda seats: Claiming(seats.present[0]),
    step=step,
    standing=standing,
    legal=legal,
    seat=lambda phase, player: phase,
    vacate=vacate,
    give_turn=give_turn,
    records={"bluffs_caught": bluffs_caught},
    family="bluffing",
)
