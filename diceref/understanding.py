"""Words as evidence for the follower, and what they mean when they stand alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from diceref.following.costs import Choice, decide_alone
from diceref.following.evidence import Evidence, Reading
from engine.actions import GameAction, MakeRule
from engine.game import Awaiting, Standing
from engine.habits import Wording
from lexicon.context import Context
from lexicon.meanings import Correction, Doubt, Either, Likely, Meaning, Move, TableTalk, Unclear, dice_of
from lexicon.natural.cues import cues_in
from lexicon.parser import LONGEST_LINE, Interpretation, interpret, interpretations, parse_phrase

Voices = Mapping[str | None, float]
_DOUBTS_OF_DICE = (Doubt.CLAIM, Doubt.COUNT, Doubt.FACE, Doubt.TOTAL)
_GARBLED = Unclear(Doubt.CLAIM)
# Dice with this chance are not asked about, but are remembered in case somebody calls.
_LIKE_DICE = 0.3


def parse(text: str, context: Context) -> Meaning:
    """With no game behind it and no speaker. A move that would be asked about is `Likely`."""
    found = interpret(text, context)
    choice = decide_alone(found.chance, found.wording, bool(dice_of(found.meaning)) or not context.is_usual_wait)
    if choice is Choice.ANNOUNCE:
        return found.meaning
    if choice is Choice.SILENCE or found.otherwise != TableTalk():
        return found.otherwise
    return found.meaning if isinstance(found.meaning, Unclear) else Likely(found.meaning)


def is_about_a_move(meaning: Meaning) -> bool:
    """Table talk counts, since it may turn out to have been one. What is said to the referee does not."""
    match meaning:
        case Move(actions, addressed):
            return isinstance(actions[0], GameAction) and not addressed
        case Likely(inner) | Either(inner):
            return is_about_a_move(inner)
        case Unclear(why):
            return why in _DOUBTS_OF_DICE or why is Doubt.AGAIN
    return meaning == TableTalk()


def typed_evidence(text: str, context: Context, voices: Voices) -> Evidence:
    def interpreted(at: Context) -> Sequence[Interpretation]:
        found = interpretations(text, at)
        # A typed rule needs no opening, so any words at all would do for one.
        if at.awaiting is Awaiting.RULE and voices and found[0].meaning != parse_phrase(text, replace(at, spoken=True)):
            return [replace(found[0], wording=Wording.IMPLIED)]
        return found

    return _evidence(interpreted, text, context, voices)


def heard_evidence(
    text: str, meaning: Meaning, readings: Sequence[Interpretation], context: Context, voices: Voices, waited: float
) -> Evidence:
    """With a voice to go by, the follower gets every chance. With none, it seldom knows better than the ear did."""
    if not voices:
        like_dice = sum(each.chance for each in readings if dice_of(each.meaning) or each.meaning == _GARBLED)
        found = [Interpretation(_GARBLED if meaning == TableTalk() and like_dice > _LIKE_DICE else meaning)]
        return replace(_evidence(lambda at: found, text, context, {}), waited=waited)

    def interpreted(at: Context) -> Sequence[Interpretation]:
        # The ear listened for one wait, and for no move at all in what it let go as talk.
        known = {each.meaning: each for each in readings}
        more = (replace(each, chance=each.chance / 2) for each in interpretations(text, at))
        found = [*known.values(), *(each for each in more if each.meaning not in known)]
        # A bare phrase is taken at its word, so one that is in doubt is weighed as a sentence is.
        return [
            replace(each, wording=Wording.SENTENCE)
            if each.wording is Wording.PHRASE and each.meaning != meaning
            else each
            for each in found
        ]

    return replace(_evidence(interpreted, text, context, voices), waited=waited)


def _evidence(
    interpreted: Callable[[Context], Sequence[Interpretation]], text: str, context: Context, voices: Voices
) -> Evidence:
    context = replace(context, choosing=False, checking=False)

    @cache
    def readings(awaiting: Awaiting, asking: str, dice: int) -> Sequence[Reading]:
        found: dict[object, Reading] = {}
        for each in interpreted(replace(context, awaiting=awaiting, asking=asking, dice=dice)):
            for reading in _readings(each, bool(voices)):
                first = found.get(key := (reading.actions, reading.by), replace(reading, chance=0))
                found[key] = replace(first, chance=min(1, first.chance + reading.chance))
        return list(found.values())

    def at(now: Standing) -> Sequence[Reading]:
        return readings(now.awaiting, now.about or "", now.dice)

    return Evidence(at, *cues_in(text[:LONGEST_LINE], context), voices)


def _readings(found: Interpretation, is_voiced: bool) -> Iterator[Reading]:
    match found.meaning:
        case Move((MakeRule(""),)):
            return  # It sounded like the start of a rule, but no rule was made out.
        case Move(actions, by=by) if isinstance(actions[0], GameAction):
            yield Reading(actions, found.chance, found.wording, by, found.heard)
        case Likely(meaning):
            yield from _readings(Interpretation(meaning, found.chance, Wording.HEDGED), is_voiced)
        case Either(first, second):
            for each in (first, second):
                yield from _readings(Interpretation(each, found.chance / 2, Wording.HEDGED), is_voiced)
        case Unclear(why) if why in _DOUBTS_OF_DICE:
            yield Reading((), found.chance, found.wording)
        case Correction(action) if is_voiced:
            # From the player who is to move, "sorry, six five" is simply their dice.
            yield Reading((action,), found.chance, Wording.HEDGED)
