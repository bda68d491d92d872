"""One entry in full."""

import html

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTextBrowser

from console.session.events import Decided
from console.window.widgets import theme
from console.window.widgets.sentence import sentence_html

_ALARMING = ("Objections", "Flagged", "Warning")


class DetailsPanel(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The selected record")
        self._shown: tuple[dict[str, list[str]], Decided | None] = {}, None

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.StyleChange and self._shown[0]:
            self.display(*self._shown)  # in the new theme's colours

    def say(self, text: str) -> None:
        self._shown = {}, None
        self.setPlainText(text)

    def display(self, sections: dict[str, list[str]], decided: Decided | None) -> None:
        self._shown = sections, decided
        cells = {title: "<br>".join(map(html.escape, lines)) for title, lines in sections.items()}
        if decided and decided.words and "Heard" in cells:
            cells["Heard"] = f"“{sentence_html(decided.text, decided.words)}” ({decided.source})"
        warning = f" style='color: {theme.current().warn}'"
        rows = (
            f"<tr><td><b>{title}</b></td><td{warning * (title in _ALARMING)}>{cell}</td></tr>"
            for title, cell in cells.items()
        )
        self.setHtml(f"<table cellpadding='3'>{''.join(rows)}</table>")
