"""A plot that fills its panel in the theme's colours, with a marker that moves without a redraw."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLineF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from console.window.widgets import theme

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from console.review.report.charts import ChartStyle

_DPI = 72  # so that a point is a pixel


class ChartView(QWidget):
    def __init__(self, name: str, plot: Callable[["ChartStyle"], "Figure"]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(300, 170)
        self._plot, self._image = plot, QImage()
        self.figure: Figure | None = None
        self._marker: float | None = None
        self._soon = QTimer(self, singleShot=True, interval=60)
        self._soon.timeout.connect(self._draw)

    def refresh(self) -> None:
        if self.isVisible():
            self._soon.start()

    def mark(self, value: float) -> None:
        self._marker = value
        self.update()

    def marker_lines(self) -> list[QLineF]:
        """One across each of the plots, in this widget's coordinates."""
        if self.figure is None or self._marker is None:
            return []
        across, down = self.width() / self._image.width(), self.height() / self._image.height()
        lines = []
        for axes in self.figure.axes:
            x = axes.transData.transform((self._marker, 0))[0] * across
            low, high = (self.height() - y * down for y in axes.bbox.intervaly)
            lines.append(QLineF(x, low, x, high))
        return lines

    def showEvent(self, _: QShowEvent) -> None:
        self.refresh()

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.FontChange):
            self.refresh()

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().panel))
            painter.drawImage(self.rect(), self._image)
            painter.setPen(QPen(QColor(theme.current().text), 2, Qt.PenStyle.DashLine))
            for line in self.marker_lines():
                painter.drawLine(line)

    def _draw(self) -> None:
        from matplotlib.backends.backend_agg import FigureCanvasAgg  # noqa: PLC0415 - slow to import

        from console.review.report.charts import ChartStyle  # noqa: PLC0415 - slow to import

        if not self.isVisible():
            return
        colors, size = theme.current(), (self.width() / _DPI, self.height() / _DPI)
        type_size = min(self.fontInfo().pixelSize() - 3, self.width() / 34, self.height() / 16)
        self.figure = self._plot(
            ChartStyle(
                size, type_size, colors.panel, colors.text, colors.line, colors.accent, colors.bad
            )
        )
        self.figure.set_dpi(_DPI * self.devicePixelRatioF())
        pixels, (width, height) = FigureCanvasAgg(self.figure).print_to_buffer()  # type: ignore[no-untyped-call]
        self._image = QImage(pixels, width, height, QImage.Format.Format_RGBA8888).copy()
        self.update()
