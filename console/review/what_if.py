"""Which recorded commands another threshold, policy or model would have decided otherwise."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from console.gate.rules import Decision, decide
from console.review.progress import Progress, unwatched
from console.review.retrial import Rewrite, Trial
from console.review.review import Review
from console.review.timeline.entry import Entry
from console.review.timeline.index import Mask, Rows, TimelineIndex

Codes = NDArray[np.int8]  # a decision for each row, as its place in DECISIONS
DECISIONS = tuple(Decision)
UNWEIGHED = -1  # the gate weighed no plan in this row


class ChangeKind(NamedTuple):
    was: str
    would: str
    answer: str  # the operator's, if there was a readback


@dataclass(frozen=True, slots=True)
class Change:
    entry: Entry
    decision: Decision
    program: str | None
    objection: str = ""

    @property
    def kind(self) -> ChangeKind:
        return ChangeKind(self.entry.decision, self.decision, self.entry.answer)

    def explanation(self) -> str:
        was, entry = self.entry.decision, self.entry
        if self.objection and self.decision != was:
            return f"would have been: {self.decision}, since the check objects: {self.objection}"
        if self.decision is Decision.CONFIRM and was != "confirm":
            return "would have asked; nobody was asked, so the answer is unknown"
        if self.decision is Decision.EXECUTE and was == "confirm" and self.program == entry.program:
            said = {"yes": "the operator said yes", "no": "THE OPERATOR SAID NO"}.get(
                entry.answer, "no answer was given"
            )
            return f"would have run unasked; {said}"
        other = f" {self.program}" if self.program and self.program != entry.program else ""
        return f"would have been: {self.decision}{other}"


@dataclass(frozen=True)
class Tally:
    decided_otherwise: int = 0
    prompts_gained: int = 0
    prompts_saved: int = 0
    rejected_but_would_run: int = 0
    newly_refused: int = 0

    @classmethod
    def of(cls, kinds: Counter[ChangeKind]) -> "Tally":
        def count(fits: Callable[[ChangeKind], bool]) -> int:
            return sum(number for kind, number in kinds.items() if fits(kind))

        return cls(
            kinds.total(),
            count(lambda kind: kind.would == "confirm" != kind.was),
            count(lambda kind: (kind.was, kind.would) == ("confirm", "execute")),
            count(lambda kind: kind == ("confirm", "execute", "no")),
            count(lambda kind: kind.would == "refuse" != kind.was),
        )

    def __str__(self) -> str:
        text = (
            f"Decided otherwise: {self.decided_otherwise}. "
            f"Prompts gained: {self.prompts_gained}, saved: {self.prompts_saved}."
        )
        if self.newly_refused:
            text += f" Newly refused: {self.newly_refused}."
        if self.prompts_gained:
            text += " Where nobody was asked, the answer is unknown."
        if self.rejected_but_would_run:
            text += f" {self.rejected_but_would_run} that the operator rejected would have run."
        return text


class Changes:
    """Each is made only when it is asked for: one drag can change a hundred thousand."""

    def __init__(self, timeline: TimelineIndex, would: Codes, was: Codes) -> None:
        self._timeline, self._would = timeline, would
        self.changed: Mask = would != was

    def of(self, row: int, entry: Entry) -> Change | None:
        if not self.changed[row]:
            return None
        return Change(entry, DECISIONS[self._would[row]], entry.program)

    def among(self, rows: Rows) -> Rows:
        return rows[self.changed[rows]]

    def listed(self, rows: Rows) -> Iterator[Change]:
        rows = self.among(rows)
        return filter(None, map(self.of, rows, self._timeline.entries(rows)))

    @property
    def tally(self) -> Tally:
        profiles = self._timeline.columns["profile"][self.changed]
        counts = np.bincount(profiles * len(DECISIONS) + self._would[self.changed])
        kinds: Counter[ChangeKind] = Counter()
        for key in np.flatnonzero(counts).tolist():
            number, code = divmod(key, len(DECISIONS))
            first = self._timeline.profiles[number]
            kinds[ChangeKind(first.decision, DECISIONS[code], first.answer)] += int(counts[key])
        return Tally.of(kinds)


def recorded(timeline: TimelineIndex) -> Codes:
    codes = [
        DECISIONS.index(Decision(first.decision)) if first.weighed else UNWEIGHED
        for first in timeline.profiles
    ]
    return np.array(codes, np.int8).take(timeline.columns["profile"])


def decided_under(timeline: TimelineIndex, rewrite: Rewrite) -> Codes:
    """The gate is asked once for each profile and each band of confidence that it tells apart."""
    edges = np.zeros((len(timeline.profiles), 3))
    codes = np.full(edges.shape, UNWEIGHED, np.int8)
    rewritten = cache(rewrite)
    for number, first in enumerate(timeline.profiles):
        if first.weighed:
            policy = rewritten(first.policy)
            facts = first.facts().under(policy)
            edges[number] = lows = sorted(
                (0, policy.floor, policy.threshold_for(spoken=facts.spoken))
            )
            codes[number] = [
                DECISIONS.index(decide(replace(facts, confidence=low), policy)[0]) for low in lows
            ]
    profile, confidence = timeline.columns["profile"], timeline.columns["confidence"]
    band = (confidence[:, None] >= edges[profile, 1:]).sum(1)
    would: Codes = codes[profile, band]
    return would


def with_decisions(timeline: TimelineIndex, other: Mapping[tuple[int, int], Decision]) -> Changes:
    """`other` has those that differ from the record, by log and seq."""
    was = recorded(timeline)
    would = was.copy()
    for (log, seq), decision in other.items():
        if (row := timeline.row_of(log, seq)) is not None:
            would[row] = DECISIONS.index(decision)
    return Changes(timeline, would, was)


def with_policy(timeline: TimelineIndex, rewrite: Rewrite) -> Changes:
    return Changes(timeline, decided_under(timeline, rewrite), recorded(timeline))


def retried(
    review: Review, rows: Rows, trial: Trial, progress: Progress = unwatched
) -> Iterator[Change]:
    """For rules and parsers, which need more of a command than the timeline has."""
    wanted = set(rows.tolist())
    for case, ruling in trial.rulings(review, progress):
        was = case.decided.decision, case.decided.program
        if case.row in wanted and (ruling.decision, ruling.program) != was:
            entry = review.timeline[case.row]
            yield Change(entry, ruling.decision, ruling.program, ruling.objection)
