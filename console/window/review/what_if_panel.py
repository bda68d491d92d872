"""The threshold to try, what it would have done, and the plot on which it is marked."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from console.review.review import Review
from console.review.thresholds import Thresholds
from console.window.review.chart_view import ChartView
from console.window.widgets.builders import column, label, set_role
from console.window.widgets.threshold import ThresholdControl

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from console.review.report.charts import ChartStyle

_NO_RISK = "Hand-picked verdicts can't show the risk. Judge the random sample."


class WhatIfPanel(QWidget):
    """`chart` and `reliability` are for the window to place."""

    changed = Signal(object)

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review, latest = review, review.timeline.latest_threshold
        self.tried: float | None = None
        self.control = ThresholdControl("What if the threshold were")
        self.summary = label("Drag it to see what would have been decided otherwise.", "quiet")
        self.detail = label(role="quiet")
        self.chart = ChartView("Risk and questions against the threshold", self._threshold_chart)
        self.reliability = ChartView("Reliability of the confidences", self._reliability_chart)
        self.control.set_value(latest)
        self.chart.mark(latest)
        self.control.moved.connect(self.try_threshold)
        self.setLayout(column(self.control, self.summary, self.detail))
        self.detail.hide()

    @cached_property
    def _thresholds(self) -> Thresholds:
        return Thresholds(self._review)

    def try_threshold(self, threshold: float) -> None:
        self.tried, changes = threshold, self._thresholds.changes(threshold)
        self.control.set_value(threshold)
        self.chart.mark(threshold)
        judged = bool(self._review.verdicts.by_row)
        self.summary.setText(str(self._thresholds.effect(threshold) if judged else changes.tally))
        set_role(self.summary, "title" if judged else "quiet")
        self.detail.setText(self._risk(threshold, changes.tally.rejected_but_would_run))
        self.detail.setVisible(judged)
        self.changed.emit(changes)

    def take_in_verdicts(self) -> None:
        self.chart.refresh()
        self.reliability.refresh()
        if self.tried is not None:
            self.try_threshold(self.tried)

    def _risk(self, threshold: float, rejected: int) -> str:
        judged = self._thresholds.judged()
        risk = self._thresholds.risk(threshold, judged)
        text = f"Risk {risk}, on {judged.basis}."
        if judged.hand_picked or not risk.unasked:
            text = _NO_RISK if risk.unasked else "No judged loss runs unasked."
        return text + f" {rejected} that the operator rejected would have run." * bool(rejected)

    def _threshold_chart(self, style: "ChartStyle") -> "Figure":
        from console.review.report.charts import threshold_chart  # noqa: PLC0415 - slow to import

        return threshold_chart(self._thresholds, style)

    def _reliability_chart(self, style: "ChartStyle") -> "Figure":
        from console.review.report.charts import reliability_chart  # noqa: PLC0415 - slow to import

        return reliability_chart(self._review, style)
