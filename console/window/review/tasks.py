"""The long work of the Review view. Each task opens the logs anew, in a process of its own."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from console.configuration import Setup, shipped_parser
from console.log.log_set import LogSet
from console.review.exports.evidence import Evidence
from console.review.exports.exporting import export
from console.review.integrity import Integrity, check_integrity
from console.review.progress import Progress
from console.review.review import Review
from console.review.verdicts.verdict_set import HAND_PICKED
from console.window.review.room_picture import room_painter
from parser.calibration.certificate import Certificate
from robot_sim.files import InputError


@dataclass(frozen=True)
class Written:
    path: Path
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Certified:
    certificate: Certificate | None  # None unless one is issued
    lines: tuple[str, ...]


def check_chains(paths: Sequence[Path], progress: Progress) -> Integrity:
    with closing(LogSet(paths)) as logs:
        return check_integrity(logs, progress=progress)


def write(
    paths: Sequence[Path], form: str, out: Path, progress: Progress, policy: Path | None = None
) -> Written:
    """`form` is "report", "sample", or a format of `export`."""
    warnings: list[str] = []
    with closing(Review(paths, progress)) as review:
        evidence = Evidence(review, progress=progress, sampled_only=form == "sample")
        if form == "report":
            from console.review.report.html_report import write_report

            write_report(evidence, out, room_painter(warnings.append), policy, shipped_parser)
        else:
            export(evidence, "corpus" if form == "sample" else form, out)
        warnings += evidence.problems()
        if form == "corpus" and review.verdicts.hand_picked:
            warnings.append(HAND_PICKED)
    return Written(out, tuple(warnings))


def certify_sample(
    paths: Sequence[Path], model: Path, bound: tuple[float, float], progress: Progress
) -> Certified:
    """`bound` is the risk and the confidence. Hand-picked verdicts are left out."""
    with closing(Review(paths, progress)) as review:
        if problems := review.problems(check_integrity(review.logs, progress=progress)):
            raise InputError(f"nothing is certified on evidence that is not whole: {problems[0]}")
        rows = [row for _, row in review.corpus(sampled_only=True, progress=progress)]
        left_out = review.verdicts.hand_picked
    if not rows:
        raise InputError("tick “Random sample” and judge its commands first")
    progress("Loading the model", 0, 0)
    from console.studies.certification.certifying import Request, certify

    result = certify(rows, Setup(model=model), Request(*bound), progress)
    lines = [*result.summary(), *[f"Hand-picked verdicts left out: {left_out}."] * bool(left_out)]
    lines += [
        f"Wrong at {error.confidence:.3f}: “{error.text}” gave {error.found}, not {error.meant}."
        for error in result.errors[:5]
    ]
    issued = result.certificate.threshold is not None and not result.void
    return Certified(result.certificate if issued else None, tuple(lines))
