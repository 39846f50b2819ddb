"""How likely each clause is to be the move: a log-linear model, in which table talk scores zero.

script/fit_language.py fits its weights.
"""

import json
from collections.abc import Sequence
from functools import cache
from math import exp
from pathlib import Path

from lexicon.context import Context
from lexicon.meanings import Meaning
from lexicon.natural.clauses import Clause
from lexicon.natural.features import features_of, tags_of
from lexicon.natural.sentence import Token

WEIGHTS_FILE = Path(__file__).parent.parent / "data" / "weights.json"
WEIGHT_UNIT = 0.01


@cache
def weights() -> dict[str, dict[str, int]]:
    """By tag, then by feature."""
    loaded: dict[str, dict[str, int]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return loaded


def ranked(clauses: Sequence[Clause], tokens: Sequence[Token], context: Context) -> list[tuple[Clause, float]]:
    """The best clause for each meaning, with the chance of all the clauses that mean the same. The likeliest first."""
    scores = [_score(clause, tokens, clauses, context) for clause in clauses]
    top = max(0, *scores)
    odds = [exp(score - top) for score in scores]
    by_meaning: dict[Meaning, tuple[Clause, float]] = {}
    for clause, each in sorted(zip(clauses, odds, strict=True), key=lambda each: -each[1]):
        best, chance = by_meaning.get(clause.meaning, (clause, 0))
        by_meaning[clause.meaning] = best, chance + each / (exp(-top) + sum(odds))
    return sorted(by_meaning.values(), key=lambda each: -each[1])


def _score(clause: Clause, tokens: Sequence[Token], others: Sequence[Clause], context: Context) -> float:
    features = features_of(clause, tokens, others)
    tables = (weights().get(tag, {}) for tag in tags_of(clause, context))
    return WEIGHT_UNIT * sum(sum(filter(None, map(table.get, features))) for table in tables)
