"""How sure the wording of a transcript is, as the ear's weights take it."""

from dataclasses import replace

from diceref.following.costs import Choice, decide_alone
from engine.habits import Wording
from lexicon.context import Context
from lexicon.meanings import TableTalk
from lexicon.parser import Interpretation, interpret

# The chances of words that would be acted on if typed, of those that would be checked, and between the two.
SURE, LIKELY, DOUBTFUL = 0.8, 0.5, 0.65


def interpreted(text: str, context: Context) -> Interpretation:
    found = interpret(text, context)
    is_sure = decide_alone(found.chance, found.wording, is_due=False) is Choice.ANNOUNCE
    if found.otherwise != TableTalk():
        return Interpretation(found.meaning if is_sure else found.otherwise)
    return found if is_sure or found.wording is Wording.SENTENCE else replace(found, chance=min(found.chance, DOUBTFUL))
