"""What an utterance means by itself: act, ask or stay silent. In a game, the follower has the last word."""

from collections.abc import Sequence

from diceref.hearing.weighing import Candidate, chance_of_a_move
from diceref.understanding import parse
from lexicon.context import Context
from lexicon.meanings import (
    Doubt,
    Either,
    Forget,
    Likely,
    LookBack,
    Meaning,
    Question,
    Retracted,
    TableTalk,
    Unclear,
    dice_of,
)

# The least chance of a meaning that is acted on, of one that is checked, and of a second that is offered beside it.
SURE, LIKELY, POSSIBLE = 0.7, 0.45, 0.15
NEEDS_NO_CHECK = Unclear | Question | LookBack | Forget | Retracted | Likely | TableTalk


def decide(moves: Sequence[Candidate], context: Context) -> Meaning:
    """The likeliest comes first."""
    if chance_of_a_move(moves) < LIKELY:
        return TableTalk()
    best, meaning = moves[0], moves[0].meaning
    # However clearly they were heard, words that would be checked if typed are checked when spoken.
    if best.chance >= SURE and not isinstance(parse(best.text, context), Likely | TableTalk):
        return meaning
    # Answering a question changes nothing, so it needs no certainty. Forgetting somebody is asked about anyway.
    if isinstance(meaning, NEEDS_NO_CHECK):
        return meaning
    for rival in moves[1:2]:
        if rival.chance >= POSSIBLE and not (isinstance(rival.meaning, Unclear) or rival.spot.has_gaps):
            return Either(meaning, rival.meaning)
    if best.chance >= LIKELY:
        return Likely(meaning)
    return Unclear(Doubt.CLAIM if dice_of(meaning) else Doubt.AGAIN)
