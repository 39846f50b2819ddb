"""Fit a recogniser's weights, and write them for diceref. docs/contributing/hearing.md has the method."""

import argparse
import pickle
import sys
from collections.abc import Callable
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import Any, TypeVar

from benchmarks.fitting.examples import Example, examples_in
from benchmarks.fitting.memory import Remembering
from benchmarks.fitting.regression import fit
from benchmarks.fitting.table_talk import table_talk
from benchmarks.fitting.takes import cast, takes
from diceref.hearing.model_choice import POCKETSPHINX, choose_model, open_recogniser
from diceref.hearing.table_talk import SENTENCES
from diceref.hearing.weights import FOLDER, Features
from voice.recognition.backends import Backend

GAMES = ("mexican", "three-man")
PRIOR_WIDTH = 1.0

Result = TypeVar("Result")


def kept(path: Path, make: Callable[[], Result]) -> Result:
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    result: Result = pickle.loads(path.read_bytes())
    return result


def examples_of(backend: Backend, cache: Path, game: str) -> dict[str, list[Example]]:
    """By the name of their take."""
    results_file, spoken = cache / f"{game}.{backend}", kept(cache / f"{game}.cast", partial(cast, game))
    results: dict[str, Any] = kept(results_file, dict)
    recogniser = Remembering(open_recogniser(POCKETSPHINX if backend is Backend.POCKETSPHINX else None), results)
    examples = {}
    for name, take, context in takes(game, spoken, for_a_quiet_room=backend is Backend.POCKETSPHINX):
        print(f"{game}: {name}", file=sys.stderr)
        examples[name] = list(examples_in(take, recogniser, context))
        results_file.write_bytes(pickle.dumps(results))
    return examples


def write(weights: Features, backend: Backend) -> None:
    lines = ["# Written by `python -m benchmarks.fitting`. Each is the log odds for one unit of a feature."]
    lines += (f'"{feature}" = {weight:.2f}' for feature, weight in sorted(weights.items()))
    (FOLDER / f"{backend}.toml").write_text("\n".join([*lines, ""]), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.fitting", description=__doc__)
    parser.add_argument("backend", type=Backend, choices=list(Backend))
    parser.add_argument(
        "--cache", type=Path, default=Path(".tools/fitting"), help="where speech and decodings are kept"
    )
    asked = parser.parse_args()
    asked.cache.mkdir(parents=True, exist_ok=True)
    if asked.backend is Backend.VOSK and choose_model(None).backend is not Backend.VOSK:
        sys.exit("There is no Vosk model to fit. Run `diceref models --fetch`.")
    SENTENCES.write_text("\n".join([*table_talk(), ""]), encoding="utf-8")
    with Pool(len(GAMES)) as pool:
        games = pool.map(partial(examples_of, asked.backend, asked.cache), GAMES)
    examples = (example for game in games for take in game.values() for example in take)
    write(fit([choice for example in examples for choice in example.choices()], PRIOR_WIDTH), asked.backend)


if __name__ == "__main__":
    main()
