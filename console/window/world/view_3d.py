"""The room in 3D, with labels painted over it."""

import time
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)

from console.window.widgets import theme
from console.window.widgets.builders import named
from console.window.world import attention, shots
from console.window.world.frames import FrameRequest, Frames
from console.window.world.labels import Label, labels_for
from console.window.world.marks import Marks, is_shut_in
from console.window.world.room_widget import RoomWidget, Showing
from robot_sim.bodies.physical.parts import Vector, in_space
from robot_sim.bodies.physical.rendering.camera import Camera, Shot
from robot_sim.bodies.physical.scenery import Highlights, Scenery
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.world.state import Item, World
from robot_sim.world.steps import Drive, Step

_ORBIT = {
    Qt.Key.Key_Left: (-8, 0),
    Qt.Key.Key_Right: (8, 0),
    Qt.Key.Key_Up: (0, 5),
    Qt.Key.Key_Down: (0, -5),
}
_ZOOM = {Qt.Key.Key_Plus: 1.15, Qt.Key.Key_Equal: 1.15, Qt.Key.Key_Minus: 1 / 1.15}
_LINGER = 2500  # milliseconds for which the camera stays on the end of a plan
_FRAME = 16  # milliseconds, at the least


class View3D(RoomWidget):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        named(self, "3D view of the room")
        self.setAccessibleDescription(
            "Drag or use the arrow keys to orbit; the wheel, plus and minus zoom; Home resets."
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.simulation = Simulation(world)
        self.camera = Camera(shots.whole_room(world, 1.6))
        self.frames = Frames(self, self._compose)
        self.frames.arrived.connect(self.update)
        self._scenery = Scenery(self.simulation)
        self._step: Step | None = None
        self._follow = False
        self._ended_marks = Marks()  # of the last plan, once it is over
        self._aimed_for: object = None
        self._shot: Shot | None = None
        self._highlights, self._labels = Highlights(), list[Label]()
        self._composed, self._dragged_from = time.monotonic(), QPointF()
        self._lingering = QTimer(self, singleShot=True, interval=_LINGER)
        self._gliding = QTimer(self, singleShot=True, interval=_FRAME)
        for timer in (self._lingering, self._gliding):
            timer.timeout.connect(self.refresh)

    def display(self, showing: Showing, step: Step | None, *, follow: bool) -> None:
        before, self.showing = self.showing, showing
        changed = showing != before or step is not self._step or follow != self._follow
        if showing.marks != before.marks:
            self._ended_marks = Marks() if showing.marks.about else before.marks
        if before.light == "moving" != showing.light:
            self._lingering.start()
        self._step, self._follow = step, follow
        if step is None and changed:
            self.simulation.arrange(showing.world)
        if changed or step:
            self.refresh()

    def refresh(self) -> None:
        if self.isVisible():
            self.frames.renew()

    def reset_camera(self) -> None:
        self.camera.reset()
        self._ended_marks = Marks()
        self.refresh()

    def arrive(self) -> None:
        """Puts the camera where it is aimed, without the glide."""
        self._aim()
        self.camera.arrive()

    def settle(self, *, still: bool) -> None:
        if still:
            self.arrive()
        self.frames.finish(still=still)

    def close_down(self) -> None:
        self.hide()
        self.frames.close()

    def area(self, group: list[Item]) -> QRectF:
        world = self.simulation.world
        boxes = [self._scenery.box(world[item.id]) for item in group[:12] if item.id in world.items]
        if not boxes:
            return QRectF()
        return self._on_screen(np.min(boxes, axis=(0, 1)), np.max(boxes, axis=(0, 1)))

    def _on_screen(self, low: Vector, high: Vector) -> QRectF:
        (x, y, z), (to_x, to_y, to_z) = low, high
        middle = (low + high) / 2
        points = [(x, middle[1], z), (to_x, middle[1], z), (middle[0], y, z), (*middle[:2], to_z)]
        seen = (
            self.camera.shot.project(np.array([*points, (middle[0], to_y, z)]))[:, :2]
            * self.height()
        )
        area = QRectF(QPointF(*seen.min(0)), QPointF(*seen.max(0)))
        return area.translated(QRectF(self.rect()).center())

    def can_point_at(self, item: Item) -> bool:
        world = self.showing.world
        return not is_shut_in(world, item) or world.base(item).id in self._highlights.looked_into

    def paintEvent(self, _: QPaintEvent) -> None:
        image, shown = self.frames.image, self.frames.shown
        with QPainter(self) as painter:
            if image is None or shown is None:
                painter.fillRect(self.rect(), theme.current().window)
                return
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.drawImage(self.rect(), image)
            self.paint_labels(painter, shown.labels, [shown.robot])

    def showEvent(self, _: QShowEvent) -> None:
        self.refresh()

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.arrive()
        self.refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = event.position()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, _: QMouseEvent) -> None:
        self.reset_camera()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved = event.position() - self._dragged_from
        if not event.buttons():
            super().mouseMoveEvent(event)
        elif self.camera.taken or moved.manhattanLength() > 6:  # a shaky click is no drag
            self._dragged_from = event.position()
            if event.buttons() & Qt.MouseButton.LeftButton:
                self._steer(-moved.x() / 4, moved.y() / 5, 1)
            else:
                self.camera.pan(-moved.x() / self.height(), -moved.y() / self.height())
                self.refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._steer(0, 0, 1.001 ** event.angleDelta().y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key is Qt.Key.Key_Home:
            self.reset_camera()
        elif key in _ORBIT or key in _ZOOM:
            self._steer(*_ORBIT.get(key, (0, 0)), _ZOOM.get(key, 1))
        else:
            super().keyPressEvent(event)

    @property
    def _aspect(self) -> float:
        return self.width() / max(self.height(), 1)

    def _steer(self, around: float, up: float, closer: float) -> None:
        farthest = 1.6 * shots.whole_room(self.showing.world, self._aspect).distance
        self.camera.steer(around, up, closer, farthest)
        self.refresh()

    def _compose(self) -> FrameRequest:
        self._aim()
        now, ratio = time.monotonic(), self.devicePixelRatioF()
        self.camera.advance(min(now - self._composed, 0.1))
        self._composed = now
        if self.camera.gliding:
            self._gliding.start()
        night = theme.current() is theme.DARK
        picture = self._scenery.picture(
            self.camera.shot, self._highlights, self.showing.light, night=night
        )
        labels = [(label, self.area(label.items)) for label in self._labels]
        head = self.simulation.link("torso")[:3, 3] + np.array(
            [(-0.13, -0.13, 0), (0.13, 0.13, 0.4)]
        )
        size = round(self.width() * ratio), round(self.height() * ratio)
        return FrameRequest(picture, labels, self._on_screen(*head), size)

    def _aim(self) -> None:
        self._update_goal()
        if goal := self._shot:
            if isinstance(self._step, Drive):
                goal = shots.on_the_way(goal, self.simulation, self._step.route[-1], self._aspect)
            self.camera.aim(goal)

    def _update_goal(self) -> None:
        """What is highlighted and labelled, and where the camera is to go."""
        sim, showing, lingering = self.simulation, self.showing, self._lingering.isActive()
        state = (
            sim.world,
            showing,
            self._step,
            self._ended_marks,
            self._follow,
            lingering,
            self._aspect,
        )
        if (state, bool(sim.way_back)) == self._aimed_for:
            return
        self._aimed_for = state, bool(sim.way_back)
        self._highlights = attention.highlights(showing, sim, self._step)
        self._labels = labels_for(sim.world, showing.marks, every=showing.every_label)
        self._shot = self._goal(lingering=lingering)

    def _goal(self, *, lingering: bool) -> Shot | None:
        """None keeps the camera where it is aimed."""
        world, step, marks = self.simulation.world, self._step, self.showing.marks
        robot = in_space(step.route[-1] if isinstance(step, Drive) else self.simulation.base)
        shot_of = partial(shots.shot_of, self._scenery, aspect=self._aspect)
        if step or self._follow:
            kept = None if isinstance(step, Drive) else self.camera.angles
            lost = attention.lost_by(step, self.showing.world, marks) if step else ()
            return shot_of(
                (*attention.subjects(step), *lost) if step else (), robot=robot, kept=kept
            )
        if keys := attention.left_to_see(world, self._ended_marks):
            return shot_of(keys, kept=self.camera.angles)
        if self.showing.light in ("moving", "paused") or (lingering and not marks.about):
            return None
        if marks.about:
            asking = self.showing.light == "asking" and not marks.numbered
            return shot_of(
                marks.about, robot=robot if asking else None, ghosts=self._highlights.ghosts
            )
        return shots.whole_room(world, self._aspect)
