"""A study's figures. Each is a statistic of sums over participants, who are resampled for its interval."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from console.gate.policy import Mode
from console.studies.metrics import Counts, grouped, interval
from console.study.scoring import SYSTEMS, Run, Scored
from console.study.study_file import Condition, Study

FEWEST_FOR_INTERVALS, FEWEST_JUDGES = 3, 3
RIGHT_ACCEPTED, WRONG_ACCEPTED, SECONDS = "right accepted", "wrong accepted", "seconds"
_QUICKEST = 0.05  # seconds; it keeps a logarithm finite
Sums = NDArray[np.float64]
Statistic = Callable[[Sums], float]
PUBLISHED: dict[str, Callable[[Counts], float]] = {
    "coverage": lambda counts: counts.coverage,
    "risk": lambda counts: counts.risk,
    "F1": lambda counts: counts.f_score(),
    "F0.5": lambda counts: counts.f_score(0.5),
}


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Line:
    """A line of a table. A measure that has nothing to go on is left out."""

    condition: str
    system: str
    judges: str
    count: int  # of the answers, or of the trials for a majority or where nobody is asked
    measures: dict[str, Estimate]


@dataclass(frozen=True)
class _Mean:
    """Of a quantity that only some answers have."""

    of: Callable[[Scored], float | None]
    scale: Callable[[float], float] = float
    most: float = 1

    def row(self, scored: Scored, condition: str) -> tuple[float, float]:
        value = self.of(scored) if scored.answer.condition == condition else None
        return (0, 0) if value is None else (value, 1)

    def __call__(self, sums: Sums) -> float:
        return self.scale(sums[0] / sums[1]) if sums[1] else math.nan


_MEANS = {
    RIGHT_ACCEPTED: _Mean(lambda s: s.accepted if s.readback_right else None),
    WRONG_ACCEPTED: _Mean(lambda s: None if s.readback_right else s.accepted),
    "rewritten": _Mean(lambda s: bool(s.answer.rewritten)),
    # The geometric mean, which one long pause hardly moves.
    SECONDS: _Mean(
        lambda s: None if s.answer.resumed else math.log(max(s.answer.seconds, _QUICKEST)),
        math.exp,
        math.inf,
    ),
}


def answer_table(scored: Sequence[Scored], conditions: Sequence[Condition]) -> list[Line]:
    """The shares of right and of wrong readbacks that were accepted, and the time."""
    lines = []
    for condition, group in _by_condition(scored, conditions):
        found = {
            name: _estimate(
                _who(group), [mean.row(s, condition) for s in group], mean, (0, mean.most)
            )
            for name, mean in _MEANS.items()
            if name != "rewritten" or condition is Condition.LIST
        }
        lines.append(Line(condition, "", "singly", len(group), _known(found)))
    return lines


def difference_table(scored: Sequence[Scored], conditions: Sequence[Condition]) -> list[Line]:
    """Each pair of conditions. A participant is resampled with their answers in both."""
    lines = []
    for (first, one), (second, other) in combinations(_by_condition(scored, conditions), 2):
        both, found = [*one, *other], {}
        for name in (RIGHT_ACCEPTED, WRONG_ACCEPTED, SECONDS):
            mean = _MEANS[name]
            rows = [(*mean.row(s, second), *mean.row(s, first)) for s in both]
            found[name] = _estimate(_who(both), rows, _difference(mean), (-mean.most, mean.most))
        lines.append(Line(f"{second} minus {first}", "", "singly", len(both), _known(found)))
    return lines


def published_table(scored: Sequence[Scored], study: Study) -> list[Line]:
    """The paper's table. The systems that ask nobody cover the trials that were answered."""
    right = {s.answer.trial: s.readback_right for s in scored}
    lines = []
    for system, least in ((Mode.ACCEPT, 0.0), (Mode.TUNED, study.threshold)):
        if least is None:
            continue
        ran = [so for trial, so in right.items() if study.trials[trial - 1].confidence >= least]
        counts = Counts(len(right), sum(right.values()), sum(ran), len(ran) - sum(ran))
        measures = {name: Estimate(measure(counts)) for name, measure in PUBLISHED.items()}
        lines.append(Line("", system, "", len(right), measures))
    for condition, group in _by_condition(scored, study.conditions):
        by_trial = grouped(group, lambda s: str(s.answer.trial)).values()
        panels = [panel for panel in by_trial if len(panel) >= FEWEST_JUDGES]
        for system in SYSTEMS:
            lines.append(Line(condition, system, "singly", len(group), _singly(group, system)))
        for system in SYSTEMS if panels else ():
            lines.append(
                Line(condition, system, "majority", len(panels), _majority(panels, system))
            )
    return lines


