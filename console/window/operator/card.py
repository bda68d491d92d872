"""The card that asks for a confirmation or a choice. It is no dialog, so stop stays in reach."""

import html
import math
import re
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame

from console.dialogue.choices import reply_for
from console.english.replies import Reply
from console.gate.rules import WHY, Decision
from console.session.events import Decided
from console.window.widgets import theme
from console.window.widgets.builders import (
    boxed,
    button,
    clear,
    column,
    label,
    named,
    progress_bar,
    row,
    set_role,
    set_text,
)
from console.window.widgets.confidence_bar import ConfidenceBar
from console.window.widgets.scrolled import Scrolled
from console.window.widgets.sentence import Sentence
from gloss.losses import loss_phrases
from robot_sim.world.naming import capitalised
from robot_sim.world.state import World

ARMING = 600  # ms before Confirm works, so that a click meant for something else can't land on it
_SHORT = 150  # characters
_LONGEST_COUNT = 120  # seconds; a longer wait isn't counted down until then


class Card(QFrame):
    replied = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        named(self, "Question", role="card")
        self.is_tall = False  # it fills its column, so a short question can have larger type
        self._wording: tuple[str, str | None] = ("", None)
        self.heard, self.readback = Sentence(), label(role="readback")
        self.readback.setTextFormat(Qt.TextFormat.RichText)
        self.losses, self._why, self._bar = label(role="bad"), label(role="quiet"), ConfidenceBar()
        self._heard_row = boxed(column(self.heard))
        self._grounds = boxed(column(self.losses, self._bar, self._why))
        self._countdown = progress_bar("Time left")
        self._seconds = label(role="quiet", wrap=False)
        self._time_left = boxed(row((self._countdown, 1), self._seconds))
        self.cancel = button("No", lambda: self.replied.emit("no"), "answer")
        self.confirm = button("Yes, do it", lambda: self.replied.emit("yes"), "answer", "Confirm")
        self._option_rows = column(spacing=4)
        self.options = boxed(self._option_rows)
        self._arming = QTimer(self, singleShot=True, interval=ARMING)
        self._arming.timeout.connect(lambda: self._arm(armed=True))
        self._text = Scrolled(
            boxed(column(self._heard_row, self.readback, self.options, self._grounds, None))
        )
        answers = row((self.cancel, 1), (self.confirm, 1))
        self.setLayout(column(self._text, self._time_left, answers, margins=(12, 10, 12, 10)))
        self.hide()

    def set_brief(self, *, brief: bool) -> None:
        """Beside the stage, which has the words and the grounds already."""
        self._heard_row.setVisible(not brief)
        self._grounds.setVisible(not brief)

    def ask(self, decided: Decided, world: World) -> None:
        if decided.facts or (decided.candidates and decided.decision is Decision.CLARIFY):
            self.heard.set_words(decided.text, decided.words)
            if decided.reply is Reply.NO and not decided.words:
                self.heard.set_note("My second guess:")
        choosing = decided.decision is Decision.CONFIRM and bool(decided.options)
        self._wording = "Which did you mean?" if choosing else decided.readback, decided.doubt
        self.readback.setText(_marked(*self._wording))
        is_short = len(decided.readback) <= _SHORT and not decided.options
        set_role(self.readback, "spoken" if self.is_tall and is_short else "readback")
        lost = [] if choosing else loss_phrases(decided.losses, world.room.kinds)
        set_text(self.losses, "\n".join(f"⚠ {capitalised(phrase)}" for phrase in lost))
        self._bar.set_values(decided.confidence, decided.threshold)
        self._bar.setVisible(decided.decision is Decision.CONFIRM)
        self._why.setText(WHY[decided.rule])
        self._offer(decided.options)
        self.setAccessibleDescription(decided.readback)
        self._text.verticalScrollBar().setValue(0)
        self._arm(armed=False)
        self._arming.start()
        self.show()

    def count_down(self, left: float, timeout: float) -> None:
        self._time_left.setVisible(left <= _LONGEST_COUNT)
        self._countdown.setValue(round(100 * left / min(timeout, _LONGEST_COUNT)))
        self._seconds.setText(f"{math.ceil(round(left, 3))} s left")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange and hasattr(self, "readback"):
            self.readback.setText(_marked(*self._wording))
        super().changeEvent(event)

    def _offer(self, options: tuple[str, ...]) -> None:
        clear(self._option_rows)
        for number, option in enumerate(options, 1):
            choose = partial(self.replied.emit, reply_for(number, options))
            pick = button(str(number), choose, "answer", f"{number}: {option}")
            self._option_rows.addWidget(boxed(row(pick, (label(option), 1))))
        self.options.setVisible(bool(options))
        self.confirm.setVisible(not options)
        self.cancel.setText("None of these" if options else "No")

    def _arm(self, *, armed: bool) -> None:
        self.confirm.setEnabled(armed)
        self.options.setEnabled(armed)


def _marked(text: str, word: str | None) -> str:
    found = re.search(rf"\b{re.escape(word)}\w*", text, re.IGNORECASE) if word else None
    if found is None:
        return html.escape(text)
    before, marked, after = map(html.escape, (text[: found.start()], found[0], text[found.end() :]))
    return f'{before}<u style="color: {theme.current().warn}">{marked}</u>{after}'
