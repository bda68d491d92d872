"""The timeline with its filters, and the panels that follow the selected entry."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSplitter, QTabWidget

from console.review.entry_text import account
from console.review.fixing.trying import Tried
from console.review.plurals import counted
from console.review.replaying import Moment
from console.review.review import Review
from console.review.twins import twins_of
from console.review.what_if import Changes, with_decisions
from console.window.preferences import Preferences
from console.window.review.details_panel import DetailsPanel
from console.window.review.filters import FilterBar
from console.window.review.playback import Playback
from console.window.review.policy_panel import PolicyPanel
from console.window.review.table import TimelineModel, TimelineTable
from console.window.review.verdict_panel import VerdictPanel
from console.window.review.what_if_panel import WhatIfPanel
from console.window.widgets.builders import boxed, button, column, label, named, row


class TimelinePage(QSplitter):
    def __init__(self, review: Review, preferences: Preferences) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._review = review
        self.model, self.filters = TimelineModel(review), FilterBar(review)
        self.table, self.playback = TimelineTable(self.model), Playback(preferences, self._move)
        self.details, self.what_if = DetailsPanel(), WhatIfPanel(review)
        self.verdict = VerdictPanel(review, self.filters.sample.isChecked)
        self.tabs = named(QTabWidget(), "Side panel")
        self.progress = label(role="title", wrap=False)
        self.twins = button("", self.filters.show_twins, "small", "Show the twins")
        self.twins.clicked.connect(self.twins.hide)
        self.tabs.addTab(self.details, "This record")
        self.tabs.addTab(self.what_if.chart, "Threshold")
        self.tabs.addTab(self.what_if.reliability, "Reliability")
        self.policy = PolicyPanel()
        self.tabs.addTab(self.policy, "Policy")
        side = column((self.tabs, 1), self.what_if)
        self.addWidget(boxed(row((self.playback, 1), (side, 1))))
        self.addWidget(
            boxed(column(self.verdict, row(self.twins, None), self.filters, (self.table, 1)))
        )
        self.twins.hide()
        self.setChildrenCollapsible(False)
        self.setSizes([460, 290])
        self.table.selectionModel().currentRowChanged.connect(lambda *_: self._show_selected())
        self.playback.seek.valueChanged.connect(self.table.selectRow)
        self.filters.changed.connect(self._filter)
        self.filters.sample.toggled.connect(lambda _: self._resume_sample())
        self.what_if.changed.connect(self._show_changes)
        self.verdict.judged.connect(self._judged)
        self._filter()

    @property
    def selected(self) -> int | None:
        """As a row of the whole timeline."""
        number = self.table.currentIndex().row()
        return int(self.model.rows[number]) if number >= 0 else None

    def select(self, wanted: int | None) -> bool:
        """Whether that row of the timeline is in the table."""
        found = np.flatnonzero(self.model.rows == wanted).tolist() if wanted is not None else []
        if found:
            self.table.selectRow(found[0])
        return bool(found)

    def show_policy(self, tried: Tried) -> None:
        self.policy.display(tried, self._review)
        self.tabs.setCurrentWidget(self.policy)
        self._show_changes(with_decisions(self._review.timeline, tried.decisions))

    def close_down(self) -> None:
        self.playback.close_down()
        self.verdict.close_down()

    def _filter(self) -> None:
        review, before = self._review, self.selected
        pool = review.verdicts.sample if self.filters.sample.isChecked() else None
        rows = self.filters.wanted().apply(review, pool)
        if self.filters.differing.isChecked():
            rows = self.model.changes.among(rows) if self.model.changes else rows[:0]
        self.model.set_rows(rows)
        with QSignalBlocker(self.playback.seek):
            self.playback.seek.setMaximum(max(len(rows) - 1, 0))
        if not len(rows):
            self._show_selected()
        elif not self.select(before):
            self.table.selectRow(0)
        self._show_progress()

    def _show_selected(self) -> None:
        review, selected = self._review, self.selected
        self.verdict.display(selected)
        if selected is None:
            self.playback.display(Moment())
            empty = not len(review.timeline)
            self.details.say("There are no commands." if empty else "No records match.")
            return
        moment = review.moment(review.timeline[selected])
        with QSignalBlocker(self.playback.seek):
            self.playback.seek.setValue(self.table.currentIndex().row())
        self.details.display(account(review, selected, moment), moment.decided)
        self.playback.display(moment)

    def _move(self, rows: int) -> bool:
        number = self.table.currentIndex().row() + rows
        if inside := 0 <= number < len(self.model.rows):
            self.table.selectRow(number)
        return inside

    def _resume_sample(self) -> bool:
        return self.filters.sample.isChecked() and self.select(
            self._review.verdicts.next_of_sample()
        )

    def _show_changes(self, changes: Changes) -> None:
        self.model.changes = changes
        if self.filters.differing.isChecked():
            self._filter()
        self.table.viewport().update()

    def _judged(self, judged: int) -> None:
        review = self._review
        twins = twins_of(review, [judged]) if judged in review.wrong_runs() else ()
        if waiting := sum(twin not in review.verdicts.by_row for twin in twins):
            self.twins.setText(f"Show {counted(waiting, 'twin')} of that wrong run")
        self.twins.setVisible(bool(waiting))
        self.table.viewport().update()
        if not (self._resume_sample() or self._move_to_next_command()):
            self._show_selected()
        self.what_if.take_in_verdicts()
        self.policy.mark_as_stale()
        self._show_progress()

    def _move_to_next_command(self) -> bool:
        later = self.model.rows[self.table.currentIndex().row() + 1 :]
        commands = later[self._review.verdicts.commands[later]]
        return bool(len(commands)) and self.select(int(commands[0]))

    def _show_progress(self) -> None:
        verdicts = self._review.verdicts
        sampling = self.filters.sample.isChecked()
        done = sum(map(verdicts.is_sampled, verdicts.sample.tolist())) if sampling else 0
        sample = f" Sample: {done:,} of {len(verdicts.sample):,}." if sampling else ""
        self.progress.setText(f"{verdicts}{sample}")
