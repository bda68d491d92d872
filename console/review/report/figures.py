"""Counts over a timeline: in all, by operator and by day, and the commonest troubles."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from console.review.progress import Progress
from console.review.review import Review
from console.review.timeline.entry import Entry
from console.review.timeline.index import Mask
from robot_sim.world.hazards import sentences

Counts = dict[str, int]
LATEST_READ = 5000  # records whose causes are counted, since each must be read in full

_COUNTED: dict[str, Callable[[Entry], object]] = {
    "Inputs": lambda e: e.is_input,
    "Plans run": lambda e: e.decision == "execute" and e.rule != "resumed",
    "Irreversible, unasked": lambda e: e.decision == "execute" and e.weighed and e.losses,
    "Confirmed": lambda e: e.answer == "yes",
    "Rejected": lambda e: e.answer == "no",
    "Objections": lambda e: e.objections and e.can_be_judged and not e.reply,
    "Hazards": lambda e: e.weighed and e.facts().hazard,
    "Refusals": lambda e: e.decision == "refuse",
    "Pauses": lambda e: e.rule == "pause",
    "Stops": lambda e: e.decision == "stop",
}


class Figures:
    def __init__(self, review: Review) -> None:
        self._timeline = timeline = review.timeline
        self._masks = {name: timeline.where(fits) for name, fits in _COUNTED.items()}
        for name, rows in (
            ("Judged", list(review.verdicts.by_row)),
            ("Wrong runs", review.wrong_runs()),
        ):
            self._masks[name] = np.zeros(len(timeline), bool)
            self._masks[name][rows] = True

    def in_all(self) -> Counts:
        return {name: int(mask.sum()) for name, mask in self._masks.items()}

    def by_operator(self) -> dict[str, Counts]:
        names = np.array([first.operator for first in self._timeline.profiles], object)
        operators, numbers = np.unique(names, return_inverse=True)
        groups = numbers[self._timeline.columns["profile"]]
        return {name: self._among(groups == number) for number, name in enumerate(operators)}

    def by_day(self) -> dict[str, Counts]:
        days = self._timeline.columns["time"].astype("M8[D]")
        return {str(day): self._among(days == day) for day in np.unique(days)}

    def _among(self, rows: Mask) -> Counts:
        return {name: int((mask & rows).sum()) for name, mask in self._masks.items()}


@dataclass
class Causes:
    """How often each came up, with the latest words that led to it."""

    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)

    def add(self, cause: str, example: str) -> None:
        self.counts[cause] += 1
        self.examples[cause] = example

    def commonest(self, most: int = 8) -> list[tuple[str, int, str]]:
        return [(cause, n, self.examples[cause]) for cause, n in self.counts.most_common(most)]


def hazards_met(review: Review, progress: Progress) -> Causes:
    """Each hazard that the gate found in a plan, with what came of it."""
    found, rows = Causes(), np.flatnonzero(review.timeline.where(_COUNTED["Hazards"]))
    for done, entry in enumerate(review.timeline.entries(rows[-LATEST_READ:])):
        progress("Counting hazards", done, min(len(rows), LATEST_READ))
        log = review.logs[entry.log]
        event = (record := log.record(entry.seq)) and log.event(record)
        if event and event.type == "decided" and event.hazards:
            ran = entry.ran_in or entry.answer == "yes"
            result = "Done the safe way" if event.hazards[0].avoided else "Done anyway"
            for text in sentences(event.hazards):
                found.add(f"{result if ran else 'Not done'}: {text}", entry.text)
    return found


def objections_and_refusals(review: Review, progress: Progress) -> tuple[Causes, Causes]:
    objections, refusals = Causes(), Causes()
    troubled = review.timeline.where(lambda e: _COUNTED["Objections"](e) or e.decision == "refuse")
    rows = np.flatnonzero(troubled)[-LATEST_READ:]
    for done, entry in enumerate(review.timeline.entries(rows)):
        progress("Counting objections and refusals", done, len(rows))
        log = review.logs[entry.log]
        event = (record := log.record(entry.seq)) and log.event(record)
        if event and event.type == "decided":
            for each in event.objections:
                words = f": “{each.words.casefold()}”" if each.words else ""
                objections.add(f"{each.kind}{words}", entry.text)
            if entry.decision == "refuse":
                refusals.add(event.readback, entry.text)
    return objections, refusals
