"""Runs long work in another process, where it slows no seek and can be cancelled at any moment."""

import multiprocessing
import signal
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from console.faults import report_fault
from console.review.progress import Progress

Work = Callable[[Progress], object]  # it and its result must be picklable
_EVERY = 0.1  # seconds between two reports of progress


class BackgroundProcess(QObject):
    """It ends with `done` or `failed`, unless it is cancelled."""

    progressed = Signal(str, int, int)
    done = Signal(object)
    failed = Signal(str)

    def __init__(self, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(work, theirs), daemon=True)
        self._process.start()
        theirs.close()
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def cancel(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self._process.kill()
            self._process.join()
            self._pipe.close()

    def _poll(self) -> None:
        while self._timer.isActive():
            try:
                if not self._pipe.poll():
                    return
                kind, value = self._pipe.recv()
            except (EOFError, OSError):
                kind, value = "failed", "the work ended before it was done"
            if kind == "progress":
                self.progressed.emit(*value)
            else:
                self.cancel()
                (self.done if kind == "done" else self.failed).emit(value)


def _serve(work: Work, pipe: "Connection[Any, Any]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the window hears it too, and cancels
    last, last_said = 0.0, ""

    def progress(what: str, done: int, total: int) -> None:
        nonlocal last, last_said
        if what != last_said or time.monotonic() - last > _EVERY:
            last, last_said = time.monotonic(), what
            pipe.send(("progress", (what, done, total)))

    try:
        pipe.send(("done", work(progress)))
    except Exception as error:  # noqa: BLE001 - the window shows it
        pipe.send(("failed", report_fault(error)))
