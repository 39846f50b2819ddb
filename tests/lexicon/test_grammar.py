from dataclasses import replace

import pytest

from engine.game import Awaiting
from engine.games import GAMES
from lexicon.context import Context, Dialect
from lexicon.grammar import out_of_order, word_graph
from lexicon.phrasebook import parts_for
from lexicon.templates import Automaton
from lexicon.wording import load


def context_of(game):
    return Context.mid_game(game, ("Ann", "Bob"), Dialect(), spoken=True)


def cost(text, game="mexican"):
    graph, state, total = word_graph(context_of(game)), 0, 0
    for word in text.split():
        state, step = graph.arcs[state][word]
        total += step
    return total + graph.endings[state]


def test_one_graph_serves_every_wait_of_a_game():
    context = context_of("mexican")
    assert word_graph(replace(context, awaiting=Awaiting.FLIP, dice=1)) is word_graph(context)
    assert all(cost(text) < 15 for text in ("she caught it", "it's true", "yes"))


@pytest.mark.parametrize(
    ("usual", "odd"), [("six five four", "six titty four"), ("i call", "i fold"), ("liar", "ha liar")]
)
def test_usual_wordings_cost_less(usual, odd):
    assert cost(usual) + 2 < cost(odd)


@pytest.mark.parametrize("game", GAMES)
def test_every_usual_word_is_one_that_is_understood(game):
    usual, context = load("usual"), context_of(game)
    template = f"{usual['any_game']} | {load('usual', game)['moves']}"
    words = Automaton(template, parts_for(context) | usual["parts"]).vocabulary
    assert words | usual["leanings"].keys() <= set().union(*word_graph(context).arcs)


def test_only_three_dice_can_be_out_of_order():
    texts = ("four six five", "eye half schmitty devil", "six fifty four", "two sixes and a five", "one four")
    assert [out_of_order(text.split()) for text in texts] == [True, True, False, False, False]
