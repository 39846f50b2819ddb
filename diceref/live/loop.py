"""Live play: the loop that listens, takes typed lines and taps, and speaks."""

import queue
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import ExitStack
from pathlib import Path

from diceref.evening.evening import Evening
from diceref.evening.pacing import Step, steps_of
from diceref.evening.reply import Reply
from diceref.evening.voices import Voices
from diceref.hearing.ear import Ear
from diceref.hearing.heard import Heard
from diceref.hearing.model_choice import open_recogniser
from diceref.live.voice_choice import choose_voice
from lexicon.meanings import Unclear
from lexicon.wording import load
from voice.audio.conversion import RATE, Samples, loudness
from voice.audio.devices import Devices, Trouble
from voice.audio.recorder import check_recordable, recording
from voice.audio.streams import BLOCK_SECONDS, Loudspeaker, Microphone, permission_cure
from voice.echo.guard import EchoGuard, Stretch
from voice.speakers.voiceprints import Voiceprinter
from voice.speech.playback import Playback
from voice.speech.renderer import Speech

# The recogniser and the echo guard both need to know how the room sounds when nobody speaks.
SETTLING_SECONDS = 0.4
LEVEL_SECONDS = 0.08
# A headset with a noise gate gives only zeros until somebody speaks, so the table first gets time to answer.
UNANSWERED_SECONDS = 10


def play_live(
    evening: Evening,
    *,
    model: Path | None,
    mic: str | None,
    speaker: str | None,
    voice: str | None,
    record: Path | None,
    learn_voices: bool = True,
) -> None:
    microphone, loudspeaker = Microphone(mic), Loudspeaker(speaker)
    # Whatever can be refused is refused before a download, and listening starts only after all the loading.
    with microphone:
        if speaker:
            loudspeaker.find()
    if record:
        check_recordable(record)
    warnings: queue.SimpleQueue[str] = queue.SimpleQueue()
    with ExitStack() as opened:
        speech = opened.enter_context(Speech(choose_voice(voice), warnings.put))
        warming_up = speech.request(load("troubles")["microphone_lost"]["spoken"])
        ear = Ear(recogniser := open_recogniser(model), evening.context)
        if learn_voices and not evening.voices:
            evening.voices = Voices(Voiceprinter(recogniser.folder))
        ear.warm_up()
        wait(warming_up)
        devices = opened.enter_context(Devices(microphone, loudspeaker))
        keep = opened.enter_context(recording(record, warnings.put)) if record else None
        LiveGame(evening, ear, speech, devices, warnings, keep).run()


def players_heard(stretch: Stretch, ear: Ear, guard: EchoGuard) -> Iterator[Heard]:
    if stretch.audible:
        yield from (heard for heard in ear.feed(stretch.samples) if not guard.is_own_voice(heard.start, heard.end))
    else:
        ear.skip(len(stretch.samples))


class LiveGame:
    def __init__(
        self,
        evening: Evening,
        ear: Ear,
        speech: Speech,
        devices: Devices,
        warnings: "queue.SimpleQueue[str]",
        keep: Callable[[Samples], None] | None,
    ) -> None:
        self._evening = evening
        self._ear = ear
        self._speech = speech
        self._devices = devices
        self._warnings = warnings
        self._keep = keep
        self._guard = EchoGuard()
        self._playback = Playback(speech, devices, self._guard, warnings.put)
        self._listening = True
        self._steps: deque[Step] = deque()
        """What is still to be said of the latest reply."""
        self._level_due = self._spoke_at = self._step_due = 0.0
        self._replying = self._said_too_loud = self._only_zeros = self._said_only_zeros = False

    @property
    def _now(self) -> float:
        return self._guard.position / RATE

    def run(self) -> None:
        while self._now < SETTLING_SECONDS:
            for stretch in self._capture():
                list(players_heard(stretch, self._ear, self._guard))
        with self._playback:
            self._answer(self._evening.open())
            while not self._evening.over:
                for stretch in self._capture():
                    self._listen(stretch)
                if reply := self._evening.take():
                    self._answer(reply, urgent=bool(reply.heard))
                self._report_troubles()
                if self._replying and not self._is_speaking():
                    self._replying = False
                    self._evening.finished_speaking(self._now)
            while self._is_speaking():
                self._capture()
        self._devices.loudspeaker.wait()

    def _capture(self) -> list[Stretch]:
        capture = self._devices.microphone.read(timeout=2 * BLOCK_SECONDS)
        stretches = list(self._guard.feed(capture.samples, capture.lost))
        if self._now >= self._level_due:
            self._level_due = self._now + LEVEL_SECONDS
            self._evening.level(_meter(capture.samples), self._listening)
        return stretches

    def _listen(self, stretch: Stretch) -> None:
        self._listening = stretch.audible
        if self._keep:
            self._keep(stretch.samples * stretch.audible)
        for heard in players_heard(stretch, self._ear, self._guard):
            if not self._evening.over:
                # "Again?" can wait until the table has heard who drinks.
                self._answer(self._evening.hear(heard), urgent=not isinstance(heard.meaning, Unclear))

    def _answer(self, reply: Reply, urgent: bool = True) -> None:
        if reply.adjust:
            self._speech.adjust(reply.adjust)
        if reply.said and reply.aloud:
            if urgent:
                self._playback.hush()
                self._steps.clear()
            is_first = not self._steps
            self._steps += (step for step in steps_of(reply) if step.said)
            if is_first:
                self._say_a_step()
            self._replying = True
            self._speech.prepare([*(step.said for step in self._steps), *self._evening.likely_replies()])

    def _is_speaking(self) -> bool:
        """It goes on to the reply's next step when that is due."""
        if self._steps and self._now >= self._step_due and not self._playback.speaking:
            self._say_a_step()
        return bool(self._steps) or self._playback.speaking

    def _say_a_step(self) -> None:
        step = self._steps.popleft()
        self._playback.say(step.said)
        self._step_due = self._now + step.seconds

    def _report_troubles(self) -> None:
        while not self._warnings.empty():
            self._evening.notice(self._warnings.get())
        while not self._devices.news.empty():
            self._report(self._devices.news.get())
        if self._ear.too_loud and not self._said_too_loud:
            self._said_too_loud = True
            self._report("too_loud")
        if self._playback.speaking:
            self._spoke_at = self._now
        elif self._only_zeros and not self._said_only_zeros and self._now > self._spoke_at + UNANSWERED_SECONDS:
            self._said_only_zeros = True
            self._playback.say(load("troubles")[Trouble.MICROPHONE_SILENT]["spoken_once"])

    def _report(self, trouble: str) -> None:
        wording = load("troubles")[trouble]
        shown = " ".join(wording["shown"].format(permission=permission_cure()).split())
        self._evening.notice(shown)
        if "microphone_works" in wording:
            self._only_zeros = trouble == Trouble.MICROPHONE_SILENT
            self._evening.microphone_fault("" if wording["microphone_works"] else shown)
        self._playback.say(wording.get("spoken", ""))


def _meter(samples: Samples) -> float:
    """From 0 at 60 dB below full scale to 1 at 10 dB below."""
    return min(1.0, max(0.0, (loudness(samples) + 60) / 50))
