"""Three-Man's worked-out answers: what each roll does, who has the title, and how long a turn lasts."""

from fractions import Fraction

from engine.games.three_man import odds
from engine.games.three_man.moves import Crown
from engine.games.three_man.phases import Turn
from engine.games.three_man.rules import across_from
from engine.games.three_man.sheet import DICE, NOTHING, ROLLS, THREE, Ask, Seat
from engine.referee import legal
from lexicon.games.three_man.facts import LIGHTNING, LOTTERY, ThreeManFacts
from lexicon.rulebook import chances, progress
from lexicon.rulebook.figures import chance_in_words
from lexicon.rulebook.lookup import Lookup, by_name, names
from lexicon.wording import load

Asked = Lookup[ThreeManFacts]

# The effects that a question can name: by concept, and by topic.
EFFECT_CONCEPTS = {"make_rule": "rule"} | {each: each for each in ("minority", "nose", "social", "across", "thumb")}
EFFECT_TOPICS = {"making_a_rule": "rule", "seven": "left", "eleven": "right"}
EFFECT_TOPICS |= {each: each for each in ("nose", "social", "across", "thumb")}


def what_it_does(asked: Asked) -> str:
    facts, terms = asked.facts, asked.question.all("two_dice")
    rolls = (terms[0].roll("two_dice"),) if terms else ROLLS.get(str(asked.question.total), ())
    if len(rolls) != 1:
        return _what_a_total_does(asked, asked.question.total) if rolls else asked.say("one")
    rulings, dice = facts.sheet.rulings_for(rolls[0]), facts.dice(rolls[0])
    if not rulings:
        return asked.say("nothing", dice=dice)
    effect = facts.effect(*(ruling.effect for ruling in rulings), face=rolls[0][0])
    if name := load("rulebook", facts.game)["known_as"].get(rulings[0].name):
        return asked.say("named", dice=dice, name=name, effect=effect)
    retaliating = rulings[0].effect is Ask.DOUBLES and "retaliation" in facts.house_rules
    return asked.say("retaliating" if retaliating else "", dice=dice, effect=effect)


def _what_a_total_does(asked: Asked, total: int) -> str:
    facts, rolls = asked.facts, ROLLS[str(total)]
    written, *others = {facts.sheet.effect_of(roll) for roll in rolls}
    if others or (written == NOTHING and any(map(facts.sheet.rulings_for, rolls))):
        return facts.line("mixed_total", total=total, rolls=facts.any_of(rolls))
    if written == NOTHING:
        return facts.line("empty_total", total=total)
    a_total = facts.line("an" if total in (8, 11) else "a", total=total)
    return facts.line(
        "whole_total", total=a_total, effect=facts.effect(facts.sheet.own[rolls[0]].effect), rolls=facts.any_of(rolls)
    )


def which_rolls(asked: Asked) -> str:
    """Of the topic's effect. Seven and eleven are the topics of left and right, unless the total is named."""
    if asked.topic.name in ("seven", "eleven") and asked.question.has(asked.topic.name):
        return _what_a_total_does(asked, 7 if asked.topic.name == "seven" else 11)
    return asked.say() if asked.facts.sheet.rolls_called(EFFECT_TOPICS[asked.topic.name]) else asked.say("unused")


def minority(asked: Asked) -> str:
    rolls = asked.facts.sheet.rolls_called(Ask.MINORITY)
    return asked.say("unused" if not rolls else "" if all(roll.count(THREE) == 1 for roll in rolls) else "alone")


def three_man(asked: Asked) -> str:
    return asked.say("also" if asked.facts.sheet.rolls_called(Seat.THREE_MAN) else "")


def moving_the_title(asked: Asked) -> str:
    return asked.say("" if asked.facts.sheet.rolls_called(Ask.RULE) else "no_rule")


def adding_up(asked: Asked) -> str:
    return asked.say("" if asked.facts.sheet.effect_of((4, 3)) == Seat.LEFT else "own_sheet")


def who_is_thumb_master(asked: Asked) -> str:
    if isinstance(turn := asked.table.play, Turn) and turn.thumb_master:
        return asked.say(player=turn.thumb_master)
    return asked.say("nobody" if asked.facts.sheet.rolls_called("thumb") else "unused")


def who_is_across(asked: Asked) -> str:
    seats = asked.table.seats
    named = (each for each in seats.present if seats.name(each) in asked.players())
    player = next(named, asked.table.standing.turn)
    return asked.say(player=player, other=across_from(player, seats))


def who_is_three_man(asked: Asked) -> str:
    if isinstance(turn := asked.table.play, Turn):
        return asked.say(player=turn.three_man)
    return asked.say("nobody" if asked.in_play else "other_game")


def uncrowned(asked: Asked) -> str:
    if not isinstance(turn := asked.table.play, Turn):
        return asked.say("nobody")
    waiting = [player for player in asked.table.seats.present if player not in turn.crowned]
    return asked.say(players=names([*map(asked.table.seats.name, waiting)])) if waiting else asked.say("everybody")


def _streak(asked: Asked) -> int:
    return asked.table.play.streak if isinstance(asked.table.play, Turn) else 0


def streak_so_far(asked: Asked) -> str:
    return asked.say(length=_streak(asked))


def what_to_say(asked: Asked) -> str:
    crowns = [move.player for move in legal(asked.table).asides if isinstance(move, Crown)] if asked.in_play else []
    return progress.what_to_say(asked, heir=crowns[0] if crowns else "")


def odds_of_roll(asked: Asked) -> str:
    question = asked.question
    sheet, named = asked.facts.sheet, [effect for concept, effect in EFFECT_CONCEPTS.items() if question.has(concept)]
    if question.has("two_dice", "three_dice", "triples", "doubles") or (question.has("total", "face") and not named):
        return chances.odds_of_roll(asked)
    if named:
        return chances.odds_of(asked, asked.say(named[0]), DICE, sheet.rolls_called(named[0]).__contains__)
    if question.has("three_man"):
        also = sheet.rolls_called(Seat.THREE_MAN)
        event = asked.say("three_man_also" if also else "three_man")
        return chances.odds_of(asked, event, DICE, lambda roll: THREE in roll or roll in also)
    return chances.odds_of(asked, asked.say("passing"), DICE, sheet.empty_rolls.__contains__)


def odds_of_streak(asked: Asked) -> str:
    question, exactly = asked.question, asked.question.has("exactly")
    if counts := question.all("length") or question.all("number"):
        length = chances.times_running(question) or counts[0].number
    else:
        length = (question.has("now", "that") and _streak(asked)) or 1
    length += question.has("more_than")
    passing = odds.chance_of_passing(asked.facts.sheet)
    words = chance_in_words(1 - passing, length, passing if exactly else Fraction(1))
    rolls = asked.say("one" if length == 1 else "several", length=length)
    return asked.say("exactly" if exactly else "", rolls=rolls, chance=words)


def legend(asked: Asked) -> str:
    good = odds.chance_of_streak(asked.facts.sheet, 1)
    first, second = (chance_in_words(good, length) for length in (LIGHTNING, LOTTERY))
    return asked.say(lightning=LIGHTNING, lightning_odds=first, lottery=LOTTERY, lottery_odds=second)


FACTS = ThreeManFacts
ANSWERS = by_name(what_it_does, who_is_three_man, uncrowned, streak_so_far, what_to_say)
ANSWERS |= by_name(odds_of_roll, odds_of_streak, legend, minority, three_man, moving_the_title, adding_up)
ANSWERS |= by_name(who_is_thumb_master, who_is_across) | dict.fromkeys(EFFECT_TOPICS, which_rolls)
