"""The strip: five panels that tell a command's story from left to right."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from console.window.stage.panels import PANELS
from console.window.stage.story import Story
from console.window.stage.summary import summary_of
from console.window.stage.typesetting import TextStyle, Typesetter
from console.window.stage.wording import meaning_in_words
from console.window.widgets import theme
from console.window.widgets.percent import percent
from gloss.losses import loss_phrases
from robot_sim.world.kinds import Kinds

# In ems, so that the strip grows with its type.
_HEIGHT, _POINT, _MARGIN = 10.6, 0.8, 0.9


class Strip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.story: Story | None = None
        self._kinds: Kinds = {}
        self.setAccessibleName("Stage")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def tell(self, story: Story | None, kinds: Kinds) -> None:
        if story is not self.story:
            self.story, self._kinds = story, kinds
            self.setAccessibleDescription(_in_words(story, kinds) if story else "")
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(_HEIGHT * self.fontInfo().pixelSize()))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.FontChange:
            self.updateGeometry()
        super().changeEvent(event)

    def paintEvent(self, _: QPaintEvent) -> None:
        colors, bounds = theme.current(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            setter = Typesetter(painter, self.font(), colors.line)
            em, left, outline = setter.em, 0.0, QPainterPath()
            outline.addRoundedRect(bounds, 0.55 * em, 0.55 * em)
            for number, (panel, fill) in enumerate(zip(PANELS, self._fills(), strict=True)):
                area = QRectF(left, 0, self.width() * panel.width / 100, self.height())
                left = area.right()
                painter.setPen(QPen(QColor(colors.line), 1))
                painter.setBrush(QColor(fill))
                painter.drawPath(outline & self._onwards(area.left(), em) if number else outline)
                inset = (_MARGIN + _POINT * 0.6 * bool(number)) * em
                box = area.adjusted(inset, 0.6 * em, -_MARGIN * 0.7 * em, -0.55 * em)
                shade = "white" if fill == theme.ALARM else colors.quiet
                box = setter.line(box, panel.title.upper(), TextStyle(0.85, shade, bold=True))
                box.adjust(0, 0.35 * em, 0, 0)
                if self.story:
                    panel.paint(setter, box, self.story, self._kinds)
                else:
                    setter.paragraph(box, panel.about, TextStyle(1.25, colors.text))

    def _onwards(self, left: float, em: float) -> QPainterPath:
        """All that lies beyond an edge that points to the right."""
        x, height, far = left - _POINT * em / 2, self.height(), self.width()
        corners = ((x, 0), (x + _POINT * em, height / 2), (x, height), (far, height), (far, 0))
        path = QPainterPath()
        path.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
        path.closeSubpath()
        return path

    def _fills(self) -> list[str]:
        colors, story = theme.current(), self.story
        plain = [colors.panel] * len(PANELS)
        if story and story.is_accident:
            plain[-2:] = theme.ALARM, theme.ALARM
        elif story:
            plain[-1] = getattr(colors, f"{summary_of(story).color_name}_fill", colors.panel)
        return plain


def _in_words(story: Story, kinds: Kinds) -> str:
    """For a screen reader."""
    decided, summary = story.decided, summary_of(story)
    parts = (
        decided.text and f"“{decided.text}”.",
        decided.program
        and f"{meaning_in_words(decided.program, kinds)}, {percent(decided.confidence)} sure.",
        *(f"Its rival: {meaning_in_words(each.meaning, kinds)}." for each in story.rivals[1:]),
        decided.losses and f"Losses: {'; '.join(loss_phrases(decided.losses, kinds))}.",
        f"{summary.headline}. {summary.reason}",
        summary.sequel,
    )
    return " ".join(part for part in parts if isinstance(part, str) and part)
