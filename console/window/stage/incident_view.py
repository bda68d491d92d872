"""Review as an audience sees it: open at the demo's wrong run, in large type and in words."""

from PySide6.QtCore import Qt

from console.demo.incident import incident_rows
from console.gate.rules import Decision
from console.review.entry_text import account
from console.review.fixing.trying import Tried
from console.review.verdicts.labelling import in_words
from console.window.review.review_window import ReviewWindow
from console.window.widgets.builders import set_role

_SECTIONS = ("Heard", "Said", "Flagged")
_HIDDEN_COLUMNS = ("Time (UTC)", "Session", "Decision", "Losses")


def show_incident(window: ReviewWindow, fixed: Tried | None) -> None:
    """Without a wrong run, it shows the last record."""
    window.setWindowFlags(Qt.WindowType.Widget)
    if (contents := window.centralWidget()) and (layout := contents.layout()):
        layout.setContentsMargins(0, 0, 0, 0)
    page, review = window.page, window.review
    for part in (window.menuBar(), window.integrity, page.what_if, page.verdict, page.filters):
        part.hide()
    for column in range(page.model.columnCount()):
        title = page.model.headerData(
            column, Qt.Orientation.Horizontal, Qt.ItemDataRole.DisplayRole
        )
        page.table.setColumnHidden(column, title in _HIDDEN_COLUMNS)
    for panel in (page.details, page.policy):
        set_role(panel, "audience")
    page.setSizes([4000, 1000])
    incidents = incident_rows(review)
    if incidents:
        page.filters.decision.setCurrentText(Decision.EXECUTE)
    if page.select(row := incidents[-1] if incidents else len(review.timeline) - 1):
        moment, verdict = review.moment(review.timeline[row]), review.verdicts.by_row.get(row)
        whole = account(review, row, moment)
        sections = {title: whole[title] for title in _SECTIONS if title in whole}
        if verdict and verdict.program:
            sections["Verdict"] = [
                f"{verdict.word}: it was to {in_words(verdict.program, moment.world)}"
            ]
        page.details.display(sections or whole, moment.decided)
        page.playback.show_outcome()
    if fixed:
        page.show_policy(fixed)
