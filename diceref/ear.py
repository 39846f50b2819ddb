"""From samples to meanings: the one way by which a microphone or a file is heard."""

from collections.abc import Callable, Iterator

from diceref.heard import Heard
from diceref.weighing import candidates, decide
from lexicon.context import Context
from lexicon.grammar import word_graph
from lexicon.meanings import Meaning, TableTalk, Unclear
from lexicon.parser import Progress, parse, progress
from lexicon.phrasebook import dice_words
from voice.conversion import Samples
from voice.listener import Listener, Patience, Utterance
from voice.recogniser import ANY_WORD, Guess, Recogniser, Word

WHOLE, COULD_GO_ON, UNFINISHED, TALK = 0.2, 0.7, 1.3, 0.4


class Ear:
    def __init__(
        self,
        recogniser: Recogniser,
        context: Callable[[], Context],
        expects: Callable[[Meaning], bool] = lambda meaning: True,
    ) -> None:
        self._recogniser = recogniser
        self._context = context
        self._expects = expects
        self._listener = Listener(recogniser, self._patience)
        self.too_loud = False
        self._prepare()

    @property
    def hearing_speech(self) -> bool:
        return self._listener.hearing_speech

    def feed(self, samples: Samples) -> Iterator[Heard]:
        self._prepare()
        for utterance in self._listener.feed(samples):
            yield from self._understand(utterance)
            self._prepare()

    def skip(self, sample_count: int) -> None:
        self._listener.skip(sample_count)
        self._prepare()

    def finish(self) -> Iterator[Heard]:
        for utterance in self._listener.finish():
            yield from self._understand(utterance)

    def _prepare(self) -> None:
        if not self.hearing_speech:
            self._recogniser.listen_for(word_graph(self._context()))

    def _patience(self, utterance: Utterance) -> Patience:
        context = self._context()
        ranked = candidates(utterance.guesses, context)
        if not ranked or not ranked[0].guess.words:
            return Patience(0)
        text = ranked[0].guess.text
        if ANY_WORD in text:
            return Patience(TALK, True) if ranked[0].meaning == TableTalk() else Patience(COULD_GO_ON)
        match progress(text, context):
            case Progress.WHOLE:
                return Patience(WHOLE)
            case Progress.WHOLE_SO_FAR:
                return Patience(COULD_GO_ON)
            case Progress.PART if {"referee", "ref", *dice_words()} & set(text.split()):
                return Patience(UNFINISHED)
        return Patience(TALK)

    def _understand(self, utterance: Utterance) -> Iterator[Heard]:
        context = self._context()
        ranked = candidates(utterance.guesses, context)
        if not ranked:
            return
        chosen = decide(ranked, self._expects)
        guess, meaning = chosen.guess, chosen.meaning
        if not guess.words:
            return
        if ANY_WORD in guess.text and meaning != TableTalk():
            guess = _filled(guess, self._recogniser.transcribe(utterance.samples)[0])
            meaning = parse(guess.text, context)
        yield Heard(guess.text, meaning, utterance.start + guess.words[0].start, utterance.start + guess.words[-1].end)


def _filled(guess: Guess, transcript: Guess) -> Guess:
    known = [word for word in guess.words if word.text != ANY_WORD]
    rest = [w for w in transcript.words if not any(k.start <= (w.start + w.end) / 2 <= k.end for k in known)]
    return Guess(tuple(sorted(known + rest, key=lambda word: word.start)), guess.score)
