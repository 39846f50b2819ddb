"""The doctor's checks. Each imports what it needs, because a missing library is one of the things to find."""

import importlib
import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from diceref import console
from diceref.hearing.model_choice import POCKETSPHINX, model_at_hand, open_recogniser
from diceref.live.awake import ANSWER_SECONDS, kept_awake
from diceref.live.voice_choice import aloud, fetch_voice
from engine.actions import Dice
from engine.games import DEFAULT_GAME
from lexicon.context import Context, Dialect
from lexicon.meanings import Move
from voice.errors import VoiceError

if TYPE_CHECKING:
    from voice.audio.conversion import Samples
    from voice.audio.streams import Microphone
    from voice.recognition.recogniser import Recogniser

LIBRARIES = ("numpy", "soundfile", "soxr", "vosk", "pyttsx3")
TEST_CLAIM, TEST_MOVE = "six five four", Move((Dice((6, 5, 4)),))
LISTENING_SECONDS = 10
# In decibels below full scale, for the loudest moment.
TOO_FAINT = -50
# The share of samples at full scale.
CLIPPING = 0.002


class Shortcoming(Exception):
    """Play is possible, but could be better."""


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "FAILED"]
    subject: str
    text: str


class Checkup:
    def __init__(self, mic: str | None, speaker: str | None, voice: str | None, model: Path | None) -> None:
        self._mic, self._speaker, self._voice, self._model = mic, speaker, voice, model
        self._recogniser: Recogniser | None = None
        self._captured: list[Samples] = []

    def findings(self) -> Iterator[Finding]:
        """A check is left out if one that it depends on has failed."""
        yield (libraries := _try("libraries", self._check_libraries))
        if libraries.verdict == "FAILED":
            return
        yield _try("ffmpeg", self._check_ffmpeg)
        yield _try("names", self._check_espeak)
        yield _try("sleep", self._check_sleep)
        yield _try("model", self._check_model)
        yield (voice := _try("voice", self._check_voice))
        if voice.verdict != "FAILED":
            yield _try("loudspeaker", self._check_loudspeaker)
        yield (microphone := _try("microphone", self._check_microphone))
        if microphone.verdict != "FAILED" and self._recogniser:
            claim = _try("test claim", self._check_claim)
            yield _try("level", self._check_level)
            yield claim

    def _check_libraries(self) -> str:
        for name in LIBRARIES:
            try:
                importlib.import_module(name)
            except (ImportError, OSError) as error:
                raise VoiceError(f"{name} does not load ({error}). Install diceref again.") from error
        return ", ".join(LIBRARIES)

    def _check_ffmpeg(self) -> str:
        if found := shutil.which("ffmpeg"):
            return found
        raise Shortcoming("Not installed. Only voice memos and other M4A or WebM files need it.")

    def _check_espeak(self) -> str:
        if found := shutil.which("espeak-ng"):
            return f"{found} tells how an unusual name sounds"
        raise Shortcoming(
            "No espeak-ng program, so built-in spelling rules stand in to tell how an unusual name sounds."
        )

    def _check_sleep(self) -> str:
        with kept_awake() as awake:
            if awake.wait(ANSWER_SECONDS):
                return "The computer is kept awake during play."
        raise Shortcoming("The system will not be kept awake. Turn sleep off in its power settings before you play.")

    def _check_model(self) -> str:
        model = model_at_hand(self._model) or POCKETSPHINX
        self._recogniser = open_recogniser(model)
        if model == POCKETSPHINX:
            raise Shortcoming("pocketsphinx, which needs a quiet room. `diceref models --fetch` gets a better one.")
        return str(model)

    def _check_voice(self) -> str:
        from voice.speech.synthesiser import Synthesiser

        synthesiser = Synthesiser(fetch_voice(self._voice), console.tell)
        try:
            synthesiser.render(TEST_CLAIM, pace=1)
        finally:
            synthesiser.close()
        if not synthesiser.english:
            raise Shortcoming(
                f"{synthesiser.name}, which is not English. Add an English voice in the system's speech settings, "
                "or choose one with --voice."
            )
        return synthesiser.name

    def _check_loudspeaker(self) -> str:
        from voice.audio.devices import check_alive
        from voice.audio.streams import Loudspeaker

        name = check_alive(Loudspeaker(self._speaker))
        with aloud(fetch_voice(self._voice), self._speaker) as say:
            say("This is your referee.")
        return f"{name}. If you heard nothing, turn it up or choose another with --speaker."

    def _check_microphone(self) -> str:
        from voice.audio.devices import check_alive
        from voice.audio.streams import Microphone

        return check_alive(Microphone(self._mic))

    def _check_claim(self) -> str:
        from diceref.hearing.ear import Ear
        from voice.audio.streams import Microphone

        assert self._recogniser
        context = Context.mid_game(DEFAULT_GAME, ("Ann", "Bob"), Dialect(), spoken=True)
        ear, misheard = Ear(self._recogniser, lambda: context), "nothing"
        with Microphone(self._mic) as microphone:
            console.tell(f'From where you will sit, say "{TEST_CLAIM}".')
            for heard in (heard for samples in self._listen(microphone) for heard in ear.feed(samples)):
                if heard.meaning == TEST_MOVE:
                    return f'Heard "{heard.text}".'
                misheard = f'"{heard.text}"' if heard.text else "no words"
        raise VoiceError(f"Heard {misheard}. Move the microphone closer, turn any music down, and try again.")

    def _listen(self, microphone: "Microphone") -> Iterator["Samples"]:
        deadline = time.monotonic() + LISTENING_SECONDS
        while time.monotonic() < deadline:
            self._captured.append(microphone.read(timeout=0.1).samples)
            yield self._captured[-1]

    def _check_level(self) -> str:
        from voice.audio.conversion import loudness
        from voice.audio.streams import permission_cure

        if not any(block.any() for block in self._captured):
            raise VoiceError(f"Only silence. Unmute the microphone. {permission_cure()}".strip())
        loudest = max(map(loudness, self._captured))
        clipped = sum(int((abs(block) > 0.98).sum()) for block in self._captured) / sum(map(len, self._captured))
        if loudest < TOO_FAINT:
            raise Shortcoming(f"Faint ({loudest:.0f} dB). Turn the microphone up in the system's sound settings.")
        if clipped > CLIPPING:
            raise Shortcoming("Clipping. Turn the microphone down in the system's sound settings.")
        return f"{loudest:.0f} dB at the loudest"


def _try(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding("ok", subject, check())
    except Shortcoming as shortcoming:
        return Finding("note", subject, str(shortcoming))
    except VoiceError as error:
        return Finding("FAILED", subject, str(error))
