"""Search and filters over a timeline."""

from dataclasses import dataclass
from datetime import date

from console.review.timeline import Entry

ANY_LOSS = "any"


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

    def apply(self, entries: list[Entry]) -> list[Entry]:
        if self == Filter():
            return entries
        search, since, until = (
            self.search.casefold(),
            str(self.since or ""),
            str(self.until or "9999"),
        )
        return [
            entry
            for entry in entries
            if self.decision in ("", entry.decision)
            and self.operator in ("", entry.operator)
            and self.source in ("", entry.source)
            and (entry.losses if self.loss == ANY_LOSS else self.loss in entry.losses)
            and self.least <= entry.confidence <= self.most
            and since <= entry.time[:10] <= until
            and (entry.flags or not self.flagged)
            and (not search or search in f"{entry.text} {entry.program or ''}".casefold())
        ]
