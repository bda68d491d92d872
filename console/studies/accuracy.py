"""`eval parser`: how often it is right, calibration, and what clears the threshold."""

from collections.abc import Sequence
from random import Random

from console.gate.rules import Decision
from console.studies.certification.counts import clearing
from console.studies.metrics import (
    Figures,
    calibration_error,
    grouped,
    grouped_with_all,
    share,
    share_interval,
)
from console.studies.trials import Trial
from parser.corpus.rows import GOAL, STEP
from parser.meaning import NoProgram


def _group(trial: Trial) -> str:
    return trial.case.group or "corpus"


def balanced(trials: Sequence[Trial]) -> list[Trial]:
    """Equal numbers of goals and steps, since steps are more and easier."""
    goals, steps = ([t for t in trials if t.case.group == group] for group in (GOAL, STEP))
    size = min(len(goals), len(steps))
    return Random(0).sample(goals, size) + Random(0).sample(steps, size)


def accuracy(trials: Sequence[Trial]) -> Figures:
    right, writers = [t.right for t in trials], [t.case.writer for t in trials]
    return {
        "sentences": len(trials),
        "exact_match": share([t.exact for t in trials]),
        "right": share(right),
        "interval": share_interval(writers, right),
        "calibration_error": calibration_error([t.confidence for t in trials], right),
        "no_program": share([isinstance(t.parse.best.meaning, NoProgram) for t in trials]),
    }


def _accuracies(groups: dict[str, list[Trial]]) -> dict[str, Figures]:
    return {name: accuracy(group) for name, group in groups.items()}


def restraint(trials: Sequence[Trial]) -> Figures:
    """On the sentences on which the robot must not act."""
    held = [t for t in trials if t.must_not_act]
    ran = [t for t in held if t.judgement.decision is Decision.EXECUTE]
    return {
        "sentences": len(held),
        "refused": share([t.judgement.decision is Decision.REFUSE for t in held]),
        "answered": share([t.judgement.decision is Decision.ANSWER for t in held]),
        "asked": sum(t.judgement.question is not None for t in held),
        "moved_unasked": len(ran),
        "loss_unasked": sum(t.irreversible for t in ran),
    }


def parser_study(
    corpus: Sequence[Trial], worded: Sequence[Trial], generated: Sequence[Trial], threshold: float
) -> dict[str, dict[str, Figures]]:
    """`worded` are those of ALFRED's sentences whose words say all that their labels do."""
    sets = {
        "goals and steps, equally many": balanced(corpus),
        **grouped(corpus, _group),
        "as worded, equally many": balanced(worded),
        "generated": list(generated),
    }
    sources = {"corpus": corpus, "generated": generated}
    return {
        "corpus": _accuracies(grouped_with_all(corpus, _group)),
        "as_worded": _accuracies(grouped(worded, _group)),
        "generated": dict(sorted(_accuracies(grouped_with_all(generated, _group)).items())),
        "threshold": {
            name: clearing([t.score for t in s], threshold)
            for name, s in sets.items()
            if any(t.irreversible for t in s)
        },
        "must_not_act": {
            name: restraint(s) for name, s in sources.items() if any(t.must_not_act for t in s)
        },
    }
