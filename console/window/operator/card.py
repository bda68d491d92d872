"""The card that asks for a confirmation or a choice. It is no dialog, so stop stays in reach."""

import html
import math
import re
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar

from console.dialogue.replies import Reply
from console.gate.rules import WHY, Decision
from console.session.events import Decided
from console.window.widgets import theme
from console.window.widgets.builders import boxed, button, clear, column, label, row
from console.window.widgets.confidence_bar import ConfidenceBar
from gloss.losses import loss_phrases
from robot_sim.world.naming import capitalised
from robot_sim.world.state import World

ARMING = 600  # ms before Confirm works, so that a click meant for something else can't land on it


class Card(QFrame):
    replied = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Question")
        self.setProperty("role", "card")
        self._heard, self.readback = label(role="heard"), label(role="readback")
        self.readback.setTextFormat(Qt.TextFormat.RichText)
        self.losses, self._why = label(role="bad"), label(role="quiet")
        self._bar, self._countdown, self._seconds = (
            ConfidenceBar(),
            QProgressBar(),
            label(role="title", wrap=False),
        )
        self._countdown.setTextVisible(False)
        self._countdown.setAccessibleName("Time left")
        self.cancel = button("No", lambda: self.replied.emit("no"))
        self.confirm = button("Yes, do it", lambda: self.replied.emit("yes"), name="Confirm")
        self._option_rows = column()
        self.options = boxed(self._option_rows)
        self._arming = QTimer(self, singleShot=True, interval=ARMING)
        self._arming.timeout.connect(lambda: self._arm(armed=True))
        buttons = row((self.cancel, 1), (self.confirm, 1))
        layout = column(
            self._heard,
            self.readback,
            self.options,
            self.losses,
            self._bar,
            self._why,
            row((self._countdown, 1), self._seconds),
            buttons,
        )
        layout.setSpacing(5)
        layout.setContentsMargins(14, 10, 14, 12)
        self.setLayout(layout)
        self.hide()

    def ask(self, decided: Decided, world: World) -> None:
        if decided.facts or (decided.candidates and decided.decision is Decision.CLARIFY):
            self._heard.setText(
                "My second guess:" if decided.reply is Reply.NO else f"I heard: “{decided.text}”"
            )
        choosing = decided.decision is Decision.CONFIRM and bool(decided.options)
        self.readback.setText(
            _marked("Which did you mean?" if choosing else decided.readback, decided.doubt)
        )
        lost = [] if choosing else loss_phrases(decided.losses, world.room.kinds)
        self.losses.setText("\n".join(f"⚠ {capitalised(phrase)}" for phrase in lost))
        self.losses.setVisible(bool(lost))
        self._bar.set_values(decided.confidence, decided.threshold)
        self._bar.setVisible(decided.decision is Decision.CONFIRM)
        self._why.setText(WHY[decided.rule])
        clear(self._option_rows)
        for number, option in enumerate(decided.options, 1):
            pick = button(
                str(number), partial(self.replied.emit, str(number)), name=f"{number}: {option}"
            )
            self._option_rows.addWidget(boxed(row(pick, (label(option), 1))))
        self.options.setVisible(bool(decided.options))
        self.confirm.setVisible(not decided.options)
        self.cancel.setText("None of these" if decided.options else "No")
        self.setAccessibleDescription(decided.readback)
        self._arm(armed=False)
        self._arming.start()
        self.show()

    def count_down(self, left: float, timeout: float) -> None:
        self._countdown.setValue(round(100 * left / timeout))
        self._seconds.setText(f"{math.ceil(left)} s")

    def _arm(self, *, armed: bool) -> None:
        self.confirm.setEnabled(armed)
        self.options.setEnabled(armed)


def _marked(text: str, word: str | None) -> str:
    found = re.search(rf"\b{re.escape(word)}\w*", text, re.IGNORECASE) if word else None
    if found is None:
        return html.escape(text)
    before, marked, after = map(html.escape, (text[: found.start()], found[0], text[found.end() :]))
    return f'{before}<u style="color: {theme.current().warn}">{marked}</u>{after}'
