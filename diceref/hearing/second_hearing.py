"""A second decoding, which leans towards table talk. It fills in each guess, for the parser to read whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise

from diceref.hearing.evidence import of_a_move, of_a_second_hearing
from diceref.hearing.spotting import Spot, during, filled
from diceref.hearing.weighing import Candidate, gist
from lexicon.context import Context
from lexicon.meanings import Question, TableTalk, dice_of
from lexicon.parser import Interpretation, interpret
from lexicon.phrasebook import dice_words
from voice.recognition.recogniser import Word
from voice.recognition.utterances import Utterance

COMMA_SECONDS = 0.14
ASKING = re.compile(r"(who|what|which|why|when|where|how)\b")


def heard_again(
    candidates: Sequence[Candidate], transcript: Sequence[Word], utterance: Utterance, context: Context
) -> Iterator[Candidate]:
    """The grammar is better at dice ("four two one", not "for to one"), and the transcript at all else."""
    for each in candidates:
        found, words = each.spot, during(transcript, each.spot.sentence)
        alone = interpret(text := punctuated(words), context)
        said = alone.chance * (alone.meaning != TableTalk())
        if found.meaning == TableTalk():
            yield replace(each, text=text, evidence={**each.evidence, "talk_again": 1, "talk_heard_as_a_move": said})
            whole, found = alone, replace(found, phrase=())
        elif isinstance(alone.meaning, Question) and ASKING.match(alone.meaning.text) and not found.has_gaps:
            whole = alone  # The grammar lists no questions, so it makes "you drink on ten" of "who drinks on ten".
        elif found.has_gaps or found.sentence == found.phrase:
            whole, text = Interpretation(found.meaning), each.text
        else:
            whole = interpret(text := punctuated(filled(_trusted(found), words)), context)
        if whole.meaning != TableTalk():
            same = said * (gist(alone.meaning) == gist(whole.meaning))
            evidence = {
                **each.evidence,
                **of_a_move(found, whole.meaning, utterance, context),
                **of_a_second_hearing(found, words, whole.chance, same, said - same),
            }
            yield Candidate(found, text, whole.meaning, evidence, whole.wording)


def _trusted(found: Spot) -> list[Word]:
    """After other words, the grammar's lead-in to dice may be a guess: "I wish I have" for "I wish I had"."""
    dice = list(dropwhile(lambda word: word.text not in dice_words(), found.known))
    return dice if found.before and dice and dice_of(found.meaning) else found.known


def punctuated(words: Sequence[Word]) -> str:
    pauses = {later for word, later in pairwise(words) if later.start - word.end > COMMA_SECONDS}
    return "".join(f"{', ' if word in pauses else ' '}{word.text}" for word in words).strip()
