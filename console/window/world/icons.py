"""Pictures of things, with badges for their states."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

import assets
from robot_sim.bodies.physical.shapes import names_like, shape_name
from robot_sim.world.colors import liquid_shade, shade_of
from robot_sim.world.kinds import Kind
from robot_sim.world.state import Item, World

_FOLDER = assets.ROOT / "icons"


@cache
def _names() -> frozenset[str]:
    return frozenset(path.stem for path in _FOLDER.glob("*.svg"))


@lru_cache(maxsize=1024)
def pixmap(name: str, shade: str, size: int) -> QPixmap:
    image = QPixmap(2 * size, 2 * size)
    image.fill(Qt.GlobalColor.transparent)
    source = (_FOLDER / f"{name}.svg").read_bytes().replace(b"currentColor", shade.encode())
    with QPainter(image) as painter:
        QSvgRenderer(source).render(painter)
    image.setDevicePixelRatio(2)
    return image


def draw_icon(painter: QPainter, name: str, shade: str, centre: QPointF, size: float) -> None:
    side = max(round(size), 1)
    painter.drawPixmap(centre - QPointF(side / 2, side / 2), pixmap(name, shade, side))


def icon_name(kind: Kind) -> str:
    """Its own, or else that of the shape that it has in 3D."""
    for name in (kind.entry.icon, kind.key):
        if name in _names():
            return name
    alike = [name for name in names_like(shape_name(kind), kind) if name in _names()]
    return alike[0] if alike else "thing" if kind.portable else "fixture"


def draw_item(painter: QPainter, world: World, item: Item, centre: QPointF, size: float) -> None:
    kind = world.kind(item)
    name = "shards" if item.broken else "slice" if item.slice_of else icon_name(kind)
    draw_icon(painter, name, shade_of(item), centre, size)
    if item.liquid:
        painter.setPen(QColor("white"))
        painter.setBrush(QColor(liquid_shade(item.liquid)))
        painter.drawEllipse(
            QRectF(centre.x() - size * 0.55, centre.y() + size * 0.12, size * 0.36, size * 0.36)
        )
    badges = {
        "on": item.on,
        item.warmth: True,
        "cooked": item.cooked,
        "soaked": item.soaked,
        "clean": item.clean,
        "dirty": item.dirty,
        "own": bool(item.own_states),
    }
    for number, badge in enumerate(badge for badge, shown in badges.items() if badge and shown):
        draw_icon(
            painter,
            f"badge_{badge}",
            "white",
            centre + QPointF(size * 0.48, size * (0.36 * number - 0.32)),
            size * 0.44,
        )
