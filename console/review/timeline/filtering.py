"""Search and filters over a timeline."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np

from console.review.handled import rows_handling
from console.review.review import Review
from console.review.timeline.entry import Entry
from console.review.timeline.index import Mask, Rows
from console.review.twins import twins_of

ANY_LOSS = "any"
VerdictFilter = Literal["right", "wrong", "judged", "unjudged", "twins"]


@dataclass(frozen=True)
class Filter:
    """An empty field lets everything through. Dates are in UTC, as the log's times are."""

    search: str = ""
    decision: str = ""
    loss: str = ""
    operator: str = ""
    source: str = ""
    least: float = 0.0
    most: float = 1.0
    since: date | None = None
    until: date | None = None
    flagged: bool = False
    verdict: VerdictFilter | None = None
    objected: bool = False

    def apply(self, review: Review, rows: Rows | None = None) -> Rows:
        """Those of `rows` that fit, in their order. By default, of the whole timeline."""
        timeline = review.timeline
        rows = np.arange(len(timeline)) if rows is None else rows
        if self == Filter():
            return rows
        confidence, day = timeline.columns["confidence"], timeline.columns["time"].astype("M8[D]")
        fits = timeline.where(self._fits) & (self.least <= confidence) & (confidence <= self.most)
        if self.since:
            fits &= day >= np.datetime64(self.since)
        if self.until:
            fits &= day <= np.datetime64(self.until)
        if self.verdict:
            fits &= self._judged(review)
        if self.search:
            fits = self._searched(review, fits)
        return rows[fits[rows]]

    def _fits(self, entry: Entry) -> bool:
        return (
            self.decision in ("", entry.decision)
            and self.operator in ("", entry.operator)
            and self.source in ("", entry.source)
            and bool(entry.losses if self.loss == ANY_LOSS else self.loss in entry.losses)
            and bool(entry.flags or not self.flagged)
            and bool((entry.objections and entry.can_be_judged) or not self.objected)
        )

    def _judged(self, review: Review) -> Mask:
        fits = np.zeros(len(review.timeline), bool)
        if self.verdict == "twins":
            fits[twins_of(review, review.wrong_runs())] = True
            return fits
        for row, verdict in review.verdicts.by_row.items():
            fits[row] = self.verdict != ("wrong" if verdict.right else "right")
        if self.verdict == "unjudged":
            return ~fits & review.timeline.where(lambda entry: entry.is_command)
        return fits

    def _searched(self, review: Review, fits: Mask) -> Mask:
        timeline, search = review.timeline, self.search.casefold()
        likely = timeline.where(lambda entry: entry.decision == "policy")
        for number, log in enumerate(review.logs):
            likely[timeline.rows_of(number, log.mentioning(search))] = True
        rows = np.flatnonzero(likely & fits)
        found = np.zeros_like(fits)
        found[rows] = [
            search in f"{entry.text} {entry.program or ''}".casefold()
            for entry in timeline.entries(rows)
        ]
        return found | (fits & rows_handling(search, review.logs, timeline))
