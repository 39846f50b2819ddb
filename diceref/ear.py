"""From samples to meanings: the one way by which a microphone or a file is heard."""

from collections.abc import Callable, Iterator

from diceref.heard import Heard
from diceref.weighing import Candidate, candidates, decide
from lexicon.context import Context
from lexicon.grammar import word_graph
from lexicon.meanings import Meaning, TableTalk, Unclear
from lexicon.parser import Progress, parse, progress
from lexicon.phrasebook import dice_words
from voice.conversion import Samples
from voice.listener import Listener, Patience, Utterance
from voice.recogniser import ANY_WORD, Guess, Recogniser, Word

WHOLE, COULD_GO_ON, UNFINISHED, TALK = 0.25, 0.7, 1.2, 0.45
CLOSE = 2.0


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
        ranked = candidates(utterance, context)
        if not ranked or not ranked[0].guess.words:
            return Patience(0, is_talk=True)
        close = [each for each in ranked if each.score > ranked[0].score - CLOSE]
        seconds = max(_wait_after(each, context) for each in close)
        return Patience(seconds, is_talk=len(close) == 1 and close[0].meaning == TableTalk() and seconds < UNFINISHED)

    def _understand(self, utterance: Utterance) -> Iterator[Heard]:
        context = self._context()
        ranked = candidates(utterance, context)
        if not ranked:
            return
        chosen = decide(ranked, self._expects, utterance.clearness)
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


def _wait_after(candidate: Candidate, context: Context) -> float:
    words = candidate.guess.words
    if not words:
        return 0
    if ANY_WORD in candidate.guess.text:
        # One die alone is easily misheard.
        return COULD_GO_ON if candidate.meaning != TableTalk() or words[-1].end - words[0].start < 1.3 else TALK
    match progress(candidate.guess.text, context):
        case Progress.WHOLE:
            return WHOLE
        case Progress.PART if {"referee", "ref", *dice_words()} & {word.text for word in words}:
            return UNFINISHED
    return COULD_GO_ON
