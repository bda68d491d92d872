"""Finds the lowest threshold whose risk is bounded, by Learn then Test (Angelopoulos et al. 2021).

Thresholds are tested from high to low with an exact binomial test, and a sequence ends at its first
failure, so trying many costs nothing. The highest thresholds pass too few cases to show anything,
so there are two start points. The error budget is split between them, and the first hands its share
on if it gets as far as the second.

Learn then Test fixes its start points beforehand, and ours come from the scores. They never come
from the labels, so given the scores the order of the tests is fixed. docs/threshold.md has the rest.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.stats import beta, binom, nbinom

GRID = tuple(n / 1000 for n in range(999, -1, -1))
_ENTRIES = ((0.2, 0.2), (0.55, 0.8))  # the share of cases that pass there, and of the error budget
Sample = tuple[NDArray[np.float64], NDArray[np.bool_]]  # confidences, and which cases are wrong


def fewest_cases(risk: float, confidence: float) -> int:
    """With fewer, even a flawless sample can't show the bound."""
    return math.ceil(math.log(1 - confidence) / math.log(1 - risk))


def upper_bound(wrong: int, cases: int, confidence: float) -> float:
    """The exact (Clopper-Pearson) one-sided bound on the share that is wrong."""
    return 1.0 if wrong >= cases else float(beta.ppf(confidence, wrong + 1, cases - wrong))


def more_cases_needed(wrong: int, cases: int, risk: float, confidence: float) -> int:
    """How many more it takes to bound the risk, if none of them is wrong."""
    more = nbinom.ppf(confidence, wrong + 1, risk) + wrong + 1 - cases
    return max(int(more), 0)


def nearest_miss(sample: Sample, risk: float, confidence: float) -> tuple[float, int]:
    """For a search that found nothing: the threshold that lacks the fewest cases, and how many."""
    scores, errors = sample
    passed, wrong = _passing(scores), _passing(scores[errors])
    share, budget = _ENTRIES[-1]
    level = (
        confidence
        if len(scores) < fewest_cases(risk, confidence)
        else 1 - budget * (1 - confidence)
    )
    lacking = {
        threshold: max(more_cases_needed(int(wrong[n]), int(passed[n]), risk, level), 1)
        for n, threshold in enumerate(GRID)
        if passed[n] >= share * len(scores) and (n == 0 or passed[n] > passed[n - 1])
    }
    return min(
        lacking.items(), key=lambda pair: pair[1], default=(0.0, fewest_cases(risk, confidence))
    )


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
