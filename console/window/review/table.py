"""The timeline as a table. Rows are formatted only when they are on screen."""

from collections.abc import Mapping

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from console.review.timeline import FLAGS, Entry
from console.review.verdicts import Verdict
from console.review.what_if import Changes
from console.window.widgets import theme
from console.window.widgets.builders import named

_COLUMNS = {  # widths, in multiples of the type's size
    "Record": 5.2,
    "Time (UTC)": 11.6,
    "Session": 9.5,
    "Input": 18.0,
    "Decision": 11.6,
    "Sure": 4.2,
    "Losses": 7.0,
    "Verdict": 5.2,
    "Note": 16.0,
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

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.FontChange:
            size = self.fontInfo().pixelSize()
            self.verticalHeader().setDefaultSectionSize(round(1.85 * size))
            for number, width in enumerate(_COLUMNS.values()):
                self.setColumnWidth(number, round(width * size))
