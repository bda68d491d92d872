"""The search box and the filters above the timeline."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import get_args

from PySide6.QtCore import QDate, QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDateEdit, QDoubleSpinBox, QLineEdit, QWidget

from console.english.utterance import Source
from console.gate.rules import Decision
from console.review.review import Review
from console.review.timeline.filtering import ANY_LOSS, Filter, VerdictFilter
from console.window.widgets.builders import boxed, button, column, label, named, row
from robot_sim.world.losses import LossKind

_DAY = "yyyy-MM-dd"


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self, review: Review) -> None:
        super().__init__()
        self.search = named(
            QLineEdit(), "Search", placeholderText="Search", clearButtonEnabled=True
        )
        self.decision = self._combo("Decision", Decision)
        self._loss = self._combo("Loss", (ANY_LOSS, *LossKind))
        timeline = review.timeline
        self._operator = self._combo("Operator", sorted({e.operator for e in timeline.profiles}))
        self.verdict = self._combo("Verdict", get_args(VerdictFilter))
        self._source = self._combo("Source", Source)
        self._least = self._number("Least confidence", 0)
        self._most = self._number("Most confidence", 1)
        days = timeline.columns["time"].astype("M8[D]")
        self._since = self._day("From", days.min() if len(days) else date.today())
        self._until = self._day("Until", days.max() if len(days) else date.today())
        self._all_days = {edit: edit.date() for edit in (self._since, self._until)}
        self.flagged = named(QCheckBox("Flagged"), "Flagged only")
        self.objected = named(QCheckBox("Objections"), "Only what the check of words objected to")
        self.differing = named(
            QCheckBox("Decided otherwise"), "Only what would be decided otherwise"
        )
        self.sample = named(QCheckBox("Random sample"), "Only a random sample, to label")
        boxes = self.flagged, self.objected, self.differing, self.sample
        for signal in (self.search.textChanged, *(box.toggled for box in boxes)):
            signal.connect(lambda _: self.changed.emit())
        confidences = label("Confidence", wrap=False), self._least, self._most
        period = label("Days", wrap=False), self._since, self._until
        rarer = boxed(row(self._loss, self._operator, self._source, *confidences, *period, None))
        self.more = button(
            "More", lambda: rarer.setVisible(self.more.isChecked()), "small", "More filters"
        )
        self.more.setCheckable(True)
        first = row((self.search, 1), self.decision, self.verdict, *boxes, self.more)
        self.setLayout(column(first, rarer))
        rarer.hide()
        self.changed.connect(self._mark_hidden_filters)

    def wanted(self) -> Filter:
        since, until = (
            None if edit.date() == day else date.fromisoformat(edit.date().toString(_DAY))
            for edit, day in self._all_days.items()
        )
        return Filter(
            self.search.text(),
            decision=self.decision.currentData(),
            loss=self._loss.currentData(),
            operator=self._operator.currentData(),
            source=self._source.currentData(),
            least=self._least.value(),
            most=self._most.value(),
            since=since,
            until=until,
            flagged=self.flagged.isChecked(),
            verdict=self.verdict.currentData() or None,
            objected=self.objected.isChecked(),
        )

    def show_twins(self) -> None:
        self.reset()
        self.verdict.setCurrentText("twins")

    def reset(self) -> None:
        with QSignalBlocker(self):
            self.search.clear()
            for combo in self.findChildren(QComboBox):
                combo.setCurrentIndex(0)
            for box in self.findChildren(QCheckBox):
                box.setChecked(False)
            self._least.setValue(0)
            self._most.setValue(1)
            for edit, day in self._all_days.items():
                edit.setDate(day)
        self.changed.emit()

    def _mark_hidden_filters(self) -> None:
        rarer = replace(
            self.wanted(), search="", decision="", verdict=None, flagged=False, objected=False
        )
        self.more.setText("More" if rarer == Filter() else "More ●")

    def _combo(self, name: str, values: Iterable[str]) -> QComboBox:
        combo = named(QComboBox(), name, maximumWidth=190)
        combo.addItem(f"{name}: all", "")
        for value in map(str, values):
            combo.addItem(value, value)
        combo.currentIndexChanged.connect(lambda _: self.changed.emit())
        return combo

    def _number(self, name: str, value: float) -> QDoubleSpinBox:
        box = named(QDoubleSpinBox(), name, maximum=1.0, singleStep=0.05, value=value)
        box.valueChanged.connect(lambda _: self.changed.emit())
        return box

    def _day(self, name: str, day: object) -> QDateEdit:
        edit = QDateEdit(QDate.fromString(str(day), _DAY))
        named(edit, name, displayFormat=_DAY, calendarPopup=True)
        edit.dateChanged.connect(lambda _: self.changed.emit())
        return edit
