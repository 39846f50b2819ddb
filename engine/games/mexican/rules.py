"""What Mexican adds to the bluffing round: ten drinks for falling short, the flip, and the rule that 321 can make."""

from dataclasses import replace

from engine.actions import Answer, Dice, GameAction, MakeRule, Skip, Total
from engine.events import Drinks, Dropped, Rolled, RuleMade
from engine.game import Awaiting, Game, Legal, Standing, Step, counted, throws
from engine.games.bluffing import moves as bluffing
from engine.games.bluffing import round as shared
from engine.games.bluffing.moves import Believe, Believed, Call, FellShort, GiveUp, Objection, Verdict, bluffs_caught
from engine.games.bluffing.round import Claim, Claiming, Responding, Revealing
from engine.games.mexican.habits import HABITS
from engine.games.mexican.moves import About, Flip, Flipped, Reason, SayMexican
from engine.games.mexican.payoffs import Penalties, payoffs_of
from engine.games.mexican.phases import Confirming, Flipping, Lawmaking, Paying, Phase
from engine.games.mexican.ranking import MEXICAN, MexicanRanking
from engine.house_rules import up_to
from engine.payoffs import Payoffs
from engine.refusals import Refusal
from engine.seats import Player, Seats

DICE = MexicanRanking.dice


def step(phase: Phase, action: GameAction, seats: Seats, house_rules: frozenset[str]) -> Step[Phase]:
    ranking, penalties = MexicanRanking.under(house_rules), Penalties.under(house_rules)
    match phase, action:
        case Claiming() | Responding(), Dice():
            return _claim(phase, action, seats, ranking)
        case Confirming(before=before), Dice() | SayMexican():
            return step(before, action, seats, house_rules)
        case Responding(player, Claim(top=True) as claim), Believe():
            if not penalties.flips:
                return Claiming(player), (Believed(player), Drinks(player, penalties.bluff, Reason.BELIEVED_A_MEXICAN))
            return Flipping(player, claim, flipper=player, may_call=True), (Believed(player),)
        case Flipping(player, claim, may_call=True), Call() | Believe():
            return shared.step(Claiming(player, claim, may_call=True), action, seats, ranking)
        case Responding(), GiveUp():
            raise Refusal(Objection.CALL_INSTEAD, player=phase.player)
        case (Claiming(claim=Claim()) | Confirming(), GiveUp()) | (Confirming(), Answer(yes=True)):
            drinks = Drinks(phase.player, penalties.short, bluffing.Reason.FELL_SHORT)
            return Claiming(seats.after(phase.player)), (drinks,)
        case Confirming(before=before), Answer(yes=False):
            return before, (Dropped(),)
        case Revealing(), Dice() | SayMexican() | Verdict():
            return _reveal(phase, action, penalties)
        case Flipping(player, claim, flipper, doubled), Flip(caught):
            return Paying(player, claim, flipper, doubled, dice=1 if caught else 2), (Flipped(flipper, caught),)
        case Paying(player, _, flipper, doubled, dice), Dice() | Total():
            rolled = counted(flipper, action, dice)
            drinks = Drinks(flipper, rolled.total * (2 if doubled else 1), Reason.FLIP)
            return Claiming(player), (rolled, drinks)
        case Flipping() | Paying(), Skip():
            return Claiming(phase.player), (Dropped(),)
        case Lawmaking(player, to_beat), MakeRule(text):
            return Claiming(player, to_beat), (RuleMade(text),)
        case Lawmaking(player, to_beat), Skip():
            return Claiming(player, to_beat), (Dropped(),)
        case Lawmaking(player, to_beat), Dice() | SayMexican():
            return step(Claiming(player, to_beat), action, seats, house_rules)
    return shared.step(phase, action, seats, ranking)


def _claim(phase: Claiming | Responding, action: Dice, seats: Seats, ranking: MexicanRanking) -> Step[Phase]:
    player, to_beat, claim = phase.player, phase.claim, shared.claim_of(phase, action, ranking)
    if claim.roll == MEXICAN and not claim.top:
        return Lawmaking(player, to_beat), (Rolled(player, claim.roll, ("rule",)),)
    if to_beat and shared.falls_short(claim):
        return Confirming(player, to_beat, before=phase), (FellShort(player, claim.roll, to_beat.roll),)
    return shared.step(phase, action, seats, ranking)


