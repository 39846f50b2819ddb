"""How a bluffing round usually goes."""

from functools import cache

from engine.actions import Dice, GameAction, Skip
from engine.dice import Roll
from engine.games.bluffing.moves import Believe, Call, GiveUp, SayTop, SomeClaim, Verdict
from engine.games.bluffing.ranking import Ranking
from engine.games.bluffing.round import Claiming, Phase, Responding, Revealing
from engine.odds import chance_of_roll

# The shares of the ways to answer a claim, to lift the cup, and of anything else.
ANSWER, VERDICT, DICE_AS_CLAIMED, OTHER_DICE, SELDOM = 1 / 3, 0.2, 0.2, 0.4, 0.02
VERDICTS = Verdict(bluffed=True), Verdict(bluffed=False)


def usual(phase: Phase, action: GameAction) -> float:
    claim, share = phase.claim, ANSWER if isinstance(phase, Responding) else 1
    match phase, action:
        case Revealing(claim=lifted), Dice(roll) | SayTop(roll=roll):
            return DICE_AS_CLAIMED * (roll == lifted.roll) + OTHER_DICE * float(chance_of_roll(roll))
        case _, Dice(roll) | SayTop(roll=roll) if claim:
            return share * _claims_over(claim.roll, claim.ranking).get(roll, 0)
        case _, Dice(roll) | SayTop(roll=roll):
            return float(chance_of_roll(roll))
        case (_, SomeClaim()) | (Responding(), Believe() | Call()):
            return share
    return VERDICT if action in VERDICTS else SELDOM


@cache
def _claims_over(last: Roll, ranking: Ranking) -> dict[Roll, float]:
    """Half of all claims are just enough, the rest are spread evenly, and now and then one is too low."""
    ladder = ranking.ladder()
    higher = [roll for roll in ladder if ranking.beats(roll, last) or (ranking.equal_claims and roll == last)]
    nearness = [1 / (3 + step) for step in range(len(higher))]
    shares = {roll: (near / sum(nearness) + 1 / len(higher)) / 2 for roll, near in zip(higher, nearness, strict=True)}
    return dict.fromkeys(ladder, SELDOM / len(ladder)) | shares


def unheard(phase: Phase) -> tuple[GameAction, ...]:
    match phase:
        case Responding(claim=claim):
            return Call(), Believe() if claim.top else SomeClaim()
        case Revealing():
            return *VERDICTS, Skip()
    return (SomeClaim(),)


def implied(phase: Phase) -> tuple[GameAction, ...]:
    match phase:
        case Responding():
            return Believe(), Call(), SomeClaim()
        case Claiming(claim=None):
            return (SomeClaim(),)
        case Claiming():
            return Call(), GiveUp(), SomeClaim()
    return VERDICTS
