"""The second hearing is real. The first is given, as by a grammar that had forced an opening onto the words."""

import numpy as np
import pytest

from diceref.hearing.second_hearing import SecondHearing
from diceref.hearing.spotting import Spot
from engine.actions import MakeRule
from engine.game import Awaiting
from lexicon.context import Context
from lexicon.meanings import Move, Unclear
from tests.voices import said
from voice.audio.conversion import RATE
from voice.recognition.recogniser import ANY_WORD, Guess, Word
from voice.recognition.utterances import Utterance


def as_a_rule(recogniser, text, not_caught=""):
    sound = said(text)
    ending = Word(ANY_WORD, 0.6, len(sound) / RATE)
    words = (Word("the", 0, 0.1), Word("rule", 0.1, 0.45), Word("is", 0.45, 0.6), ending)
    found = Spot(Guess(words, 0), words, Move((MakeRule(ANY_WORD),)), words)
    utterance = Utterance([found.guess], sound, 0, clearness=40, levels=np.zeros(0))
    context = Context("three-man", Awaiting.RULE, spoken=True)
    return SecondHearing(recogniser, utterance, found, context).understand(not_caught)


@pytest.mark.parametrize(
    ("text", "is_a_rule"), [("the rule is no swearing", True), ("can I have a coffee with sugar", False)]
)
def test_a_rule_needs_its_opening_to_be_heard_twice(recogniser, text, is_a_rule):
    assert isinstance(as_a_rule(recogniser, text).meaning, Move) is is_a_rule


def test_a_doubted_rule_stands_when_it_is_said_again(recogniser):
    doubted = as_a_rule(recogniser, "the room is really hot")
    assert doubted.meaning == Unclear()
    assert isinstance(as_a_rule(recogniser, "the room is really hot", not_caught=doubted.text).meaning, Move)
