"""Find the phrase in one guess, and tell the rest of its speaker's sentence from other people's talk."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

import numpy as np

from lexicon.context import Context
from lexicon.meanings import Meaning, TableTalk
from lexicon.parser import parse_phrase
from voice.audio.conversion import RATE
from voice.recognition.gate import FRAME
from voice.recognition.recogniser import ANY_WORD, TALK, Guess, Word
from voice.recognition.utterances import LULL_DB, MURMUR_DB, Utterance, is_a_lull

# Talk this much fainter than the phrase is somebody else's, and so is talk that barely rises above the noise.
FAINTER_DB, AUDIBLE_DB = 5, 10
# A sentence has ended when nothing loud has come for this long. A question or a rule may halt for longer.
FAINT_SECONDS, FAINT_IN_OWN_WORDS_SECONDS = 0.45, 1.2
# A recogniser may stretch a word this far into a lull, and a room as far again.
EDGE_SECONDS = 0.16
# Whatever bears on a phrase comes this close to it.
REACH_SECONDS = 2.0


@dataclass(frozen=True)
class Spot:
    """One guess, divided. If it is all talk, it has no phrase and its sentence is all of its words."""

    guess: Guess
    phrase: tuple[Word, ...]
    """A run of the grammar's words."""
    meaning: Meaning
    """Of the phrase alone."""
    sentence: tuple[Word, ...]
    """The phrase, with whatever else was said in the same breath."""

    @property
    def known(self) -> list[Word]:
        """The phrase, without the speaker's own words."""
        return [word for word in self.phrase if word.text != ANY_WORD]

    @property
    def has_gaps(self) -> bool:
        return len(self.known) < len(self.phrase)

    @property
    def before(self) -> tuple[Word, ...]:
        return self.sentence[: self.sentence.index(self.phrase[0])] if self.phrase else ()

    @property
    def after(self) -> tuple[Word, ...]:
        return self.sentence[len(self.before) + len(self.phrase) :] if self.phrase else ()

    @property
    def others(self) -> list[Word]:
        return [word for word in self.guess.words if word not in self.sentence]


def spot(guess: Guess, utterance: Utterance, context: Context) -> Spot:
    runs = [tuple(run) for is_talk, run in groupby(guess.words, lambda word: word.text == TALK) if not is_talk]
    if not runs:
        return Spot(guess, (), TableTalk(), guess.words)
    meanings = {run: parse_phrase(wording(run), context) for run in runs}
    phrase = max(runs, key=lambda run: (meanings[run] != TableTalk(), seconds(run)))
    meaning, voice = meanings[phrase], utterance.peak(phrase[0].start, phrase[-1].end)
    if phrase[-1].text == ANY_WORD:
        phrase = _until_the_speaker_stops(phrase, utterance, voice)
    start, end = _breath(utterance, phrase[0].start + EDGE_SECONDS, phrase[-1].end - EDGE_SECONDS, voice)
    before = (word for word in guess.words if start + EDGE_SECONDS / 2 < word.end <= phrase[0].start)
    later = (word for word in guess.words if phrase[-1].end <= word.start < end - EDGE_SECONDS / 2)
    after = (word for word in later if word.text != ANY_WORD)
    return Spot(guess, phrase, meaning, (*before, *phrase, *after))


def _until_the_speaker_stops(phrase: tuple[Word, ...], utterance: Utterance, voice: float) -> tuple[Word, ...]:
    """Whatever the room said later was decoded as more of the speaker's own words."""
    first = len(phrase) - len(list(takewhile(lambda word: word.text == ANY_WORD, reversed(phrase))))
    end = phrase[first].start
    for frame, level in enumerate(utterance.levels_between(end, utterance.seconds)):
        time = phrase[first].start + frame * FRAME / RATE
        if level > max(voice - LULL_DB, AUDIBLE_DB) and time - end < FAINT_IN_OWN_WORDS_SECONDS:
            end = time
    return tuple(word for word in phrase if word.start <= end)


def last_stretch(utterance: Utterance) -> tuple[float, float]:
    """When the last run of loud sound in the utterance starts and ends."""
    # What has just set off the reading is left out.
    until = utterance.seconds - EDGE_SECONDS / 2
    voice, backwards = utterance.peak(0, until), utterance.levels_between(0, until)[::-1]
    silent = int(np.argmax(backwards > voice - FAINTER_DB)) if len(backwards) else 0
    end = until - silent * FRAME / RATE
    return end - _carries_on(backwards[silent:], voice) - EDGE_SECONDS / 2, end


def loudest_stretch(utterance: Utterance) -> tuple[float, float]:
    """When the run of sound that holds the loudest syllable starts and ends."""
    middle = int(np.argmax(utterance.levels_between(0, utterance.seconds))) * FRAME / RATE
    return _breath(utterance, middle, middle, utterance.clearness)


def _breath(utterance: Utterance, start: float, end: float, voice: float) -> tuple[float, float]:
    """The stretch, widened for as long as the same voice speaks."""
    return (
        start - _carries_on(utterance.levels_between(start - REACH_SECONDS, start)[::-1], voice),
        end + _carries_on(utterance.levels_between(end, end + REACH_SECONDS), voice),
    )


def _carries_on(levels: Iterable[float], voice: float) -> float:
    """For how many seconds of these levels the same voice is still speaking."""
    loud, low, faintest = 0, list[float](), _faintest(voice)
    for frame, level in enumerate(levels, 1):
        low = [*low, level] if level < voice - LULL_DB else []
        if level > faintest:
            loud = frame
        if is_a_lull(low, voice) or (frame - loud) * FRAME / RATE > FAINT_SECONDS:
            break
    return loud * FRAME / RATE


def _faintest(voice: float) -> float:
    """The least level that is still this speaker's. Where nobody else murmurs, a voice may sink further."""
    return max(AUDIBLE_DB, voice - LULL_DB, min(voice - FAINTER_DB, MURMUR_DB + FAINTER_DB))


def during(transcript: Sequence[Word], words: Sequence[Word]) -> list[Word]:
    return [word for word in transcript if words and word.end > words[0].start and word.start < words[-1].end]


def filled(known: Sequence[Word], transcript: Sequence[Word]) -> list[Word]:
    """The grammar is trusted for the words that it knew: a transcript makes "roughly" of "referee"."""
    return sorted([*known, *(word for word in transcript if not is_within(word, known))], key=lambda word: word.start)


def is_within(word: Word, others: Sequence[Word]) -> bool:
    return any(other.start <= (word.start + word.end) / 2 <= other.end for other in others)


def seconds(words: Iterable[Word]) -> float:
    return sum(word.end - word.start for word in words)


def wording(words: Iterable[Word]) -> str:
    """The text to parse or to show, with each run of unknown words as one."""
    runs = groupby(ANY_WORD if word.text == TALK else word.text for word in words)
    return " ".join(text if text == ANY_WORD else " ".join(run) for text, run in runs)
