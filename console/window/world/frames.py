"""Asks the renderer for pictures and never waits for one.

A moving camera gets quick ones, a still camera smooth ones of full size, and a room at rest a fine still.
"""

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

from PySide6.QtCore import QObject, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from console.faults import report_fault
from console.window.world.labels import Anchored
from console.window.world.resolution import Resolution, at_most
from robot_sim.bodies.physical.graphics import GraphicsError
from robot_sim.bodies.physical.rendering.picture import Picture
from robot_sim.bodies.physical.rendering.renderer import Pixels, Renderer

_BEFORE_A_STILL = 150  # milliseconds of rest
_SHOWN_PASSES = 4  # a still is shown after each so many


@dataclass(frozen=True, eq=False)
class FrameRequest:
    picture: Picture
    labels: Anchored
    robot: QRectF  # which labels keep off
    size: tuple[int, int]  # in the screen's pixels


class Frames(QObject):
    """`compose` is called on the main thread, whenever the renderer is free and a change is due."""

    arrived = Signal()
    failed = Signal(str)
    _finished = Signal()

    def __init__(self, parent: QObject, compose: Callable[[], FrameRequest]) -> None:
        super().__init__(parent)
        self.renderer, self._compose = Renderer(), compose
        self._resolution = Resolution(self.renderer.quality.moving_pixels)
        self._asked_at: float | None = None  # of a quick picture
        self.image: QImage | None = None
        self.shown: FrameRequest | None = None
        self._pixels: Pixels | None = None  # that `image` reads
        self._job: tuple[Future[Pixels], FrameRequest, bool] | None = None
        self._due, self._passes = False, 0
        self._timer = QTimer(self, singleShot=True, interval=_BEFORE_A_STILL)
        self._timer.timeout.connect(self._refine)
        self._finished.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._job) or self._timer.isActive()

    def renew(self) -> None:
        self._due = True
        if self._job is None:
            self._render()

    def finish(self, *, still: bool) -> None:
        """Waits for the picture of the present moment."""
        self._due = False
        if self._job:
            self._job[0].exception()
        self._render()
        while self._job:
            self._job[0].exception()
            self._collect()
            if still and self._timer.isActive():
                self._timer.stop()
                self._refine()

    def close(self) -> None:
        self._timer.stop()
        self._job = None
        self.renderer.close()

    def _render(self) -> None:
        self._timer.stop()
        self._due, self._passes = False, 0
        request, last = self._compose(), self.shown
        if last and (last.picture.shot, last.size) == (request.picture.shot, request.size):
            size = at_most(request.size, self.renderer.quality.still_pixels)
            future, self._asked_at = self.renderer.update(request.picture, size), None
        else:
            size, self._asked_at = self._resolution.for_view(request.size), time.monotonic()
            future = self.renderer.render(request.picture, size)
        self._await(future, request, show=True)

    def _refine(self) -> None:
        quality, request = self.renderer.quality, self.shown
        if request and self._job is None and self._passes < quality.passes:
            size = at_most(request.size, quality.still_pixels)
            future = self.renderer.refine(request.picture, size, self._passes)
            self._passes += 1
            self._await(future, request, show=self._passes % _SHOWN_PASSES == 0)

    def _await(self, future: Future[Pixels], request: FrameRequest, *, show: bool) -> None:
        self._job = future, request, show
        future.add_done_callback(lambda _: self._finished.emit())

    def _collect(self) -> None:
        if self._job is None or not self._job[0].done():
            return
        (future, request, show), self._job = self._job, None
        if error := future.exception():
            self.failed.emit(report_fault(error, GraphicsError))
            return
        if show:
            self._pixels = pixels = future.result()
            height, width, _ = pixels.shape
            if self._asked_at is not None and not self._passes:
                self._resolution.note((width, height), time.monotonic() - self._asked_at)
            self.shown = request
            self.image = QImage(pixels.data, width, height, QImage.Format.Format_RGB32)
        if self._due:
            self._render()
        elif self._passes:
            self._refine()
        else:
            self._timer.start()
        if show:
            self.arrived.emit()
