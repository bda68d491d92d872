"""One entry in full."""

import html

from PySide6.QtWidgets import QTextBrowser

from console.gate.objections import Use
from console.session.events import Decided
from console.window.widgets import theme

_ALARMING = ("Objections", "Flagged", "Warning")


class DetailsPanel(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The selected record")

    def display(self, sections: dict[str, list[str]], decided: Decided | None) -> None:
        cells = {title: "<br>".join(map(html.escape, lines)) for title, lines in sections.items()}
        if decided and decided.words and "Heard" in cells:
            cells["Heard"] = f"“{_marked(decided)}” ({decided.source})"
        warning = f" style='color: {theme.current().warn}'"
        rows = (
            f"<tr><td><b>{title}</b></td><td{warning * (title in _ALARMING)}>{cell}</td></tr>"
            for title, cell in cells.items()
        )
        self.setHtml(f"<table cellpadding='3'>{''.join(rows)}</table>")


def _marked(decided: Decided) -> str:
    """With the words that the plan didn't use underlined."""
    parts, at, style = [], 0, f"color: {theme.current().bad}; font-weight: 600"
    for word in decided.words:
        if word.use is Use.UNUSED and word.start >= at:
            unused = html.escape(decided.text[word.start : word.end])
            parts += [
                html.escape(decided.text[at : word.start]),
                f"<u style='{style}'>{unused}</u>",
            ]
            at = word.end
    return "".join(parts) + html.escape(decided.text[at:])
