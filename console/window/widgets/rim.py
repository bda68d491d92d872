"""Rounds off a picture's corners and draws its edge, like those of a panel."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from console.window.widgets import theme


class Rim(QWidget):
    def __init__(self, picture: QWidget) -> None:
        """It lies over the picture, and lets the pointer through."""
        super().__init__(picture.parentWidget())
        self._picture, self._alarmed = picture, False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        picture.installEventFilter(self)

    def set_alarmed(self, *, alarmed: bool) -> None:
        if alarmed != self._alarmed:
            self._alarmed = alarmed
            self.update()

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self.setGeometry(self._picture.geometry())
        return False

    def paintEvent(self, _: QPaintEvent) -> None:
        colors, em = theme.current(), self.fontInfo().pixelSize()
        radius = 0.55 * em
        shade, width = (theme.ALARM, 0.35 * em) if self._alarmed else (colors.line, 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # The first stroke lies outside the edge, where only the corners are to be seen.
            for color, pen, out in (
                (colors.window, radius, radius / 2),
                (shade, width, -width / 2),
            ):
                painter.setPen(QPen(QColor(color), pen))
                edge = QRectF(self.rect()).adjusted(-out, -out, out, out)
                painter.drawRoundedRect(edge, radius + out, radius + out)
