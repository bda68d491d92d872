"""What every export is made from: each record once, with its verdict and the state of its chain."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from console.log.format import Record
from console.review.integrity import Integrity
from console.review.progress import Progress, unwatched
from console.review.review import Review
from console.review.verdicts.verdict_file import Verdict
from console.session.events import Event


@dataclass(frozen=True)
class Source:
    review: Review
    integrity: Integrity
    progress: Progress = unwatched
    sampled_only: bool = False  # for a corpus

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
