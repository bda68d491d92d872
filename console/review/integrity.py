"""The state of both chains, of records and of verdicts, for each log of a set."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import asdict, dataclass, replace

from console.log.log_set import LogSet
from console.log.reader import LogReader
from console.log.verifying import Verification, verify
from console.review.progress import Progress, unwatched
from console.review.verdicts.verdict_file import VerdictChain, read_verdicts

_NO_SUCH_HEAD = "no record has that head: the tail was cut off, or the log was rewritten"


@dataclass(frozen=True)
class VerdictsState:
    count: int
    head: str
    problem: str | None
    unmatched: tuple[int, ...]  # the records that verdicts name, but the log doesn't hold
    unchained: int

    def __str__(self) -> str:
        if self.problem:
            return f"VERDICTS NOT WHOLE: {self.problem}."
        older = (
            f" {self.unchained} are from an older release, and only the head or a new verdict guards them."
            if self.unchained
            else ""
        )
        return f"Verdicts whole: {self.count}.{older} Head: {self.head}"


@dataclass(frozen=True)
class LogState:
    name: str
    records: Verification
    verdicts: VerdictsState

    @property
    def problems(self) -> list[str]:
        return [problem for problem in (self.records.problem, self.verdicts.problem) if problem]

    def lines(self) -> list[str]:
        has_verdicts = self.verdicts.count or self.verdicts.problem
        return [str(self.records), *([str(self.verdicts)] if has_verdicts else [])]

    def chain_at(self, seq: int) -> str:
        """How far one record can be trusted."""
        if seq > self.records.records and self.records.first_bad:
            return "after a break"
        if self.records.problem:
            return "before a break"
        return "verdicts not whole" if self.verdicts.problem else "whole"

    def as_json(self) -> dict[str, object]:
        return (
            {"whole": not self.problems}
            | asdict(self.records)
            | {"problem": next(iter(self.problems), None), "caution": self.records.caution}
            | {"log": self.name, "verdicts": asdict(self.verdicts)}
        )


@dataclass(frozen=True)
class Integrity:
    logs: tuple[LogState, ...]
    others: tuple[str, ...] = ()  # problems that belong to no one log

    @property
    def problems(self) -> list[str]:
        return [*self._named(lambda log: log.problems), *self.others]

    @property
    def cautions(self) -> list[str]:
        return list(self._named(lambda log: filter(None, [log.records.caution])))

    def _named(self, texts: Callable[[LogState], Iterable[str]]) -> Iterator[str]:
        for log in self.logs:
            for text in texts(log):
                yield f"{log.name}: {text}" if len(self.logs) > 1 else text


def check_integrity(
    logs: LogSet, heads: Collection[str] = (), progress: Progress = unwatched
) -> Integrity:
    """Each of `heads` must be in one of the chains."""
    states, unfound = [], set(heads)
    sizes = [log.last_seq() for log in logs]
    for number, log in enumerate(logs):

        def tell(seq: int, before: int = sum(sizes[:number])) -> None:
            progress("Checking the chains", before + seq, sum(sizes))

        tell(0)
        chain = read_verdicts(log.path)
        records = verify(log, heads, tell)
        unfound -= {*records.found, *chain.digests}
        states.append(LogState(logs.names[number], records, _verdicts_state(log, chain)))
    others = [*logs.unreadable, *logs.conflicts]
    if unfound and len(states) == 1 and not states[0].records.found:
        [state] = states
        problem = _NO_SUCH_HEAD if not state.verdicts.count else _no_such_head(min(unfound))
        records = replace(state.records, problem=state.records.problem or problem)
        states = [replace(state, records=records)]
    else:
        others += map(_no_such_head, sorted(unfound))
    return Integrity(tuple(states), tuple(others))


def _no_such_head(head: str) -> str:
    return (
        f"no record or verdict has the head {head[:12]}…: a tail was cut off, or a file rewritten"
    )


def _verdicts_state(log: LogReader, chain: VerdictChain) -> VerdictsState:
    unmatched = sorted(
        {v.seq for v in chain.verdicts if not (r := log.record(v.seq)) or r.hash != v.hash}
    )
    problems = [chain.problem] if chain.problem else []
    if unmatched:
        numbers = ", ".join(map(str, unmatched[:10])) + "…" * (len(unmatched) > 10)
        verdicts = "a verdict matches" if len(unmatched) == 1 else "some verdicts match"
        problems.append(
            f"{verdicts} no record of this log ({numbers}): it was cut or changed, or is another log"
        )
    return VerdictsState(
        len(chain.verdicts), chain.head, "; ".join(problems) or None, (*unmatched,), chain.unchained
    )
