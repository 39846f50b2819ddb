import pytest

from benchmarks.corpus import CONTEXT
from diceref.hearing.deciding import decide
from diceref.hearing.spotting import Spot
from diceref.hearing.weighing import Candidate
from diceref.understanding import parse
from lexicon.meanings import Doubt, Either, Likely, TableTalk, Unclear
from voice.recognition.recogniser import Guess

HIGH, LOW = parse("six five five", CONTEXT), parse("six five four", CONTEXT)


def candidate(text, chance, misheard=0, meaning=None):
    meaning = meaning or parse(text, CONTEXT)
    return Candidate(Spot(Guess((), 0), (), meaning, ()), text, meaning, {}, chance=chance, misheard=misheard)


@pytest.mark.parametrize(
    ("moves", "meant"),
    [
        ([("six five five", 0.95), ("six five four", 0.04)], HIGH),
        ([("six five five", 0.55), ("six five four", 0.44)], Either(HIGH, LOW)),
        ([("six five five", 0.6, 0.35)], Likely(HIGH)),
        ([("six five five", 0.2, 0.75)], Unclear(Doubt.CLAIM)),
        ([("bullshit", 0.2, 0.75)], Unclear()),
        ([("six five five", 0.2), ("six five four", 0.1)], TableTalk()),
        ([], TableTalk()),
    ],
)
def test_only_a_sure_meaning_is_acted_on(moves, meant):
    assert decide([candidate(*each) for each in moves], CONTEXT) == meant


def test_a_doubtful_wording_is_checked_however_clearly_it_was_heard():
    assert decide([candidate("six five five maybe", 1, meaning=HIGH)], CONTEXT) == Likely(HIGH)
