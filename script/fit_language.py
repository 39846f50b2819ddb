"""Fit lexicon/data/weights.json to benchmarks/sentences/training: `python -m script.fit_language`.

With `--try N` it saves nothing. It leaves out every fifth sentence from the Nth, and lists those that it gets wrong.
"""

import argparse
import json
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, chain, count
from random import Random

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator

from benchmarks.fitting.regression import solve
from benchmarks.language import examples, in_brief, outcome
from benchmarks.sentences import (
    HERE,
    PLAYERS,
    SITUATIONS,
    Example,
    Sentence,
    example_of,
    same_effect,
    sections,
    sentences,
)
from benchmarks.sentences.background import background
from diceref.understanding import parse
from lexicon.meanings import TableTalk
from lexicon.natural import judge
from lexicon.natural.clauses import clause_automaton, clauses_in
from lexicon.natural.features import features_of, tags_of
from lexicon.natural.sentence import tokens_of
from lexicon.parser import interpret
from lexicon.phrasebook import dice_words
from lexicon.words import NOT_MADE_OUT, number_words

# How many examples a sentence gives, and one with choices at most.
VARIANTS, MOST_VARIANTS = 6, 48
# How many examples there are of each kind of other talk.
BACKGROUND, REPLIES, RUN_ON, RAMBLING, STORIES, FIGURES = 40_000, 20_000, 8_000, 5_000, 2_500, 1_000
# The penalty on squared weights, and how many are kept.
SHRINKAGE, MOST_WEIGHTS = 1.5, 30_000
# A feature counts only if this many different sentences show it.
FEWEST_SENTENCES = 2
STEPS = 150
# How a recogniser goes wrong: a word that sounds the same, or some short common one.
SOUND_ALIKES = {
    "we're": "were",
    "you're": "your",
    "it's": "its",
    "I'll": "all",
    "I've": "have",
    "that's": "that",
    "them": "then",
}
SLIPS = (
    "the",
    "and",
    "in",
    "that",
    "it",
    "to",
    "of",
    "is",
    "at",
    "but",
    "as",
    "on",
    "or",
    "her",
    "we",
    "up",
    "man",
    "get",
)

Weights = dict[str, dict[str, int]]


@cache
def remarks(place: str) -> list[str]:
    return [remark for places, _, remark in sections(HERE / "remarks.txt") if place in places]


def variants(sentence: Sentence, random: Random) -> Iterator[Example]:
    """As typed, as a recogniser gives it, and with remarks that change nothing."""
    for number in range(max(VARIANTS, min(sentence.wordings, MOST_VARIANTS))):
        text, turn = sentence.text, number % VARIANTS
        if turn >= 2 and random.random() < 0.4:
            text = f"{random.choice(remarks('before'))}, {text}"
        if turn >= 2 and random.random() < 0.4:
            text = f"{text}{random.choice([',', ',', ''])} {random.choice(remarks('after'))}"
        example = example_of(replace(sentence, text=text), _situation(sentence, random), random)
        unpunctuated = (0, 1, 0.1, 0.9, 0.6, 0.9)[turn]
        words = [word.rstrip(",") if random.random() < unpunctuated else word for word in example.text.split()]
        if is_misheard := turn == VARIANTS - 1:
            words = [_misheard(word, random) if random.random() < 0.18 else word for word in words]
        yield replace(example, text=" ".join(words), context=replace(example.context, spoken=is_misheard))


def _situation(sentence: Sentence, random: Random) -> str:
    """What is said of any three dice is now and then said of Mia's two."""
    situation = random.choice(sentence.situations)
    suits_mia = situation == "response" and sentence.plain in ("#", "-") and not re.search("#[abc]|~", sentence.text)
    return "mia" if suits_mia and "mexican" not in sentence.text.lower() and random.random() < 0.2 else situation


def _misheard(word: str, random: Random) -> str:
    """Dice and names are left alone, since the meaning would change with them."""
    if word.rstrip(",") in (*dice_words(), *PLAYERS):
        return word
    return SOUND_ALIKES.get(word) or random.choice(["", NOT_MADE_OUT, random.choice(SLIPS)])


def other_talk(written: Sequence[Sentence], random: Random) -> Iterator[Example]:
    """English at large, and everyday turns that run into one another. Most falls in the waits that last longest."""
    english = list(background(BACKGROUND, Random(0)))
    turns = _short(each for each in written if each.situations == ("response", "roll") and each.plain == "-")
    answers = _short(each for each in written if "response" in each.situations and each.plain != "-")
    run_on = [random.sample(turns, 2) for _ in range(RUN_ON)]
    rambling = [random.sample(english, random.randint(2, 4)) for _ in range(RAMBLING)]
    # In the middle of a story, "I don't believe it" is no call.
    stories = [[random.choice(english), random.choice(answers), random.choice(english)] for _ in range(STORIES)]
    stories = [each for each in stories if min(len(each[0].split()), len(each[2].split())) >= 3]
    # Any turn may start with "no" or "yeah", so they are no sign of an answer to a claim.
    replies = [[random.choice(remarks("reply")), english.pop()] for _ in range(REPLIES)]
    long = [each for each in english if len(each.split()) >= 6]
    figures = [random.sample([*random.sample(long, 2), _figure(random)], 3) for _ in range(FIGURES)]
    situations = [*SITUATIONS, *["response"] * 40, *["roll"] * 8]
    for text in chain(english, map(" ".join, chain(run_on, rambling, stories, replies, figures))):
        yield Example(text, SITUATIONS[random.choice(situations)], TableTalk())


