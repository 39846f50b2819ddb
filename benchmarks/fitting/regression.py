"""Conditional logistic regression: the weights under which the true options were likeliest to be chosen."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize

from diceref.hearing.weights import Features

# Each weight is drawn towards zero by a normal prior of this width, so that a rare feature cannot grow huge.
PRIOR_WIDTH = 2.0


class Choice(NamedTuple):
    options: Sequence[Features]
    is_true: Sequence[bool]


def fit(choices: Sequence[Choice]) -> dict[str, float]:
    choices = [choice for choice in choices if any(choice.is_true) and not all(choice.is_true)]
    options = [option for choice in choices for option in choice.options]
    names = sorted({name for option in options for name in option})
    features = np.array([[option.get(name, 0) for name in names] for option in options], float)
    is_true = np.concatenate([choice.is_true for choice in choices])
    counts = [len(choice.options) for choice in choices]
    firsts = np.cumsum([0, *counts[:-1]])

    def cost_and_slope(weights: Any) -> tuple[float, Any]:
        scores = features @ weights
        true_scores = np.where(is_true, scores, -np.inf)
        among_all, among_true = (np.logaddexp.reduceat(each, firsts) for each in (scores, true_scores))
        excess = np.exp(scores - np.repeat(among_all, counts)) - np.exp(true_scores - np.repeat(among_true, counts))
        cost = (among_all - among_true).sum() + (weights**2).sum() / (2 * PRIOR_WIDTH**2)
        return cost, excess @ features + weights / PRIOR_WIDTH**2

    return dict(zip(names, minimize(cost_and_slope, np.zeros(len(names)), jac=True).x.tolist(), strict=True))
