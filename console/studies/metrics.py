"""Calibration error, the published gate metrics, and intervals for them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

BINS = 10
Figures = dict[str, object]
_T = TypeVar("_T")


def grouped(items: Iterable[_T], name_of: Callable[[_T], str]) -> dict[str, list[_T]]:
    """The groups come in the order in which they first appear."""
    groups: dict[str, list[_T]] = {}
    for item in items:
        groups.setdefault(name_of(item), []).append(item)
    return groups


def grouped_with_all(items: Sequence[_T], name_of: Callable[[_T], str]) -> dict[str, list[_T]]:
    """Where there are several groups, one more has all the items."""
    groups = grouped(items, name_of)
    return groups | {"all": list(items)} if len(groups) > 1 else groups


def share(flags: Sequence[bool]) -> float | None:
    return sum(flags) / len(flags) if flags else None


def reliability(
    confidences: Sequence[float], right: Sequence[bool]
) -> list[tuple[float, float, int]]:
    """Mean confidence, accuracy and size of each of ten equal-width bins that isn't empty."""
    scores, hits = np.array(confidences), np.array(right)
    bins = np.minimum((scores * BINS).astype(int), BINS - 1)
    return [
        (float(scores[bins == b].mean()), float(hits[bins == b].mean()), int((bins == b).sum()))
        for b in np.unique(bins)
    ]


def calibration_error(confidences: Sequence[float], right: Sequence[bool]) -> float | None:
    gaps = [
        abs(confidence - accuracy) * size
        for confidence, accuracy, size in reliability(confidences, right)
    ]
    return sum(gaps) / len(right) if right else None


def risk_coverage(confidences: Sequence[float], right: Sequence[bool]) -> list[tuple[float, float]]:
    """Coverage and risk at each threshold that would make a difference, from the top down."""
    scores = np.array(confidences)
    order = np.argsort(-scores)
    wrong = np.cumsum(~np.array(right, dtype=bool)[order])
    ends = np.flatnonzero(np.diff(scores[order], append=-1))
    return [((end + 1) / len(right), float(wrong[end] / (end + 1))) for end in ends.tolist()]


@dataclass(frozen=True)
class Counts:
    inputs: float
    correct: float  # inputs whose first parse is right
    right_run: float
    wrong_run: float

    @property
    def coverage(self) -> float:
        return _ratio(self.right_run + self.wrong_run, self.inputs)

    @property
    def risk(self) -> float:
        return _ratio(self.wrong_run, self.right_run + self.wrong_run)

    def f_score(self, beta: float = 1.0) -> float:
        # A second guess can run a right program where the first was wrong; recall stays a share.
        precision, recall = 1 - self.risk, min(_ratio(self.right_run, self.correct), 1)
        return _ratio((1 + beta**2) * precision * recall, beta**2 * precision + recall)


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def interval(
    writers: Sequence[str],
    rows: Sequence[Sequence[float]],
    statistic: Callable[[NDArray[np.float64]], float],
) -> tuple[float, float] | None:
    """A 95% interval for a statistic of the column sums, by resampling whole writers.

    One writer's sentences are alike, so resampling sentences would make it too narrow. A row with
    no writer stands alone.
    """
    if not rows:
        return None
    _, groups = np.unique(
        [writer or f"#{n}" for n, writer in enumerate(writers)], return_inverse=True
    )
    sums = np.zeros((groups.max() + 1, len(rows[0])))
    np.add.at(sums, groups, np.array(rows, dtype=float))
    rng = np.random.default_rng(0)
    times_drawn = rng.multinomial(len(sums), np.full(len(sums), 1 / len(sums)), size=1000)
    draws = [statistic(draw) for draw in times_drawn @ sums]
    low, high = np.percentile(draws, [2.5, 97.5])
    return float(low), float(high)


def share_interval(writers: Sequence[str], flags: Sequence[bool]) -> tuple[float, float] | None:
    return interval(writers, [(flag, 1) for flag in flags], lambda sums: float(sums[0] / sums[1]))
