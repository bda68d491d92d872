"""What each threshold would have cost in questions, and what it would have let through."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from console.gate.policy import Policy
from console.gate.rules import Decision
from console.review.plurals import counted
from console.review.review import Review
from console.review.timeline.index import Mask, Rows
from console.review.what_if import DECISIONS, Changes, Codes, decided_under, recorded

_EXECUTE, _CONFIRM = map(DECISIONS.index, (Decision.EXECUTE, Decision.CONFIRM))


@dataclass(frozen=True)
class Risk:
    """Among judged irreversible commands that would run unasked."""

    wrong: int
    unasked: int

    @property
    def share(self) -> float:
        return self.wrong / self.unasked if self.unasked else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """Clopper and Pearson's, at 95%."""
        from scipy.special import betaincinv  # noqa: PLC0415 - slow to import

        wrong, right = self.wrong, self.unasked - self.wrong
        low = float(betaincinv(wrong, right + 1, 0.025)) if wrong else 0.0
        return low, float(betaincinv(wrong + 1, right, 0.975)) if right else 1.0

    def __str__(self) -> str:
        if not self.unasked:
            return "none judged"
        low, high = self.interval
        return f"{self.wrong} of {self.unasked}: {self.share:.1%} ({low:.1%} to {high:.1%})"


@dataclass(frozen=True)
class Judged:
    """Plans with a verdict, by the rows in which the gate weighed them."""

    rows: Rows
    wrong: Mask
    basis: str  # how they were chosen, in words
    hand_picked: bool  # so the share of wrong ones says nothing of the risk


@dataclass(frozen=True)
class Impact:
    """Of one threshold, beside what really happened."""

    threshold: float
    more_questions: int
    wrong_runs: int  # that ran unasked
    held: int  # of those
    confirmed: int  # wrong runs that an operator agreed to, which no threshold holds
    let_through: int  # wrong commands that were asked about or refused, and would run unasked

    def __str__(self) -> str:
        more = abs(self.more_questions)
        cost = (
            f"for {counted(more, 'more question')}"
            if self.more_questions > 0
            else f"with {counted(more, 'fewer question')}"
            if more
            else "with as many questions"
        )
        unasked = " that ran unasked" * bool(self.confirmed)
        effects = [f"held {self._held()}{unasked}"] if self.wrong_runs else []
        if self.let_through:
            effects.append(f"let {counted(self.let_through, 'wrong command')} run unasked")
        if not effects:
            return f"{self.threshold:g} would have let no command judged wrong run unasked, {cost}."
        return f"{self.threshold:g} would have {' and '.join(effects)}, {cost}."

    def _held(self) -> str:
        if self.wrong_runs == 1:
            return "the wrong run" if self.held else "no wrong run"
        if self.wrong_runs == 2:
            return ("neither wrong run", "one of the two wrong runs", "both wrong runs")[self.held]
        some = "all" if self.held == self.wrong_runs else f"{self.held or 'none'} of the"
        return f"{some} {self.wrong_runs} wrong runs"


class Thresholds:
    """A plan clears a threshold or doesn't, so the gate is asked just twice for all thresholds."""

    def __init__(self, review: Review) -> None:
        self._review, self._timeline = review, review.timeline
        self._confidence = np.ascontiguousarray(self._timeline.columns["confidence"])
        self._was = recorded(self._timeline)
        self._above, self._below = (
            decided_under(self._timeline, partial(Policy.changed, threshold=threshold))
            for threshold in (0.0, 1.0)
        )

    def changes(self, threshold: float) -> Changes:
        return Changes(self._timeline, self._would(threshold), self._was)

    def questions(self, threshold: float) -> int:
        return int((self._would(threshold) == _CONFIRM).sum())

    def effect(self, threshold: float) -> Impact:
        wrong = self._wrong()
        ran, would_run = self._was[wrong] == _EXECUTE, self._would(threshold)[wrong] == _EXECUTE
        more = self.questions(threshold) - int((self._was == _CONFIRM).sum())
        runs, held = int(ran.sum()), int((ran & ~would_run).sum())
        confirmed = max(len(self._review.wrong_runs()) - runs, 0)
        return Impact(threshold, more, runs, held, confirmed, int((would_run & ~ran).sum()))

    def wrong_confidences(self) -> list[float]:
        """Of the wrong runs that a higher threshold would have held."""
        wrong = self._wrong()
        fits = (self._was[wrong] == _EXECUTE) & (self._below[wrong] != _EXECUTE)
        return [float(confidence) for confidence in self._confidence[wrong[fits]]]

    def lowest_that_holds(self) -> float | None:
        """To three places, the lowest that holds each wrong run that any threshold can."""
        confidences = self.wrong_confidences()
        if not confidences:
            return None
        return min(math.floor(max(confidences) * 1000 + 1e-9) + 1, 1000) / 1000

    def judged(self) -> Judged:
        """The irreversible ones. Beside a random sample, hand-picked ones would bias the risk."""
        verdicts = self._review.verdicts
        random = verdicts.sampled and not verdicts.complete
        wrong = {
            self._review.weighed_row(row): not verdict.right
            for row, verdict in sorted(verdicts.by_row.items())
            if verdict.sampled or not random
        }
        rows = [row for row in wrong if self._timeline.profile(row).losses]
        basis = (
            "every command"
            if verdicts.complete
            else "the random sample"
            if random
            else "hand-picked commands, which may mislead"
        )
        marks = np.array([wrong[row] for row in rows], bool)
        return Judged(np.array(rows, np.intp), marks, basis, not (random or verdicts.complete))

    def risk(self, threshold: float, judged: Judged) -> Risk:
        unasked = self._would(threshold)[judged.rows] == _EXECUTE
        return Risk(int((unasked & judged.wrong).sum()), int(unasked.sum()))

    def _would(self, threshold: float) -> Codes:
        clears = (self._confidence >= threshold) & (threshold < 1)
        return np.where(clears, self._above, self._below)

    def _wrong(self) -> Rows:
        verdicts = self._review.verdicts.by_row.items()
        rows = {self._review.weighed_row(row) for row, verdict in verdicts if not verdict.right}
        return np.array(sorted(rows), np.intp)
