"""The room from above, drawn by QPainter. It needs no OpenGL."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from console.window.widgets import theme
from console.window.world.icons import draw_icon, draw_item
from console.window.world.labels import DANGER, PAST, labels_for
from console.window.world.map_layout import Cell, cells
from console.window.world.marks import Marks, endangered, is_ruined, is_shut_in
from console.window.world.preview import Preview
from console.window.world.room_widget import RoomWidget
from robot_sim.bodies.body import TimedBody
from robot_sim.bodies.physical.lights import LIGHTS
from robot_sim.world import navigation
from robot_sim.world.colors import liquid_shade
from robot_sim.world.geometry import Point, Rect, first_part
from robot_sim.world.state import FLOOR, Item, World
from robot_sim.world.steps import Drive, Drop, Fill, Grasp, Pour, Release, Step

_DIRT = QColor(138, 98, 56, 120)
_GHOSTLY = 0.55  # the opacity of what has not happened
_NO_PEN = Qt.PenStyle.NoPen


class MapView(RoomWidget):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.setAccessibleName("Map of the room")
        self.body: TimedBody | None = None
        self._dangers: dict[str, str] = {}
        self._laid: tuple[World, Point, dict[str, Cell]] | None = None

    def display(self, world: World, marks: Marks) -> None:
        self.showing = replace(self.showing, world=world, marks=marks)
        self.update()

    def area(self, group: list[Item]) -> QRectF:
        area, laid = QRectF(), self._cells()
        for item in group:
            area |= self._rect(item.rect or laid[item.id].rect)
        return area

    def paintEvent(self, _: QPaintEvent) -> None:
        showing, colors = self.showing, theme.current()
        world, marks = showing.world, showing.marks
        step, progress = (self.body.step, self.body.progress) if self.body else (None, 1.0)
        self._dangers = endangered(world)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setPen(QPen(QColor(colors.edge), 3))
            painter.setBrush(QColor(colors.floor))
            painter.drawRoundedRect(self._rect(world.floor().bounds.grown(0.04)), 8, 8)
            painter.setPen(
                QPen(QColor(colors.accent), 3, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap)
            )
            painter.drawPolyline([self._point(point) for point in marks.route])
            fixtures = [(item, item.rect) for item in world.contents(FLOOR) if item.rect]
            for item, rect in fixtures:
                self._fixture(painter, item, rect)
            for item in world:
                if item.spilled and item.spilled_at:
                    self._puddle(painter, item.spilled, item.spilled_at)
            names = [self._name(painter, world.kind(item).name, rect) for item, rect in fixtures]
            self._name(painter, "you", world.room.operator_rect)
            draw_icon(
                painter, "operator", "#d9694a", self._point(world.room.operator), self._scale() / 2
            )
            self._robot(painter, step, progress)
            for cell in self._cells().values():
                self._thing(painter, cell, self._flight(cell, step) * progress)
            ghosts = self._ghosts(painter, marks.preview) if marks.preview else []
            labels = labels_for(world, marks, every=showing.every_label)
            labels = [x for x in labels if not x.items[0].rect or x.emphasis in ("danger", "ruled")]
            anchored = [(label, self.area(label.items)) for label in labels]
            robot = self._rect(Rect(*self._robot_at(), 0, 0).grown(0.2))
            self.paint_labels(painter, anchored, [robot, *names, *ghosts])

    def _robot_at(self) -> Point:
        if self.body and isinstance(self.body.step, Drive):
            return first_part(self.body.step.route, self.body.progress)[-1]
        return self.showing.world.robot

    def _cells(self) -> dict[str, Cell]:
        world, robot = self.showing.world, self._robot_at()
        if self._laid is None or self._laid[0] is not world or self._laid[1] != robot:
            self._laid = world, robot, cells(world, robot)
        return self._laid[2]

    def _goal(self, step: Step | None) -> QPointF | None:
        """Of the arm."""
        if isinstance(step, Release | Drop) and step.at:
            return self._point(step.at)
        if step is None or isinstance(step, Drive):
            return None
        return self.where(step.place if isinstance(step, Release | Pour | Fill) else step.item)

    def _flight(self, cell: Cell, step: Step | None) -> QPointF:
        """How far the step carries this cell's thing."""
        if not isinstance(step, Grasp | Release | Drop | Pour | Fill) or step.item != cell.item.id:
            return QPointF()
        goal = self._point(self._robot_at()) if isinstance(step, Grasp) else self._goal(step)
        return goal - self._point(cell.centre) if goal else QPointF()

    def _fixture(self, painter: QPainter, item: Item, rect: Rect) -> None:
        world, colors, scale = self.showing.world, theme.current(), self._scale()
        area, marked = self._rect(rect.grown(-0.015)), self.showing.marks.tag([item])
        style = Qt.PenStyle.DashLine if item.open else Qt.PenStyle.SolidLine
        active = item.open or item.on or marked is not None
        painter.setPen(
            QPen(QColor(colors.accent if active else colors.edge), 2.5 if active else 1.2, style)
        )
        painter.setBrush(QColor(colors.furniture if marked is None else colors.accent_fill))
        if item.id in self._dangers:
            painter.setPen(QPen(QColor(DANGER), 3.5, style))
        painter.drawRoundedRect(area, 6, 6)
        painter.setPen(_NO_PEN)
        painter.setBrush(_DIRT)
        for number in range(min(round(5 + 8 * rect.width * rect.depth), 30) * item.dirty):
            u, v = (0.3 + number * 0.7549) % 1, (0.2 + number * 0.5698) % 1
            at = area.topLeft() + QPointF(
                (0.08 + 0.84 * u) * area.width(), (0.12 + 0.76 * v) * area.height()
            )
            painter.drawEllipse(at, scale * (0.02 + 0.012 * (number % 4)), scale * 0.022)
        size = min(area.height() * 0.8, area.width() * 0.8, scale * 0.6)
        if not world.contents(item.id):
            draw_item(painter, world, replace(item, dirty=False), area.center(), size)
        if marked:
            self._text(painter, marked, area, Qt.AlignmentFlag.AlignTop, colors.accent)

    def _name(self, painter: QPainter, name: str, rect: Rect) -> QRectF:
        """On the floor before it, where it covers no spot."""
        floor, area, scale = self.showing.world.floor(), self._rect(rect), self._scale()
        (x, y), (to_x, to_y) = rect.centre, navigation.stand(floor, rect) or floor.bounds.centre
        align, wide, high = Qt.AlignmentFlag, max(area.width(), scale * 0.62), scale * 0.4
        if abs(to_x - x) > abs(to_y - y):
            left = area.right() + 4 if to_x > x else area.left() - 4 - scale * 1.2
            box = QRectF(left, area.top(), scale * 1.2, area.height())
            flags = align.AlignVCenter | (align.AlignLeft if to_x > x else align.AlignRight)
        else:
            above = to_y < y and rect.y + rect.depth > floor.bounds.depth - 0.25
            box = QRectF(
                area.center().x() - wide / 2,
                area.top() - high if above else area.bottom(),
                wide,
                high,
            )
            flags = align.AlignHCenter | (align.AlignBottom if above else align.AlignTop)
        return self._text(painter, name, box, flags, theme.current().quiet)

    def _text(
        self, painter: QPainter, text: str, box: QRectF, flags: Qt.AlignmentFlag, color: str
    ) -> QRectF:
        font = painter.font()
        font.setPixelSize(max(round(self._scale() * 0.125), 9))
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QColor(color))
        options = flags.value | Qt.TextFlag.TextWordWrap.value | Qt.TextFlag.TextDontClip.value
        painter.drawText(box, options, text)
        return painter.boundingRect(box, options, text)

    def _puddle(self, painter: QPainter, liquid: str, at: Point) -> None:
        centre, scale = self._point(at), self._scale()
        painter.setPen(_NO_PEN)
        painter.setBrush(QColor(liquid_shade(liquid)))
        for number in range(13):
            away, radius = (
                (0.13, 0.16 - 0.015 * number) if number < 5 else (0.36, 0.012 * (2 + number % 3))
            )
            offset = QPointF(math.cos(2.4 * number), 0.75 * math.sin(2.4 * number)) * away * scale
            painter.drawEllipse(centre + offset, radius * scale, radius * scale * 0.8)

    def _ghosts(self, painter: QPainter, preview: Preview) -> list[QRectF]:
        """Draws what would become of things, and gives the areas that this takes."""
        laid, scale = cells(preview.after, preview.after.robot), self._scale()
        painter.setOpacity(_GHOSTLY)
        for item in preview.spills:
            if item.spilled and item.spilled_at:
                self._puddle(painter, item.spilled, item.spilled_at)
        for cell in (laid[item.id] for item in preview.ghosts):
            centre, size = self._point(cell.centre), cell.size * scale
            draw_item(painter, preview.after, cell.item, centre, size)
            painter.setPen(QPen(QColor(theme.current().bad), 2, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(centre, size * 0.62, size * 0.62)
        painter.setOpacity(1)
        puddles = (Rect(*i.spilled_at, 0, 0).grown(0.3) for i in preview.spills if i.spilled_at)
        return [*map(self._rect, (*puddles, *(laid[item.id].rect for item in preview.ghosts)))]

    def _robot(self, painter: QPainter, step: Step | None, progress: float) -> None:
        centre, scale = self._point(self._robot_at()), self._scale()
        light = QColor(LIGHTS[self.showing.light])
        if goal := self._goal(step):
            painter.setPen(
                QPen(QColor(theme.current().accent), scale * 0.05, c=Qt.PenCapStyle.RoundCap)
            )
            painter.drawLine(centre, centre + (goal - centre) * (1 - abs(2 * progress - 1)))
        painter.setPen(QPen(light, scale * 0.045))
        painter.setBrush(QColor(theme.current().panel))
        painter.drawEllipse(centre, scale * 0.27, scale * 0.27)
        draw_icon(painter, "robot", theme.LIGHT.accent, centre, scale * 0.42)

    def _thing(self, painter: QPainter, cell: Cell, shift: QPointF) -> None:
        world, colors, item = self.showing.world, theme.current(), cell.item
        centre, size = self._point(cell.centre) + shift, cell.size * self._scale()
        marks = self.showing.marks
        tag, ruined = marks.tag([item]), is_ruined(world, item) and not marks.alone
        if item.whole in self._dangers and not marks.alone:
            painter.setPen(QPen(QColor(DANGER), 3.5))
            painter.setBrush(QColor(colors.bad_fill))
            painter.drawEllipse(centre, size * 0.62, size * 0.62)
        elif tag is not None or ruined:
            looks = {"!": (colors.bad, colors.bad_fill), None: (PAST, colors.line)}
            ring, inside = looks.get(tag, (colors.accent, colors.accent_fill))
            painter.setPen(QPen(QColor(ring), 2.5))
            fill = QColor(inside)
            painter.setBrush(Qt.BrushStyle.NoBrush if item.spilled else fill)
            painter.drawEllipse(centre, size * 0.62, size * 0.62)
        painter.setOpacity(0.65 if is_shut_in(world, item) and tag is None else 1)
        draw_item(painter, world, item, centre, size)
        painter.setOpacity(1)

    def _scale(self) -> float:
        room = self.showing.world.room
        return min(self.width() / (room.width + 0.16), self.height() / (room.depth + 0.16))

    def _point(self, point: Point) -> QPointF:
        room = self.showing.world.room
        offset = QPointF(point[0] - room.width / 2, point[1] - room.depth / 2)
        return QRectF(self.rect()).center() + offset * self._scale()

    def _rect(self, rect: Rect) -> QRectF:
        return QRectF(self._point(rect.corners[0]), self._point(rect.corners[-1]))
