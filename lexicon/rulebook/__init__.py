"""Answers to questions about the rules, the odds and the game in progress.

A question is read as concepts (question.py) and matched to a topic (topics.py), whose wording is filled in with the
engine's figures (facts.py). Answers that need working out are in dice_names.py, chances.py, games.py and
progress.py, and in each game's rulebook.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.events import Event
from engine.games import GAMES, HOUSE_RULES
from engine.table import Table
from lexicon.context import Context, Dialect
from lexicon.narrator import Narrator, game_title
from lexicon.parser import LONGEST_LINE
from lexicon.rulebook import chances, dice_names, games, progress
from lexicon.rulebook.facts import facts_for, line
from lexicon.rulebook.lookup import Lookup
from lexicon.rulebook.question import Question, is_request, readings
from lexicon.rulebook.sheet import cheat_sheet
from lexicon.rulebook.topics import Match, best_match, games_meant, set_phrase, topics
from lexicon.wording import game_module, load

__all__ = ["Answer", "answer", "cheat_sheet"]

_WORKED_OUT = dice_names.ANSWERS | chances.ANSWERS | games.ANSWERS | progress.ANSWERS


@dataclass(frozen=True)
class Answer:
    text: str
    known: bool
    topic: str | None = None
    game: str | None = None


def answer(
    question: str,
    table: Table,
    narrator: Narrator,
    dialect: Dialect,
    last_said: str,
    happened: Sequence[Event] = (),
    any_game: bool = False,
) -> Answer:
    """A table with no seats stands for the rules alone. With `any_game`, nobody chose its game."""
    if len(question) > LONGEST_LINE:
        return Answer(narrator.line("unclear", "too long", number=LONGEST_LINE), known=False)
    context = Context.mid_game(table.game, tuple(table.drinks), dialect, spoken=False)
    context = replace(context, nicknames=tuple((each, table.seats.name(who)) for each, who in table.seats.nicknames))
    if is_request(question, context):
        return Answer(narrator.fill(load("rulebook")["line"]["request"]), known=False)
    match = _match(question, table, context, last_said)
    if not match:
        return Answer(line("unknown"), known=False)
    topic = match.topic
    meant = games_meant(match.question, list(GAMES) if any_game else [table.game])
    if topic.game not in meant:
        return Answer(line("not_in_game", meant=game_title(meant[0]), game=game_title(topic.game)), known=False)
    if topic.live and not table.seats.names:
        return Answer(line("no_game"), known=True, topic=topic.name, game=topic.game)
    # "With straights, does six five four beat a triple?" supposes that the house rule is on.
    supposed = {rule for rule in HOUSE_RULES if match.question.has(rule.replace("-", "_"))}
    facts = facts_for(topic.game, table.house_rules | supposed, table.stakes, narrator)
    worked_out = _WORKED_OUT | game_module(topic.game, "rulebook").ANSWERS
    work_out = progress.idea if topic.ideas else worked_out.get(topic.name, Lookup.say)
    text = work_out(Lookup(topic, match.question, table, facts, dialect, last_said, happened))
    if topic.game != table.game and not topic.live and game_title(topic.game) not in text:
        text = line("other_game", game=game_title(topic.game), answer=text)
    return Answer(text, known=topic.known, topic=topic.name, game=topic.game)


def _match(question: str, table: Table, context: Context, last_said: str) -> Match | None:
    if topic := set_phrase(question, table.game, context.dialect.wake_word):
        return Match(topic, Question((), (), 0), fit=0, convincing=True)
    match = best_match(readings(question, context), table.game)
    if match and match.topic.name == "rule_idea" and not match.question.has("rule", "make_rule"):
        # A bare "any ideas?" is about whatever is wanted now.
        about = table.standing.about if table.seats.names else None
        for topic in topics():
            if topic.wanted_for and (topic.wanted_for == about or any(idea in last_said for idea in topic.ideas)):
                return replace(match, topic=topic)
    return match
