from math import log

import pytest

from diceref.hearing.deciding import decide
from diceref.hearing.evidence import Attempt
from diceref.hearing.second_hearing import Understood
from engine.actions import Dice
from engine.games.bluffing.moves import Call
from lexicon.meanings import Doubt, Either, Likely, Move, TableTalk, Unclear

HIGH, LOW, CALL = Move((Dice((6, 5, 5)),)), Move((Dice((6, 5, 4)),)), Move((Call(),))


def decided(meaning, rival, right, other, noise):
    talk = 1 - right - other
    weights = {"right.always": log(right / talk), "other_move.always": log(other / talk)}
    return decide(Attempt(None, Understood("", meaning), rival, {"always": 1, "noise": noise}), weights)


@pytest.mark.parametrize(
    ("meaning", "rival", "right", "other", "meant"),
    [
        (HIGH, LOW, 0.95, 0.04, HIGH),
        (HIGH, None, 0.72, 0.02, HIGH),
        (HIGH, LOW, 0.72, 0.27, Either(HIGH, LOW)),
        (HIGH, LOW, 0.55, 0.44, Either(HIGH, LOW)),
        (HIGH, None, 0.6, 0.35, Likely(HIGH)),
        (HIGH, None, 0.2, 0.75, Unclear(Doubt.CLAIM)),
        (CALL, None, 0.2, 0.75, Unclear()),
        (HIGH, LOW, 0.2, 0.1, TableTalk()),
    ],
)
def test_only_a_sure_reading_is_acted_on(meaning, rival, right, other, meant):
    assert decided(meaning, rival, right, other, noise=1) == meant


def test_a_quiet_room_gets_a_little_more_trust():
    assert decided(HIGH, LOW, 0.68, 0.27, noise=0) == HIGH
    assert decided(HIGH, LOW, 0.62, 0.27, noise=0) == Either(HIGH, LOW)


def test_a_doubtful_wording_is_checked_however_clearly_it_was_heard():
    attempt = Attempt(None, Understood("", HIGH, chance=0.6), None, {"always": 1, "noise": 0})
    assert decide(attempt, {"right.always": 10}) == Likely(HIGH)
