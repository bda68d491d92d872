"""Says whether a log is whole. Another process checks it, since a thread would slow every seek."""

import sys

from PySide6.QtCore import QProcess, Qt
from PySide6.QtWidgets import QWidget

from console.log.reader import LogReader
from console.window.widgets.builders import column, label, set_role


class IntegrityLine(QWidget):
    def __init__(self, log: LogReader) -> None:
        super().__init__()
        self._log = log
        self.label = label("Checking the chain…", "quiet")
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(column(self.label))
        self._process = QProcess(self)
        self._process.finished.connect(self._show)
        self._process.errorOccurred.connect(lambda _: self._unchecked(self._process.errorString()))
        self._process.start(
            sys.executable, ["-P", "-X", "utf8", "-m", "console", "verify", str(log.path.resolve())]
        )

    def abandon(self) -> None:
        self._process.blockSignals(True)
        self._process.kill()
        self._process.waitForFinished()

    def _show(self, status: int) -> None:
        said = self._process.readAllStandardOutput().toStdString().strip()
        if not said:
            self._unchecked(self._process.readAllStandardError().toStdString().strip())
        elif status or self._log.damage:
            problem = said if status else f"NOT WHOLE: {self._log.damage}."
            self._tell(f"✕ {problem} What can be read is shown.", "bad")
        else:
            self._tell(f"✓ {said}", "quiet")

    def _unchecked(self, why: str) -> None:
        self._tell(f"✕ The chain could not be checked. {why}", "bad")

    def _tell(self, text: str, role: str) -> None:
        self.label.setText(text)
        set_role(self.label, role)
