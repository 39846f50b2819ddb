"""Answers to questions about the rules, the odds and the game in progress."""

from dataclasses import dataclass

from engine.table import Table
from lexicon.context import Dialect
from lexicon.narrator import Narrator


@dataclass(frozen=True)
class Answer:
    text: str
    known: bool


def answer(question: str, table: Table, narrator: Narrator, dialect: Dialect, last_said: str) -> Answer:
    return Answer("I don't know that one.", known=False)
