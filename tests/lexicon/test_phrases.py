"""Every entry of the wording carries its own evidence. phrases.tsv holds more (model-written and model-labelled)."""

import re
from pathlib import Path

import pytest

from engine.dice import digits
from engine.game import Awaiting
from lexicon.context import Context, Dialect
from lexicon.meanings import TableTalk, dice_of, intent_of
from lexicon.parser import parse, readings
from lexicon.phrasebook import FRAMES, phrases
from lexicon.wording import load

PLAYERS = ("Ann", "Bob", "Cat", "Dev")
LABELLED = [row.split("\t") for row in Path(__file__).with_name("phrases.tsv").read_text("utf-8").splitlines()]


def context_for(phrase, spoken=False):
    game = phrase.game or ("three-man" if phrase.typed or "three man" in phrase.example else "mexican")
    awaiting = Awaiting(phrase.when[0] if phrase.when else "claim" if game == "mexican" else "roll")
    dice = 1 if awaiting is Awaiting.PENALTY_ROLL else 0
    return Context(game, awaiting, PLAYERS, spoken, acquaintances=("Zoë",), choosing=phrase.choosing, dice=dice)


@pytest.mark.parametrize("phrase", phrases(), ids=lambda phrase: phrase.example)
def test_each_phrase_reads_its_example_and_refuses_its_table_talk(phrase):
    context = context_for(phrase)
    assert readings(phrase.example, context)[0].phrase is phrase
    assert intent_of(parse(phrase.example, context)) == phrase.intent
    assert [text for text in phrase.refuses if parse(text, context) != TableTalk()] == []


def test_every_part_is_used():
    parts = load("parts")["parts"]
    source = " ".join([*parts.values(), *(phrase.say for phrase in phrases())])
    source += " ".join(FRAMES.values())
    assert set(parts) - set(re.findall(r"<(\w+)>", source)) == set()


@pytest.mark.parametrize(("game", "text", "label"), LABELLED)
def test_labelled_phrases(game, text, label):
    meaning = parse(text, Context.mid_game(game, PLAYERS, Dialect(), spoken=False))
    dice = dice_of(meaning)
    assert (f"roll {digits(dice)}" if dice else intent_of(meaning)) == label
