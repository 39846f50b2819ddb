"""pocketsphinx, the fallback that needs no download. It is good only in a quiet room.

It gives one guess, and its list of alternatives takes seconds to make. So a rival is found by decoding again, with a
small grammar in which the first guess is handicapped.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import exp
from pathlib import Path
from typing import Any

from voice.audio.conversion import RATE, Samples
from voice.errors import VoiceError
from voice.recognition.ascii_path import ascii_path
from voice.recognition.backends import Backend
from voice.recognition.pronunciation import PHONES, phone_names, pronounce
from voice.recognition.recogniser import ANY_WORD, TALK, Grammar, Guess, Word, as_pcm

FRAMES_PER_SECOND = 100
# pocketsphinx counts the sound several times over, so costs must be multiplied to weigh against it.
WEIGHT = 9
PHONE_COST, TALK_COST, UNFINISHED_COST = 2.3, 3.5, 5.0
# The handicaps under which a first guess is tried, and the score of a rival that then wins.
HANDICAPS = {9.0: -7.0, 4.0: -2.0}
SEARCH = {"bestpath": False, "beam": 1e-60, "pbeam": 1e-60, "wbeam": 1e-45, "maxhmmpf": 1500}
START, IN_TALK, END, FIRST_FREE_STATE = range(4)

Step = tuple[int, int, float] | tuple[int, int, float, str]
"""From a state to a state, with its probability and any word."""


class SphinxRecogniser:
    backend = Backend.POCKETSPHINX
    weighs_guesses = False
    folder: Path | None = None
    common_words: tuple[str, ...] = ()

    def __init__(self) -> None:
        self._decoder = _decoder(lm=None, dict=None, **SEARCH)
        self._grammar: Grammar | None = None
        self._heard: list[bytes] = []
        # Any run of phones is other talk.
        self._phones = [f"_{phone_names(phone)}" for phone in PHONES]
        for phone in self._phones:
            self._decoder.add_word(phone, phone[1:], False)

    def listen_for(self, grammar: Grammar) -> None:
        if grammar is self._grammar:
            return
        steps: list[Step] = [(START, FIRST_FREE_STATE, 1.0)]
        for state, arcs in enumerate(grammar.arcs):
            here = FIRST_FREE_STATE + state
            steps.append((here, END, _chance(grammar.endings.get(state, UNFINISHED_COST))))
            for word, (target, cost) in arcs.items():
                if word == ANY_WORD:
                    steps += [(here, IN_TALK, _chance(PHONE_COST), phone) for phone in self._phones]
                elif self._learn(word):
                    steps.append((here, FIRST_FREE_STATE + target, _chance(cost), word))
        self._search("game", steps)
        self._grammar = grammar

    def accept(self, samples: Samples) -> None:
        if not self._heard:
            self._decoder.start_utt()
        self._heard.append(as_pcm(samples))
        self._decoder.process_raw(self._heard[-1])

    def words_so_far(self) -> list[str]:
        return [word.text for word in _words(self._decoder)]

    def discard(self) -> None:
        self._heard = []
        self._decoder.end_utt()

    def finish(self) -> list[Guess]:
        sound = b"".join(self._heard)
        self.discard()
        best = Guess(_words(self._decoder), 0)
        if not self._grammar or not best.words or {TALK, ANY_WORD} & set(best.text.split()):
            return [best]
        guesses = [best]
        for handicap, score in HANDICAPS.items():
            self._search("rivals", list(self._with_rivals(self._grammar, best.text.split(), handicap)))
            rival = Guess(_decode(self._decoder, sound), score)
            if rival.text == best.text:
                break
            guesses.insert(1, rival)
        self._decoder.activate_search("game")
        return guesses

    def transcribe(self, samples: Samples, topic: Sequence[str] = ()) -> tuple[Word, ...]:
        return _decode(self._open_decoder, as_pcm(samples), whole=True)

    @cached_property
    def _open_decoder(self) -> Any:
        return _decoder()

    def _search(self, name: str, steps: list[Step]) -> None:
        """Listen for these steps, or for talk."""
        steps.append((IN_TALK, END, 1.0))
        steps += [(START, IN_TALK, _chance(TALK_COST + PHONE_COST), phone) for phone in self._phones]
        steps += [(IN_TALK, IN_TALK, _chance(PHONE_COST), phone) for phone in self._phones]
        self._decoder.add_fsg(name, self._decoder.create_fsg(name, START, END, steps))
        self._decoder.activate_search(name)

    def _with_rivals(self, grammar: Grammar, words: list[str], handicap: float) -> Iterator[Step]:
        """The sentence, and all that differ from it by one word. Each is spelt out in states of its own."""
        sentences = {tuple(words): handicap}
        state = 0
        for at, word in enumerate(words):
            for other in grammar.arcs[state].keys() - {ANY_WORD}:
                sentences.setdefault((*words[:at], other, *words[at + 1 :]), 0)
            state = grammar.arcs[state][word][0]
        sentences.setdefault(tuple(words[:-1]), 0)
        free = FIRST_FREE_STATE
        for sentence, extra in sentences.items():
            costs = _costs(grammar, sentence)
            if (
                costs
                and (extra or sum(costs) < sum(_costs(grammar, words)) + handicap)
                and all(map(pronounce, sentence))
            ):
                states = [START, *range(free, free + len(sentence))]
                free += len(sentence)
                for here, there, cost, word in zip(states, states[1:], costs, sentence, strict=False):
                    yield here, there, _chance(cost + extra / len(sentence)), word
                yield states[-1], END, _chance(costs[-1])

    def _learn(self, word: str) -> bool:
        if not self._decoder.lookup_word(word) and pronounce(word):
            self._decoder.add_word(word, phone_names(pronounce(word)), False)
        return bool(pronounce(word))


def _costs(grammar: Grammar, words: Sequence[str]) -> list[float]:
    """Of each word, and then of ending. Empty if no sentence starts so."""
    costs, state = [], 0
    for word in words:
        if word not in grammar.arcs[state]:
            return []
        state, cost = grammar.arcs[state][word]
        costs.append(cost)
    return [*costs, grammar.endings.get(state, UNFINISHED_COST)]


def _decoder(**options: object) -> Any:
    try:
        from pocketsphinx import Decoder, get_model_path
    except ImportError as error:
        raise VoiceError(
            "There is no Vosk model, and pocketsphinx is not installed. Run `diceref models --fetch` when online."
        ) from error
    with ascii_path(Path(get_model_path("en-us"))) as folder:
        files = {"hmm": f"{folder}/en-us", "lm": f"{folder}/en-us.lm.bin", "dict": f"{folder}/cmudict-en-us.dict"}
        return Decoder(samprate=RATE, loglevel="FATAL", **files | options)


def _chance(cost: float) -> float:
    return exp(-WEIGHT * cost)


def _decode(decoder: Any, sound: bytes, whole: bool = False) -> tuple[Word, ...]:
    decoder.start_utt()
    decoder.process_raw(sound, full_utt=whole)
    decoder.end_utt()
    return _words(decoder)


def _words(decoder: Any) -> tuple[Word, ...]:
    words: list[Word] = []
    for segment in decoder.seg() or ():
        text = segment.word.partition("(")[0]
        start, end = segment.start_frame / FRAMES_PER_SECOND, (segment.end_frame + 1) / FRAMES_PER_SECOND
        if text.startswith("_") and words and words[-1].text in (TALK, ANY_WORD):
            words[-1] = words[-1]._replace(end=end)
        elif text.startswith("_"):
            words.append(Word(ANY_WORD if words else TALK, start, end))
        elif text and text[0] not in "<[":
            words.append(Word(text, start, end))
    return tuple(words)
