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


def likeliest(clauses: Sequence[Clause], tokens: Sequence[Token], context: Context) -> tuple[Clause, float]:
    """The best clause for the likeliest meaning, and the chance of all the clauses that mean the same."""
    scores = [_score(clause, tokens, clauses, context) for clause in clauses]
    top = max(0, *scores)
    odds = [exp(score - top) for score in scores]
    by_meaning: dict[Meaning, float] = {}
    for clause, each in zip(clauses, odds, strict=True):
        by_meaning[clause.meaning] = by_meaning.get(clause.meaning, 0) + each
    best, _ = max(zip(clauses, odds, strict=True), key=lambda each: (by_meaning[each[0].meaning], each[1]))
    return best, by_meaning[best.meaning] / (exp(-top) + sum(odds))


def _score(clause: Clause, tokens: Sequence[Token], others: Sequence[Clause], context: Context) -> float:
    features = features_of(clause, tokens, others)
    tables = (weights().get(tag, {}) for tag in tags_of(clause, context))
    return WEIGHT_UNIT * sum(sum(filter(None, map(table.get, features))) for table in tables)
