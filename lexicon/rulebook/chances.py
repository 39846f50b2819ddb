"""Answers about the odds of the dice, in any game."""

from collections.abc import Callable

from engine.dice import Roll
from engine.games import GAMES
from engine.odds import chance
from lexicon.rulebook.figures import chance_in_words
from lexicon.rulebook.lookup import Asked, by_name
from lexicon.rulebook.question import Question


def odds_of(asked: Asked, event: str, dice: int, wanted: Callable[[Roll], bool]) -> str:
    """The answer for an event, given what it is called, how many dice are thrown, and which rolls count."""
    odds, question = chance(dice, wanted), asked.question
    if question.has("not"):
        event, odds = asked.say("not", event=event), 1 - odds
    if times := times_running(question):
        return asked.say("running", event=event, times=times, chance=chance_in_words(odds, times))
    return asked.say("how_often" if question.has("streak") else "", event=event, chance=chance_in_words(odds))


def times_running(question: Question) -> int:
    counts = question.all("length")
    if not counts and question.has("streak") and question.has("doubles", "total"):
        counts = [term for term in question.all("number") if "total" not in term.concepts]
    return (2 if "twice" in counts[0].concepts else counts[0].number) if counts else 0


def odds_of_roll(asked: Asked) -> str:
    question, dice = asked.question, GAMES[asked.facts.game].dice
    for kind in sorted(("two_dice", "three_dice"), reverse=dice == 2):
        if terms := question.all(kind):
            roll = terms[0].roll(kind)
            return odds_of(asked, asked.facts.dice(roll), len(roll), {roll}.__contains__)
    dice = 2 if question.has("two_of_them") else dice
    if question.has("triples"):
        return odds_of(asked, asked.say("triple"), 3, lambda roll: len(set(roll)) == 1)
    if question.has("doubles"):
        return odds_of(asked, asked.say("doubles" if dice == 2 else "pair"), dice, lambda r: len(set(r)) == dice - 1)
    return _odds_of_number(asked, 1 if question.has("one_die") else dice)


def _odds_of_number(asked: Asked, dice: int) -> str:
    question, number, thrown = asked.question, asked.question.total, asked.facts.narrator.line("dice", str(dice))
    if not question.has("total"):
        event = asked.say("face" if dice > 1 else "one_die", face=number, thrown=thrown)
        return odds_of(asked, event, dice, lambda roll: number in roll)
    case, wanted = "total", range(number, number + 1)
    if question.has("at_least", "beat"):
        case, wanted = "total_from", range(number + (not question.has("at_least")), 99)
    elif question.has("lower"):
        case, wanted = "total_to", range(number)
    event = asked.say(case, total=wanted[-1] if case == "total_to" else wanted[0], thrown=thrown)
    return odds_of(asked, event, dice, lambda roll: sum(roll) in wanted)


ANSWERS = by_name(odds_of_roll)
