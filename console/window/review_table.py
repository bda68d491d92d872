"""The timeline as a table. Rows are formatted only when they are on screen."""

from collections.abc import Mapping

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from console.review.timeline import FLAGS, Entry
from console.review.verdicts import Verdict
from console.review.what_if import Changes
from console.window import theme
from console.window.widgets import named

_COLUMNS = {
    "Record": 58,
    "Time (UTC)": 140,
    "Session": 90,
    "Input": 230,
    "Decision": 140,
    "Sure": 46,
    "Losses": 80,
    "Verdict": 58,
    "Note": 200,
}
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_TEXT, _COLOR = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.ForegroundRole.value


class TimelineModel(QAbstractTableModel):
    def __init__(self, verdicts: Mapping[int, Verdict]) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self.changes = Changes()
        self._verdicts = verdicts

    def set_entries(self, entries: list[Entry]) -> None:
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        wanted = role == _TEXT and orientation is Qt.Orientation.Horizontal
        return list(_COLUMNS)[section] if wanted else None

    def data(self, index: _Index, role: int = 0) -> object:
        entry = self.entries[index.row()]
        if role == _COLOR and self.changes.of(entry):
            return QColor(theme.current().accent)
        if role == _COLOR and entry.flags:
            return QColor(theme.current().warn)
        return self._cells(entry)[index.column()] if role == _TEXT else None

    def _cells(self, entry: Entry) -> tuple[str, ...]:
        verdict, change = self._verdicts.get(entry.seq), self.changes.of(entry)
        notes = [f"⇄ {change.explanation()}"] if change else []
        notes += [f"⚑ {FLAGS[flag]}" for flag in entry.flags]
        notes += [entry.outcome] if entry.outcome in ("halted", "failed") else []
        return (
            str(entry.seq),
            entry.time[:19].replace("T", " "),
            f"{entry.operator} · {entry.session[:4]}",
            entry.text,
            f"{entry.decision} ({entry.rule})" if entry.rule else entry.decision,
            f"{entry.confidence:.3f}" if entry.program else "",
            entry.losses,
            "" if verdict is None else "✓ right" if verdict.right else "✕ wrong",
            "; ".join(notes),
        )


def timeline_table(model: TimelineModel) -> QTableView:
    table = named(QTableView(), "Timeline", showGrid=False, wordWrap=False, tabKeyNavigation=False)
    table.setModel(model)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    table.verticalHeader().hide()
    table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    table.verticalHeader().setDefaultSectionSize(24)
    table.horizontalHeader().setStretchLastSection(True)
    table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    for number, width in enumerate(_COLUMNS.values()):
        table.setColumnWidth(number, width + 8)
    return table
