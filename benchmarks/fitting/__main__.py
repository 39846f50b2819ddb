"""Fit a recogniser's weights, and write them for diceref. docs/contributing/hearing.md has the method."""

import argparse
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from benchmarks.corpus import PLAYERS
from benchmarks.fitting.memory import Remembering
from benchmarks.fitting.regression import Choice, fit
from benchmarks.fitting.table_talk import table_talk
from benchmarks.fitting.takes import cast, takes
from benchmarks.scenes import Said, Take
from diceref.hearing.deciding import Verdict, verdicts
from diceref.hearing.ear import Ear, Reading
from diceref.hearing.evidence import attempt_in
from diceref.hearing.heard import Heard
from diceref.hearing.model_choice import POCKETSPHINX, open_recogniser
from diceref.hearing.pooling import pooled
from diceref.hearing.table_talk import SENTENCES
from diceref.hearing.weighing import candidates, described_guesses
from diceref.hearing.weights import FOLDER, Features, Weights
from lexicon.context import Context, Dialect
from lexicon.grammar import word_graph
from lexicon.meanings import Correction, Likely, Meaning, Question, dice_of
from lexicon.parser import parse_phrase
from voice.recognition.backends import Backend
from voice.recognition.recogniser import Recogniser, Word
from voice.recognition.utterances import Utterance

GAMES = ("mexican", "three-man")

Result = TypeVar("Result")


@dataclass(frozen=True)
class Example:
    """An utterance that the ear judged, and what was really said in the take that it is from."""

    utterance: Utterance
    context: Context
    said: Sequence[Said]

    def said_during(self, words: Sequence[Word]) -> Said | None:
        start, end = (self.utterance.start + time for time in (words[0].start, words[-1].end))
        return next((each for each in self.said if min(end, each.end) - max(start, each.start) > 0.15), None)

    def is_meant(self, meaning: Meaning, said: Said | None) -> bool:
        meant = parse_phrase(said.line.plainly if said else "", self.context)
        meaning = meaning.meaning if isinstance(meaning, Likely) else meaning
        if isinstance(meant, Question):
            return isinstance(meaning, Question)
        if dice_of(meant):
            return dice_of(meant) == dice_of(meaning) and isinstance(meant, Correction) == isinstance(
                meaning, Correction
            )
        return meant == meaning


class _Recording(Ear):
    def __init__(self, recogniser: Recogniser, context: Context, judged: list[Utterance]) -> None:
        super().__init__(recogniser, lambda: context)
        self._judged = judged

    def _understand(self, reading: Reading) -> Heard | None:
        self._judged.append(reading.utterance)
        return None


def examples_in(take: Take, recogniser: Recogniser, context: Context) -> Iterator[Example]:
    judged: list[Utterance] = []
    ear = _Recording(recogniser, context, judged)
    list(ear.feed(take.samples))
    return (Example(utterance, context, take.said) for utterance in judged if utterance.guesses)


def guess_choice(example: Example) -> Choice:
    utterance = example.utterance
    described = described_guesses(utterance, example.context)
    said = example.said_during([Word("", 0.3, utterance.seconds - 0.3)])
    if said and not said.line.plainly and any(example.is_meant(found.meaning, None) for found in described):
        # Dice in the middle of talk were heard well enough. It is for the words round them to say that it is talk.
        dice_said = [
            found for found in described if dice_of(found.meaning) and found.guess.text.strip("~ ") in said.line.text
        ]
        if dice_said:
            return Choice([], [])
    return Choice(list(described.values()), [example.is_meant(found.meaning, said) for found in described])


def verdict_choice(example: Example, recogniser: Recogniser, guess_weights: Features) -> Choice:
    utterance, context = example.utterance, example.context
    recogniser.listen_for(word_graph(context))
    ranked = pooled(candidates(utterance, context, guess_weights), utterance, context, recogniser, guess_weights)
    attempt = attempt_in(ranked, utterance, context, recogniser)
    if not attempt:
        return Choice([], [])
    said = example.said_during(attempt.spot.phrase or attempt.spot.sentence)
    truth = Verdict.RIGHT if example.is_meant(attempt.understood.meaning, said) else Verdict.OTHER_MOVE
    truth = truth if said and said.line.plainly else Verdict.TALK
    return Choice(verdicts(attempt.evidence), [verdict is truth for verdict in Verdict])


def kept(path: Path, make: Callable[[], Result]) -> Result:
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    result: Result = pickle.loads(path.read_bytes())
    return result


def write(weights: Weights, backend: Backend) -> None:
    lines = ["# Written by `python -m benchmarks.fitting`. Each is the log odds for one unit of a feature."]
    for name, section in vars(weights).items():
        lines += ["", f"[{name}]", *(f'"{feature}" = {weight:.2f}' for feature, weight in sorted(section.items()))]
    (FOLDER / f"{backend}.toml").write_text("\n".join([*lines, ""]), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.fitting", description=__doc__)
    parser.add_argument("backend", type=Backend, choices=list(Backend))
    parser.add_argument(
        "--cache", type=Path, default=Path(".tools/fitting"), help="where speech and decodings are kept"
    )
    asked = parser.parse_args()
    asked.cache.mkdir(parents=True, exist_ok=True)
    recogniser = open_recogniser(POCKETSPHINX if asked.backend is Backend.POCKETSPHINX else None)
    if recogniser.backend is not asked.backend:
        sys.exit("There is no Vosk model to fit. Run `diceref models --fetch`.")
    if recogniser.common_words:
        SENTENCES.write_text("\n".join([*table_talk(), ""]), encoding="utf-8")
    results_file = asked.cache / f"{asked.backend}.results"
    results: dict[str, Any] = kept(results_file, dict)
    remembering, examples = Remembering(recogniser, results), list[Example]()
    for game in GAMES:
        context = Context.mid_game(game, PLAYERS, Dialect(), spoken=True)
        spoken = kept(asked.cache / f"{game}.cast", partial(cast, game))
        for name, take in takes(spoken, for_a_quiet_room=asked.backend is Backend.POCKETSPHINX):
            print(f"{game}: {name}", file=sys.stderr)
            examples += examples_in(take, remembering, context)
            results_file.write_bytes(pickle.dumps(results))
    guess_weights = fit(list(map(guess_choice, examples)))
    verdict_weights = fit([verdict_choice(example, remembering, guess_weights) for example in examples])
    results_file.write_bytes(pickle.dumps(results))
    write(Weights(guess_weights, verdict_weights), asked.backend)


if __name__ == "__main__":
    main()
