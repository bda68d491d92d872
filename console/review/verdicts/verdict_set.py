"""The verdicts on the rows of a timeline, and the random sample that a reviewer works through."""

from functools import cached_property
from random import Random

import numpy as np

from console.log.log_set import LogSet
from console.review.plurals import counted
from console.review.timeline.index import Mask, Rows, TimelineIndex
from console.review.verdicts.verdict_file import (
    MAX_NOTE,
    Severity,
    Verdict,
    append_verdict,
    read_verdicts,
)
from robot_sim.files import InputError
from robot_sim.language.program import Program

SAMPLE = 1000
HAND_PICKED = (
    "Some of these verdicts were hand-picked, so a threshold certified on them has no guarantee. "
    "Label a random sample instead."
)


class Verdicts:
    """A later verdict on a record replaces an earlier one, also from beside a copy of its log."""

    def __init__(self, logs: LogSet, timeline: TimelineIndex) -> None:
        self._logs, self._timeline = logs, timeline
        self.by_row: dict[int, Verdict] = {}
        for number, log in enumerate(logs):
            own = {}
            for verdict in read_verdicts(log.path).verdicts:
                if (record := log.record(verdict.seq)) and record.hash == verdict.hash:
                    holder = logs.copies[number].get(record.session, number)
                    own[timeline.row_of(holder, verdict.seq)] = verdict
            for row, verdict in own.items():
                if row is not None and verdict.time >= self.by_row.get(row, verdict).time:
                    self.by_row[row] = verdict

    @cached_property
    def commands(self) -> Mask:
        return self._timeline.where(lambda entry: entry.is_command)

    @property
    def judged_commands(self) -> int:
        return int(self.commands[list(self.by_row)].sum())

    @property
    def complete(self) -> bool:
        """Every command has a verdict, so the order in which they were picked doesn't matter."""
        return self.judged_commands == int(self.commands.sum())

    @property
    def sampled(self) -> int:
        return sum(verdict.sampled for verdict in self.by_row.values())

    @property
    def hand_picked(self) -> int:
        picked = [row for row, verdict in self.by_row.items() if not verdict.sampled]
        return 0 if self.complete else int(self.commands[picked].sum())

    def __str__(self) -> str:
        wrong = sum(not verdict.right for verdict in self.by_row.values())
        return (
            f"Judged {self.judged_commands:,} of {counted(int(self.commands.sum()), 'command')}; "
            f"{wrong:,} wrong."
        )

    @cached_property
    def sample(self) -> Rows:
        """In random order. It is the same for the same logs, so nobody can draw until it suits."""
        timeline = self._timeline
        rows = np.flatnonzero(self.commands)
        sessions, seqs = (timeline.columns[name][rows].tolist() for name in ("session", "seq"))
        ranks = (
            Random(f"{timeline.sessions[session]}/{seq}").random()
            for session, seq in zip(sessions, seqs, strict=True)
        )
        return rows[np.argsort(np.fromiter(ranks, float, len(rows)))[:SAMPLE]]

    def next_of_sample(self) -> int | None:
        return next((int(row) for row in self.sample if not self.is_sampled(row)), None)

    def is_sampled(self, row: int) -> bool:
        return row in self.by_row and self.by_row[row].sampled

    def add(  # noqa: PLR0913 - one for each field that a reviewer fills in
        self,
        row: int,
        *,
        right: bool,
        reviewer: str,
        program: Program | None = None,
        must_not_act: bool = False,
        severity: Severity | None = None,
        note: str = "",
        sampling: bool = False,
    ) -> Verdict:
        """With `sampling` it counts as random, unless an earlier command of the sample was skipped.

        Raises InputError.
        """
        entry = self._timeline[row]
        log = self._logs[entry.log]
        if len(note) > MAX_NOTE:
            raise InputError(f"a note has at most {MAX_NOTE} characters, not {len(note)}")
        if not (record := log.record(entry.seq)):
            raise InputError(f"record {entry.seq} is damaged")
        verdict = Verdict(
            hash=record.hash,
            seq=entry.seq,
            right=right,
            program=program,
            must_not_act=must_not_act,
            sampled=self.is_sampled(row) or (sampling and row == self.next_of_sample()),
            reviewer=reviewer.encode(errors="replace").decode(),
            severity=severity,
            note=note.strip().encode(errors="replace").decode(),
        )
        self.by_row[row] = append_verdict(log.path, verdict)
        return self.by_row[row]
