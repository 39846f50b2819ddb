"""All that bears on whether a guess is what was said. Nothing is decided here: each feature has a fitted weight."""

from collections.abc import Sequence
from itertools import pairwise
from math import log

import numpy as np
from rapidfuzz import fuzz

from diceref.hearing.spotting import Spot, is_within, seconds, wording
from diceref.hearing.weights import Features
from lexicon.context import Context
from lexicon.grammar import out_of_order, single_dice, word_graph
from lexicon.meanings import Meaning, Move, Question, TableTalk, Unclear, dice_of
from voice.audio.conversion import RATE
from voice.recognition.gate import FRAME
from voice.recognition.recogniser import ANY_WORD, TALK, Word
from voice.recognition.utterances import Utterance

# A grammar that wants another die will find one in a breath.
BRIEFEST_DIE_SECONDS = 0.24
# Between these times before and after a sentence, any sound is other people's talk.
NEAR_SECONDS = (0.2, 0.9)
# Words that the parser finds less likely than this are no less often meant.
LEAST_CHANCE = 0.005


def of_a_guess(found: Spot, utterance: Utterance, context: Context) -> Features:
    words, phrase = found.guess.words, found.phrase
    evidence = {
        "score": found.guess.score - utterance.guesses[0].score,
        "loud_seconds_in_words": utterance.loud_seconds(words),
        "words_of_talk": sum(word.text in (TALK, ANY_WORD) for word in words) / 10,
    }
    if found.meaning == TableTalk():
        strayed = bool(phrase) and found.sentence != phrase
        return evidence | {"no_words": not words, "strayed": strayed, "unfinished": bool(phrase) and not strayed}
    voice, dice = (
        utterance.peak(phrase[0].start, phrase[-1].end),
        [each for each in phrase if each.text in single_dice()],
    )
    return {
        **evidence,
        **of_a_move(found, found.meaning, utterance, context),
        "loud_seconds_in_a_move": utterance.loud_seconds(phrase),
        # A first or last word that is much fainter than the rest may be somebody else's: a "no" makes a correction.
        "faint_start": (voice - utterance.peak(phrase[0].start, phrase[0].end)) / 10,
        "faint_end": (voice - utterance.peak(phrase[-1].start, phrase[-1].end)) / 10,
        "talk_before": bool(found.before),
        "talk_after": bool(found.after),
        "other_talk": bool(found.others),
        "runs_on": any(_gap(found.sentence, word) < FRAME / RATE for word in found.others),
        "out_of_order": out_of_order([word.text for word in phrase]),
        "hurried": sum(max(0, 1 - seconds([word]) / BRIEFEST_DIE_SECONDS) for word in dice),
        "hesitant": max((later.start - word.end for word, later in pairwise(phrase)), default=0),
        # A long, odd sentence of the grammar can be made to fit any sound.
        "unusual": _cost(phrase, context) / 20,
    }


def of_a_move(found: Spot, meaning: Meaning, utterance: Utterance, context: Context) -> Features:
    """What kind it is, and how it stands out from the room."""
    start, end, (near, far) = found.sentence[0].start, found.sentence[-1].end, NEAR_SECONDS
    words = found.known or found.sentence
    level, brief = utterance.peak(words[0].start, words[-1].end), max(0, -log(seconds(words) + FRAME / RATE))
    nearby = max(utterance.peak(start - far, start - near), utterance.peak(end + near, end + far))
    amid_talk = min(1, 10 ** ((nearby - level) / 20))
    distant = max(0, utterance.below_loudest + utterance.clearness - level) / 10
    return {
        "move": 1,
        "dice": bool(dice_of(meaning)),
        "unclear": isinstance(meaning, Unclear),
        "question": isinstance(meaning, Question),
        "addressed": isinstance(meaning, Move) and meaning.addressed,
        "asked_for": not context.is_usual_wait and not dice_of(meaning),
        "brief": brief,
        "brief_opening": brief * found.has_gaps,
        "amid_talk": amid_talk,
        "brief_amid_talk": brief * amid_talk,
        "distant_amid_talk": distant * amid_talk,
    }


def of_a_second_hearing(found: Spot, transcript: Sequence[Word], chance: float, same: float, other: float) -> Features:
    """The parser's chances: of the guess, filled in, and that the transcript alone is the same move or another."""
    again = wording(word for word in transcript if is_within(word, found.known))
    unlike = 1 - fuzz.ratio(wording(found.known), again) / 100
    return {
        "heard_again": 1,
        "heard_again_in_a_sentence": found.sentence != found.phrase,
        "heard_otherwise": unlike,
        "words_heard_otherwise": unlike * (not dice_of(found.meaning)),
        "heard_as_the_same_move": same,
        "words_heard_as_the_same_move": same * (not dice_of(found.meaning)),
        "heard_as_another_move": other,
        "wording": log(max(chance, LEAST_CHANCE)),
        "doubtful_wording": 1 - log(max(1 - chance, LEAST_CHANCE)) / log(LEAST_CHANCE),
        "unforeseen": found.meaning == TableTalk(),
    }


def noise_of(utterance: Utterance) -> float:
    """The room's noise as a share of the voice's amplitude, scaled so that a loud party is about 1."""
    return float(np.tanh(10 ** (1 - utterance.clearness / 20) / 2))


def _gap(sentence: Sequence[Word], word: Word) -> float:
    return max(sentence[0].start - word.end, word.start - sentence[-1].end)


def _cost(phrase: Sequence[Word], context: Context) -> float:
    graph, state, total = word_graph(context), 0, 0.0
    for word in phrase:
        state, cost = graph.arcs[state].get(word.text, (state, 0))
        total += cost
    return total
