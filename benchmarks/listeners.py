"""diceref's ear and the two baselines, each run over a take as if it were live, and scored alike."""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import psutil
import vosk
from rapidfuzz import fuzz, process

from benchmarks.corpus import CONTEXT, sentences
from benchmarks.scenes import Said, Take
from diceref.hearing.ear import Ear
from diceref.hearing.heard import Heard
from diceref.hearing.model_choice import POCKETSPHINX, open_recogniser
from diceref.understanding import parse
from lexicon.meanings import Either, Likely, Meaning, Question, TableTalk, Unclear
from voice.audio.conversion import RATE, Samples
from voice.recognition.recogniser import as_pcm

BLOCK = RATE // 50
NEAR_SECONDS = 0.3
# The model lacks the slang, so the baselines get sound-alikes too. The parser knows these.
SOUND_ALIKES = {"titty": ("kitty", "ditty", "city"), "schmitty": ("smitty", "shitty")}
LEAST_LIKENESS = 75

Listen = Callable[[Samples], Iterable[Heard]]
Start = Callable[[], Listen]
"""Begins a take."""


def diceref(model: Path) -> Start:
    recogniser = open_recogniser(model)
    # The memory counted is that of a game in which a question has been asked.
    recogniser.transcribe(np.zeros(RATE, np.float32))
    Ear(recogniser, lambda: CONTEXT).warm_up()
    return lambda: Ear(recogniser, lambda: CONTEXT).feed


def pocketsphinx(_: Path) -> Start:
    return diceref(POCKETSPHINX)


def open_vocabulary(model: Path) -> Start:
    """Baseline (a): any words, then the nearest sentence, if one is near."""
    loaded, known = vosk.Model(str(model)), _with_sound_alikes()

    def nearest(text: str) -> Meaning:
        found = process.extractOne(text, known, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS)
        return parse(found[0], CONTEXT) if found else TableTalk()

    return lambda: _usual_loop(vosk.KaldiRecognizer(loaded, RATE), nearest)


def best_guess(model: Path) -> Start:
    """Baseline (b): the game's sentences as Vosk's grammar, and diceref's own parser on the best guess."""
    loaded, grammar = vosk.Model(str(model)), json.dumps([*_with_sound_alikes(), "[unk]"])

    def understand(text: str) -> Meaning:
        return parse(text.removeprefix("[unk] ").removesuffix(" [unk]"), CONTEXT)

    return lambda: _usual_loop(vosk.KaldiRecognizer(loaded, RATE, grammar), understand)


def _with_sound_alikes() -> list[str]:
    found = [sentence.lower() for sentence in sentences()]
    for word, alikes in SOUND_ALIKES.items():
        found = list(dict.fromkeys(sentence.replace(word, alike) for sentence in found for alike in alikes))
    return found


def _usual_loop(decoder: vosk.KaldiRecognizer, understand: Callable[[str], Meaning]) -> Listen:
    decoder.SetWords(True)

    def listen(samples: Samples) -> Iterator[Heard]:
        if decoder.AcceptWaveform(as_pcm(samples)) and (words := json.loads(decoder.Result()).get("result")):
            text = " ".join(word["word"] for word in words)
            yield Heard(text, understand(text), words[0]["start"], words[-1]["end"])

    return listen


@dataclass
class Score:
    verdicts: Counter[str] = field(default_factory=Counter)
    """Each clip is right, wrong, asked or missed. A move heard between clips is wrong too."""
    delays: list[float] = field(default_factory=list)
    """From the end of each move that was heard right to its meaning."""
    clips: int = 0
    seconds: float = 0
    processor_seconds: float = 0
    megabytes: float = 0


@dataclass(frozen=True)
class Saved:
    """A take on disk, so that a system's process holds only one at a time."""

    path: Path
    said: tuple[Said, ...]


def run(load: Callable[[Path], Start], model: Path, takes: Mapping[str, Saved]) -> dict[str, Score]:
    vosk.SetLogLevel(-2)
    start, scores = load(model), {}
    for condition, take in takes.items():
        print(f"{load.__name__}: {condition}", file=sys.stderr)
        scores[condition] = measure(start(), Take(np.load(take.path), take.said))
    return scores


def measure(listen: Listen, take: Take) -> Score:
    score = Score(clips=len(take.said), seconds=len(take.samples) / RATE)
    heard: list[tuple[Heard, float]] = []
    clock, me = 0.0, psutil.Process()
    for start in range(0, len(take.samples), BLOCK):
        began = time.process_time()
        found = list(listen(take.samples[start : start + BLOCK]))
        spent = time.process_time() - began
        # A block waits for the one before it, as it would in a microphone's queue.
        clock = max(clock, (start + BLOCK) / RATE) + spent
        heard += [(each, clock) for each in found if each.meaning != TableTalk()]
        score.processor_seconds += spent
        if found:
            score.megabytes = max(score.megabytes, (me.memory_info().rss - take.samples.nbytes) / 1e6)
    for said in take.said:
        here = [
            each
            for each in heard
            if each[0].start - NEAR_SECONDS < said.end and each[0].end + NEAR_SECONDS > said.start
        ]
        heard = [each for each in heard if each not in here]
        moves = [(each.meaning, at) for each, at in here if _acts(each)]
        if [meaning for meaning, _ in moves] == [parse(said.line.plainly, CONTEXT)]:
            score.verdicts["right"] += 1
            score.delays.append(moves[0][1] - said.end)
        else:
            score.verdicts["wrong" if moves else "asked" if here else "missed"] += 1
    score.verdicts["wrong"] += sum(_acts(each) for each, _ in heard)
    return score


def _acts(heard: Heard) -> bool:
    return not isinstance(heard.meaning, Unclear | Either | Likely | Question)
