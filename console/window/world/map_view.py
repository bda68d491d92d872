"""The room from above: labelled, animated, and drawn by QPainter."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from console.window.widgets import theme
from console.window.world.icons import draw_icon, draw_item
from console.window.world.map_layout import HEADER, Cell, cells
from console.window.world.marks import Marks, caption
from console.window.world.painting import draw_tag, draw_text
from robot_sim.bodies.body import TimedBody
from robot_sim.world.geometry import Point, Rect, first_part
from robot_sim.world.state import FLOOR, Item, World
from robot_sim.world.steps import Drive, Grasp, Pour, Release, Step


class MapView(QWidget):
    picked = Signal(str)

    def __init__(self, world: World) -> None:
        super().__init__()
        self.setAccessibleName("Map of the room")
        self.setMinimumSize(420, 300)
        self.body: TimedBody | None = None
        self._world, self._marks = world, Marks()
        self._cells: list[Cell] = []

    def display(self, world: World, marks: Marks) -> None:
        self._world, self._marks = world, marks
        self.update()

    def where(self, key: str) -> QPointF | None:
        """The middle of an item's picture."""
        rect = next(
            (cell.rect for cell in self._cells if any(item.id == key for item in cell.items)), None
        )
        rect = rect or (self._world[key].rect if key in self._world.items else None)
        return self._point(rect.centre) if rect else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        areas = [(cell.rect, item) for cell in self._cells for item in cell.items]
        areas += [(item.rect, item) for item in self._world if item.rect]
        hits = [item.id for rect, item in areas if self._rect(rect).contains(event.position())]
        if hits:
            self.picked.emit(next((key for key in hits if key in self._marks.about), hits[0]))

    def paintEvent(self, _: QPaintEvent) -> None:
        world, colors = self._world, theme.current()
        step = self.body.step if self.body else None
        progress = self.body.progress if self.body else 1.0
        robot = first_part(step.route, progress)[-1] if isinstance(step, Drive) else world.robot
        self._cells = cells(world, robot)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setPen(QPen(QColor(colors.line), 3))
            painter.setBrush(QColor(colors.floor))
            painter.drawRoundedRect(
                self._rect(Rect(0, 0, world.room.width, world.room.depth).grown(0.04)), 10, 10
            )
            painter.setPen(
                QPen(QColor(colors.accent), 3, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap)
            )
            painter.drawPolyline([self._point(point) for point in self._marks.route])
            for item in world.contents(FLOOR):
                if item.rect:
                    self._fixture(painter, item, item.rect)
            self._figure(painter, "operator", world.room.operator, "you")
            if step and not isinstance(step, Drive):
                self._arm(
                    painter, step.place if isinstance(step, Release | Pour) else step.item, progress
                )
            self._figure(painter, "robot", robot, "")
            for cell in self._cells:
                self._cell(painter, cell, self._flight(cell, step) * progress)

    def _flight(self, cell: Cell, step: Step | None) -> QPointF:
        """How far the step carries this cell's thing."""
        if not isinstance(step, Grasp | Release | Pour) or step.item != cell.items[0].id:
            return QPointF()
        goal = self._point(self._world.robot) if isinstance(step, Grasp) else self.where(step.place)
        return goal - self._point(cell.rect.centre) if goal else QPointF()

    def _fixture(self, painter: QPainter, item: Item, rect: Rect) -> None:
        colors, area, scale = theme.current(), self._rect(rect.grown(-0.03)), self._scale()
        style = Qt.PenStyle.DashLine if item.open else Qt.PenStyle.SolidLine
        painter.setPen(
            QPen(QColor(colors.accent if item.open or item.on else colors.line), 2, style)
        )
        painter.setBrush(QColor(colors.furniture))
        painter.drawRoundedRect(area, 8, 8)
        name, size = caption(self._world, [item]), scale * 0.135
        if self._world.contents(item.id):
            header = HEADER * scale
            draw_item(
                painter,
                self._world,
                item,
                area.topLeft() + QPointF(header * 0.6, header * 0.55),
                header * 0.85,
            )
            draw_text(
                painter,
                QRectF(
                    area.left() + header * 1.15, area.top() + 2, area.width() - header * 1.2, header
                ),
                name.replace(" ", "\N{NO-BREAK SPACE}"),
                size,
                Qt.AlignmentFlag.AlignVCenter,
                bold=True,
            )
        else:
            icon = min(area.height() * 0.6, area.width() * 0.7, scale * 0.75)
            draw_item(painter, self._world, item, area.center() - QPointF(0, size * 0.75), icon)
            top = area.center().y() + icon / 2 - size * 0.6
            draw_text(
                painter,
                QRectF(area.left(), top, area.width(), area.bottom() - top),
                name,
                size,
                bold=True,
            )
        draw_tag(painter, area, self._marks.tag([item]))

    def _cell(self, painter: QPainter, cell: Cell, shift: QPointF) -> None:
        area = self._rect(cell.rect).translated(shift)
        icon = min(area.height() * 0.52, area.width() * 0.75)
        centre = QPointF(area.center().x(), area.top() + icon * 0.56)
        draw_tag(painter, area.adjusted(1, 0, -1, -1), self._marks.tag(cell.items))
        painter.setOpacity(0.6 if cell.hidden else 1)
        draw_item(painter, self._world, cell.items[0], centre, icon)
        for inner in self._world.contents(cell.items[0].id)[:1]:
            draw_item(painter, self._world, inner, centre - QPointF(0, icon * 0.15), icon * 0.5)
        painter.setOpacity(1)
        draw_text(
            painter,
            area.adjusted(2, icon * 1.05, -2, 0),
            caption(self._world, cell.items),
            self._scale() * 0.125,
        )

    def _figure(self, painter: QPainter, icon: str, at: Point, name: str) -> None:
        scale, centre = self._scale(), self._point(at)
        draw_icon(
            painter,
            icon,
            theme.LIGHT.accent if icon == "robot" else "#8f9bab",
            centre,
            scale * (0.5 if name else 0.66),
        )
        draw_text(
            painter,
            QRectF(centre.x() - scale / 2, centre.y() + scale * 0.24, scale, scale * 0.2),
            name,
            scale * 0.135,
            bold=True,
        )

    def _arm(self, painter: QPainter, key: str, progress: float) -> None:
        if target := self.where(key):
            start = self._point(self._world.robot)
            painter.setPen(
                QPen(
                    QColor(theme.current().accent), self._scale() * 0.06, c=Qt.PenCapStyle.RoundCap
                )
            )
            painter.drawLine(start, start + (target - start) * (1 - abs(2 * progress - 1)))

    def _scale(self) -> float:
        room = self._world.room
        return min(self.width() / (room.width + 0.12), self.height() / (room.depth + 0.12))

    def _point(self, point: Point) -> QPointF:
        room = self._world.room
        return (
            QRectF(self.rect()).center()
            + QPointF(point[0] - room.width / 2, point[1] - room.depth / 2) * self._scale()
        )

    def _rect(self, rect: Rect) -> QRectF:
        return QRectF(self._point(rect.corners[0]), self._point(rect.corners[-1]))
