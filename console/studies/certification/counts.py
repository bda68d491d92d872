"""Counts of what passes a threshold, what is wrong, and what each rule holds."""

from collections.abc import Callable, Sequence

from console.gate.rules import Rule, clears
from console.studies.metrics import (
    Figures,
    calibration_error,
    grouped_with_all,
    share,
    share_interval,
)
from console.studies.score import Score
from parser.calibration.learn_then_test import upper_bound

OTHER_RULES = (Rule.MISMATCH, Rule.HAZARD, Rule.SURPRISE, Rule.ALWAYS)
THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.92, 0.94, 0.95, 0.96, 0.97, 0.98, 0.99, 0.995)


def by_group(
    scores: Sequence[Score], figures: Callable[[list[Score]], Figures]
) -> dict[str, Figures]:
    groups = grouped_with_all(scores, lambda score: score.group or "corpus")
    return {name: figures(group) for name, group in groups.items()}


def passing(scores: Sequence[Score], threshold: float) -> list[Score]:
    """The irreversible programs that clear the threshold and the check."""
    return [s for s in scores if s.checked and clears(s.confidence, threshold)]


def bounded(scores: Sequence[Score], threshold: float, confidence: float = 0.95) -> Figures:
    """The counts behind a certificate."""
    irreversible, passed = sum(s.irreversible for s in scores), passing(scores, threshold)
    wrong, unasked = sum(not s.right for s in passed), [s for s in passed if s.unheld]
    return {
        "sentences": len(scores),
        "irreversible": irreversible,
        "passed": len(passed),
        "share_passing": len(passed) / irreversible if irreversible else None,
        "wrong": wrong,
        "share_wrong": wrong / len(passed) if passed else None,
        "upper_bound": upper_bound(wrong, len(passed), confidence),
        "run_unasked": len(unasked),
        "wrong_unasked": sum(not s.right for s in unasked),
    }


def asking(scores: Sequence[Score], threshold: float) -> Figures:
    """How many irreversible programs each rule holds, in the gate's order."""
    irreversible = [s for s in scores if s.irreversible]
    return {
        **{str(rule): sum(s.rule is rule for s in irreversible) for rule in OTHER_RULES},
        "threshold": sum(s.unheld and not clears(s.confidence, threshold) for s in scores),
        "right_but_mismatch": sum(s.right and s.rule is Rule.MISMATCH for s in irreversible),
        "asked_which": sum(s.rule is Rule.AMBIGUOUS for s in scores),
    }


def calibrated(scores: Sequence[Score]) -> Figures:
    """Of all the sentences, reversible or not."""
    right = [score.right for score in scores]
    error = calibration_error([score.confidence for score in scores], right)
    return {"sentences": len(scores), "right": share(right), "calibration_error": error}


def clearing(scores: Sequence[Score], threshold: float) -> Figures:
    """Of the irreversible programs: how many clear the threshold, whatever the check says."""
    irreversible = [s for s in scores if s.irreversible]
    cleared = [s for s in irreversible if clears(s.confidence, threshold)]
    unasked, wrong = [s for s in cleared if s.unheld], [not s.right for s in cleared]
    return {
        "irreversible": len(irreversible),
        "cleared": share([clears(s.confidence, threshold) for s in irreversible]),
        "wrong_of_cleared": share(wrong),
        "interval": share_interval([s.writer for s in cleared], wrong),
        "other_rules_ask": share([s.rule in OTHER_RULES for s in irreversible]),
        "run_unasked": len(unasked),
        "wrong_unasked": sum(not s.right for s in unasked),
    }


def confident_errors(scores: Sequence[Score], threshold: float) -> list[Score]:
    errors = [score for score in passing(scores, threshold) if not score.right]
    return sorted(errors, key=lambda score: -score.confidence)
