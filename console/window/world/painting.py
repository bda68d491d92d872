"""Strokes that the map and the 3D view both use."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from console.window.widgets import theme

_UNDER = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
_SMALLEST = 7


def draw_text(  # noqa: PLR0913 - as QPainter.drawText
    painter: QPainter,
    area: QRectF,
    text: str,
    size: float,
    align: Qt.AlignmentFlag = _UNDER,
    *,
    bold: bool = False,
) -> None:
    """Wrapped, and made smaller until it fits."""
    font, flags = painter.font(), align.value | Qt.TextFlag.TextWordWrap.value
    font.setBold(bold)
    for pixels in range(max(round(size), _SMALLEST), _SMALLEST - 1, -1):
        font.setPixelSize(pixels)
        needed = QFontMetricsF(font).boundingRect(area, flags, text)
        if needed.width() <= area.width() and needed.height() <= area.height() + 3:
            break
    painter.setFont(font)
    painter.setPen(QColor(theme.current().text))
    painter.drawText(area.adjusted(0, 0, 0, 3), flags, text)


def draw_tag(painter: QPainter, area: QRectF, tag: str | None) -> None:
    """A frame round a marked thing, with a sign so that colour is not the only signal."""
    if tag is None:
        return
    color = QColor(theme.current().bad if tag == "!" else theme.current().accent)
    painter.setPen(QPen(color, 3))
    painter.setBrush(QColor(color.red(), color.green(), color.blue(), 35))
    painter.drawRoundedRect(area, 8, 8)
    if tag:
        disc, font = QRectF(area.left() - 12, area.top() - 9, 19, 19), painter.font()
        font.setPixelSize(15)
        font.setBold(True)
        painter.setFont(font)
        painter.setBrush(color)
        painter.drawEllipse(disc)
        painter.setPen(QColor(theme.current().panel))
        painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, tag)
