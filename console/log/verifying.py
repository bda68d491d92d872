"""Checks a log's hash chain, in one pass and in flat memory."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from console.log.format import GENESIS
from console.log.reader import LogReader


@dataclass(frozen=True)
class Verification:
    records: int  # how many are sound, from the first on
    head: str  # the hash of the last of those
    problem: str | None = None
    first_bad: int | None = None
    added_since: int | None = None  # records after the latest head that was asked about
    unended: int = 0  # sessions with no end record
    found: tuple[str, ...] = ()  # the heads that were asked about and are in the chain

    @property
    def caution(self) -> str | None:
        if not self.unended or self.added_since == 0:
            return None
        sessions = "One session has" if self.unended == 1 else f"{self.unended} sessions have"
        return f"{sessions} no end: still running, crashed or cut off. Only a noted head can tell."

    def __str__(self) -> str:
        if self.problem:
            return f"NOT WHOLE: {self.problem}."
        added = (
            f"{self.added_since} were added after the head you gave, which can't vouch for them."
        )
        since = added if self.added_since else None
        parts = f"Whole: {self.records} records.", since, self.caution, f"Head: {self.head}"
        return " ".join(filter(None, parts))


def verify(
    log: LogReader, heads: Collection[str] = (), on_record: Callable[[int], object] = lambda _: None
) -> Verification:
    """`heads` are digests that were noted when sessions ended, perhaps of other logs too.

    `on_record` is told a record's seq now and then.
    """
    marks = log.marks()  # before the records, since a console may close meanwhile
    count, previous, found, unended = 0, GENESIS, dict[str, int](), set[str]()
    problem = None
    for record in log.records():
        if record.seq != count + 1:
            problem = log.damage or f"record {count + 1} was removed or moved"
            break
        if record.expected_hash(previous) != record.hash:
            problem = f"record {record.seq} was changed, moved or damaged"
            break
        count, previous = record.seq, record.hash
        if previous in heads:
            found[previous] = count
        (unended.discard if record.type == "ended" else unended.add)(record.session)
        if count % 2000 == 0:
            on_record(count)
    if problem := problem or log.damage:
        return Verification(count, previous, problem, count + 1, found=tuple(found))
    problem = _problem_outside_the_chain(log, marks, count, vouched=previous in found)
    added = count - max(found.values()) if found and not problem else None
    return Verification(count, previous, problem, None, added, len(unended), tuple(found))


def _problem_outside_the_chain(
    log: LogReader, marks: Mapping[str, object], count: int, *, vouched: bool
) -> str | None:
    """What is wrong with a log whose `count` records all link up. `vouched`: its head was given."""
    if not log.is_intact():
        return "the file's indexes are damaged or were changed"
    if "damage" in marks:
        return f"it is a copy of a log that was not whole ({marks['damage']})"
    if isinstance(written := marks.get("written"), int) and written > count:
        return f"its tail was cut off: {written} records were written, and {count} are left"
    if vouched:
        return None
    if log.missing or log.is_append_only():
        return log.missing
    return "its guards against changes were removed, so its tail may have been cut off"
