"""Writes or tries a policy, and sets it beside what happened."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from console.gate.rules import Decision
from console.review.fixing.policy_file import write_policy
from console.review.fixing.proof import prove
from console.review.fixing.proposal import propose
from console.review.fixing.wording import chosen_fix, what_happened
from console.review.progress import Progress
from console.review.retrial import Case, ParserLoader, Ruling, Trial
from console.review.review import Review

_MOST_COSTS = 200  # good commands that are listed


@dataclass(frozen=True)
class Tried:
    """A policy beside what happened. Rows are named by log and seq, since a live log may have grown."""

    path: Path
    summary: str
    holds_all: bool
    rows: tuple[tuple[int, int, str, str, str], ...]  # with what happened, what would, and the fix
    decisions: dict[tuple[int, int], Decision]  # those that differ from the record


def try_policy(
    paths: Sequence[Path],
    policy: Path,
    threshold: float | None,
    for_words: ParserLoader,
    progress: Progress,
) -> Tried:
    with closing(Review(paths, progress)) as review:
        return _tried(review, policy, Trial.of(policy, threshold, for_words), {}, progress)


def fix(
    paths: Sequence[Path],
    start: Path | None,
    out: Path,
    for_words: ParserLoader,
    progress: Progress,
) -> Tried:
    """`start` is the policy to build on, or None for the logs' latest."""
    with closing(Review(paths, progress)) as review:
        proposal = propose(review, Trial.of(start, for_words=for_words), progress)
        write_policy(proposal.policy, out, start)
        fixes = {row: chosen_fix(review, each) for row, each in proposal.fixes.items()}
        return _tried(review, out, Trial.of(out, for_words=for_words), fixes, progress)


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
