"""Answers about what the dice are called."""

from engine.dice import roll_of
from engine.games import GAMES
from lexicon.narrator import sentences
from lexicon.rulebook.lookup import Asked, by_name
from lexicon.rulebook.question import BY_COUNT
from lexicon.slang import faces, in_numbers, in_slang
from lexicon.words import listed


def translate(asked: Asked) -> str:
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


def list_slang(asked: Asked) -> str:
    names = [asked.say("each", slang=face.slang, number=face.number) for face in faces().values()]
    own = [asked.say("each", slang=slang, number=in_numbers(roll)) for slang, roll in asked.dialect.slang[:3]]
    return asked.say("own" if own else "", names=listed(names), own=listed(own))


ANSWERS = by_name(translate, list_slang)
