"""Before and after: what a policy makes of the wrong runs, and of the good commands that pay for it."""

import html

from PySide6.QtCore import QEvent, QUrl, Signal
from PySide6.QtWidgets import QTextBrowser

from console.review.fixing.trying import Tried
from console.review.review import Review
from console.window.widgets import theme

_EMPTY = "Mark the wrong runs, and press “Fix the wrong runs”. Or choose File > Try a policy."
_CELL = "<td style='padding-right: 24px'>"
_STALE = "Verdicts have changed since. Try the policy again to take them in."


class PolicyPanel(QTextBrowser):
    picked = Signal(int, int)  # a record's seq and log

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Before and after a policy")
        self.setPlainText(_EMPTY)
        self._shown: tuple[Tried, Review] | None = None
        self._is_stale = False
        self.anchorClicked.connect(self._pick)

    def display(self, tried: Tried, review: Review) -> None:
        self._shown, self._is_stale = (tried, review), False
        self._draw()

    def mark_as_stale(self) -> None:
        self._is_stale = True
        self._draw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.StyleChange:
            self._draw()  # in the new theme's colours

    def _pick(self, link: QUrl) -> None:
        self.picked.emit(*map(int, link.fragment().split("-")))

    def _draw(self) -> None:
        if self._shown is None:
            return
        (tried, review), colors, rows = self._shown, theme.current(), []
        for log, seq, before, after, fix in tried.rows:
            if (row := review.timeline.row_of(log, seq)) is not None:
                text = html.escape(review.timeline[row].text)
                link = f"<a href='#{seq}-{log}' style='color: {colors.accent}'>{text}</a>"
                rows.append(f"<tr>{_CELL}{link}</td>{_CELL}{before}</td><td>{after}</td></tr>")
                rows += [f"<tr><td colspan='3'><i>{html.escape(fix)}</i></td></tr>"] * bool(fix)
        color = colors.text if tried.holds_all else colors.bad
        heads = "".join(f"<th align='left'>{head}</th>" for head in ("Command", "Before", "After"))
        self.setHtml(
            f"<p style='color: {colors.warn}'>{_STALE}</p>" * self._is_stale
            + f"<p style='color: {color}'><b>{html.escape(tried.path.name)}:</b> {tried.summary}</p>"
            + f"<table cellpadding='3' width='100%'><tr>{heads}</tr>{''.join(rows)}</table>"
        )
