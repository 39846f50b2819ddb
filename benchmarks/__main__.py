"""How well and how fast diceref hears, beside two baselines. The method is in docs/contributing/benchmark.md."""

import argparse
import multiprocessing
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from benchmarks import corpus, echo, listeners, replies, scenes
from benchmarks.listeners import Saved, Score, Start
from benchmarks.scenes import Scene, Take, stage
from diceref.errors import Failure, UsageError
from diceref.hearing.model_choice import choose_model, open_recogniser
from diceref.live.voice_choice import fetch_voice
from diceref.understanding import parse
from lexicon.meanings import TableTalk
from voice.errors import VoiceError
from voice.recognition.backends import Backend

OURS, FALLBACK, OPEN, GRAMMAR = "diceref", "diceref on pocketsphinx", "(a) open vocabulary", "(b) grammar, best guess"
SYSTEMS: dict[str, Callable[[Path], Start]] = {
    OPEN: listeners.open_vocabulary,
    FALLBACK: listeners.pocketsphinx,
    OURS: listeners.diceref,
    GRAMMAR: listeners.best_guess,
}
COLUMNS = (OURS, OPEN, GRAMMAR, FALLBACK)
NATURAL, TALK = "natural speech", "table talk"
BELOW_DB = (15, 10, 5)

Scores = Mapping[str, Mapping[str, Score]]
"""By system, then by condition."""


def noise_name(asked: argparse.Namespace) -> str:
    # In quotes, a file cannot take the name of one of the scenes.
    return f'"{asked.noise.stem}"' if asked.noise else "babble"


