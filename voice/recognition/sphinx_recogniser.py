"""pocketsphinx, the fallback that needs no download. It offers one guess, and is good only in a quiet room."""

from collections.abc import Sequence
from functools import cached_property
from math import exp
from typing import Any

from voice.audio.conversion import RATE, Samples
from voice.errors import VoiceError
from voice.recognition.pronunciation import PHONES, phone_names, pronounce
from voice.recognition.recogniser import ANY_WORD, Grammar, Guess, Word, as_pcm

FRAMES_PER_SECOND = 100
# pocketsphinx counts the sound several times over, so costs must be multiplied to weigh against it.
WEIGHT = 9
PHONE_COST, TALK_COST, UNFINISHED_COST = 2.2, 3.5, 5.0
SEARCH = {"bestpath": False, "beam": 1e-60, "pbeam": 1e-60, "wbeam": 1e-45, "maxhmmpf": 1500}


class SphinxRecogniser:
    def __init__(self) -> None:
        self._decoder = _decoder(lm=None, dict=None, **SEARCH)
        self._grammar: Grammar | None = None
        self._in_utterance = False
        # Any run of phones is other talk.
        self._phones = [f"_{phone_names(phone)}" for phone in PHONES]
        for phone in self._phones:
            self._decoder.add_word(phone, phone[1:], False)

    def listen_for(self, grammar: Grammar) -> None:
        if grammar is self._grammar:
            return
        start, talk, end = range(len(grammar.arcs), len(grammar.arcs) + 3)
        steps: list[tuple[Any, ...]] = [(start, 0, 1.0), (talk, end, 1.0)]
        steps += [(start, talk, _chance(TALK_COST + PHONE_COST), phone) for phone in self._phones]
        steps += [(talk, talk, _chance(PHONE_COST), phone) for phone in self._phones]
        for state, arcs in enumerate(grammar.arcs):
            steps.append((state, end, _chance(grammar.endings.get(state, UNFINISHED_COST))))
            for word, (target, cost) in arcs.items():
                if word == ANY_WORD:
                    steps += [(state, talk, _chance(PHONE_COST), phone) for phone in self._phones]
                elif self._learn(word):
                    steps.append((state, target, _chance(cost), word))
        self._decoder.add_fsg("game", self._decoder.create_fsg("game", start, end, steps))
        self._decoder.activate_search("game")
        self._grammar = grammar

    def accept(self, samples: Samples) -> None:
        if not self._in_utterance:
            self._decoder.start_utt()
            self._in_utterance = True
        self._decoder.process_raw(as_pcm(samples))

    def discard(self) -> None:
        self._in_utterance = False
        self._decoder.end_utt()

    def finish(self) -> list[Guess]:
        self._in_utterance = False
        return _finish(self._decoder)

    def transcribe(self, samples: Samples, topic: Sequence[str] = ()) -> tuple[Word, ...]:
        self._open_decoder.start_utt()
        self._open_decoder.process_raw(as_pcm(samples), full_utt=True)
        return _finish(self._open_decoder)[0].words

    @cached_property
    def _open_decoder(self) -> Any:
        return _decoder()

    def _learn(self, word: str) -> bool:
        if not self._decoder.lookup_word(word) and pronounce(word):
            self._decoder.add_word(word, phone_names(pronounce(word)), False)
        return bool(pronounce(word))


def _decoder(**options: object) -> Any:
    try:
        from pocketsphinx import Decoder
    except ImportError as error:
        raise VoiceError(
            "There is no Vosk model, and pocketsphinx is not installed. Run `diceref models --fetch` when online."
        ) from error
    return Decoder(samprate=RATE, loglevel="FATAL", **options)


def _chance(cost: float) -> float:
    return exp(-WEIGHT * cost)


def _finish(decoder: Any) -> list[Guess]:
    decoder.end_utt()
    words: list[Word] = []
    for segment in decoder.seg() or ():
        text = ANY_WORD if segment.word.startswith("_") else segment.word.partition("(")[0]
        start, end = segment.start_frame / FRAMES_PER_SECOND, (segment.end_frame + 1) / FRAMES_PER_SECOND
        if words and text == words[-1].text == ANY_WORD:
            words[-1] = words[-1]._replace(end=end)
        elif text and text[0] not in "<[":
            words.append(Word(text, start, end))
    return [Guess(tuple(words), 0)]
