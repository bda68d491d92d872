"""The strip that shows how far a long task has come, with a cancel, and then how it ended."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from console.window.review.background_process import BackgroundProcess, Work
from console.window.widgets.builders import button, label, progress_bar, row, set_text


class TaskBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.label, self.bar = label(), progress_bar("Progress")
        self.follow_up = button("", self._follow, name="Go on with the result")
        self.dismiss = button("Cancel", self.cancel, name="Cancel or dismiss")
        self.setLayout(row((self.label, 2), (self.bar, 1), self.follow_up, self.dismiss))
        self._stop: Callable[[], object] | None = None
        self._next: Callable[[], object] | None = None
        self.hide()

    @property
    def busy(self) -> bool:
        return self._stop is not None

    def run(
        self, work: Work, done: Callable[[Any], object], tidy: Callable[[], object] = lambda: None
    ) -> None:
        """In another process. `tidy` removes what the work leaves if it is cut short."""
        self.cancel()
        process = BackgroundProcess(work, self)
        process.progressed.connect(self.progress)
        process.done.connect(done)
        process.failed.connect(lambda _: tidy())
        process.failed.connect(self.fail)

        def stop() -> None:
            process.cancel()
            tidy()

        self.begin(stop)

    def begin(self, stop: Callable[[], object]) -> None:
        """For work that runs elsewhere, and ends with `tell` or `fail`."""
        self._stop = stop
        self._show("Starting…", "", "")
        self.bar.setRange(0, 0)

    def progress(self, what: str, done: int, total: int) -> None:
        if self.busy:
            self.label.setText(f"{what}…")
            self.bar.setRange(0, total)
            self.bar.setValue(done)

    def tell(
        self, text: str, role: str = "good", then: tuple[str, Callable[[], object]] | None = None
    ) -> None:
        """`then` is a button's text and what it does."""
        self._stop, self._next = None, then[1] if then else None
        self._show(text, role, then[0] if then else "")

    def fail(self, why: str) -> None:
        self.tell(f"✕ Not done: {why}", "bad")

    def cancel(self) -> None:
        stop, self._stop = self._stop, None
        if stop:
            stop()
        self.hide()

    def _follow(self) -> None:
        if self._next:
            self._next()

    def _show(self, text: str, role: str, follow_up: str) -> None:
        set_text(self.label, text, role)
        self.bar.setVisible(self.busy)
        self.follow_up.setText(follow_up)
        self.follow_up.setVisible(bool(follow_up))
        self.dismiss.setText("Cancel" if self.busy else "Dismiss")
        self.show()
