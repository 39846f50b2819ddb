"""Every entry of the wording carries its own evidence. phrases.tsv holds more (model-written and model-labelled)."""

import re
from pathlib import Path

import pytest

from diceref.understanding import parse
from engine.dice import digits
from engine.game import Awaiting
from engine.games import GAMES
from lexicon.context import Context, Dialect
from lexicon.meanings import TableTalk, dice_of, intent_of
from lexicon.natural.clauses import patterns
from lexicon.phrasebook import FRAMES, phrases
from lexicon.readings import readings
from lexicon.wording import load, load_for

PLAYERS = ("Ann", "Bob", "Cat", "Dev")
LABELLED = [row.split("\t") for row in Path(__file__).with_name("phrases.tsv").read_text("utf-8").splitlines()]


def context_for(game, phrase, spoken=False):
    awaiting = Awaiting(phrase.when[0]) if phrase.when else GAMES[game].usual_wait
    dice = 1 if awaiting is Awaiting.PENALTY_ROLL else 0
    asking = phrase.asking[0] if phrase.asking else ""
    known = ("Zoë",)
    return Context(
        game, awaiting, PLAYERS, spoken, acquaintances=known, choosing=phrase.choosing, asking=asking, dice=dice
    )


def examples():
    """Each phrase once, in the first game that it belongs to unless its example names another."""
    seen = []
    for game in GAMES:
        for phrase in phrases(game):
            if phrase not in seen and phrase.example_in in (None, game):
                seen.append(phrase)
                yield pytest.param(game, phrase, id=phrase.example)


@pytest.mark.parametrize(("game", "phrase"), list(examples()))
def test_each_phrase_reads_its_example_and_refuses_its_table_talk(game, phrase):
    context = context_for(game, phrase)
    assert readings(phrase.example, context)[0].phrase is phrase
    assert intent_of(parse(phrase.example, context)) == phrase.intent
    assert [text for text in phrase.refuses if parse(text, context) != TableTalk()] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_part_is_used(game):
    everywhere = [load("parts"), *(load_for("phrases", each) for each in GAMES)]
    templates = [template for data in everywhere for template in data["parts"].values()]
    says = [entry.say for each in GAMES for entry in (*phrases(each), *patterns(each))]
    source = " ".join([*templates, *FRAMES.values(), *says, "<second_thought>"])
    assert {*load("parts")["parts"], *load_for("phrases", game)["parts"]} <= set(re.findall(r"<(\w+)>", source))


@pytest.mark.parametrize(("game", "text", "label"), LABELLED)
def test_labelled_phrases(game, text, label):
    meaning = parse(text, Context.mid_game(game, PLAYERS, Dialect(), spoken=False))
    dice = dice_of(meaning)
    assert (f"roll {digits(dice)}" if dice else intent_of(meaning)) == label
