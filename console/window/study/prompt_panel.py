"""The robot's reply in a trial, with the ways to answer it. It looks alike in every condition."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QLineEdit

from console.study.prompts import Prompt
from console.study.study_file import LONGEST_SENTENCE
from console.window.widgets.builders import (
    boxed,
    button,
    clear,
    column,
    label,
    named,
    row,
    set_role,
)
from console.window.widgets.scrolled import Scrolled

ARMING = 300  # ms before it takes an answer, so that a double click gives none


class PromptPanel(QFrame):
    answered = Signal(object, object)  # the number that was picked, and the rewriting

    def __init__(self) -> None:
        super().__init__()
        named(self, "The robot's reply", role="card")
        self.text, self._option_rows = label(role="readback"), column(spacing=6)
        self.options = boxed(self._option_rows)
        self.no = button("&No", partial(self.answered.emit, None, None), "answer")
        self.yes = button("&Yes", partial(self.answered.emit, 1, None), "answer")
        self.line = named(QLineEdit(maxLength=LONGEST_SENTENCE), "Your command in other words")
        self.line.setPlaceholderText("Your command in other words")
        self.line.returnPressed.connect(self._rewrite)
        self._send = button("Send", self._rewrite, "answer")
        self._send.setEnabled(False)
        self.line.textChanged.connect(lambda text: self._send.setEnabled(bool(text.strip())))
        self._buttons = boxed(row((self.no, 1), (self.yes, 1)))
        self._rewriting = boxed(
            column(label("If none is right, put it another way:"), row((self.line, 1), self._send))
        )
        self._arming = QTimer(self, singleShot=True, interval=ARMING)
        self._arming.timeout.connect(lambda: self._arm(armed=True))
        reply = Scrolled(boxed(column(self.text, self.options, None, spacing=12)))
        self.setLayout(column(reply, self._buttons, self._rewriting, spacing=12, margins=(14,) * 4))

    def ask(self, prompt: Prompt) -> None:
        self.text.setText(prompt.text)
        self.setAccessibleDescription(prompt.text)
        clear(self._option_rows)
        listed = [choice.text for choice in prompt.choices if choice.text]
        for number, text in enumerate(listed, 1):
            choose = partial(self.answered.emit, number, None)
            pick = button(
                f"&{number}" if number < 10 else str(number), choose, "answer", f"{number}: {text}"
            )
            self._option_rows.addWidget(boxed(row(pick, (label(text, "title"), 1))))
        self.options.setVisible(bool(listed))
        self.yes.setVisible(not listed)
        self.yes.setText(prompt.act.replace("&", "&&") or "&Yes")
        self.yes.setAccessibleName(prompt.act or "Yes")
        self.yes.setShortcut("Alt+Y")  # a new text takes the shortcut away
        set_role(self.yes, "harmful" if prompt.act else "answer")
        self.no.setText("&None of these" if listed else "&No")
        self._buttons.setVisible(not prompt.can_rewrite)
        self._rewriting.setVisible(prompt.can_rewrite)
        self.line.clear()
        self._arm(armed=False)
        self._arming.start()
        self.show()
        self.setFocus()  # no answer is the default

    def _arm(self, *, armed: bool) -> None:
        for part in (self.options, self._buttons, self._rewriting):
            part.setEnabled(armed)

    def _rewrite(self) -> None:
        if text := self.line.text().strip():
            self.answered.emit(None, text)
