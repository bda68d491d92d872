"""What the map and the 3D view have in common: labels, the pointer, and picking a thing."""

from dataclasses import dataclass, field

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QWidget

from console.window.world.labels import Anchored, Placed, all_groups, draw_labels, pointed_at
from console.window.world.marks import Marks
from robot_sim.bodies.physical.lights import Light
from robot_sim.world.state import Item, World

_SLACK = 5  # pixels round a thing, in which the pointer is still on it


@dataclass(frozen=True)
class Showing:
    world: World
    marks: Marks = field(default_factory=Marks)
    light: Light = "idle"
    every_label: bool = False


class RoomWidget(QWidget):
    picked = Signal(str)

    def __init__(self, world: World) -> None:
        super().__init__()
        self.setMinimumSize(420, 260)
        self.setMouseTracking(True)
        self.showing = Showing(world)
        self.labels: Placed = []
        self._pointed: list[Item] | None = None

    def area(self, group: list[Item]) -> QRectF:
        """That the things take up on screen."""
        raise NotImplementedError

    def can_point_at(self, item: Item) -> bool:  # noqa: ARG002 - 3D hides what is shut in
        return True

    def where(self, key: str) -> QPointF | None:
        """The middle of an item's picture."""
        item = self.showing.world.items.get(key)
        return self.area([item]).center() if item else None

    def group_at(self, point: QPointF) -> list[Item] | None:
        """A label comes before a thing, and a thing before a fixture."""
        for label, pill in self.labels:
            if pill.contains(point) and label.emphasis != "plain":
                return label.items
        groups = (group for group in all_groups(self.showing.world) if self.can_point_at(group[0]))
        areas = (
            (group, self.area(group).adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK)) for group in groups
        )
        hits = [
            (bool(group[0].rect), (area.center() - point).manhattanLength(), group)
            for group, area in areas
            if area.contains(point)
        ]
        return min(hits, key=lambda hit: hit[:2])[2] if hits else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton and (
            group := self.group_at(event.position())
        ):
            world, about = self.showing.world, self.showing.marks.about
            keys = [each.id for item in group for each in (item, *world.holders(item))]
            self.picked.emit(next((key for key in keys if key in about), keys[0]))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.group_at(event.position()))

    def leaveEvent(self, _: QEvent) -> None:
        self._point_at(None)

    def paint_labels(self, painter: QPainter, anchored: Anchored, avoided: list[QRectF]) -> None:
        world, group = self.showing.world, self._pointed
        named = (label.items[0].id for label, _ in anchored if label.text)
        if group and all(item.id in world.items for item in group) and group[0].id not in named:
            group = [world[item.id] for item in group]
            anchored = [*anchored, (pointed_at(world, group), self.area(group))]
        self.labels = draw_labels(painter, anchored, QRectF(self.rect()), avoided)

    def _point_at(self, group: list[Item] | None) -> None:
        if group != self._pointed:
            self._pointed = group
            self.update()
