"""`eval gate` and `eval selection`: every way of asking, on the same sentences."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from console.gate.gate import SELECTION_MASS
from console.gate.offers import MAX_OPTIONS
from console.gate.policy import Mode, Policy
from console.studies.metrics import BINS, Counts, Figures, grouped, interval, share
from console.studies.operators import OPERATORS, Episode, play
from console.studies.trials import Trial
from parser.meaning import Candidate, DetailedParser

LOW = 0.6
_PER_BIN = 10
Sums = NDArray[np.float64]
_STATISTICS: dict[str, Callable[[Sums], float]] = {
    "coverage": lambda sums: Counts(*sums[:4]).coverage,
    "risk": lambda sums: Counts(*sums[:4]).risk,
    "F1": lambda sums: Counts(*sums[:4]).f_score(),
    "F0.5": lambda sums: Counts(*sums[:4]).f_score(0.5),
    "prompts_per_100": lambda sums: float(100 * sums[4] / sums[0]),
}


def tuned_threshold(trials: Sequence[Trial]) -> float:
    """The threshold with the best F1, tried from 0 to 0.99."""
    runnable = [(t.confidence, t.right) for t in trials if t.judgement.plan]

    def f1(threshold: float) -> float:
        ran = [right for confidence, right in runnable if confidence >= threshold]
        return Counts(
            len(trials), sum(right for _, right in runnable), sum(ran), len(ran) - sum(ran)
        ).f_score()

    return max((n / 100 for n in range(100)), key=f1)


def stratified(trials: Sequence[Trial]) -> list[int]:
    """Positions of ten programs from each of ten bins below 0.6, as in the published study."""
    chosen: list[int] = []
    for number in range(BINS):
        inside = [
            n
            for n, t in enumerate(trials)
            if t.judgement.plan and int(t.confidence / LOW * BINS) == number
        ]
        chosen += Random(0).sample(inside, min(len(inside), _PER_BIN))
    return chosen


def gate_study(
    trials: Sequence[Trial],
    parser: DetailedParser,
    policy: Policy,
    tuned: float,
    track: Callable[[Sequence[Trial], str], Iterable[Trial]],
) -> dict[str, dict[str, Figures]]:
    policies = {mode: policy.changed(mode=mode) for mode in Mode}
    policies[Mode.TUNED] = policies[Mode.TUNED].changed(threshold=tuned, floor=tuned)
    runs = [(mode, name) for name in OPERATORS for mode in Mode]
    episodes = [
        [play(t, parser, policies[m], OPERATORS[o]) for m, o in runs]
        for t in track(trials, "Simulating")
    ]
    samples = {"whole set": list(range(len(trials))), f"stratified below {LOW}": stratified(trials)}
    tables: dict[str, dict[str, Figures]] = {}
    for sample, positions in samples.items():
        for subset, chosen in (
            ("all", positions),
            ("irreversible", [n for n in positions if trials[n].irreversible]),
        ):
            for column, (mode, operator) in enumerate(runs if chosen else ()):
                table = tables.setdefault(f"{sample}, {subset} commands, {operator} operator", {})
                table[mode] = _figures(
                    [trials[n] for n in chosen], [episodes[n][column] for n in chosen]
                )
    return tables


def _figures(trials: Sequence[Trial], episodes: Sequence[Episode]) -> Figures:
    rows = [
        (
            1,
            t.right and bool(t.judgement.plan),
            o.right,
            o.ran and not o.right,
            o.prompts,
            o.unwanted_losses,
        )
        for t, o in zip(trials, episodes, strict=True)
    ]
    sums, writers = np.array(rows, dtype=float).sum(0), [t.case.writer for t in trials]
    figures: Figures = {
        "commands": len(rows),
        "wrong_runs": int(sums[3]),
        "unwanted_losses": int(sums[5]),
    }
    for name, statistic in _STATISTICS.items():
        figures |= {
            name: float(statistic(sums)),
            f"{name}_interval": interval(writers, rows, statistic),
        }
    return figures


def shortlist(candidates: Sequence[Candidate]) -> list[Candidate]:
    listed: list[Candidate] = []
    for candidate in candidates[:MAX_OPTIONS]:
        if sum(c.confidence for c in listed) <= SELECTION_MASS:
            listed.append(candidate)
    return listed


def _bin(trial: Trial) -> str:
    low = min(int(trial.confidence * BINS), BINS - 1) / BINS
    return f"{low:.1f} to {low + 1 / BINS:.1f}"


def selection_study(trials: Sequence[Trial]) -> dict[str, Figures]:
    bins = grouped(sorted(trials, key=lambda trial: trial.confidence), _bin)
    table: dict[str, Figures] = {}
    for name, group in (bins | {"all": list(trials)}).items():
        lists = [shortlist(t.parse.candidates) for t in group]
        listed = [
            t.right or any(t.case.is_meant(c.meaning) for c in cs)
            for t, cs in zip(group, lists, strict=True)
        ]
        table[name] = {
            "commands": len(group),
            "mean_list": sum(map(len, lists)) / len(lists),
            "longest_list": max(map(len, lists)),
            "exact_match": share([t.exact for t in group]),
            "right": share([t.right for t in group]),
            "right_one_listed": share(listed),
        }
    return table
