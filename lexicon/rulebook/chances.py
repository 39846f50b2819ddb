"""Answers about the odds."""

from collections.abc import Callable
from fractions import Fraction

from engine.dice import Roll
from engine.games import GAMES
from engine.games.mexican.odds import chance_of_beating
from engine.games.mexican.ranking import STRAIGHTS
from engine.games.three_man.odds import chance_of_passing, chance_of_streak
from engine.games.three_man.rulings import RULINGS, rulings_for
from engine.odds import chance
from lexicon.rulebook.figures import chance_in_words
from lexicon.rulebook.lookup import Lookup
from lexicon.rulebook.rolls import total_named

Event = tuple[str, int, Callable[[Roll], bool]]
"""What it is called, how many dice are thrown, and which rolls count."""

# The streaks that players liken to being struck by lightning and to winning a lottery.
LIGHTNING, LOTTERY = 59, 72
# The concepts that name a ruling of Three-Man.
NAMED_RULINGS = {"doubles": "doubles", "make_rule": "rule", "minority": "minority", "nose": "nose", "social": "social"}


def odds_of_beating(asked: Lookup) -> str:
    ranking, question = asked.facts.ranking, asked.question
    claim = asked.claims()[-1] if asked.claims() else asked.standing_claim()
    if not claim:
        return asked.say("no_claim")
    if question.has("at_least"):
        case, odds = "at_least", chance(3, lambda roll: not ranking.beats(claim, roll))
    elif question.has("lower"):
        case, odds = "lower", chance(3, lambda roll: ranking.beats(claim, roll))
    elif question.has("not", "fail"):
        case, odds = "failing", 1 - chance_of_beating(claim, ranking)
    else:
        case, odds = "", chance_of_beating(claim, ranking)
    return asked.say(case, claim=asked.claim_name(claim), chance=chance_in_words(odds))


def odds_of_roll(asked: Lookup) -> str:
    name, dice, wanted = _event(asked)
    odds, question = chance(dice, wanted), asked.question
    if question.has("not"):
        name, odds = asked.say("not", event=name), 1 - odds
    if times := _times(asked):
        return asked.say("running", event=name, times=times, chance=chance_in_words(odds, times))
    if question.has("streak"):
        return asked.say("how_often")
    return asked.say(event=name, chance=chance_in_words(odds))


def _times(asked: Lookup) -> int:
    counts = asked.question.all("length")
    if not counts and asked.question.has("streak") and asked.question.has("doubles", "total"):
        counts = [term for term in asked.question.all("number") if "total" not in term.concepts]
    return (2 if "twice" in counts[0].concepts else counts[0].number) if counts else 0


def _event(asked: Lookup) -> Event:
    question, facts, dice = asked.question, asked.facts, GAMES[asked.facts.game].dice
    for kind in sorted(("two_dice", "three_dice"), reverse=dice == 2):
        if terms := question.all(kind):
            roll = terms[0].roll(kind)
            return facts.dice(roll), len(roll), {roll}.__contains__
    if question.has("triples"):
        return asked.say("triple"), 3, lambda roll: len(set(roll)) == 1
    if question.has("mexican"):
        return asked.say("mexican"), 3, facts.ranking.is_mexican
    if question.has("straights"):
        return facts.any_of(STRAIGHTS), 3, STRAIGHTS.__contains__
    if question.has("doubles") and dice == 3 and not question.has("two_of_them"):
        return asked.say("pair"), 3, lambda roll: len(set(roll)) == 2
    for ruling in RULINGS:
        if any(name == ruling.name and question.has(concept) for concept, name in NAMED_RULINGS.items()):
            return asked.say(ruling.name), 2, ruling.rolls.__contains__
    if question.has("total", "face"):
        return _number_event(asked, dice)
    if question.has("three_man"):
        return asked.say("three_man"), 2, lambda roll: 3 in roll
    return asked.say("passing"), 2, lambda roll: not rulings_for(roll)


def _number_event(asked: Lookup, dice: int) -> Event:
    question, number = asked.question, total_named(asked)
    dice = 1 if question.has("one_die") else 2 if question.has("two_of_them") else dice
    thrown = asked.facts.narrator.line("dice", str(dice))
    if question.has("total"):
        case, wanted = "total", range(number, number + 1)
        if question.has("at_least", "beat"):
            case, wanted = "total_from", range(number + (not question.has("at_least")), 99)
        elif question.has("lower"):
            case, wanted = "total_to", range(number)
        name = asked.say(case, total=wanted[-1] if case == "total_to" else wanted[0], thrown=thrown)
        return name, dice, lambda roll: sum(roll) in wanted
    name = asked.say("face" if dice > 1 else "one_die", face=number, thrown=thrown)
    return name, dice, lambda roll: number in roll


def odds_of_streak(asked: Lookup) -> str:
    question = asked.question
    if counts := question.all("length") or question.all("number"):
        length = _times(asked) or counts[0].number
    else:
        length = asked.table.standing.streak if asked.table.seats.names and question.has("now", "that") else 0
        length = length or 1
    length += question.has("more_than")
    exactly = question.has("exactly")
    odds = chance_in_words(chance_of_streak(1), length, then=chance_of_passing() if exactly else Fraction(1))
    rolls = asked.say("one" if length == 1 else "several", length=length)
    return asked.say("exactly" if exactly else "", rolls=rolls, chance=odds)


def legend(asked: Lookup) -> str:
    odds = [chance_in_words(chance_of_streak(length)) for length in (LIGHTNING, LOTTERY)]
    return asked.say(lightning=LIGHTNING, lightning_odds=odds[0], lottery=LOTTERY, lottery_odds=odds[1])


ANSWERS: dict[str, Callable[[Lookup], str]] = {
    each.__name__: each for each in (odds_of_beating, odds_of_roll, odds_of_streak, legend)
}
