"""When an utterance is over, going by what has been said so far, and how much of it still matters."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from math import inf, log

from diceref.hearing.deciding import POSSIBLE
from diceref.hearing.spotting import AUDIBLE_DB, REACH_SECONDS, Spot, last_stretch, loudest_stretch, seconds, wording
from diceref.hearing.weighing import Candidate, chance_of_a_move
from lexicon.context import Context
from lexicon.meanings import Introduce, TableTalk
from lexicon.parser import Progress, progress
from lexicon.phrasebook import dice_words, name_words
from voice.audio.conversion import RATE
from voice.recognition.gate import FRAME
from voice.recognition.recogniser import ANY_WORD, TALK
from voice.recognition.utterances import FADED_DB, Phase, Utterance

# Seconds to wait after the last word.
AFTER_A_WHOLE_MOVE, AFTER_TALK, IF_IT_COULD_GO_ON, IF_UNFINISHED = 0.2, 0.45, 0.7, 1.2
# With less chance than this, a meaning is ignored.
SLIGHT = 0.02
# Talk as brief as this may be the first die or two, misheard.
BRIEF_SECONDS = 1.2
# Unless it is this much fainter than the players have been.
DISTANT_DB = 7
# Talk in the background leaves a voice less clear than this. A voice over it is nearly as loud as any of late.
MURMURING_DB, NEAR_DB = 33, 4
MOVE_SECONDS = (0.9, 3.2)
# A word begins and ends well outside its loud part.
WEAK_EDGE_SECONDS = 0.26
# With this much of other people's talk cut away, a move is decoded better.
WORTH_CUTTING = 0.3
# In a room as clear as this, a sound with no words in it may be a first word too.
CLEAR_DB = 18
# How much is kept either side of a sentence, and from before a louder voice has reached its level.
LEAST_MARGIN_SECONDS, MARGIN_SECONDS, ONSET_SECONDS = 0.2, 0.4, 0.7


def deadline(
    ranked: Sequence[Candidate], guesses: Sequence[Candidate], utterance: Utterance, context: Context, least: float
) -> float:
    """When the utterance is over if it goes no further, having waited at least so long after its last word."""
    possible = [each.spot for each in ranked if each.chance > POSSIBLE] or [each.spot for each in ranked[:1]]
    # Whatever else is being said, a move does not wait for it.
    if any(each.meaning != TableTalk() for each in possible):
        possible = [each for each in possible if each.meaning != TableTalk() or _wait(each, context) == IF_UNFINISHED]
    times = [_end(each) + max(least, _wait(each, context)) for each in possible if each.sentence]
    # The chances are fitted on finished sentences, so what is possible by the recogniser's own odds is given time too.
    slight = [each.spot for each in ranked if each.chance > SLIGHT]
    slight += [each.spot for each in guesses if each.evidence["score"] > log(POSSIBLE)]
    times += [
        _end(each) + IF_IT_COULD_GO_ON for each in slight if each.phrase and _wait(each, context) == IF_UNFINISHED
    ]
    return max(times, default=utterance.seconds + AFTER_TALK * (utterance.clearness > CLEAR_DB))


def _end(found: Spot) -> float:
    return min(found.sentence[-1].end, found.phrase[-1].end + REACH_SECONDS) if found.phrase else found.sentence[-1].end


def _wait(found: Spot, context: Context) -> float:
    if isinstance(found.meaning, Introduce):
        return IF_UNFINISHED
    if not found.sentence:
        return 0
    if not found.phrase or found.after:
        is_brief = found.sentence[-1].end - found.sentence[0].start < BRIEF_SECONDS
        return IF_IT_COULD_GO_ON if is_brief else AFTER_TALK
    text = wording(found.phrase)
    match progress(text, context):
        case Progress.WHOLE if ANY_WORD not in text:
            return AFTER_A_WHOLE_MOVE
        case Progress.OPENING:
            return IF_UNFINISHED
        case Progress.PART if dice_words() & set(text.split()):
            return IF_UNFINISHED
        case Progress.WHOLE_SO_FAR if not (
            context.is_usual_wait or found.has_gaps or _has_dice_or_names(text, context)
        ):
            return AFTER_TALK  # An answer such as "missed" loses nothing if its dice come separately.
    return IF_IT_COULD_GO_ON


def _has_dice_or_names(text: str, context: Context) -> bool:
    return not (dice_words() | name_words(context)).isdisjoint(text.split())


def has_a_move(words: Sequence[str], context: Context) -> bool:
    runs = (" ".join(run) for is_talk, run in groupby(words, TALK.__eq__) if not is_talk)
    return any(
        ANY_WORD not in run and progress(run, context) in (Progress.WHOLE, Progress.WHOLE_SO_FAR) for run in runs
    )


def attempts_span(
    ranked: Sequence[Candidate], utterance: Utterance, least_chance: float = SLIGHT
) -> tuple[float, float] | None:
    """The stretch that holds every likely move, with as much silence round it as there is."""
    spots = [each.spot for each in ranked if each.chance > least_chance and each.meaning != TableTalk()]
    if not spots:
        return None
    start, end = min(each.sentence[0].start for each in spots), max(each.sentence[-1].end for each in spots)
    return start - _silence(utterance, start, end, -1), end + _silence(utterance, start, end, 1)


def voice_over_talk(ranked: Sequence[Candidate], utterance: Utterance) -> tuple[float, float] | None:
    """A finished stretch that is louder than the talk round it. Decoded with that talk, it may have passed for more."""
    if not ranked or utterance.clearness > MURMURING_DB or utterance.below_loudest > NEAR_DB:
        return None
    if chance_of_a_move(ranked) > 1 / 2:
        return None
    start, end = loudest_stretch(utterance)
    start, end = start - WEAK_EDGE_SECONDS, end + WEAK_EDGE_SECONDS
    outside = seconds(word for word in ranked[0].spot.guess.words if not start < (word.start + word.end) / 2 < end)
    is_like_a_move = MOVE_SECONDS[0] < end - start < MOVE_SECONDS[1]
    return (start, end) if is_like_a_move and outside > WORTH_CUTTING and 0 < start < end < utterance.seconds else None


def _silence(utterance: Utterance, start: float, end: float, way: int) -> float:
    """How long it is before (-1) or after (1) a stretch of speech until somebody else speaks."""
    edge = end if way > 0 else start
    levels = utterance.levels_between(*sorted((edge + way * LEAST_MARGIN_SECONDS, edge + way * MARGIN_SECONDS)))[::way]
    bar = max(utterance.peak(start, end) - FADED_DB, AUDIBLE_DB)
    return LEAST_MARGIN_SECONDS + len(list(takewhile(lambda level: level < bar, levels))) * FRAME / RATE


def worth_keeping_from(ranked: Sequence[Candidate], utterance: Utterance, phase: Phase) -> float:
    """Speech goes on. What came before this time is talk, which need not be decoded again."""
    times = [span[0]] if (span := attempts_span(ranked, utterance)) else []
    if phase is Phase.LOUDER_VOICE:
        return min([*times, utterance.seconds - ONSET_SECONDS])
    if phase is Phase.SPEECH:
        return min([*times, utterance.seconds - BRIEF_SECONDS - MARGIN_SECONDS])
    for each in ranked:
        found = each.spot
        if each.chance > SLIGHT and found.phrase and found.phrase[-1] == found.guess.words[-1]:
            start, end = found.sentence[0].start, found.sentence[-1].end
            times.append(start - _silence(utterance, start, end, -1))
    start, end = last_stretch(utterance)
    if end - start < BRIEF_SECONDS and utterance.below_loudest < DISTANT_DB:
        times.append(start - _silence(utterance, start, end, -1))
    return min(times, default=inf)
