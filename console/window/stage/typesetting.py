"""Paints text as large as its box allows. All of it is plain text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

_WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
_SMALLEST = 0.75  # ems
_NOTE = 0.56  # the size of a chip's note, against its text


@dataclass(frozen=True)
class Chip:
    """A word over a line, with a note below. The line is a gauge, if there is a `share`."""

    text: str
    color: str
    note: str = ""
    share: float | None = None
    fill: str | None = None
    struck: bool = False


@dataclass(frozen=True)
class TextStyle:
    size: float  # ems: the most, since it shrinks to fit
    color: str
    bold: bool = False


class Typesetter:
    def __init__(self, painter: QPainter, font: QFont, track: str) -> None:
        """`track` is the colour of a gauge's empty part."""
        self.painter, self._font, self._track = painter, font, track
        self.em = QFontMetricsF(font).height() / 1.15 if font.pixelSize() < 0 else font.pixelSize()

    def font(self, size: float, *, bold: bool = False) -> QFont:
        font = QFont(self._font)
        font.setPixelSize(max(round(size * self.em), 1))
        font.setBold(bold)
        return font

    def line(self, box: QRectF, text: str, style: TextStyle) -> QRectF:
        """One line at the top of the box. The result is the rest of the box."""
        for size in _shrinking(style.size):
            metrics = QFontMetricsF(font := self.font(size, bold=style.bold))
            if metrics.horizontalAdvance(text) <= box.width():
                break
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 1)
        self._write(box.topLeft(), shown, font, style.color)
        return box.adjusted(0, metrics.height(), 0, 0)

    def footnote(self, box: QRectF, text: str, style: TextStyle) -> QRectF:
        """One line at the bottom of the box, if there is any text. The result is the rest."""
        if not text:
            return box
        height = QFontMetricsF(self.font(style.size)).height()
        self.line(box.adjusted(0, box.height() - height, 0, 0), text, style)
        return box.adjusted(0, 0, 0, -height - 0.15 * self.em)

    def paragraph(self, box: QRectF, text: str, style: TextStyle) -> QRectF:
        def needed(words: str) -> QRectF:
            return QFontMetricsF(font).boundingRect(box, _WRAP, words)

        for size in _shrinking(style.size):
            font = self.font(size, bold=style.bold)
            if needed(text).height() <= box.height() and needed(text).width() <= box.width():
                break
        while needed(text).height() > box.height() and " " in text:
            text = text[: len(text) * 9 // 10].rpartition(" ")[0] + "…"
        self.painter.setFont(font)
        self.painter.setPen(QColor(style.color))
        self.painter.drawText(box, _WRAP, text)
        return box.adjusted(0, needed(text).height(), 0, 0)

    def chips(self, box: QRectF, chips: Sequence[Chip], size: float) -> None:
        """In rows. Those that don't fit even in the smallest type give way to an ellipsis."""
        for each in _shrinking(size):
            places = self._flow(box, chips, each)
            fitting = [place for place in places if place.bottom() <= box.bottom()]
            if len(fitting) == len(places):
                break
        else:
            chips = [*chips[: max(len(fitting) - 1, 0)], Chip("…", chips[0].color)]
        for chip, place in zip(chips, fitting, strict=False):
            self._chip(place, chip, each)

    def gauge(self, box: QRectF, share: float, color: str) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        for shade, part in ((self._track, 1.0), (color, share)):
            self.painter.setBrush(QColor(shade))
            bar = QRectF(box.x(), box.y(), box.width() * part, box.height())
            self.painter.drawRoundedRect(bar, box.height() / 2, box.height() / 2)

    def _fonts(self, chip: Chip, size: float) -> tuple[QFont, QFont]:
        note_size = max(size * _NOTE, _SMALLEST * 0.9)
        return self.font(size, bold=bool(chip.note)), self.font(note_size, bold=bool(chip.fill))

    def _flow(self, box: QRectF, chips: Sequence[Chip], size: float) -> list[QRectF]:
        places, x, y, gap = [], box.left(), box.top(), 0.36 * size * self.em
        has_notes = any(chip.note for chip in chips)
        for chip in chips:
            text, note = map(QFontMetricsF, self._fonts(chip, size))
            width = max(text.horizontalAdvance(chip.text), note.horizontalAdvance(chip.note))
            height = text.height() + (note.height() + gap * 0.7) * has_notes
            if x > box.left() and x + width > box.right():
                x, y = box.left(), y + height + gap * 0.4
            places.append(QRectF(x, y, min(width, box.width()), height))
            x += width + gap
        return places

    def _chip(self, place: QRectF, chip: Chip, size: float) -> None:
        font, note_font = self._fonts(chip, size)
        metrics, unit = QFontMetricsF(font), size * self.em
        if chip.fill:
            self.painter.setPen(Qt.PenStyle.NoPen)
            self.painter.setBrush(QColor(chip.fill))
            ground = place.adjusted(-0.16 * unit, -0.04 * unit, 0.16 * unit, 0.06 * unit)
            self.painter.drawRoundedRect(ground, 0.2 * unit, 0.2 * unit)
        text = metrics.elidedText(chip.text, Qt.TextElideMode.ElideRight, place.width() + 1)
        self._write(place.topLeft(), text, font, chip.color)
        if chip.struck:
            y = place.top() + metrics.ascent() - metrics.strikeOutPos()
            self.painter.setPen(QPen(QColor(chip.color), unit / 16))
            end = place.left() + metrics.horizontalAdvance(text)
            self.painter.drawLine(QPointF(place.left(), y), QPointF(end, y))
        if chip.note:
            rule = QRectF(place.left(), place.top() + metrics.height(), place.width(), 0.14 * unit)
            self.gauge(rule, 1 if chip.share is None else chip.share, chip.color)
            self._write(
                rule.bottomLeft() + QPointF(0, 0.1 * unit), chip.note, note_font, chip.color
            )

    def _write(self, corner: QPointF, text: str, font: QFont, color: str) -> None:
        self.painter.setFont(font)
        self.painter.setPen(QColor(color))
        self.painter.drawText(corner + QPointF(0, QFontMetricsF(font).ascent()), text)


def _shrinking(size: float) -> Iterator[float]:
    while size > _SMALLEST:
        yield size
        size *= 0.93
    yield _SMALLEST
