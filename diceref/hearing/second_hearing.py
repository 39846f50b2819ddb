"""A second hearing, for words that no grammar can list: a remark, an idiom, a question, a rule or a name."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, product
from string import ascii_lowercase
from typing import NamedTuple

from rapidfuzz import fuzz

from diceref.hearing.spotting import Spot, seconds, wording
from diceref.hearing.table_talk import table_talk
from diceref.hearing.wording import LIKELY, SURE, interpreted
from diceref.understanding import parse
from engine.actions import Join, MakeRule, Rename
from lexicon.context import Context
from lexicon.grammar import single_dice
from lexicon.meanings import (
    Introduce,
    Likely,
    Meaning,
    Move,
    Question,
    Respell,
    TableTalk,
    Unclear,
    actions_of,
    dice_of,
)
from lexicon.parser import parse_phrase
from lexicon.phrasebook import SETTING_UP
from lexicon.rulebook.listening import likely_questions
from lexicon.wording import load
from lexicon.words import words_of
from voice.audio.conversion import RATE
from voice.recognition.recogniser import ANY_WORD, Recogniser, Word
from voice.recognition.utterances import Utterance

# "Referee, what is a Mexican?" is very like "referee, whatever, Mexican", which would claim one.
ASKING = re.compile(r"(what|who|whose|which|when|where|why|how|does|do|is|are|can|should)\b.")
# A topic's sentences count by how often they come. A name is likelier than another word, and a known name more so.
NAMED, ACQUAINTED = 12, 8
# While a rule is due, its opening is this much likelier than talk that sounds the same.
RULE_DUE = 10
# How alike two texts are, out of 100.
NOTHING_LIKE, SAID_AGAIN, WAKE_WORD_HEARD, MADE_OUT = 20, 70, 80, 80
# Between these chances, the wording leaves room for doubt.
HOPELESS, PLAIN = 0.4, 0.985
# Fewer are more likely a bare move, misheard.
FEWEST_WORDS = 4
MARGIN_SECONDS, COMMA_SECONDS, WHOLE_WAKE_WORD_SECONDS = 0.4, 0.14, 0.35


class Understood(NamedTuple):
    text: str
    meaning: Meaning
    chance: float = 1
    """That it is meant now, going by the words alone."""


class SecondHearing:
    """Of one sentence. Nothing is decoded until it is needed."""

    def __init__(self, recogniser: Recogniser, utterance: Utterance, found: Spot, context: Context) -> None:
        self._recogniser, self._spot, self._context = recogniser, found, context
        self._start = max(0, found.sentence[0].start - MARGIN_SECONDS)
        end = found.sentence[-1].end + MARGIN_SECONDS
        self._samples = utterance.samples[round(self._start * RATE) : round(end * RATE)]

    @cached_property
    def as_talk(self) -> list[Word]:
        """The sentence, heard as anything that people say at a table."""
        return self._transcribe(table_talk(self._context, self._recogniser))

    @cached_property
    def freely(self) -> list[Word]:
        """The sentence, heard with the whole vocabulary. That takes four times as long."""
        return self._transcribe(())

    def agreement(self, transcript: Sequence[Word]) -> float:
        """From 0 to 1: how much like the grammar's words those of the transcript are."""
        same_time = [word for word in transcript if _is_within(word, self._spot.known)]
        return fuzz.ratio(wording(self._spot.known), wording(same_time)) / 100

    def understand(self, not_caught: str = "") -> Understood:
        """The sentence, with whatever the grammar left open filled in.

        `not_caught` is the text that the referee has just asked to hear again.
        """
        found, context = self._spot, self._context
        if found.meaning == TableTalk():
            return self._with_remarks()
        if opening := _up_to_wake_word(found.phrase, context):
            if not self._hears_the_wake_word(opening):
                return self._interpreted(self.as_talk)
            if found.before and (whole := self._interpreted(_filled(self._spot.known, self.as_talk))).chance < LIKELY:
                return whole
            topic = [f"{wording(opening)} {each}" if " " in each else each for each in likely_questions(context)]
            text = wording(_filled(opening, self._leaning_towards(topic)))
            meaning = parse(text, context)
            if isinstance(found.meaning, Question):
                return Understood(text, meaning if isinstance(meaning, Question | TableTalk) else _to_check(meaning))
            if isinstance(meaning, Question) and ASKING.match(meaning.text) and not self._hears_the_command(opening):
                return Understood(text, meaning)
        elif found.sentence != found.phrase and not found.has_gaps:
            return self._with_remarks()
        if not found.has_gaps or isinstance(found.meaning, Unclear):
            return Understood(wording(found.phrase), found.meaning)
        return Understood(*self._with_gaps_filled(not_caught))

    def reconsidered(self, understood: Understood) -> Understood:
        """The grammar makes filler of a word that turns a move into talk: "one two three, go"."""
        found = self._spot
        if not (found.is_bare and self._context.is_usual_wait):
            return understood
        # A word at either edge that is mostly outside the sentence is somebody else's.
        words = [word for word in self.as_talk if found.phrase[0].start < _middle(word) < found.phrase[-1].end]
        if len(words) < FEWEST_WORDS or not self._differs_beyond_the_move(words):
            return understood
        again = self._interpreted(words)
        if not agree(again.meaning, understood.meaning):
            return understood
        return understood._replace(chance=min(understood.chance, max(again.chance, LIKELY)))

    def _differs_beyond_the_move(self, transcript: Sequence[Word]) -> bool:
        """It has more or fewer words than the phrase, or another word where the phrase begins or ends in filler."""
        phrase = self._spot.phrase
        return len(transcript) != len(phrase) or any(
            transcript[end].text != phrase[end].text
            and agree(parse_phrase(wording(rest), self._context), self._spot.meaning)
            for end, rest in ((0, phrase[1:]), (-1, phrase[:-1]))
        )

    def _hears_the_wake_word(self, opening: Sequence[Word]) -> bool:
        """A grammar finds "ref" in all sorts of talk. With "referee", it is enough to hear the command again."""
        again = wording(_during(self.as_talk, opening))
        if fuzz.partial_ratio(opening[-1].text, again) >= WAKE_WORD_HEARD:
            return True
        found, command = self._spot, self._spot.phrase[len(opening) :]
        is_whole = found.is_bare and seconds(opening) > WHOLE_WAKE_WORD_SECONDS
        return is_whole and fuzz.ratio(wording(command), wording(_during(self.as_talk, command))) >= MADE_OUT

    def _hears_the_command(self, opening: Sequence[Word]) -> bool:
        """Leaning towards questions makes "what's the game" of "pause the game". The open vocabulary does not lean."""
        command = self._spot.phrase[len(opening) :]
        again = wording(word for word in self.freely if _middle(word) > opening[-1].end)
        return not ASKING.match(again) and fuzz.ratio(wording(command), again) >= MADE_OUT

    def _with_remarks(self) -> Understood:
        """Leaning towards table talk can make a move of other words, so a doubtful reading gets a second opinion."""
        first = self._read_with(self.as_talk)
        if first.chance <= PLAIN and (first.chance > HOPELESS or self._spot.meaning != TableTalk()):
            second = self._read_with(self.freely)
            best = max(second, first, key=lambda each: each.chance)
            agreeing = [each.chance for each in (first, second) if agree(each.meaning, best.meaning)]
            first = best._replace(chance=sum(agreeing) / 2)
        return self._trailing_off(first) or first

    def _trailing_off(self, understood: Understood) -> Understood | None:
        """After a move that could go on, such as "I believe you", came words that may have been a claim."""
        found, is_sure = self._spot, understood.chance >= SURE
        if not found.opens_the_sentence or (is_sure and dice_of(understood.meaning)):
            return None
        text = f"{wording(found.phrase)} {ANY_WORD}"
        unclear = parse(text, self._context)
        if not isinstance(unclear, Unclear) or not isinstance(found.meaning, Move | Unclear):
            return None
        rest = [word for word in self.as_talk if _is_within(word, found.after)]
        if sum(word.text in single_dice() for word in rest) > 1:
            return Understood(text, unclear)
        if is_sure or understood.chance > LIKELY:
            return None
        again = [word for word in self.freely if _is_within(word, found.after)]
        return Understood(text, found.meaning, LIKELY) if fuzz.ratio(wording(rest), wording(again)) < MADE_OUT else None

    def _read_with(self, transcript: Sequence[Word]) -> Understood:
        """The grammar is better at dice ("four two one", not "for to one"), and the second hearing at all else."""
        alone = self._interpreted(transcript)
        if not dice_of(self._spot.meaning):
            return alone
        filled = self._interpreted(_filled(self._spot.known, transcript))
        return alone if alone.chance >= SURE > filled.chance else filled

    def _interpreted(self, words: Sequence[Word]) -> Understood:
        pauses = {later for word, later in pairwise(words) if later.start - word.end > COMMA_SECONDS}
        text = "".join(f"{', ' if word in pauses else ' '}{word.text}" for word in words).strip()
        found = interpreted(text, self._context)
        return Understood(text, found.meaning, found.chance * (found.meaning != TableTalk()))

    def _with_gaps_filled(self, not_caught: str) -> tuple[str, Meaning]:
        outline, context = self._spot.meaning, self._context
        names = _likely_names(outline, context)
        transcript = self._leaning_towards(names) if names else self.freely
        # Among the players' names, whatever seemed to be filler was a name too.
        text = wording(_filled([] if isinstance(outline, Introduce) else self._spot.known, transcript))
        # A grammar can find "the rule is" at the start of any talk, and no wake word stands guard over a rule.
        if _kind(outline) is MakeRule and fuzz.ratio(text, not_caught) < SAID_AGAIN:
            if 100 * self.agreement(self.freely) < NOTHING_LIKE:
                return wording(transcript), TableTalk()
            if not self._sounds_like_a_rule(text):
                return text, Unclear()
        if _kind(meaning := parse(text, context)) == _kind(outline):
            return text, meaning
        return text, TableTalk() if context.awaiting in SETTING_UP else Unclear()

    def _sounds_like_a_rule(self, rule: str) -> bool:
        """Spelling cannot tell "the room is", which is talk, from "the real is", a rule misheard. Sound can."""
        talk = wording(self.freely)
        if _kind(parse(talk, self._context)) is MakeRule:
            return True
        winner = self._leaning_towards([talk, *[rule] * RULE_DUE])
        return _kind(parse(wording(winner), self._context)) is MakeRule

    def _leaning_towards(self, topic: Sequence[str]) -> list[Word]:
        # With its own words on offer too, speech that is off the topic is not forced into it.
        return self._transcribe([*topic, *(word.text for word in self.freely)])

    def _transcribe(self, topic: Sequence[str]) -> list[Word]:
        heard = self._recogniser.transcribe(self._samples, topic)
        words = [Word(word.text, self._start + word.start, self._start + word.end) for word in heard]
        return _during(words, self._spot.sentence)


