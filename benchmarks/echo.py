"""Talking over the referee: interruptions heard, and times it acts on its own voice.

Run it with `python -m benchmarks.echo`. All the speech and the room are synthetic; the recogniser is the real one.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.echo_scenes import SCENES, Scene, Turn, hiss, rendered_replies, stage
from diceref.hearing.ear import Ear
from diceref.hearing.model_choice import open_recogniser
from diceref.live.loop import players_heard
from diceref.live.voice_choice import fetch_voice
from diceref.understanding import parse
from lexicon.context import Context, Dialect
from lexicon.meanings import Either, Likely, Meaning, TableTalk, Unclear
from voice.audio.conversion import RATE, Samples
from voice.audio.ring_buffer import RingBuffer
from voice.echo.guard import RINGING, EchoGuard, Stretch
from voice.recognition.recogniser import Recogniser

CONTEXT = Context.mid_game("mexican", ("Ann", "Bob", "Cat"), Dialect(), spoken=True)
BLOCK = RATE // 50


class AlwaysListening(EchoGuard):
    """No protection, to show that the scenes do tempt the recogniser."""

    def playing(self, sound: Samples, backlog: int = 0) -> None:
        pass


class NotListening(EchoGuard):
    """One baseline: deaf while speaking, for a usual loudspeaker's delay, and for a quarter of a second more."""

    def playing(self, sound: Samples, backlog: int = 0) -> None:
        self._be_deaf_until(self.position + int(np.flatnonzero(np.abs(sound) > 1e-3)[-1]) + RATE // 8 + RINGING)


class WebRtc(EchoGuard):
    """The other baseline: WebRTC's canceller, untuned, and always listening."""

    def __init__(self) -> None:
        from pywebrtc_audio import AudioProcessor

        super().__init__()
        self._processor = AudioProcessor(sample_rate=RATE, echo_cancellation=True)
        self._reference, self._spare = RingBuffer(), np.zeros(0, np.float32)

    def playing(self, sound: Samples, backlog: int = 0) -> None:
        self._reference.write(self.position, sound)

    def feed(self, samples: Samples, lost: int = 0) -> Iterator[Stretch]:
        waiting = np.concatenate([self._spare, samples])
        whole, self._spare = np.split(waiting, [len(waiting) // BLOCK * BLOCK])
        played = self._reference.read(self.position, self.position + len(whole))
        return super().feed(self._processor.process(whole, played) if len(whole) else whole)


@dataclass
class Score:
    interruptions: int = 0
    heard: int = 0
    wrong: int = 0
    """Interruptions taken for another move."""
    undisturbed: int = 0
    self_triggers: int = 0
    """Undisturbed replies that drew any answer at all, even "Again?"."""


def measure(scene: Scene, turns: Sequence[Turn], guard: EchoGuard, recogniser: Recogniser) -> Score:
    ear, score = Ear(recogniser, lambda: CONTEXT), Score()
    list(_listen(hiss(scene, RATE // 2, np.random.default_rng(0)), guard, ear))
    for turn in turns:
        guard.playing(turn.reply)
        meanings = [meaning for meaning in _listen(turn.captured, guard, ear) if meaning != TableTalk()]
        if turn.interruption:
            meant = parse(turn.interruption, CONTEXT)
            score.interruptions += 1
            score.heard += meant in meanings
            score.wrong += any(each != meant and not isinstance(each, Unclear | Either | Likely) for each in meanings)
        else:
            score.undisturbed += 1
            score.self_triggers += bool(meanings)
    return score


def _listen(captured: Samples, guard: EchoGuard, ear: Ear) -> Iterator[Meaning]:
    for start in range(0, len(captured), BLOCK):
        for stretch in guard.feed(captured[start : start + BLOCK]):
            yield from (heard.meaning for heard in players_heard(stretch, ear, guard))


def report(recogniser: Recogniser, piper_voice: Path | None = None, count: int = 24, seed: int = 0) -> Iterator[str]:
    """A Markdown table, a row at a time."""
    yield "| Heard / misheard / answered itself | diceref | WebRTC's canceller | Deaf while speaking |"
    yield "|---|--:|--:|--:|"
    replies = rendered_replies(piper_voice)
    for scene in SCENES:
        turns = stage(scene, replies, count, seed)
        scores = [measure(scene, turns, guard, recogniser) for guard in (EchoGuard(), WebRtc(), NotListening())]
        cells = (f"{each.heard} / {each.wrong} / {each.self_triggers}" for each in scores)
        yield f"| {scene.name} | {' | '.join(cells)} |"
    yield f"\nIn each scene, {scores[0].interruptions} replies are interrupted and {scores[0].undisturbed} are not."
    open_ear = measure(SCENES[1], stage(SCENES[1], replies, count, seed), AlwaysListening(), recogniser)
    yield f"With no protection it answered {open_ear.self_triggers} of {open_ear.undisturbed} ({SCENES[1].name})."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voice", help="the referee's voice, as for diceref play")
    parser.add_argument("--replies", type=int, default=24, help="in each scene; every other is interrupted")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    for row in report(open_recogniser(None), fetch_voice(asked.voice), asked.replies, asked.seed):
        print(row, flush=True)


if __name__ == "__main__":
    main()
