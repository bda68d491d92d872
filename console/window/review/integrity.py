"""Says whether the logs and their verdicts are whole."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from console.review.integrity import Integrity
from console.review.plurals import counted
from console.review.review import Review
from console.window.review.background_process import BackgroundProcess
from console.window.review.tasks import check_chains
from console.window.widgets.builders import column, label, set_text

_MOST_SHOWN = 2


class IntegrityLine(QWidget):
    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review = review
        self.label = label("Checking the chains…", "quiet")
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(column(self.label))
        self._process: BackgroundProcess | None = None
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._start)
        self._soon.start(50)  # once the window is up

    def abandon(self) -> None:
        self._soon.stop()
        if self._process:
            self._process.cancel()

    def _start(self) -> None:
        self._process = BackgroundProcess(partial(check_chains, self._review.paths), self)
        self._process.done.connect(self._show)
        self._process.failed.connect(
            lambda why: set_text(self.label, f"✕ The chains could not be checked: {why}", "bad")
        )

    def _show(self, integrity: Integrity) -> None:
        if problems := self._review.problems(integrity):
            more = len(problems) - _MOST_SHOWN
            rest = f", and {more} more, which the report lists" if more > 0 else ""
            said = "; ".join(problems[:_MOST_SHOWN])
            set_text(self.label, f"✕ NOT WHOLE: {said}{rest}. What can be read is shown.", "bad")
        elif len(integrity.logs) == 1:
            set_text(self.label, f"✓ {integrity.logs[0].records}", "quiet")
        else:
            records = counted(sum(log.records.records for log in integrity.logs), "record")
            copied = sum(map(len, self._review.logs.copies))
            parts = [
                f"✓ Whole: {records} in {len(integrity.logs)} logs.",
                *[f"{counted(copied, 'copied session')} counted once."] * bool(copied),
                *integrity.cautions[:_MOST_SHOWN],
            ]
            set_text(self.label, " ".join(parts), "quiet")
