"""Answers to questions about the rules, the odds and the game in progress.

A question is read as concepts (question.py) and matched to a topic (topics.py), whose wording is filled in with the
engine's figures (facts.py). Topics that need working out are in rolls.py, chances.py and progress.py.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

from engine.games import HOUSE_RULES
from engine.table import Table
from lexicon.context import Context, Dialect
from lexicon.narrator import Narrator, game_title
from lexicon.parser import LONGEST_LINE
from lexicon.rulebook import chances, progress, rolls
from lexicon.rulebook.facts import Facts, line
from lexicon.rulebook.lookup import Lookup
from lexicon.rulebook.question import readings
from lexicon.rulebook.sheet import cheat_sheet
from lexicon.rulebook.topics import Match, best_match, topics

__all__ = ["Answer", "answer", "cheat_sheet"]

_WORKED_OUT = rolls.ANSWERS | chances.ANSWERS | progress.ANSWERS
_facts = lru_cache(maxsize=16)(Facts)


@dataclass(frozen=True)
class Answer:
    text: str
    known: bool
    topic: str | None = None


def answer(question: str, table: Table, narrator: Narrator, dialect: Dialect, last_said: str) -> Answer:
    """A table with no seats stands for the rules alone, with no game in progress."""
    if len(question) > LONGEST_LINE:
        return Answer(narrator.line("unclear", "too long", number=LONGEST_LINE), known=False)
    match = _match(question, table, dialect, last_said)
    if not match:
        return Answer(line("unknown"), known=False)
    topic = match.topic
    if topic.live and not table.seats.names:
        return Answer(line("no_game"), known=True, topic=topic.name)
    # "With straights, does six five four beat a triple?" supposes that the house rule is on.
    supposed = {rule for rule in HOUSE_RULES if match.question.has(rule.replace("-", "_"))}
    facts = _facts(match.game, table.house_rules | supposed, table.stakes, narrator)
    text = _WORKED_OUT.get(topic.name, Lookup.say)(Lookup(topic, match.question, table, facts, dialect, last_said))
    if match.game != table.game and not topic.live and game_title(match.game) not in text:
        text = line("other_game", game=game_title(match.game), answer=text)
    return Answer(text, known=True, topic=topic.name)


def _match(question: str, table: Table, dialect: Dialect, last_said: str) -> Match | None:
    context = Context.mid_game(table.game, tuple(table.drinks), dialect, spoken=False)
    match = best_match(readings(question, context), table.game)
    if match and match.topic.name == "rule_idea" and not match.question.has("rule", "make_rule"):
        # A bare "any ideas?" is about whatever is wanted now.
        minority = next(topic for topic in topics() if topic.name == "minority_idea")
        asked_for = bool(table.seats.names) and table.standing.about == "minority"
        if asked_for or any(idea in last_said for idea in minority.ideas):
            return replace(match, topic=minority)
    return match
