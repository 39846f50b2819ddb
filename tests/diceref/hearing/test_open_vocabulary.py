"""The second hearing is real. The first is given, as by a grammar that had forced an opening onto the words."""

import pytest

from diceref.hearing.model_choice import open_recogniser
from diceref.hearing.open_vocabulary import with_own_words
from diceref.hearing.weighing import Candidate
from engine.actions import MakeRule
from engine.game import Awaiting
from lexicon.context import Context
from lexicon.meanings import Move
from tests.voices import said
from voice.recognition.recogniser import ANY_WORD, Guess, Word


@pytest.mark.parametrize(
    ("text", "is_a_rule"), [("the rule is no swearing", True), ("can I have a coffee with sugar", False)]
)
def test_a_rule_needs_its_opening_to_be_heard_twice(vosk_model, text, is_a_rule):
    guess = Guess((Word("the", 0, 0.1), Word("rule", 0.1, 0.45), Word("is", 0.45, 0.6), Word(ANY_WORD, 0.6, 2)), 0)
    chosen, context = Candidate(Move((MakeRule(ANY_WORD),)), guess, 1), Context("three-man", Awaiting.RULE, spoken=True)
    _, meaning = with_own_words(open_recogniser(vosk_model), said(text), chosen, context)
    assert isinstance(meaning, Move) is is_a_rule
