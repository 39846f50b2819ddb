"""Hearing audio files, by the same streaming path as the microphone."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from rich import progress
from rich.console import Console

from diceref import console
from diceref.config.settings import Settings
from diceref.evening.evening import Evening
from diceref.evening.voices import Voices
from diceref.hearing.ear import Ear
from diceref.hearing.heard import Heard
from diceref.hearing.model_choice import open_recogniser
from lexicon.context import Context
from lexicon.meanings import TableTalk
from voice.audio.conversion import RATE, Samples
from voice.audio.files import length_in_seconds, read_blocks
from voice.speakers.voiceprints import Voiceprinter

# Anything shorter is heard before a progress bar could be read.
LONG_SECONDS = 60
# Each file of a game is a take of its own, so none begins with an echo of the last.
GAP_SECONDS = 2.0


class Recordings:
    def __init__(self, model: Path | None, settings: Settings, files: Iterable[Path] = ()) -> None:
        # An unreadable file is reported before any model is fetched or any game is half told.
        for path in files:
            length_in_seconds(path)
        self._recogniser = open_recogniser(settings.model_unless(model))
        self._learns_voices = settings.learn_voices
        self._clock = 0.0

    def hear_alone(self, path: Path, context: Context) -> Iterator[Heard]:
        """Each utterance stands alone. A file with none gives one of table talk."""
        silent = True
        for heard in self._listen(Ear(self._recogniser, lambda: context), with_progress(path)):
            silent = False
            yield heard
        if silent:
            yield Heard("", TableTalk(), 0.0, length_in_seconds(path) or 0.0)

    def hear_in_game(self, blocks: Iterable[Samples], evening: Evening) -> Iterator[Heard]:
        """All takes share one clock. The caller answers each utterance before the next is heard."""
        if self._learns_voices and not evening.voices:
            evening.voices = Voices(Voiceprinter(self._recogniser.folder))
        began = self._clock = self._clock + GAP_SECONDS
        for heard in self._listen(Ear(self._recogniser, evening.context), blocks):
            yield replace(heard, start=began + heard.start, end=began + heard.end, take_began=began)

    def _listen(self, ear: Ear, blocks: Iterable[Samples]) -> Iterator[Heard]:
        for block in blocks:
            self._clock += len(block) / RATE
            yield from ear.feed(block)
        yield from ear.finish()


def with_progress(path: Path) -> Iterator[Samples]:
    seconds, terminal = length_in_seconds(path), Console(stderr=True)
    hidden = not terminal.is_terminal or (seconds is not None and seconds < LONG_SECONDS)
    columns = progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeRemainingColumn()
    # Results that go to a file or a pipe must not be drawn above the bar instead.
    bar = progress.Progress(
        *columns, console=terminal, transient=True, disable=hidden, redirect_stdout=sys.stdout.isatty()
    )
    with bar:
        task = bar.add_task("", total=seconds)
        for block in read_blocks(path):
            yield block
            bar.advance(task, len(block) / RATE)
    if not bar.tasks[0].completed:
        console.tell(f"{path} has a header but no sound. Record or copy it again.")