def _figure(random: Random) -> str:
    """Numbers that could be dice, were they not in a long speech about something else."""
    dice = random.choices(range(1, 7), k=random.randint(2, 3))
    grouped = [*dice[:-2], 10 * dice[-2] + dice[-1]] if dice[-2] > 1 and random.random() < 0.3 else dice
    return " ".join(map(number_words, grouped))


def _short(written: Iterable[Sentence]) -> list[str]:
    """Those of up to four words, with no dice, names or choices."""
    texts = (each.text for each in written if re.fullmatch(r"[a-zI']+( [a-zI']+){,3}", each.text))
    return [text for text in texts if dice_words().intersection(text.split()) <= {"a"}]


class Rows:
    """One row for each reading of each example. An example's first is table talk, which has no features."""

    def __init__(self) -> None:
        numbers = count()
        # A column for each feature under each list of tags. Rows are several times shorter than with one for each tag.
        self.columns: dict[tuple[str, ...], dict[str, int]] = defaultdict(lambda: defaultdict(numbers.__next__))
        self.cells, self.ends = array("i"), [0]
        self.right: list[bool] = []
        self.example_starts: list[int] = []
        self.sentence_starts: list[int] = []

    def add(self, of_one_sentence: Iterable[Example]) -> None:
        self.sentence_starts.append(len(self.right))
        for example in of_one_sentence:
            tokens = tokens_of(example.text, example.context, clause_automaton(example.context).vocabulary)
            clauses = clauses_in(tokens, example.context) if tokens else []
            right = [example.meaning == TableTalk(), *(same_effect(each.meaning, example.meaning) for each in clauses)]
            if clauses and any(right):
                self.example_starts.append(len(self.right))
                self.right += right
                self.ends.append(len(self.cells))
                for clause in clauses:
                    columns = self.columns[tuple(tags_of(clause, example.context))]
                    self.cells.extend(map(columns.__getitem__, features_of(clause, tokens, clauses)))
                    self.ends.append(len(self.cells))


def _ones(cells: Sequence[int], ends: Sequence[int]) -> sparse.csr_matrix:
    return sparse.csr_matrix((np.ones(len(cells), np.float32), cells, ends))


def fit(rows: Rows) -> Weights:
    names: dict[tuple[str, str], int] = defaultdict(count().__next__)
    by_column = {
        column: [names[tag, feature] for tag in tags]
        for tags, columns in rows.columns.items()
        for feature, column in columns.items()
    }
    parts = [by_column[column] for column in range(len(by_column))]
    table, sums = _ones(rows.cells, rows.ends), _ones([*chain(*parts)], [0, *accumulate(map(len, parts))])
    by_sentence = _ones(range(len(rows.right)), [*rows.sentence_starts, len(rows.right)])
    kept = np.flatnonzero((by_sentence @ table @ sums).getnnz(axis=0) >= FEWEST_SENTENCES)
    right, starts = np.array(rows.right), np.array(rows.example_starts)

    def solved(columns: np.ndarray) -> np.ndarray:
        return solve(aslinearoperator(table) @ aslinearoperator(sums[:, columns]), right, starts, SHRINKAGE, STEPS)

    # Only the largest weights are kept, and they are fitted again to make up for the rest.
    kept = np.sort(kept[np.argsort(-np.abs(solved(kept)), kind="stable")[:MOST_WEIGHTS]])
    weights: Weights = {}
    for (tag, feature), weight in sorted(zip(map(list(names).__getitem__, kept), solved(kept), strict=True)):
        weights.setdefault(tag, {})[feature] = round(weight / judge.WEIGHT_UNIT)
    return weights


def try_on(left_out: Sequence[Sentence], weights: Weights) -> None:
    judge.weights().clear()
    judge.weights().update(weights)
    for punctuated in (True, False):
        results: Counter[str] = Counter()
        for example in examples(left_out, punctuated):
            results[result := outcome(example, parse(example.text, example.context))] += 1
            if punctuated and result not in ("right", "ignored"):
                found = interpret(example.text, example.context)
                print(f"{result:8} {found.chance:.2f} {example.context.awaiting:8} {example.text}")
        print(in_brief(results))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--try", dest="fold", type=int, choices=range(5))
    fold, written, random, rows = arguments.parse_args().fold, sentences("training"), Random(0), Rows()
    taught = [sentence for number, sentence in enumerate(written) if number % 5 != fold]
    for sentence in taught:
        rows.add(variants(sentence, random))
    for example in other_talk(taught, random):
        rows.add([example])
    weights = fit(rows)
    if fold is None:
        judge.WEIGHTS_FILE.write_text(json.dumps(weights, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")
    else:
        try_on(written[fold::5], weights)


if __name__ == "__main__":
    main()
