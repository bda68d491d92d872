"""`fix`, and `replay --check`: from wrong runs to a policy that is shown to hold them."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from console.cli import options, terminal
from console.cli.terminal import print_json, say, warn
from console.review.integrity import check_integrity
from console.review.progress import Progress, unwatched
from robot_sim.files import InputError

if TYPE_CHECKING:
    from console.review.fixing.proof import Proof
    from console.review.retrial import Trial
    from console.review.review import Review

_LONG = 500  # records, from which progress is shown


def fix(
    logs: options.LogsArgument,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="POLICY", help="Left out, nothing is written."),
    ] = None,
    policy: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Build on this, and not on the logs' latest policy."),
    ] = None,
    model: options.ModelOption = None,
    parser: options.ParserOption = None,
) -> None:
    """Propose the narrowest changes that would have held the wrong runs, and write them as a policy."""
    from console.review.fixing.policy_file import check_policy_output, write_policy
    from console.review.fixing.proof import prove
    from console.review.fixing.proposal import propose
    from console.review.fixing.wording import proposal_lines
    from console.review.retrial import Trial
    from console.review.review import Review

    setup = options.setup_from(model=model, parser=parser)
    start = Trial.of(policy, for_words=lambda: setup.parser)
    if out:
        check_policy_output(out, policy)
    with closing(Review(logs)) as review:
        if not review.wrong_runs():
            raise InputError("no run was judged wrong; mark one in Review, or with `verdict`")
        with watched(review) as progress:
            proposal = propose(review, start, progress)
            proof = prove(review, proposal.trial.rulings(review, progress))
        if out:
            write_policy(proposal.policy, out, policy)
        for line in (*proposal_lines(review, proposal), "", *proof.lines(review), str(proof)):
            say(line)
        say(f"Wrote {out}" if out else "Give --out to write this policy.")
        raise typer.Exit(_exit_code(review, proof))


def check(review: "Review", trial: "Trial", *, json: bool) -> int:
    """Prints the proof, and gives the exit code."""
    from console.review.fixing.proof import prove

    with watched(review) as progress:
        proof = prove(review, trial.rulings(review, progress))
    if json:
        print_json(proof.as_json(review))
    for line in () if json else (*proof.lines(review), str(proof)):
        say(line)
    return _exit_code(review, proof)


@contextmanager
def watched(review: "Review") -> Iterator[Progress]:
    """A bar in a terminal. Elsewhere, as in CI, a line for each tenth of long work."""
    if len(review.timeline) < _LONG:
        yield unwatched
    elif sys.stderr.isatty():
        with terminal.progress() as report:
            yield report
    else:
        yield _in_tenths


def _in_tenths(what: str, done: int, total: int) -> None:
    if 10 * done // total > 10 * (done - 1) // total:
        warn(f"{what}: {done:,} of {total:,}")


def _exit_code(review: "Review", proof: "Proof") -> int:
    """A verdict that has gone missing must not pass for a wrong run that is held."""
    problems = review.problems(check_integrity(review.logs))
    for problem in problems:
        warn(f"The evidence is not whole: {problem}.")
    return int(bool(proof.recurring or problems))
