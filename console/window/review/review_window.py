"""The Review view: logs, played back. It holds no session, so nothing in it can move the robot."""

import threading
from collections.abc import Sequence
from concurrent.futures import CancelledError
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMainWindow, QMenu, QWidget

from console.faults import report_fault
from console.review.review import Review
from console.window.preferences import Preferences
from console.window.review.export_actions import ExportActions
from console.window.review.integrity import IntegrityLine
from console.window.review.policy_actions import PolicyActions
from console.window.review.task_bar import TaskBar
from console.window.review.timeline_page import TimelinePage
from console.window.widgets.builders import action, boxed, button, column, label, row
from console.window.widgets.dialogs import ask_path
from console.window.widgets.menus import view_menu
from console.window.widgets.worker import Worker


class ReviewWindow(QMainWindow):
    def __init__(
        self, paths: Path | Sequence[Path], preferences: Preferences, parent: QWidget | None = None
    ) -> None:
        """`paths` are logs, or folders of them. Raises InputError."""
        review = Review([paths] if isinstance(paths, Path) else paths)
        super().__init__(parent)
        self._preferences, self._worker = preferences, Worker(self)
        self.tasks = TaskBar()
        self.export_actions = ExportActions(lambda: self.review, self.tasks)
        self.fixing = PolicyActions(self.export_actions, self.tasks, lambda: self.review)
        self.fixing.tried.connect(lambda tried: self.page.show_policy(tried))  # noqa: PLW0108 - the page changes
        self._fill_file_menu(self.menuBar().addMenu("&File"))
        self._view_menu = self.menuBar().addMenu("&View")
        self._present(review)
        wanted = QSize(1280, 860).expandedTo((parent or self).size())
        self.resize(wanted.boundedTo(self.screen().availableSize()))

    def show_record(self, seq: int, log: int = 0) -> bool:
        """Selects a decision of the `log`th open log, if it has that one, whatever the filters."""
        wanted = self.review.timeline.row_of(log, seq)
        if wanted is not None and not self.page.select(wanted):
            self.page.filters.reset()
        return self.page.select(wanted)

    def open_logs(self, paths: Sequence[Path]) -> None:
        """In the background. If that fails or is cancelled, what is open stays open."""
        cancelled = threading.Event()

        def progress(what: str, done: int, total: int) -> None:
            if cancelled.is_set():
                raise CancelledError
            self._worker.post(lambda told: self.tasks.progress(*told), (what, done, total))

        def opened(review: Review) -> None:
            if cancelled.is_set():
                review.close()
                return
            reviewer = self.page.verdict.reviewer
            self._close_review()
            self._present(review)
            self.page.verdict.reviewer = reviewer

        self.tasks.cancel()
        self.tasks.begin(cancelled.set)
        self._worker.run(
            lambda: Review(paths, progress),
            opened,
            lambda error: None if cancelled.is_set() else self.tasks.fail(report_fault(error)),
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        self._close_review()
        self._worker.close()
        event.accept()

    def _present(self, review: Review) -> None:
        self.review, self.integrity = review, IntegrityLine(review)
        self.page = TimelinePage(review, self._preferences)
        self.setWindowTitle(f"Review: {review.title}")
        banner = label(f"⟲ Replay of {review.title}. Nothing here is live", "banner-quiet")
        banner.setWordWrap(False)
        report = button("Write the report…", self.export_actions.ask_report)
        fix = button("Fix the wrong runs…", self.fixing.ask_fix)
        top = row((banner, 1), self.page.progress, fix, report)
        self.page.policy.picked.connect(self.show_record)
        self.setCentralWidget(
            boxed(column(top, self.integrity, self.tasks, (self.page, 1), margins=(10,) * 4))
        )
        self.tasks.hide()
        self.page.table.setFocus()
        self.page.verdict.judged.connect(lambda _: self.fixing.withdraw_nothing_to_fix())
        self.page.playback.view.problem.connect(lambda text: self.statusBar().showMessage(text))
        self.menuBar().removeAction(self._view_menu.menuAction())
        self._view_menu.deleteLater()
        self._view_menu = self.menuBar().addMenu("&View")
        view_menu(self._view_menu, self.page.playback.view, self._preferences)

    def _close_review(self) -> None:
        self.tasks.cancel()
        self.integrity.abandon()
        self.page.close_down()
        self.page.hide()
        self.review.close()

    def _fill_file_menu(self, menu: QMenu) -> None:
        files, folder = QFileDialog.FileMode.ExistingFiles, QFileDialog.FileMode.Directory
        action(menu, "&Open logs…", lambda: self._ask_logs(files, adding=False), "Ctrl+O")
        action(menu, "Open a &folder…", lambda: self._ask_logs(folder, adding=False))
        action(menu, "&Add logs…", lambda: self._ask_logs(files, adding=True), "Ctrl+Shift+O")
        action(menu, "A&dd a folder…", lambda: self._ask_logs(folder, adding=True))
        action(menu, "Re&load", lambda: self.open_logs(self.review.paths), "F5")
        menu.addSeparator()
        self.fixing.fill(menu)
        self.export_actions.fill(menu)
        menu.addSeparator()
        action(menu, "Reviewer's &name…", self._ask_name)
        action(menu, "&Close", self.close, "Ctrl+W")

    def _ask_logs(self, mode: QFileDialog.FileMode, *, adding: bool) -> None:
        kept = self.review.paths if adding else []
        start = str(self.review.logs[0].path.parent)
        dialog = ask_path(self, "Add logs" if adding else "Open logs", lambda _: None, start)
        dialog.setFileMode(mode)
        dialog.setNameFilters(["Logs (*.sqlite)", "All files (*)"])
        dialog.filesSelected.connect(lambda names: self.open_logs([*kept, *map(Path, names)]))

    def _ask_name(self) -> None:
        def rename(name: str) -> None:
            self.page.verdict.reviewer = name.strip() or self.page.verdict.reviewer

        dialog = QInputDialog(self)
        dialog.setWindowTitle("Reviewer")
        dialog.setLabelText("The name under which verdicts are saved:")
        dialog.setTextValue(self.page.verdict.reviewer)
        dialog.textValueSelected.connect(rename)
        dialog.finished.connect(dialog.deleteLater)
        dialog.show()
