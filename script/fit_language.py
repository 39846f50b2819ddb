"""Fit lexicon/data/weights.json to benchmarks/sentences/training: `python -m script.fit_language`.

With `--try N` it saves nothing. It leaves out every fifth sentence from the Nth, and lists those that it gets wrong.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np
from scipy import optimize, sparse

from benchmarks.language import examples, in_brief, outcome
from benchmarks.sentences import HERE, Example, Sentence, example_of, same_effect, sections, sentences
from lexicon.meanings import TableTalk
from lexicon.natural import judge
from lexicon.natural.clauses import clause_automaton, clauses_in
from lexicon.natural.features import features_of, tags_of
from lexicon.natural.sentence import tokens_of
from lexicon.parser import interpret, parse
from lexicon.words import NOT_MADE_OUT, UNITS

VARIANTS = 8
# The penalty on squared weights, and the least weight that is kept.
SHRINKAGE, LEAST_WEIGHT = 1.0, 0.03
# A feature counts only if this many different sentences show it.
FEWEST_SENTENCES = 2

Weights = dict[str, dict[str, int]]


def variants(sentence: Sentence, remarks: dict[str, list[str]], random: Random) -> Iterator[Example]:
    """As typed, as a recogniser gives it, and with remarks that change nothing."""
    for number in range(VARIANTS):
        text = sentence.text
        if number >= 2 and random.random() < 0.45:
            text = f"{random.choice(remarks['before'])}, {text}"
        if number >= 2 and random.random() < 0.45:
            text = f"{text}{random.choice([',', ',', ''])} {random.choice(remarks['after'])}"
        example = example_of(replace(sentence, text=text), random.choice(sentence.situations), random)
        words = example.text.split()
        if number % 2:
            words = [word.rstrip(",") if random.random() < 0.9 else word for word in words]
        if number == VARIANTS - 1:
            words = [NOT_MADE_OUT if word not in UNITS and random.random() < 0.15 else word for word in words]
        yield replace(example, text=" ".join(words), context=replace(example.context, spoken=bool(number % 2)))


def fit(written: Sequence[Sentence]) -> Weights:
    remarks: dict[str, list[str]] = {}
    for (place,), _, remark in sections(HERE / "remarks.txt"):
        remarks.setdefault(place, []).append(remark)
    random, columns = Random(0), dict[tuple[str, str], int]()
    rows: list[list[int]] = []
    right: list[bool] = []
    starts: list[int] = []
    shown_by: Counter[int] = Counter()
    for sentence in written:
        first_row = len(rows)
        for example in variants(sentence, remarks, random):
            tokens = tokens_of(example.text, example.context, clause_automaton(example.context).vocabulary)
            clauses = clauses_in(tokens, example.context)
            # The first row of each example is table talk, which has no features.
            correct = [
                example.meaning == TableTalk(),
                *(same_effect(each.meaning, example.meaning) for each in clauses),
            ]
            if any(correct):
                starts.append(len(rows))
                right += correct
                rows.append([])
                for clause in clauses:
                    features, tags = features_of(clause, tokens, clauses), tags_of(clause, example.context)
                    rows.append([columns.setdefault((tag, each), len(columns)) for tag in tags for each in features])
        shown_by.update(set().union(*rows[first_row:]))
    kept = [(key, column) for key, column in columns.items() if shown_by[column] >= FEWEST_SENTENCES]
    indices, ends = np.concatenate([np.array(row, np.int32) for row in rows]), np.cumsum([0, *map(len, rows)])
    table = sparse.csr_matrix((np.ones(len(indices), np.float32), indices, ends))[:, [column for _, column in kept]]
    weights: Weights = {}
    for ((tag, feature), _), weight in sorted(zip(kept, _solve(table, np.array(right), np.array(starts)), strict=True)):
        if abs(weight) >= LEAST_WEIGHT:
            weights.setdefault(tag, {})[feature] = round(weight / judge.WEIGHT_UNIT)
    return weights


def _solve(table: sparse.csr_matrix, right: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Maximise the chance that the model gives to all the right rows of each example together."""
    example = np.repeat(np.arange(len(starts)), np.diff([*starts, len(right)]))

    def softmax(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        top = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - top[example])
        total = np.add.reduceat(odds, starts)
        return top + np.log(total), odds / total[example]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = (table @ weights.astype(np.float32)).astype(float)
        (everything, chances), (wanted, shares) = softmax(scores), softmax(np.where(right, scores, -np.inf))
        gradient = table.T @ (chances - shares).astype(np.float32) + SHRINKAGE * weights
        return (everything - wanted).sum() + SHRINKAGE * (weights @ weights) / 2, gradient

    return optimize.minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 120}).x


def try_on(left_out: Sequence[Sentence], weights: Weights) -> None:
    judge.weights().clear()
    judge.weights().update(weights)
    for punctuated in (True, False):
        count: Counter[str] = Counter()
        for example in examples(left_out, punctuated):
            count[result := outcome(example, parse(example.text, example.context))] += 1
            if punctuated and result not in ("right", "ignored"):
                found = interpret(example.text, example.context)
                print(f"{result:8} {found.chance:.2f} {example.context.awaiting:8} {example.text}")
        print(in_brief(count))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--try", dest="fold", type=int, choices=range(5))
    fold, written = arguments.parse_args().fold, sentences("training")
    weights = fit([sentence for number, sentence in enumerate(written) if number % 5 != fold])
    if fold is None:
        judge.WEIGHTS_FILE.write_text(json.dumps(weights, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")
    else:
        try_on(written[fold::5], weights)


if __name__ == "__main__":
    main()
