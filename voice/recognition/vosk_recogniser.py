"""Vosk, with the game's exact grammar beside a loop of common words that soaks up table talk.

The grammar that Vosk accepts at run time is only a bigram model, which lets words come in any order. So the
sentences are written as a transducer, and stand in for the model's own language model.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import inf
from pathlib import Path

import vosk

from voice.audio.conversion import RATE, Samples
from voice.recognition.backends import Backend
from voice.recognition.openfst import Arc, Vocabulary, transducer
from voice.recognition.recogniser import ANY_WORD, TALK, Grammar, Guess, Word, as_pcm
from voice.recognition.substitute_words import StandIn, StandIns
from voice.recognition.vosk_model import check_model, load_model

# Long chunks halve the network's work, and cost no delay because a pause flushes them.
SEARCH = "--beam=13 --lattice-beam=7 --max-active=1500 --frames-per-chunk=51 --determinize-max-delay=2000"
OPEN_SEARCH = "--beam=11 --lattice-beam=1 --max-active=2000 --frames-per-chunk=51 --determinize-max-delay=2000"
# A decoder keeps the part of its vocabulary that it has searched, which halves its work but fills memory.
# The open vocabulary fills it fastest: in noise, by 4 MB for each second heard.
GRAMMAR_SECONDS, TOPIC_SECONDS, OPEN_SECONDS, TRANSCRIBERS_KEPT = 10, 30, 4, 2
GUESSES = 50
COMMON_WORDS = 3000
# Costs and bonuses are in nats.
# They only steer the search: what a guess is worth is weighed afterwards.
TALK_COST, BREAKING_OFF_COST, TALK_AFTER_COST = 6.0, 6.0, 4.0
# Noise hides weak words far more often than it makes them up.
GRAMMAR_WEIGHT, WORD_BONUS = 1.35, 1.6
GOES_ON = "+"
"""Written for the later words of a stand-in, since Vosk can time words only if each writes something."""


class VoskRecogniser:
    backend = Backend.VOSK
    weighs_guesses = True

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.folder: Path | None = folder
        self._vocabulary = check_model(folder)
        self._stand_ins = StandIns(self._vocabulary.costs)
        self.common_words = tuple(islice(self._vocabulary.costs, COMMON_WORDS))
        self._grammar: Grammar | None = None
        self._model: vosk.Model = None
        self._decoder: vosk.KaldiRecognizer = None
        # A decoder times words from the first sample that it was ever given.
        self._given = self._utterance_start = 0
        self._transcribers: dict[tuple[str, ...], _Transcriber] = {}
        """By topic, the latest last."""

    def listen_for(self, grammar: Grammar) -> None:
        if grammar is not self._grammar:
            # Two models at once would raise the peak of memory.
            self._grammar = self._model = self._decoder = None
            files = _Transducer(grammar, self._vocabulary, self._stand_ins).files()
            self._model, self._grammar = load_model(self._folder, SEARCH, files), grammar
            self._renew_decoder()

    def accept(self, samples: Samples) -> None:
        if self._given == self._utterance_start > GRAMMAR_SECONDS * RATE:
            self._renew_decoder()
        self._decoder.AcceptWaveform(as_pcm(samples))
        self._given += len(samples)

    def words_so_far(self) -> list[str]:
        return [word for word in json.loads(self._decoder.PartialResult())["partial"].split() if word != GOES_ON]

    def discard(self) -> None:
        self._decoder.FinalResult()
        self._utterance_start = self._given

    def finish(self) -> list[Guess]:
        start, self._utterance_start = self._utterance_start, self._given
        return _guesses(self._decoder, start / RATE)

    def transcribe(self, samples: Samples, topic: Sequence[str] = ()) -> tuple[Word, ...]:
        transcriber = self._transcribers.pop(tuple(topic), None) or self._transcriber(topic)
        words = transcriber.transcribe(samples)
        if transcriber.given < (TOPIC_SECONDS if topic else OPEN_SECONDS) * RATE:
            self._transcribers[tuple(topic)] = transcriber
        self._transcribers = dict(list(self._transcribers.items())[-TRANSCRIBERS_KEPT:])
        return words

    def _renew_decoder(self) -> None:
        self._decoder = _decoder(self._model, GUESSES)
        self._given = self._utterance_start = 0

    def _transcriber(self, topic: Sequence[str]) -> "_Transcriber":
        if not topic:
            return _Transcriber(_decoder(self._open_model, 1), {})
        # Words that the model lacks get stand-ins, unless they are only listed and never used.
        known = self._vocabulary.numbers
        sentences = [sentence.split() for sentence in topic if " " in sentence or sentence in known]
        lacking = {
            word: ways[0] for word in set().union(*sentences) - known.keys() if (ways := self._stand_ins.of(word))
        }
        grammar = [" ".join(part for word in sentence for part in lacking.get(word, (word,))) for sentence in sentences]
        # Where the topic uses a stand-in for its own sake more often, it stays: "I" is not written as "ei".
        text = f" {'  '.join(topic)} "
        meant = {
            word: way for word, way in lacking.items() if text.count(f" {word} ") >= text.count(f" {' '.join(way)} ")
        }
        return _Transcriber(_decoder(self._open_model, 1, json.dumps([*grammar, "[unk]"], ensure_ascii=False)), meant)

    @cached_property
    def _open_model(self) -> vosk.Model:
        return load_model(self._folder, OPEN_SEARCH, {})


def _decoder(model: vosk.Model, guesses: int, *grammar: str) -> vosk.KaldiRecognizer:
    decoder = vosk.KaldiRecognizer(model, RATE, *grammar)
    decoder.SetMaxAlternatives(guesses)
    decoder.SetWords(True)
    return decoder


@dataclass
class _Transcriber:
    decoder: vosk.KaldiRecognizer
    stand_ins: Mapping[str, StandIn]
    given: int = 0

    def transcribe(self, samples: Samples) -> tuple[Word, ...]:
        start, self.given = self.given, self.given + len(samples)
        self.decoder.AcceptWaveform(as_pcm(samples))
        words = (word for guess in _guesses(self.decoder, start / RATE) for word in guess.words)
        return _restored(tuple(word for word in words if word.text != "[unk]"), self.stand_ins)


def _guesses(decoder: vosk.KaldiRecognizer, start: float = 0) -> list[Guess]:
    guesses = []
    for alternative in json.loads(decoder.FinalResult()).get("alternatives") or ():
        words: list[Word] = []
        for word in alternative.get("result", ()):
            if word["word"] == GOES_ON:
                words[-1] = words[-1]._replace(end=word["end"] - start)
            else:
                words.append(Word(word["word"], word["start"] - start, word["end"] - start))
        guesses.append(Guess(tuple(words), alternative["confidence"]))
    return guesses


def _restored(words: tuple[Word, ...], stand_ins: Mapping[str, StandIn]) -> tuple[Word, ...]:
    for meant, stand_in in sorted(stand_ins.items()):
        for at in reversed(range(len(words))):
            run = words[at : at + len(stand_in)]
            if tuple(word.text for word in run) == stand_in:
                words = (*words[:at], Word(meant, run[0].start, run[-1].end), *words[at + len(run) :])
    return words


class _Transducer:
    """It hears the model's words and writes the grammar's. Talk may come before and after each sentence."""

    def __init__(self, grammar: Grammar, vocabulary: Vocabulary, stand_ins: StandIns) -> None:
        self._vocabulary, self._stand_ins = vocabulary, stand_ins
        self._written = {"<eps>": 0, ANY_WORD: 1, GOES_ON: 2, TALK: 3}
        self._arcs: list[list[Arc]] = [[] for _ in range(len(grammar.arcs) + 1)]
        self._shared: dict[tuple[Sequence[str], int], int] = {}
        self._endings: dict[int, float] = {}
        for state, arcs in enumerate(grammar.arcs):
            for word, (target, cost) in arcs.items():
                self._arcs[state + 1] += self._ways(word, target + 1, GRAMMAR_WEIGHT * cost - WORD_BONUS)
        # At least one word of talk comes between two sentences, so that a guess shows where each ends.
        after_talk = self._new_state([])
        talk = self._new_state(self._common_words(TALK, after_talk, self._written))
        # Where the grammar takes any word, talk would only be a second name for the same guess.
        self._arcs[0] += [Arc(0, 0, 0, 1), *[Arc(0, 0, TALK_COST, talk)] * (ANY_WORD not in grammar.arcs[0])]
        self._arcs[after_talk] += [Arc(0, 0, 0, talk), Arc(0, 0, 0, 1)]
        self._endings |= {0: TALK_COST, after_talk: 0}
        # Talk may begin like a sentence, and by the time that it strays the search has dropped the way in above.
        for state in range(1, len(grammar.arcs)):
            ending = grammar.endings.get(state, inf)
            self._endings[state + 1] = min(ending, BREAKING_OFF_COST)
            if ANY_WORD not in grammar.arcs[state]:
                self._arcs[state + 1].append(Arc(0, 0, min(ending + TALK_AFTER_COST, BREAKING_OFF_COST), talk))

    def files(self) -> dict[str, bytes]:
        words = "".join(f"{word} {number}\n" for word, number in self._written.items())
        return {"graph/Gr.fst": transducer(self._arcs, self._endings), "graph/words.txt": words.encode()}

    def _ways(self, word: str, target: int, cost: float) -> list[Arc]:
        if word == ANY_WORD:
            if (ANY_WORD, target) not in self._shared:
                self._shared[ANY_WORD, target] = self._new_state(self._common_words(ANY_WORD, target))
            return [Arc(0, 0, 0, self._shared[ANY_WORD, target])]
        written = self._written.setdefault(word, len(self._written))
        return [
            Arc(self._vocabulary.numbers[first], written, cost, self._leading_to(target, tuple(rest)))
            for first, *rest in self._stand_ins.of(word)
        ]

    def _leading_to(self, target: int, words: tuple[str, ...]) -> int:
        if words and (words, target) not in self._shared:
            onward = self._leading_to(target, words[1:])
            arc = Arc(self._vocabulary.numbers[words[0]], self._written[GOES_ON], 0, onward)
            self._shared[words, target] = self._new_state([arc])
        return self._shared[words, target] if words else target

    def _common_words(self, written: str, target: int, more: Iterable[str] = ()) -> list[Arc]:
        numbers, costs = self._vocabulary.numbers, self._vocabulary.costs
        words = {*islice(costs, COMMON_WORDS), *filter(costs.__contains__, more)} - {"<eps>"}
        return [Arc(numbers[word], self._written[written], costs[word], target) for word in words]

    def _new_state(self, arcs: list[Arc]) -> int:
        self._arcs.append(arcs)
        return len(self._arcs) - 1
