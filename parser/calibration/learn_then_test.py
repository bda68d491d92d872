"""Finds the lowest threshold whose risk is bounded, by Learn then Test (Angelopoulos et al. 2021).

Thresholds are tested from high to low with an exact binomial test, and a sequence ends at its first
failure, so trying many costs nothing. The highest thresholds pass too few cases to show anything,
so there are two entry points, set by counts and never by labels. The error budget is split between
them, and the first hands its share on if it gets as far as the second.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binom

GRID = tuple(n / 1000 for n in range(999, -1, -1))
_ENTRIES = ((0.2, 0.2), (0.55, 0.8))  # the share of cases that pass there, and of the error budget
Sample = tuple[NDArray[np.float64], NDArray[np.bool_]]  # confidences, and which cases are wrong


def fewest_cases(risk: float, confidence: float) -> int:
    """With fewer, even a flawless sample can't show the bound."""
    return math.ceil(math.log(1 - confidence) / math.log(1 - risk))


def lowest_threshold(samples: Sequence[Sample], risk: float, confidence: float) -> float | None:
    """A threshold must bound the risk in each of `samples`. None is a result: no threshold qualifies."""
    passed = np.array([_passing(scores) for scores, _ in samples])
    wrong = np.array([_passing(scores[errors]) for scores, errors in samples])
    p_values, counts = binom.cdf(wrong, passed, risk).max(axis=0), passed.min(axis=0)
    fewest = fewest_cases(risk, confidence)
    if counts[-1] < fewest:
        return None
    budgets = np.zeros(len(GRID))
    for share, budget in _ENTRIES:
        # With room for a few errors, where the sample is large enough to afford it.
        wanted = min(max(share * counts[-1], 2 * fewest), counts[-1])
        budgets[np.argmax(counts >= wanted)] += budget * (1 - confidence)
    lowest, level = None, 0.0
    for threshold, p_value, budget in zip(GRID, p_values, budgets, strict=True):
        level += budget
        if level and p_value <= level:
            lowest = threshold
        else:
            level = 0.0
    # Below the least confidence that was seen, the sample says nothing new.
    least = min(scores.min() for scores, _ in samples)
    return None if lowest is None else max(lowest, math.floor(least * 1000) / 1000)


def _passing(scores: NDArray[np.float64]) -> NDArray[np.intp]:
    """How many are at or above each threshold of the grid."""
    return len(scores) - np.searchsorted(np.sort(scores), GRID)
