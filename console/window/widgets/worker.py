"""Runs slow work off the UI thread, in order, and hands each result back on it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

_T = TypeVar("_T")


class Worker(QObject):
    _ready = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1)
        self.closed = False
        self._ready.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        work: Callable[[], _T],
        done: Callable[[_T], object],
        failed: Callable[[Exception], object],
    ) -> None:
        def task() -> None:
            try:
                self.post(done, work())
            except Exception as error:  # noqa: BLE001 - the caller shows it
                self.post(failed, error)

        if not self.closed:
            self._pool.submit(task)

    def post(self, receive: Callable[[_T], object], value: _T) -> None:
        """From any thread: has `receive` called on the UI thread."""
        self._ready.emit(receive, value)

    def close(self) -> None:
        self.closed = True
        self._pool.shutdown(cancel_futures=True)

    def _deliver(self, receive: Callable[[Any], object], value: object) -> None:
        if not self.closed:
            receive(value)
