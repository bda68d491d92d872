"""`calibrate`: certifies a threshold on a corpus that has served nothing else."""

import hashlib
from collections.abc import Sequence

import numpy as np

from console.gate.policy import Policy
from console.gate.rules import Rule
from console.studies.trials import Trial
from parser.calibration.certificate import Certificate
from parser.calibration.learn_then_test import Sample, lowest_threshold

# With these settings a plan is held by no rule but those that the threshold doesn't move.
OPEN_GATE = Policy(threshold=0.0, floor=0.0, always_confirm=())


def certify(trials: Sequence[Trial], digest: str, risk: float, confidence: float) -> Certificate:
    """`trials` are judged under OPEN_GATE.

    The bound must hold both for the programs that would run unasked and for all that clear the
    threshold, so that it doesn't lean on the gate's other rules.
    """
    irreversible = [t for t in trials if t.irreversible]
    unasked = [t for t in irreversible if t.judgement.rule is Rule.CLEAR]
    threshold = lowest_threshold([_sample(irreversible), _sample(unasked)], risk, confidence)
    cleared = [t for t in unasked if threshold is not None and t.confidence >= threshold]
    rows = "\n".join(f"{t.case.text}\t{t.case.meant}" for t in trials)
    return Certificate(
        model=digest,
        corpus=hashlib.sha256(rows.encode(errors="replace")).hexdigest(),
        risk=risk,
        confidence=confidence,
        threshold=threshold,
        irreversible=len(irreversible),
        unasked=len(cleared),
        wrong=sum(not t.right for t in cleared),
    )


def _sample(trials: Sequence[Trial]) -> Sample:
    return np.array([t.confidence for t in trials], float), np.array(
        [not t.right for t in trials], bool
    )
