"""English that has nothing to do with dice, drawn from the trigram model that comes with pocketsphinx.

It teaches the classifier how common each word is in other talk, which no list of written sentences does.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from pocketsphinx import NGramModel, get_model_path

VOCABULARY, MOST_WORDS = 1500, 9
START, END = "<s>", "</s>"
# The base of pocketsphinx's logarithms.
LOG_BASE = 1.0001


def background(count: int, random: Random) -> Iterator[str]:
    """A long sentence is broken off, as turns in conversation are."""
    model = NGramModel.readfile(get_model_path("en-us/en-us.lm.bin"))
    entries = Path(get_model_path("en-us/cmudict-en-us.dict")).read_text(encoding="utf-8").splitlines()
    spellings = [word for word, *_ in map(str.split, entries) if word.replace("'", "").isalpha()]
    words = [*sorted(spellings, key=lambda word: -model.prob([word]))[:VOCABULARY], END]

    @cache
    def cumulative(before_last: str, last: str) -> np.ndarray:
        scores = np.array([model.prob([word, last, before_last]) for word in words])
        return np.cumsum(LOG_BASE**scores, dtype=np.float32)

    for _ in range(count):
        said, length = [START, START], random.randint(3, MOST_WORDS)
        while len(said) - 2 < length:
            chances = cumulative(*said[-2:])
            if (word := words[np.searchsorted(chances, random.random() * chances[-1])]) == END:
                break
            said.append(word)
        yield " ".join(said[2:])
