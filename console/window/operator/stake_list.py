"""The things that a question puts at stake, gravest first, each with its picture."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from console.window.widgets import theme
from console.window.widgets.builders import named
from console.window.world.icons import draw_item
from gloss.losses import fate_of
from gloss.options import options_for
from gloss.stakes import MOST_NAMED, Stakes
from robot_sim.world.naming import name_of
from robot_sim.world.state import Item, World

_COLUMNS = 3  # where there are too many for a row each
_ROW, _SMALL_ROW = 2.9, 1.55  # ems


class StakeList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        named(self, "At stake")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.entries: list[tuple[Item, str, str]] = []  # each with its name and its fate
        self._world: World | None = None

    def set_stakes(self, stakes: Stakes, world: World) -> None:
        fates = {item.whole: (item, "in danger") for item in stakes.endangered}
        fates |= {item.whole: (item, fate_of(loss, world.room)) for item, loss in stakes.lost}
        name = _telling_name if len(fates) <= MOST_NAMED else name_of
        self.entries = [(item, name(world, item), fate) for item, fate in fates.values()]
        self._world = world
        self.setAccessibleDescription("; ".join(f"{n}: {fate}" for _, n, fate in self.entries))
        self.setVisible(bool(self.entries))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        columns, height = self._grid
        return QSize(0, -(-len(self.entries) // columns) * height)

    def paintEvent(self, _: QPaintEvent) -> None:
        (columns, height), colors = self._grid, theme.current()
        width = self.width() / columns
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            for number, (item, name, fate) in enumerate(self.entries):
                assert self._world
                down, across = divmod(number, columns)
                cell = QRectF(across * width, down * height, width, height)
                middle = cell.topLeft() + QPointF(height / 2, height / 2)
                draw_item(painter, self._world, item, middle, height * 0.82)
                text = cell.adjusted(height * 1.15, 0, 0, 0)
                if columns > 1:
                    is_valuable = self._world.kind(item).is_valuable
                    color = colors.bad if is_valuable else colors.text
                    self._write(painter, name, text, color, 0.85)
                else:
                    upper, lower = (
                        text.adjusted(0, 2, 0, -height / 2),
                        text.adjusted(0, height / 2, 0, -2),
                    )
                    self._write(painter, name, upper, colors.text, 1.05)
                    self._write(painter, fate, lower, colors.quiet, 0.87)

    @property
    def _grid(self) -> tuple[int, int]:
        """The number of columns, and the height of a row."""
        columns, ems = (1, _ROW) if len(self.entries) <= MOST_NAMED else (_COLUMNS, _SMALL_ROW)
        return columns, round(ems * self.fontInfo().pixelSize())

    def _write(self, painter: QPainter, text: str, box: QRectF, color: str, ems: float) -> None:
        font = self.font()
        font.setPixelSize(round(ems * self.fontInfo().pixelSize()))
        font.setBold(ems > 1 or color == theme.current().bad)
        painter.setFont(font)
        painter.setPen(QColor(color))
        shown = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, int(box.width())
        )
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, shown)


def _telling_name(world: World, item: Item) -> str:
    """ "left candle", where there is a right one too."""
    name = name_of(world, item)
    alike = [i.id for i in world if name_of(world, i) == name and not world.is_discarded(i)]
    if item.slice_of or item.id not in alike or not alike[1:]:
        return name
    return options_for(alike, world)[alike.index(item.id)].removeprefix("the ")
