"""The strip that always tells the console's state, in a sign, a word and a colour, and what it hears."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from console.session.state import State
from console.window.voice.listening import Listening
from console.window.widgets.builders import set_role

_ASIDE = 0.75  # the size of its type, against the state's
_FEWEST_LETTERS = 12  # of an aside that is cut short
_LOOKS = {
    None: ("… Loading the model", "quiet"),
    State.READY: ("● Ready", "good"),
    State.THINKING: ("… Thinking", "good"),
    State.WAITING: ("? Waiting for you", "warn"),
    State.MOVING: ("▶ Moving", "accent"),
    State.PAUSED: ("❚❚ Paused. Carry on, or cancel", "warn"),
    State.STOPPED: ("■ Stopped. Reset to go on", "bad"),
}


class Banner(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.aside = ""
        self.setAccessibleName("State")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_state(
        self,
        state: State | None,
        listening: Listening,
        doing: str,
        danger: str = "",
        *,
        failed: bool,
    ) -> None:
        """A danger takes the place of "Ready", and stands aside in any other state."""
        text, color = ("✕ Not running", "bad") if failed else _LOOKS[state]
        aside = listening.status
        if state is State.MOVING and doing:
            text = self._fitted(f"{text}: {doing}")
        elif state is State.READY and danger:
            text, color = self._fitted(f"⚠ {danger}"), "bad"
        elif state is State.READY and listening.is_working:
            text, color = _LOOKS[State.THINKING]
        elif state is State.READY and listening.open:
            text, color = "◉ Listening", "accent"
        if danger and state is not State.READY:
            aside = f"⚠ {danger}"
        self.show_text(text, color, f"“{listening.words}…”" if listening.words else aside)

    def _fitted(self, text: str) -> str:
        room = self.contentsRect().width()
        return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)

    def show_text(self, text: str, color: str, aside: str = "") -> None:
        """`aside` stands on the right, in smaller type."""
        self.setText(text)
        set_role(self, f"banner-{color}")
        if aside != self.aside:
            self.aside = aside
            self.setAccessibleDescription(aside)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        room, font = self.contentsRect(), self.font()
        taken = self.fontMetrics().horizontalAdvance(f"{self.text()}    ")
        room.adjust(taken, 0, 0, 0)
        font.setPixelSize(round(_ASIDE * self.fontInfo().pixelSize()))
        font.setWeight(QFont.Weight.Medium)
        # Of words that are still coming, the last matter most.
        cut = Qt.TextElideMode.ElideLeft if self.aside[:1] == "“" else Qt.TextElideMode.ElideRight
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(self.palette().color(self.foregroundRole()))
            shown = painter.fontMetrics().elidedText(self.aside, cut, room.width())
            if shown != self.aside and len(shown) < _FEWEST_LETTERS:
                return
            painter.drawText(
                room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, shown
            )
