"""Answers about particular dice: their slang, their rank in Mexican, and what they do in Three-Man."""

from collections.abc import Callable

from engine.dice import Roll, roll_of, totalling
from engine.games import GAMES
from engine.games.mexican.ranking import MEXICAN
from engine.games.three_man.rulings import Ask, rulings_for
from lexicon.narrator import sentences
from lexicon.rulebook.lookup import Lookup
from lexicon.slang import faces, in_numbers, in_slang
from lexicon.wording import load
from lexicon.words import listed

BY_COUNT = ("face", "two_dice", "three_dice")


def translate(asked: Lookup) -> str:
    """Slang to numbers, or numbers to slang."""
    term = (asked.question.all("slang_word", "nickname") or asked.question.all(*BY_COUNT))[0]
    # "Devil Schmitty" is as many dice as the game has.
    kinds = [kind for kind in BY_COUNT if kind in term.concepts]
    roll = term.roll(max(kinds, key=lambda kind: len(term.roll(kind)) == GAMES[asked.facts.game].dice))
    words = {"numbers": in_numbers(roll), "slang": in_slang(roll)}
    if "nickname" in term.concepts and "slang_word" not in term.concepts:
        return asked.say("nickname", **words)
    if len(set(roll)) == 1 and asked.question.has("why"):
        roll, words = roll[:1], {"numbers": in_numbers(roll[:1]), "slang": in_slang(roll[:1])}
    case = "face" if len(roll) == 1 else "to_numbers" if "slang_word" in term.concepts else "to_slang"
    own = [slang for slang, dice in asked.dialect.slang if roll_of(*dice) == roll]
    said = asked.say(case, origin=faces()[roll[0]].origin, **words)
    return sentences(said, asked.say("own", own=listed(own[:3], "or")) if own else "")


def list_slang(asked: Lookup) -> str:
    names = [asked.say("each", slang=face.slang, number=face.number) for face in faces().values()]
    own = [asked.say("each", slang=slang, number=in_numbers(roll)) for slang, roll in asked.dialect.slang[:3]]
    return asked.say("own" if own else "", names=listed(names), own=listed(own))


def compare(asked: Lookup) -> str:
    first, second = asked.claims()[:2]
    ranking, terms = asked.facts.ranking, asked.question.terms
    lower, higher = sorted((first, second), key=ranking.rank)
    if not ranking.beats(higher, lower):
        return asked.say("equal", first=asked.facts.dice(first), second=asked.facts.dice(second))
    # Only "this beats that?" and "this is lower than that?" can take a yes or a no.
    start, end = [at for at, term in enumerate(terms) if term.concepts.keys() & {"three_dice", "mexican"}][:2]
    between = {concept for term in terms[start + 1 : end] for concept in term.concepts}
    case = ""
    if len(between & {"beat", "lower"}) == 1 and not asked.question.has("or", "why", "not", "what", "which"):
        case = "yes" if first == (higher if "beat" in between else lower) else "no"
    return asked.say(case, higher=asked.claim_name(higher), lower=asked.claim_name(lower))


def next_up(asked: Lookup) -> str:
    claim, ranking = asked.claims()[0], asked.facts.ranking
    above = [roll for roll in ranking.ladder() if ranking.beats(roll, claim)]
    if not above:
        return asked.say("top")
    case = "last" if ranking.is_mexican(above[0]) else ""
    return asked.say(case, claim=asked.claim_name(claim), next=asked.claim_name(above[0]))


def next_down(asked: Lookup) -> str:
    claim, ranking = asked.claims()[0], asked.facts.ranking
    below = [roll for roll in ranking.ladder() if ranking.beats(claim, roll)]
    if not below:
        return asked.say("bottom")
    return asked.say(claim=asked.claim_name(claim), next=asked.claim_name(below[-1]))


def rank(asked: Lookup) -> str:
    roll, ranking = asked.question.all("three_dice")[0].roll("three_dice"), asked.facts.ranking
    if ranking.is_mexican(roll):
        return asked.say("mexican", dice=asked.facts.dice(roll))
    if roll == MEXICAN:
        return asked.say("rule")
    beaten = sum(ranking.beats(roll, other) for other in ranking.ladder())
    above = sum(ranking.beats(other, roll) for other in ranking.ladder())
    case = "triple" if len(set(roll)) == 1 else "plain"
    return asked.say(case, dice=asked.facts.dice(roll), beaten=beaten, above=above)


def what_it_does(asked: Lookup) -> str:
    if terms := asked.question.all("two_dice"):
        return _effect_of(terms[0].roll("two_dice"), asked)
    total = total_named(asked)
    match list(totalling(total)):
        case []:
            return asked.say("one")
        case [roll]:
            return _effect_of(roll, asked)
    return asked.say("total", total=total, rolls=asked.facts.any_of(totalling(total)))


def _effect_of(roll: Roll, asked: Lookup) -> str:
    rulings, dice = rulings_for(roll), asked.facts.dice(roll)
    if not rulings:
        return asked.say("nothing", dice=dice)
    effect = asked.facts.effect(*(ruling.effect for ruling in rulings), face=roll[0])
    if name := load("rulebook-three-man")["known_as"].get(rulings[0].name):
        return asked.say("named", dice=dice, name=name, effect=effect)
    retaliating = rulings[0].effect is Ask.DOUBLES and "retaliation" in asked.facts.house_rules
    return asked.say("retaliating" if retaliating else "", dice=dice, effect=effect)


def total_named(asked: Lookup) -> int:
    if terms := asked.question.all("total"):
        return int(terms[0].concepts["total"].value("total"))
    return asked.question.all("face")[0].roll("face")[0]


ANSWERS: dict[str, Callable[[Lookup], str]] = {
    each.__name__: each for each in (translate, list_slang, compare, next_up, next_down, rank, what_it_does)
}
