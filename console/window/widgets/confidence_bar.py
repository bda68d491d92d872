"""A bar for a confidence, with the threshold marked on it."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from console.gate.rules import clears
from console.window.widgets import theme


def percent(share: float) -> str:
    """Never rounded up to a certainty that isn't there."""
    return f"{int(share * 1000 + 1e-9) / 10:g}%"


class ConfidenceBar(QWidget):
    def __init__(self, confidence: float = 0.0, threshold: float = 1.0) -> None:
        super().__init__()
        self.setAccessibleName("Confidence")
        self.set_values(confidence, threshold)

    def set_values(self, confidence: float, threshold: float) -> None:
        self._confidence, self._threshold = confidence, threshold
        self.setAccessibleDescription(f"{percent(confidence)} sure; threshold {percent(threshold)}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(220, self.fontMetrics().height() + 14)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, _: QPaintEvent) -> None:
        colors, width = theme.current(), self.width() - 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            fill = colors.good if clears(self._confidence, self._threshold) else colors.warn
            for color, share in ((colors.line, 1.0), (fill, self._confidence)):
                painter.setBrush(QColor(color))
                painter.drawRoundedRect(QRectF(0, 3, width * share, 7), 3, 3)
            painter.setPen(QPen(QColor(colors.text), 2))
            painter.drawLine(
                QPointF(width * self._threshold, 0), QPointF(width * self._threshold, 13)
            )
            font = painter.font()
            font.setPixelSize(max(font.pixelSize() - 2, 9))
            painter.setFont(font)
            painter.setPen(QColor(colors.quiet))
            below = self.rect().adjusted(0, 13, 0, 0)
            painter.drawText(below, Qt.AlignmentFlag.AlignLeft, f"{percent(self._confidence)} sure")
            painter.drawText(
                below, Qt.AlignmentFlag.AlignRight, f"threshold {percent(self._threshold)}"
            )
