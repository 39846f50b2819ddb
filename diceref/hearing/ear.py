"""From samples to meanings, for a microphone or a file alike. See docs/contributing/hearing.md."""

from collections import deque
from collections.abc import Callable, Iterator

from diceref.hearing.heard import Heard
from diceref.hearing.open_vocabulary import with_own_words
from diceref.hearing.weighing import Candidate, candidates, decide
from lexicon.context import Context
from lexicon.grammar import word_graph
from lexicon.meanings import Either, Introduce, Meaning, TableTalk, Unclear
from lexicon.parser import Progress, progress
from lexicon.phrasebook import dice_words
from voice.audio.conversion import Samples
from voice.recognition.recogniser import ANY_WORD, Recogniser
from voice.recognition.utterances import Listener, Patience, Utterance

# Seconds of silence that end an utterance.
AFTER_A_WHOLE_MOVE, AFTER_TALK, IF_IT_COULD_GO_ON, IF_UNFINISHED = 0.25, 0.45, 0.7, 1.2
# Any reading this likely is waited for.
POSSIBLE = 0.15
# And even a slight chance that a die is still to come is worth a moment.
SLIGHT = 0.02
# Talk as brief as this may be the first die or two, misheard.
BRIEF_SECONDS = 1.3
# A word that starts this soon after the referee stops may be the end of "I don't believe you".
CUT_OFF_SECONDS = 0.1
# Anything fainter is the room's own noise.
FAINTEST_DB = 7
# The room is too loud when this many of the latest attempts at a move failed in noise, or barely rose above it.
SPOILT, ATTEMPTS = 3, 6
NOISY_DB, DIN_DB = 18, 12


class Ear:
    def __init__(
        self,
        recogniser: Recogniser,
        context: Callable[[], Context],
        expects: Callable[[Meaning], bool] = lambda meaning: True,
    ) -> None:
        """`expects` says whether the state of the game makes a meaning likely. It only ever breaks a tie."""
        self._recogniser = recogniser
        self._context = context
        self._expects = expects
        self._listener = Listener(recogniser, self._patience)
        self._spoilt: deque[bool] = deque(maxlen=ATTEMPTS)
        self._not_caught = ""
        self._prepare()

    @property
    def hearing_speech(self) -> bool:
        return self._listener.hearing_speech

    @property
    def too_loud(self) -> bool:
        return sum(self._spoilt) >= SPOILT

    def feed(self, samples: Samples) -> Iterator[Heard]:
        """It is lazy, so the caller's answer to one utterance sets the context for the next."""
        self._prepare()
        for utterance in self._listener.feed(samples):
            yield from self._understand(utterance)
            self._prepare()

    def skip(self, sample_count: int) -> None:
        """Time passes unheard, and any utterance in progress is dropped."""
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
        possible = [each for each in ranked if each.chance > POSSIBLE]
        seconds = max((_wait_after(each, context, utterance) for each in possible), default=IF_IT_COULD_GO_ON)
        if any(each.chance > SLIGHT and _wait_after(each, context, utterance) == IF_UNFINISHED for each in ranked):
            seconds = max(seconds, IF_IT_COULD_GO_ON)
        is_talk = seconds < IF_UNFINISHED and all(each.meaning == TableTalk() for each in possible)
        return Patience(seconds, is_talk)

    def _understand(self, utterance: Utterance) -> Iterator[Heard]:
        context = self._context()
        chosen = decide(candidates(utterance, context), utterance.clearness, self._expects)
        if not chosen or not chosen.guess.words or utterance.clearness < FAINTEST_DB:
            return
        words, text, meaning = chosen.guess.words, chosen.guess.text, chosen.meaning
        if meaning != TableTalk():
            if utterance.after_deafness and words[0].start < CUT_OFF_SECONDS:
                meaning = TableTalk()
            else:
                text, meaning = with_own_words(self._recogniser, utterance.samples, chosen, context, self._not_caught)
            failed = isinstance(meaning, Unclear | Either)
            self._not_caught = text if failed else ""
            self._spoilt.append(utterance.clearness < (NOISY_DB if failed else DIN_DB))
        yield Heard(text, meaning, max(0, utterance.start + words[0].start), utterance.start + words[-1].end)


def _wait_after(candidate: Candidate, context: Context, utterance: Utterance) -> float:
    words, text = candidate.guess.words, candidate.guess.text
    if not words:
        return 0 if utterance.clearness < NOISY_DB else IF_IT_COULD_GO_ON
    if isinstance(candidate.meaning, Introduce):
        return IF_UNFINISHED
    if ANY_WORD in text:
        is_talk = candidate.meaning == TableTalk() and words[-1].end - words[0].start > BRIEF_SECONDS
        return AFTER_TALK if is_talk else IF_IT_COULD_GO_ON
    match progress(text, context):
        case Progress.WHOLE:
            return AFTER_A_WHOLE_MOVE
        case Progress.OPENING:
            return IF_UNFINISHED
        case Progress.PART if dice_words() & set(text.split()):
            return IF_UNFINISHED
    return IF_IT_COULD_GO_ON
