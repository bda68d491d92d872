"""A demo's wrong run: found in its log, judged and fixed, as a reviewer would."""

import tempfile
from contextlib import closing
from pathlib import Path

from console.configuration import shipped_parser
from console.gate.policy import Policy, load_policy
from console.gate.rules import Rule
from console.review.fixing.trying import Tried, fix
from console.review.progress import unwatched
from console.review.review import Review
from console.review.verdicts.labelling import read_label
from robot_sim.files import InputError


def incident_rows(review: Review) -> list[int]:
    """The last session's last loss with the gate off, after its repeats: going back makes those."""
    entries = [*review.timeline.entries()]
    found = {
        row: entry.program
        for row, entry in enumerate(entries)
        if entry.session == entries[-1].session and entry.rule == Rule.UNGATED and entry.losses
    }
    return [row for row, program in found.items() if program == found[max(found)]]


class Incident:
    """Its methods raise InputError."""

    def __init__(self, log: Path) -> None:
        self._log = log
        self.fixed: Tried | None = None

    def judge_wrong(self, meant: str) -> None:
        with closing(Review([self._log])) as review:
            if not (rows := incident_rows(review)):
                raise InputError("'meant' needs an earlier step with a loss while the gate is off")
            for row in rows:
                label = read_label(meant, review.moment(review.timeline[row]).world)
                if row not in review.verdicts.by_row:
                    review.verdicts.add(
                        row,
                        right=False,
                        reviewer="presenter",
                        program=label.program,
                        must_not_act=label.must_not_act,
                    )

    def fix(self) -> Policy:
        with tempfile.TemporaryDirectory() as scratch:
            self.fixed = fix(
                [self._log], None, Path(scratch, "policy.toml"), shipped_parser, unwatched
            )
            return load_policy(self.fixed.path)
