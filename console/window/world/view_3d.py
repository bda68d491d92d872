"""The room in 3D: MuJoCo's picture, with labels and highlights painted over it."""

from concurrent.futures import Future
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from console.window.widgets import theme
from console.window.widgets.builders import named
from console.window.world.labels import Label, LabelLayer, Placed
from console.window.world.marks import Marks, groups_in
from robot_sim.bodies.physical.camera import MOST_PIXELS, Backdrop, Camera, Pixels
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.world.state import FLOOR, HAND, OPERATOR, World

_BACKDROPS = {
    theme.LIGHT: Backdrop("#dde2e9", "#e9dcc3", "#f4f1ea"),
    theme.DARK: Backdrop("#14181e", "#4b4a4d", "#5d6572"),
}
_ORBIT = {
    Qt.Key.Key_Left: (-8, 0),
    Qt.Key.Key_Right: (8, 0),
    Qt.Key.Key_Up: (0, -5),
    Qt.Key.Key_Down: (0, 5),
}
_ZOOM = {Qt.Key.Key_Plus: 1.15, Qt.Key.Key_Equal: 1.15, Qt.Key.Key_Minus: 1 / 1.15}


class _Frame(NamedTuple):
    pixels: Future[Pixels]
    world: World
    labels: list[Label]


class View3D(QWidget):
    picked = Signal(str)

    def __init__(self, world: World) -> None:
        super().__init__()
        named(self, "3D view of the room")
        self.setAccessibleDescription(
            "Drag or use the arrow keys to orbit; the wheel, plus and minus zoom; Home resets."
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumSize(420, 300)
        self.simulation = Simulation(world)
        self.camera = Camera(self.simulation, world)
        self._world, self._marks = world, Marks()
        self._layer = LabelLayer()
        self._areas: Placed = []
        self._dragged_from = QPointF()
        self._shown: _Frame | None = None
        self._coming: _Frame | None = None  # only while the robot moves

    def display(self, world: World, marks: Marks, *, moving: bool) -> None:
        """While the robot moves it never waits for a picture, and shows the last finished one."""
        changed = world is not self._world or marks != self._marks
        self._world, self._marks = world, marks
        if not moving and (changed or self._coming):
            self._coming = None
            self.simulation.arrange(world)
            self.update()
        elif moving and (self._coming is None or self._coming.pixels.done()):
            self._shown, self._coming = self._coming or self._shown, self._frame()
            self.update()

    def where(self, key: str) -> QPointF | None:
        return next(
            (
                area.center()
                for area, label in self._areas
                if any(item.id == key for item in label.items)
            ),
            None,
        )

    def paintEvent(self, _: QPaintEvent) -> None:
        frame = self._shown = (self._coming and self._shown) or self._frame()
        pixels = frame.pixels.result()
        height, width = pixels.shape[:2]
        image = QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888).flipped()
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.drawImage(self.rect(), image)
            self._areas = self._layer.draw(painter, frame.world, frame.labels, self._marks)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = at = event.position()
        near = [
            label
            for area, label in self._areas
            if area.contains(at) or (label.anchor - at).manhattanLength() < 30
        ]
        keys = [item.id for label in near for item in label.items]
        if keys:
            self.picked.emit(next((key for key in keys if key in self._marks.about), keys[0]))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved, self._dragged_from = event.position() - self._dragged_from, event.position()
        self._steer(-moved.x() / 3, -moved.y() / 4, 1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._steer(0, 0, 1.001 ** event.angleDelta().y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key is Qt.Key.Key_Home:
            self.camera.reset()
            self.update()
        elif key in _ORBIT or key in _ZOOM:
            self._steer(*_ORBIT.get(key, (0, 0)), _ZOOM.get(key, 1))
        else:
            super().keyPressEvent(event)

    def _steer(self, around: float, down: float, closer: float) -> None:
        camera = self.camera
        camera.azimuth += around
        camera.elevation = min(max(camera.elevation + down, -89), -20)
        camera.zoom = min(max(camera.zoom * closer, 0.6), 4)
        self.update()

    def _frame(self) -> _Frame:
        """At a limited size, since software rendering is slow."""
        scale = min(self.devicePixelRatioF(), 1100 / self.width(), MOST_PIXELS / self.height())
        size = max(round(self.width() * scale) // 4 * 4, 4), max(round(self.height() * scale), 1)
        backdrop = _BACKDROPS[theme.current()]
        pixels = self.camera.picture(self._world, backdrop, size, self._marks.route)
        return _Frame(pixels, self._world, self._labels())

    def _labels(self) -> list[Label]:
        world, sim, labels = self._world, self.simulation, []
        for place in (HAND, FLOOR, *sim.plan.furniture):
            for group in groups_in(world, place):
                x, y, z = sim.position(group[0].id)
                if anchor := self._screen(x, y, z + 0.06):
                    labels.append(Label(group, anchor, carried=place == HAND))
        for key, furniture in sim.plan.furniture.items():
            x, y = furniture.rect.centre
            if key != OPERATOR and (
                anchor := self._screen(x, y + furniture.rect.depth / 2, furniture.look.top * 0.45)
            ):
                labels.append(Label([world[key]], anchor))
        return labels

    def _screen(self, x: float, y: float, z: float) -> QPointF | None:
        point = self.camera.project(np.array([x, y, z]))
        return QRectF(self.rect()).center() + QPointF(*point) * self.height() if point else None
