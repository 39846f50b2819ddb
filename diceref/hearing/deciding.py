"""Act, ask or stay silent. A wrong move is far worse than a question, and a needless question worse than silence."""

from enum import StrEnum, auto

from diceref.hearing.evidence import Attempt
from diceref.hearing.weights import Features, chances
from diceref.hearing.wording import SURE
from lexicon.meanings import Doubt, Either, Likely, Meaning, Move, Question, TableTalk, Unclear, dice_of

# To act: the least chance that the reading is right, and the most that another move was made. A question stops a game
# that is going well, so a quiet room gets a little more trust.
SURE_IN_QUIET, SURE_IN_NOISE = (0.65, 0.3), (0.7, 0.22)
QUIET = 0.25
"""On the evidence's scale of noise, from 0 to 1."""
# To ask: that the reading is right, and that any move was attempted.
LIKELY, ATTEMPTED, POSSIBLE = 0.45, 0.7, 0.3
# The weights are fitted in the usual waits. After a question, words that answer it are less often talk.
TALK_ODDS_OF_AN_ANSWER = 0.5


class Verdict(StrEnum):
    RIGHT = auto()
    OTHER_MOVE = auto()
    TALK = auto()


def verdicts(evidence: Features) -> list[Features]:
    """The features of each verdict in turn. The other two are weighed against talk, which has none."""
    return [
        {f"{verdict}.{name}": value for name, value in evidence.items() if verdict is not Verdict.TALK}
        for verdict in Verdict
    ]


def _chances(attempt: Attempt, weights: Features) -> tuple[float, float, float]:
    right, other_move, talk = chances(verdicts(attempt.evidence), weights)
    talk *= TALK_ODDS_OF_AN_ANSWER if attempt.is_an_answer else 1
    total = right + other_move + talk
    return right / total, other_move / total, talk / total


def may_be_dice(attempt: Attempt, weights: Features) -> bool:
    """Even if that is too unlikely to ask about, it is worth remembering when somebody calls."""
    *_, talk = _chances(attempt, weights)
    meaning = attempt.understood.meaning
    return 1 - talk >= POSSIBLE and (bool(dice_of(meaning)) or isinstance(meaning, Unclear))


def decide(attempt: Attempt, weights: Features) -> Meaning:
    right, other_move, talk = _chances(attempt, weights)
    meaning = attempt.understood.meaning
    least, most = SURE_IN_QUIET if attempt.evidence["noise"] < QUIET else SURE_IN_NOISE
    # However clearly they were heard, words that would be checked if typed are checked when spoken.
    if right >= least and other_move <= most and attempt.understood.chance >= SURE:
        return meaning
    is_a_command = isinstance(meaning, Move) and meaning.addressed and 1 - talk >= POSSIBLE
    if right < LIKELY and 1 - talk < ATTEMPTED and not (attempt.trails_off or is_a_command):
        return TableTalk()
    # Answering a question changes nothing, so it needs no certainty.
    if isinstance(meaning, Unclear | Question | Likely):
        return meaning
    if attempt.rival:
        return Either(meaning, attempt.rival)
    if right >= LIKELY or attempt.trails_off:
        return Likely(meaning)
    return Unclear(Doubt.CLAIM if dice_of(meaning) else Doubt.AGAIN)
