"""The timeline as a table. Rows are formatted only when they are on screen."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from console.review.entry_text import notes
from console.review.review import Review
from console.review.timeline.entry import FLAGS, Entry
from console.review.timeline.index import Rows
from console.review.verdicts.verdict_file import Verdict
from console.review.what_if import Change, Changes
from console.window.widgets import theme
from console.window.widgets.builders import named

_COLUMNS = {  # widths, in multiples of the type's size
    "Record": 5.2,
    "Time (UTC)": 11.6,
    "Session": 12.0,
    "Input": 18.0,
    "Decision": 11.6,
    "Sure": 4.2,
    "Losses": 7.0,
    "Verdict": 5.8,
    "Note": 16.0,
}
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_TEXT, _COLOR = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.ForegroundRole.value


class TimelineModel(QAbstractTableModel):
    def __init__(self, review: Review) -> None:
        super().__init__()
        self.rows: Rows = np.empty(0, np.intp)  # of the timeline
        self.changes: Changes | None = None
        self._review = review
        self._handled = lru_cache(512)(self._read_handled)

    def set_rows(self, rows: Rows) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        wanted = role == _TEXT and orientation is Qt.Orientation.Horizontal
        return list(_COLUMNS)[section] if wanted else None

    def data(self, index: _Index, role: int = 0) -> object:
        if role not in (_TEXT, _COLOR):
            return None
        row = int(self.rows[index.row()])
        entry, verdict = self._review.timeline[row], self._review.verdicts.by_row.get(row)
        change = self.changes.of(row, entry) if self.changes else None
        if role == _TEXT:
            return self._cells(entry, verdict, change)[index.column()]
        if verdict and not verdict.right:
            return QColor(theme.current().bad)
        if change:
            return QColor(theme.current().accent)
        return QColor(theme.current().warn) if entry.flags else None

    def _read_handled(self, log: int, seq: int) -> list[str]:
        timeline = self._review.timeline
        row = timeline.row_of(log, seq)
        return [] if row is None else self._review.handled(timeline[row]).notes()

    def _cells(
        self, entry: Entry, verdict: Verdict | None, change: Change | None
    ) -> tuple[str, ...]:
        remarks = [f"⇄ {change.explanation()}"] if change else []
        remarks += [" ".join(verdict.note.split())] if verdict and verdict.note else []
        remarks += [*(f"⚑ {FLAGS[flag]}" for flag in entry.flags), *notes(entry)]
        remarks += [entry.outcome] if entry.outcome in ("halted", "failed") else []
        remarks += self._handled(entry.log, entry.seq)
        logs = self._review.logs
        return (
            str(entry.seq),
            entry.time[:19].replace("T", " "),
            f"{entry.operator} · {logs.names[entry.log] if len(logs) > 1 else entry.session[:4]}",
            entry.text,
            f"{entry.decision} ({entry.rule})" if entry.rule else entry.decision,
            f"{entry.confidence:.3f}" if entry.program else "",
            entry.losses,
            "" if verdict is None else "✓ right" if verdict.right else "✕ wrong",
            "; ".join(remarks),
        )


class TimelineTable(QTableView):
    def __init__(self, model: TimelineModel) -> None:
        super().__init__()
        named(self, "Timeline", showGrid=False, wordWrap=False, tabKeyNavigation=False)
        self.setModel(model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.FontChange:
            size = self.fontInfo().pixelSize()
            self.verticalHeader().setDefaultSectionSize(round(1.85 * size))
            for number, width in enumerate(_COLUMNS.values()):
                self.setColumnWidth(number, round(width * size))
