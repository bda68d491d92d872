"""The long work of the Review view. Each task opens the logs anew, in a process of its own."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from console.configuration import Setup, shipped_parser
from console.gate.rules import Decision
from console.log.log_set import LogSet
from console.review.exports.evidence import Evidence
from console.review.exports.exporting import export
from console.review.fixing.policy_file import write_policy
from console.review.fixing.proof import prove
from console.review.fixing.proposal import propose
from console.review.fixing.wording import chosen_fix, what_happened
from console.review.integrity import Integrity, check_integrity
from console.review.progress import Progress
from console.review.retrial import Case, Ruling, Trial
from console.review.review import Review
from console.review.verdicts.verdict_set import HAND_PICKED
from console.window.review.room_picture import room_painter
from parser.calibration.certificate import Certificate
from robot_sim.files import InputError

_MOST_COSTS = 200  # good commands that are listed


@dataclass(frozen=True)
class Written:
    path: Path
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Certified:
    certificate: Certificate | None  # None unless one is issued
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Tried:
    """A policy beside what happened. Rows are named by log and seq, since a live log may have grown."""

    path: Path
    summary: str
    holds_all: bool
    rows: tuple[tuple[int, int, str, str, str], ...]  # with what happened, what would, and the fix
    decisions: dict[tuple[int, int], Decision]  # those that differ from the record


def try_policy(
    paths: Sequence[Path], policy: Path, threshold: float | None, progress: Progress
) -> Tried:
    with closing(Review(paths, progress)) as review:
        return _tried(review, policy, Trial.of(policy, threshold, shipped_parser), {}, progress)


def fix(paths: Sequence[Path], start: Path | None, out: Path, progress: Progress) -> Tried:
    """`start` is the policy to build on, or None for the logs' latest."""
    with closing(Review(paths, progress)) as review:
        proposal = propose(review, Trial.of(start, for_words=shipped_parser), progress)
        write_policy(proposal.policy, out, start)
        fixes = {row: chosen_fix(review, each) for row, each in proposal.fixes.items()}
        return _tried(review, out, Trial.of(out, for_words=shipped_parser), fixes, progress)


def _tried(
    review: Review, path: Path, trial: Trial, fixes: dict[int, str], progress: Progress
) -> Tried:
    decisions, columns = {}, review.timeline.columns

    def place(row: int) -> tuple[int, int]:
        return int(columns["log"][row]), int(columns["seq"][row])

    def noted() -> Iterator[tuple[Case, Ruling]]:
        for case, ruling in trial.rulings(review, progress):
            if ruling.decision is not case.decided.decision:
                decisions[place(case.row)] = ruling.decision
            yield case, ruling

    proof = prove(review, noted())
    changed = proof.recurring | proof.wrong_runs | dict(islice(proof.costs.items(), _MOST_COSTS))
    rows = tuple(
        (*place(row), what_happened(review, row), status.value, fixes.get(row, ""))
        for row, status in changed.items()
    )
    return Tried(path, str(proof), not proof.recurring, rows, decisions)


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