def agree(first: Meaning, second: Meaning) -> bool:
    first, second = (each.meaning if isinstance(each, Likely) else each for each in (first, second))
    if dice_of(first) or dice_of(second):
        return dice_of(first) == dice_of(second)
    return actions_of(first) == actions_of(second) if actions_of(first) else first == second


def _up_to_wake_word(words: Sequence[Word], context: Context) -> Sequence[Word]:
    openings = (words[:count] for count in range(1, len(words)))
    return next((each for each in openings if isinstance(parse(f"{wording(each)} {ANY_WORD}", context), Question)), ())


def _filled(known: Sequence[Word], transcript: Sequence[Word]) -> list[Word]:
    """The first hearing is trusted for the words that it knew: the second makes "roughly" of "referee"."""
    return sorted([*known, *(word for word in transcript if not _is_within(word, known))], key=lambda word: word.start)


def _during(transcript: Sequence[Word], words: Sequence[Word]) -> list[Word]:
    return [word for word in transcript if word.end > words[0].start and word.start < words[-1].end]


def _is_within(word: Word, others: Sequence[Word]) -> bool:
    return any(other.start <= _middle(word) <= other.end for other in others)


def _middle(word: Word) -> float:
    return (word.start + word.end) / 2


def _likely_names(outline: Meaning, context: Context) -> list[str]:
    """People who have played before, common names, and any name spelt aloud."""
    if _kind(outline) not in (Introduce, Respell, Join, Rename):
        return []
    known = [" ".join(words_of(name)) for name in context.acquaintances] * ACQUAINTED
    names = [*known, *load("first-names")["common"].split()] * NAMED
    return [*map(" ".join, product(ascii_lowercase, repeat=2)), *names, *(f"{name} and" for name in names)]


def _to_check(meaning: Meaning) -> Meaning:
    """A request that only the second hearing made out."""
    return meaning if isinstance(meaning, Unclear | Likely) else Likely(meaning)


def _kind(meaning: Meaning) -> type:
    return type(meaning.actions[0] if isinstance(meaning, Move) else meaning)
