"""Checks a log's hash chain, in one pass and in flat memory."""

from dataclasses import dataclass

from console.log.format import GENESIS
from console.log.reader import LogReader


@dataclass(frozen=True)
class Verification:
    records: int  # how many are sound, from the first on
    head: str  # the hash of the last of those
    problem: str | None = None
    first_bad: int | None = None
    added_since: int | None = None  # records after the head that was asked about

    def __str__(self) -> str:
        if self.problem:
            return f"NOT WHOLE: {self.problem}."
        since = (
            f" {self.added_since} were added after the head you gave, which can't vouch for them."
            if self.added_since
            else ""
        )
        return f"Whole: {self.records} records.{since} Head: {self.head}"


def verify(log: LogReader, head: str | None = None) -> Verification:
    """`head` is a digest that was noted when a session ended. It shows a cut tail or a rewrite."""
    count, previous, head_at = 0, GENESIS, None
    for record in log.records():
        if record.seq != count + 1:
            problem = log.damage or f"record {count + 1} was removed or moved"
            return Verification(count, previous, problem, count + 1)
        if record.expected_hash(previous) != record.hash:
            return Verification(
                count, previous, f"record {record.seq} was changed, moved or damaged", record.seq
            )
        count, previous = record.seq, record.hash
        head_at = count if previous == head else head_at
    if log.damage:
        return Verification(count, previous, log.damage, count + 1)
    if not log.is_intact():
        return Verification(count, previous, "the file's indexes are damaged or were changed")
    if head and head_at is None:
        problem = "no record has that head: the tail was cut off, or the log was rewritten"
        return Verification(count, previous, problem)
    return Verification(count, previous, added_since=None if head_at is None else count - head_at)
