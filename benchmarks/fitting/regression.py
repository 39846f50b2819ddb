"""Conditional logistic regression: the weights under which the true options were likeliest to be chosen.

The parser's judge, the ear and the voices are all fitted by it.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse

STEPS = 400


class Choice(NamedTuple):
    options: Sequence[Mapping[str, float]]
    is_true: Sequence[bool]
    offsets: Sequence[float] = ()
    """Log odds that each option has before any feature."""


def fit(choices: Sequence[Choice], prior_width: float = 2) -> dict[str, float]:
    """Each weight is drawn towards zero by a normal prior of this width, so that a rare feature cannot grow huge."""
    names = sorted({name for choice in choices for option in choice.options for name in option})
    choices = [choice for choice in choices if any(choice.is_true) and not all(choice.is_true)]
    columns, options = {name: at for at, name in enumerate(names)}, [each for one in choices for each in one.options]
    values = np.fromiter((value for option in options for value in option.values()), float)
    cells = np.fromiter((columns[name] for option in options for name in option), np.int32)
    features = sparse.csr_matrix((values, cells, np.cumsum([0, *map(len, options)])), (len(options), len(names)))
    features.eliminate_zeros()
    is_true = np.concatenate([choice.is_true for choice in choices])
    offsets = np.concatenate([choice.offsets or [0] * len(choice.options) for choice in choices])
    starts = np.cumsum([0, *(len(choice.options) for choice in choices[:-1])])
    return dict(zip(names, solve(features, is_true, starts, prior_width**-2, offsets=offsets).tolist(), strict=True))


def solve(features: Any, is_true: Any, starts: Any, shrinkage: float, steps: int = STEPS, offsets: Any = 0) -> Any:
    """`features` is a matrix or a linear operator, with a row for each option. Each choice's rows begin at a start."""
    counts = np.diff([*starts, len(is_true)])
    # Steps are scaled to how often each feature is seen, or the rare ones would take hundreds more.
    scale = (shrinkage + 0.01 * np.abs(features.T @ np.ones(len(is_true), features.dtype))) ** -0.5

    def cost_and_slope(scaled: Any) -> tuple[float, Any]:
        weights = scale * scaled
        scores = (features @ weights.astype(features.dtype)).astype(float) + offsets
        true_scores = np.where(is_true, scores, -np.inf)
        among_all, among_true = (np.logaddexp.reduceat(each, starts) for each in (scores, true_scores))
        excess = np.exp(scores - np.repeat(among_all, counts)) - np.exp(true_scores - np.repeat(among_true, counts))
        slope = features.T @ excess.astype(features.dtype) + shrinkage * weights
        return (among_all - among_true).sum() + shrinkage * (weights @ weights) / 2, scale * slope

    start = np.zeros(features.shape[1])
    return scale * optimize.minimize(cost_and_slope, start, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x