def _singly(group: Sequence[Scored], system: Mode) -> dict[str, Estimate]:
    rows = [(1, s.readback_right, *_ran(s.runs[system])) for s in group]
    return _published(_who(group), rows, lambda sums: sums)


def _majority(panels: Sequence[Sequence[Scored]], system: Mode) -> dict[str, Estimate]:
    """Each trial goes the way that most of its judges chose, and a tie is split evenly."""
    group = [s for panel in panels for s in panel]
    votes = [(n, _vote(s.runs[system])) for n, panel in enumerate(panels) for s in panel]
    columns = {vote: column for column, vote in enumerate(dict.fromkeys(votes))}
    trial = np.array([n for n, _ in columns])
    ran = np.array([_ran(run) for _, run in columns])
    right = np.array([panel[0].readback_right for panel in panels])[trial]

    def counts(sums: Sums) -> Sums:
        most = np.zeros(len(panels))
        np.maximum.at(most, trial, sums)
        wins = (sums == most[trial]) & (sums > 0)
        won = wins / np.maximum(np.bincount(trial, wins), 1)[trial]
        return np.array([won.sum(), won @ right, *(won @ ran)])

    ballots = {who: [0.0] * len(columns) for who in dict.fromkeys(_who(group))}
    for who, vote in zip(_who(group), votes, strict=True):
        ballots[who][columns[vote]] = 1
    found = _published(list(ballots), list(ballots.values()), counts)
    return {name: _centred(estimate) for name, estimate in found.items()}


def _centred(estimate: Estimate) -> Estimate:
    """A resampled panel has some judges twice, so it errs more often. Only its spread is used."""
    if estimate.interval is None:
        return estimate
    half, value = (estimate.interval[1] - estimate.interval[0]) / 2, estimate.value
    return replace(estimate, interval=(max(value - half, 0.0), min(value + half, 1.0)))


def _vote(run: Run | None) -> Run | None:
    """Right programs all have the same outcome, so they count as one."""
    return Run("", right=True) if run and run.right else run


def _ran(run: Run | None) -> tuple[bool, bool]:
    return bool(run and run.right), bool(run and not run.right)


def _published(
    who: Sequence[str], rows: Sequence[Sequence[float]], counts: Callable[[Sums], Sums]
) -> dict[str, Estimate]:
    @cache  # each measure meets the same resamples
    def counted(sums: bytes) -> Counts:
        return Counts(*counts(np.frombuffer(sums)).tolist())

    def statistic(name: str) -> Statistic:
        return lambda sums: PUBLISHED[name](counted(sums.tobytes()))

    return _known({name: _estimate(who, rows, statistic(name)) for name in PUBLISHED})


def _who(group: Sequence[Scored]) -> list[str]:
    return [scored.pseudonym for scored in group]


def _difference(mean: _Mean) -> Statistic:
    return lambda sums: mean(sums[:2]) - mean(sums[2:])


def _estimate(
    who: Sequence[str],
    rows: Sequence[Sequence[float]],
    statistic: Statistic,
    limits: tuple[float, float] = (0, 1),
) -> Estimate:
    """Resampling a few people gives too narrow an interval, so it is widened as Student's t is."""
    value, size = float(statistic(np.sum(rows, 0, dtype=float))), len({*who})
    bounds = interval(who, rows, statistic) if size >= FEWEST_FOR_INTERVALS else None
    if bounds is None or np.isnan(bounds).any():
        return Estimate(value)
    wider = stdtrit(size - 1, 0.975) / ndtri(0.975) * math.sqrt(size / (size - 1))
    low, high = np.clip(value + wider * (np.array(bounds) - value), *limits).tolist()
    return Estimate(value, (low, high))


def _known(found: dict[str, Estimate]) -> dict[str, Estimate]:
    return {name: estimate for name, estimate in found.items() if not math.isnan(estimate.value)}


def _by_condition(
    scored: Sequence[Scored], conditions: Sequence[Condition]
) -> Iterator[tuple[Condition, list[Scored]]]:
    groups = grouped(scored, lambda s: s.answer.condition)
    return ((condition, groups[condition]) for condition in conditions if condition in groups)