def takes(asked: argparse.Namespace) -> Iterator[tuple[str, Take]]:
    noise = corpus.read(asked.noise) if asked.noise else scenes.babble()
    flite_voices = [voice for voice in asked.voices if voice in corpus.FLITE_VOICES] or asked.voices
    talk = corpus.spoken(list(islice(cycle(corpus.talk()), max(10, 4 * asked.moves // 3))), flite_voices)
    remarks, natural = talk, []
    if asked.recordings:
        clips = corpus.recorded(asked.recordings)
        moves = [clip for clip in clips if parse(clip.line.text, corpus.CONTEXT) != TableTalk()]
        talk = [clip for clip in clips if parse(clip.line.text, corpus.CONTEXT) == TableTalk()]
        if not moves:
            raise UsageError(f"No file in {asked.recordings} is named after a move, as 'six five four.wav' is.")
    else:
        moves = corpus.spoken(corpus.moves(asked.moves), asked.voices)
        natural = corpus.spoken(corpus.natural_moves(asked.moves), asked.voices)
        talk = talk + corpus.spoken(corpus.talk("look_alikes"), flite_voices)
    for name, scene in scenes.scenes().items():
        yield name, stage(moves, scene, remarks)
    for below in BELOW_DB:
        yield f"{noise_name(asked)} {below} dB", stage(moves, Scene(noise=noise, noise_below_db=below))
    for name, clips in ((NATURAL, natural), (TALK, talk)):
        if clips:
            yield name, stage(clips, Scene())


def measure_all(asked: argparse.Namespace, model: Path) -> Scores:
    with tempfile.TemporaryDirectory() as folder:
        saved = {}
        for number, (condition, take) in enumerate(takes(asked)):
            saved[condition] = Saved(Path(folder, f"{number}.npy"), take.said)
            np.save(saved[condition].path, take.samples)
        # A process each, so that the memory counted is that system's alone.
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
            running = {system: pool.submit(listeners.run, load, model, saved) for system, load in SYSTEMS.items()}
            return {system: running[system].result() for system in COLUMNS}


def percent(score: Score, verdict: str) -> float:
    return 100 * score.verdicts[verdict] / score.clips


def accuracy(scores: Scores) -> Iterator[Sequence[str]]:
    yield f"Right / wrong / asked again, % of {scores[OURS]['room'].clips}", *COLUMNS
    for condition in scores[OURS]:
        if condition != TALK:
            row = (scores[system][condition] for system in COLUMNS)
            yield (
                condition,
                *(" / ".join(f"{percent(each, how):.0f}" for how in ("right", "wrong", "asked")) for each in row),
            )


def costs(scores: Scores, piper_voice: Path | None) -> Iterator[Sequence[str]]:
    def row(name: str, figure: Callable[[str], str]) -> Sequence[str]:
        return name, *map(figure, COLUMNS)

    def hourly(system: str, verdict: str) -> str:
        talk = scores[system][TALK]
        return f"{talk.verdicts[verdict] * 3600 / talk.seconds:.0f} ({talk.verdicts[verdict]} of {talk.clips})"

    def delay(system: str, condition: str, speaking: float) -> str:
        delays = scores[system][condition].delays
        return f"{statistics.median(delays) + speaking:.2f} s" if delays else ""

    def processor(system: str) -> str:
        shares = [score.processor_seconds / score.seconds for score in scores[system].values()]
        return f"{statistics.mean(shares):.1%} ({max(shares):.1%})"

    yield "", *COLUMNS
    if TALK in scores[OURS]:
        yield row("False moves per hour of talk", lambda system: hourly(system, "wrong"))
        yield row("Needless replies per hour of talk", lambda system: hourly(system, "asked"))
    ahead, on_demand = replies.rendered_ahead(None), replies.rendered_on_demand()
    speech = {OURS: ahead, FALLBACK: ahead, OPEN: on_demand, GRAMMAR: on_demand}
    for where in (
        "room",
        "banter",
        NATURAL,
        *(condition for condition in scores[OURS] if condition.endswith(" 10 dB")),
    ):
        if where in scores[OURS]:
            yield f"Reply delay, {where}", *(delay(system, where, speech[system]) for system in COLUMNS)
    if piper_voice:
        yield (
            "Reply delay, room, with Piper",
            delay(OURS, "room", replies.rendered_ahead(piper_voice)),
            "",
            "",
            "",
        )
    yield row("Share of one core, mean (worst)", processor)
    yield row("Peak memory", lambda system: f"{max(score.megabytes for score in scores[system].values()):.0f} MB")


def show(rows: Iterator[Sequence[str]]) -> None:
    for number, row in enumerate(rows):
        print(f"| {' | '.join(row)} |", flush=True)
        if not number:
            print("|---" + "|--:" * len(COLUMNS) + "|")
    print()


def plot(scores: Scores, noise_name: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((9, 3.4), layout="constrained")
    conditions = {"quiet": "room"} | {f"{below} dB": f"{noise_name} {below} dB" for below in BELOW_DB}
    titles = {"right": "Heard right (%)", "wrong": "Taken for another move (%)"}
    for axes, (verdict, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        for system, marker in zip(COLUMNS, "os^x", strict=True):
            values = [percent(scores[system][condition], verdict) for condition in conditions.values()]
            axes.plot(
                list(conditions),
                values,
                marker=marker,
                label=system,
                linewidth=3 if system == OURS else 1.2,
                clip_on=False,
            )
        axes.set(title=title, xlabel=f"Speech above the {noise_name}", ylim=(0, 100 if verdict == "right" else None))
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--moves", type=int, default=60, help="how many to synthesise")
    parser.add_argument(
        "--voices", nargs="+", default=corpus.REPORTED_VOICES, help="Flite's or Piper's, for the players"
    )
    parser.add_argument("--recordings", type=Path, help="a folder of real speech, each file named after its words")
    parser.add_argument("--noise", type=Path, help="a recording to use in place of the babble")
    parser.add_argument("--piper", default="john", help="the referee's natural voice, or '' for none")
    parser.add_argument("--plot", type=Path, default=Path("docs/contributing/benchmark.png"))
    parser.add_argument("--no-echo", action="store_true", help="leave out talking over the referee")
    asked = parser.parse_args()
    if asked.moves < 1:
        parser.error("--moves must be at least 1")
    backend, model = choose_model(None)
    if backend is not Backend.VOSK:
        raise Failure("The benchmark needs a Vosk model. Run `diceref models --fetch`.")
    piper_voice = fetch_voice(asked.piper or None)
    scores = measure_all(asked, model)
    plot(scores, noise_name(asked), asked.plot)
    show(accuracy(scores))
    show(costs(scores, piper_voice))
    for line in () if asked.no_echo else echo.report(open_recogniser(model)):
        print(line, flush=True)


if __name__ == "__main__":
    try:
        main()
    except (Failure, UsageError, VoiceError, OSError) as error:
        sys.exit(str(error))
