"""Names over the 3D picture, placed so that they hide neither each other nor the things."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from console.window.widgets import theme
from console.window.world.icons import draw_item
from console.window.world.marks import Marks, caption
from console.window.world.painting import draw_tag
from robot_sim.world.state import Item, World

_MOST = 70  # in a crowded scene, only the marked things and the furniture get a label


@dataclass(frozen=True)
class Label:
    items: list[Item]
    anchor: QPointF
    carried: bool = False


Placed = list[tuple[QRectF, Label]]


class LabelLayer:
    """Keeps its picture of the labels that stand still, which would take half of each frame."""

    def __init__(self) -> None:
        self._showing: object = None
        self._picture = QPixmap()
        self._placed: Placed = []

    def draw(self, painter: QPainter, world: World, labels: list[Label], marks: Marks) -> Placed:
        still = [label for label in labels if not label.carried]
        size, ratio = painter.window().size(), painter.device().devicePixelRatioF()
        places = [(label.items, label.anchor.toPoint()) for label in still]
        showing = (places, world.items, marks, theme.current(), size, ratio)
        if showing != self._showing:
            self._showing, self._picture = showing, QPixmap(size * ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as keeper:
                keeper.setWindow(painter.window())
                keeper.setRenderHints(painter.renderHints())
                keeper.setFont(painter.font())
                self._placed = _draw(keeper, world, still, marks, [])
            self._picture.setDevicePixelRatio(ratio)
        painter.drawPixmap(0, 0, self._picture)
        carried = [label for label in labels if label.carried]
        return self._placed + _draw(painter, world, carried, marks, self._placed)


def _draw(
    painter: QPainter, world: World, labels: list[Label], marks: Marks, earlier: Placed
) -> Placed:
    bounds, colors, font = QRectF(painter.window()), theme.current(), painter.font()
    size = max(round(min(bounds.height() / 47, bounds.width() / 68)), 10)
    labels = [label for label in labels if bounds.contains(label.anchor)]
    if len(labels) > _MOST:
        labels = [
            label for label in labels if label.items[0].rect or marks.tag(label.items) is not None
        ][:_MOST]
    taken = [
        _around(label.anchor, 1.7 * size, 1.5 * size) for label in labels if not label.items[0].rect
    ]
    taken += [area for area, _ in earlier]
    placed = []
    for label in sorted(labels, key=lambda label: not label.items[0].rect):
        item, text = label.items[0], caption(world, label.items)
        font.setPixelSize(size + bool(item.rect))
        font.setBold(bool(item.rect))
        painter.setFont(font)
        has_icon = bool(item.rect or item.states or item.broken or item.soaked or item.on)
        width = painter.fontMetrics().horizontalAdvance(text) + size * (0.6 + 1.8 * has_icon)
        area = _place(label, width, size * (1.65 if has_icon else 1.35), taken, bounds)
        taken.append(area)
        placed.append((area, label))
        if not item.rect:
            painter.setPen(QPen(QColor(colors.text), 1))
            painter.drawLine(area.center(), label.anchor + (area.center() - label.anchor) * 0.25)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(f"#e6{colors.panel[1:]}"))
        painter.drawRoundedRect(area, 4, 4)
        painter.setPen(QColor(colors.text))
        painter.drawText(
            area.adjusted(1.8 * size * has_icon, 0, 0, 0), Qt.AlignmentFlag.AlignCenter, text
        )
        if has_icon:
            draw_item(
                painter, world, item, QPointF(area.left() + size, area.center().y()), size * 1.45
            )
    for area, label in placed:
        frame = area.adjusted(-3, -3, 3, 3)
        if not label.items[0].rect:
            frame = frame.united(_around(label.anchor, 2.6 * size, 2.4 * size))
        draw_tag(painter, frame, marks.tag(label.items))
    return placed


def _place(
    label: Label, width: float, height: float, taken: list[QRectF], bounds: QRectF
) -> QRectF:
    rows = (0.0, 1, -1) if label.items[0].rect else (1.15, -1.25, 0, 2.2, -2.3, 3.2, -3.3)
    options = []
    for down in rows:
        for across in (
            (0.0, 0.3, -0.3)
            if down or label.items[0].rect
            else (0.5 + height * 0.7 / width, -0.5 - height * 0.7 / width)
        ):
            area = _around(label.anchor + QPointF(across * width, down * height), width, height)
            area.moveLeft(min(max(area.left(), 2), bounds.right() - width - 2))
            area.moveTop(min(max(area.top(), 2), bounds.bottom() - height - 2))
            clashes = sum(map(area.intersects, taken))
            if not clashes:
                return area
            options.append((clashes, area))
    return min(options, key=lambda option: option[0])[1]


def _around(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
