"""The line in which commands are typed, with their history."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from console.window.widgets.builders import named

_KEPT = 200


class CommandLine(QLineEdit):
    entered = Signal(str)
    entered_nothing = Signal()

    def __init__(self, history: list[str]) -> None:
        super().__init__()
        named(self, "Command", role="command", placeholderText="Type a command or a reply")
        self.history, self._at, self._draft = history, len(history), ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():  # a key that is held down must not answer a new question
                self._enter()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._recall(-1 if event.key() == Qt.Key.Key_Up else 1)
        else:
            super().keyPressEvent(event)

    def _enter(self) -> None:
        if text := self.text().strip():
            self.history[:] = [*(old for old in self.history if old != text), text[:500]][-_KEPT:]
            self._at = len(self.history)
            self.clear()
            self.entered.emit(text)
        else:
            self.entered_nothing.emit()

    def _recall(self, step: int) -> None:
        if self._at == len(self.history):
            self._draft = self.text()
        self._at = min(max(self._at + step, 0), len(self.history))
        self.setText([*self.history, self._draft][self._at])
