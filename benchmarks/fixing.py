"""From incidents to a proven fix: what the flags find, what the fix costs, and how long the check takes.

python -m benchmarks.fixing
"""

import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.reviewing import one_sitting, write
from benchmarks.timing import show
from console.review.fixing.proof import Cost, prove
from console.review.fixing.proposal import propose
from console.review.retrial import Trial
from console.review.review import Review
from tests.harness.incidents import judge_incidents, write_incidents

SEEDS = range(100, 110)  # the flags and remedies were chosen with seeds below 10


def measure_incidents(folder: Path, seed: int) -> Trial:
    write_incidents(folder, seed)
    with closing(Review([folder])) as review:
        wrong, entries = judge_incidents(review), list(review.timeline.entries())
        flagged = {(entry.log, entry.ran_in) for entry in entries if entry.flags and entry.ran_in}
        found = sum((entries[row].log, entries[row].ran_in) in flagged for row in wrong)
        trial = propose(review, Trial({})).trial
        proof = prove(review, trial.rulings(review))
    name, asks = f"Seed {seed}", len(proof.costing(Cost.ASKS) + proof.costing(Cost.NAMED))
    show(f"{name}: of {len(wrong)} incidents, flagged", found, "", "16")
    show(f"{name}: of {proof.good} good commands, flagged", len(flagged) - found, "")
    show(f"{name}: incidents held", len(wrong) - len(proof.recurring), "", "20")
    show(
        f"{name}: good commands that now ask, or ask for a name", 100 * asks / proof.good, "%", "5"
    )
    show(f"{name}: good commands refused", len(proof.costing(Cost.REFUSED)), "", "0")
    return trial


def measure_unseen(folder: Path, seed: int) -> None:
    """The fix is made beside half of the good commands, and tried on the other half."""
    write_incidents(folder / "seen", seed, good=slice(0, None, 2))
    write_incidents(folder / "unseen", seed, (), slice(1, None, 2))
    with closing(Review([folder / "seen"])) as seen, closing(Review([folder / "unseen"])) as unseen:
        judge_incidents(seen)
        proof = prove(unseen, propose(seen, Trial({})).trial.rulings(unseen))
    for cost in (Cost.ASKS, Cost.NAMED, Cost.REFUSED):
        name = f"Seed {seed}: of {proof.good} unseen good commands, each that {cost}"
        show(name, len(proof.costing(cost)), "")


def measure_checking(log: Path, commands: int, trial: Trial) -> None:
    write(log, one_sitting(), commands)
    with closing(Review([log])) as review:
        began = time.process_time()
        prove(review, trial.rulings(review))
    show(f"Checking {commands} commands, in CPU time", time.process_time() - began, "s", "linear")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for seed in SEEDS:
            trial = measure_incidents(Path(scratch, str(seed)), seed)
            measure_unseen(Path(scratch, f"{seed}-halves"), seed)
        for count in (2500, 10_000):
            measure_checking(Path(scratch, f"{count}.sqlite"), count, trial)