def _reveal(phase: Revealing, action: Dice | SayMexican | Verdict, penalties: Penalties) -> Step[Phase]:
    revealed = shared.reveal(phase, action)
    penalty = revealed.penalty(penalties.bluff * (2 if phase.claim.top else 1))
    if phase.claim.top and penalties.flips:
        return Flipping(phase.player, phase.claim, flipper=penalty.player, doubled=not revealed.bluffed), (revealed,)
    return Claiming(phase.player), (revealed, penalty)


def adapt(phase: Phase, seats: Seats, house_rules: frozenset[str]) -> Step[Phase]:
    """A table that does not flip usually says so when it is first asked to."""
    penalties = Penalties.under(house_rules)
    match phase:
        case Confirming():
            return replace(phase, at_stake=penalties.short), ()
        case Flipping(player, _, flipper, may_call=True) if not penalties.flips:
            return Claiming(player), (Drinks(flipper, penalties.bluff, Reason.BELIEVED_A_MEXICAN),)
        case Flipping(player, _, flipper, doubled) if not penalties.flips:
            reason = bluffing.Reason.WRONG_CALL if doubled else bluffing.Reason.BLUFF
            return Claiming(player), (Drinks(flipper, 2 * penalties.bluff, reason),)
    return phase, ()


def standing(phase: Phase) -> Standing:
    now = shared.standing(phase, DICE)
    match phase:
        case Confirming():
            return replace(now, awaiting=Awaiting.CONFIRM, about=About.TEN, at_stake=phase.at_stake)
        case Flipping():
            about = About.DOUBLED if phase.doubled else None
            return replace(now, awaiting=Awaiting.FLIP, turn=phase.flipper, about=about)
        case Paying():
            return replace(now, awaiting=Awaiting.PENALTY_ROLL, turn=phase.flipper, dice=phase.dice)
        case Lawmaking():
            return replace(now, awaiting=Awaiting.RULE)
    return now


def legal(phase: Phase, seats: Seats) -> Legal:
    now = standing(phase)
    own: dict[Awaiting, tuple[GameAction, ...]] = {
        Awaiting.CONFIRM: (Answer(yes=True), Answer(yes=False)),
        Awaiting.FLIP: (Flip(caught=True), Flip(caught=False)),
        Awaiting.RULE: (),
    }
    answers = own.get(now.awaiting, shared.legal(now).answers)
    asides = Call(), SayMexican(), GiveUp(), Skip(), *throws(now.dice)
    return Legal(answers, asides, rule=now.awaiting is Awaiting.RULE)


def give_turn(phase: Phase, player: Player, takes_over: bool) -> Phase:
    if isinstance(phase, Flipping) and phase.may_call:
        phase = Responding(phase.player, phase.claim)
    return shared.give_turn(phase.before if isinstance(phase, Confirming) else phase, player, takes_over)


def payoffs(phase: Phase, house_rules: frozenset[str], cap: int | None) -> Payoffs:
    ranking = phase.claim.ranking if phase.claim else MexicanRanking.under(house_rules)
    return payoffs_of(ranking, Penalties.under(house_rules), cap)


GAME: Game[Phase] = Game(
    name="mexican",
    dice=DICE,
    fewest=2,
    most=8,
    usual_wait=Awaiting.RESPONSE,
    house_rules=("straights", "exact-claims", "no-flip", *shared.HOUSE_RULES),
    rule_values=shared.RULE_VALUES | {"short": up_to(99)},
    start=lambda seats: Claiming(seats.present[0]),
    step=step,
    standing=standing,
    legal=legal,
    habits=HABITS,
    seat=lambda phase, player: phase,
    vacate=lambda phase, player, heir, seats: shared.vacate(phase, player, seats) or (phase, ()),
    give_turn=give_turn,
    adapt=adapt,
    records={"bluffs_caught": bluffs_caught},
    anyone_may=shared.anyone_may,
    payoffs=payoffs,
    family="bluffing",
)
