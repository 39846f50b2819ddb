"""Talking to the referee, through the real lexicon and engine."""

from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.reply import Manners
from diceref.hearing.heard import Heard
from diceref.understanding import parse
from engine.table import open_table


def start(game="mexican", players=("Ann", "Bob", "Cat"), house=None, stakes=None, **manners):
    conversation = Conversation(History(open_table(game, players, stakes=stakes)), house or House(), Manners(**manners))
    conversation.open()
    return conversation


def check(conversation, *transcript):
    assert [(line, conversation.read(line).said) for line, _ in transcript] == list(transcript)


def hear(conversation, text, at, meaning=None):
    return conversation.hear(Heard(text, meaning or parse(text, conversation.context()), at, at + 1)).said


def after(*lines, **table):
    conversation = start(**table)
    for line in lines:
        assert conversation.read(line).change, line
    return conversation
