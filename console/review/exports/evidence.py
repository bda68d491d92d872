"""What every export is made from: each record once, with its verdict and the state of its chain."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from console.log.format import Record
from console.review.integrity import Integrity, check_integrity
from console.review.progress import Progress, unwatched
from console.review.review import Review
from console.review.verdicts.verdict_file import Verdict
from console.session.events import Event


@dataclass(frozen=True)
class Evidence:
    review: Review
    heads: Collection[str] = ()  # digests that the chains must hold
    progress: Progress = unwatched
    sampled_only: bool = False  # for a corpus

    @cached_property
    def integrity(self) -> Integrity:
        return check_integrity(self.review.logs, self.heads, self.progress)

    def problems(self) -> list[str]:
        """Ask after the export, since some damage shows only when records are read."""
        return [f"NOT WHOLE: {problem}." for problem in self.review.problems(self.integrity)]

    def records(self, number: int) -> Iterator[tuple[Record, Event]]:
        """Those of one log that can be read, but for sessions that are read from another."""
        logs = self.review.logs
        sizes = [log.last_seq() for log in logs]
        for record in logs[number].records():
            if record.seq % 1000 == 1:
                self.progress("Exporting", sum(sizes[:number]) + record.seq, sum(sizes))
            if record.session not in logs.copies[number] and (event := logs[number].event(record)):
                yield record, event

    def chain(self, log: int, seq: int) -> str:
        return self.integrity.logs[log].chain_at(seq)

    def verdict(self, log: int, seq: int) -> Verdict | None:
        return self._verdicts.get((log, seq))

    @cached_property
    def _verdicts(self) -> dict[tuple[int, int], Verdict]:
        logs = self.review.timeline.columns["log"]
        return {(int(logs[row]), v.seq): v for row, v in self.review.verdicts.by_row.items()}
