"""A doubtful utterance is decoded once more, played a little faster. The two decodings seldom err alike."""

from collections.abc import Sequence
from dataclasses import replace

import soxr

from diceref.hearing.weighing import Candidate, candidates, chance_of_a_move, merged
from diceref.hearing.weights import Features
from lexicon.context import Context
from voice.audio.conversion import RATE
from voice.recognition.recogniser import Guess, Recogniser, Word
from voice.recognition.utterances import Utterance

# Playing it slower helps less, and a third decoding adds nothing.
SPEED = 1.08
# With less chance than this of any move, or of any other reading, the first decoding settles it.
NEGLIGIBLE = 0.03


def pooled(
    ranked: Sequence[Candidate], utterance: Utterance, context: Context, recogniser: Recogniser, weights: Features
) -> Sequence[Candidate]:
    """`ranked` is from the first decoding. The recogniser must be between utterances."""
    if not recogniser.weighs_guesses or chance_of_a_move(ranked) < NEGLIGIBLE or ranked[0].chance > 1 - NEGLIGIBLE:
        return ranked
    again = candidates(replace(utterance, guesses=_guesses_when_faster(utterance, recogniser)), context, weights)
    return merged(replace(each, chance=each.chance / 2) for each in (*ranked, *(again or ranked)))


def _guesses_when_faster(utterance: Utterance, recogniser: Recogniser) -> list[Guess]:
    recogniser.accept(soxr.resample(utterance.samples, RATE * SPEED, RATE))
    return [
        Guess(tuple(Word(text, start * SPEED, end * SPEED) for text, start, end in guess.words), guess.score)
        for guess in recogniser.finish()
    ]
