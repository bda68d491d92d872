"""The Review view's side panels: one decision in full, what if, and verdicts."""

import html
import io
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFileDialog, QLineEdit, QScrollArea, QTextBrowser, QWidget

from console.configuration import login_name
from console.log.reader import LogReader
from console.review.details import details
from console.review.exporting import export
from console.review.replaying import Moment
from console.review.timeline import FLAGS, Entry
from console.review.verdicts import HAND_PICKED, Verdict, Verdicts
from console.review.what_if import WhatIf
from console.window.widgets.builders import (
    ask_path,
    boxed,
    button,
    clear,
    column,
    label,
    named,
    row,
)
from console.window.widgets.threshold import ThresholdControl
from robot_sim.files import InputError
from robot_sim.language.reader import ProgramError, read_program


class DetailsPanel(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The selected record")

    def display(self, entry: Entry, moment: Moment) -> None:
        sections = (
            details(moment.decided, moment.world, moment.finished)
            if moment.decided
            else {"Record": [entry.text]}
        )
        sections = (
            {"Flagged": [FLAGS[flag] for flag in entry.flags]} if entry.flags else {}
        ) | sections
        sections |= {"Reply": [entry.answer]} if entry.answer else {}
        sections |= (
            {"Outcome": ["Interrupted: the log ends before the plan does."]}
            if entry.outcome == "interrupted"
            else {}
        )
        rows = (
            f"<tr><td><b>{title}</b></td><td>{'<br>'.join(map(html.escape, lines))}</td></tr>"
            for title, lines in sections.items()
        )
        self.setHtml(f"<table cellpadding='3'>{''.join(rows)}</table>")


class WhatIfPanel(QWidget):
    changed = Signal(object)

    def __init__(self, entries: list[Entry]) -> None:
        super().__init__()
        self._entries = entries
        self._what_if: WhatIf | None = None
        self.control, self.summary = (
            ThresholdControl("What if the threshold were"),
            label("Drag it to see what would have been decided otherwise.", "quiet"),
        )
        self.control.set_value(entries[-1].policy.threshold if entries else 1)
        self.control.moved.connect(self.try_threshold)
        self.setLayout(column(self.control, self.summary))

    def try_threshold(self, threshold: float) -> None:
        self._what_if = self._what_if or WhatIf(self._entries)
        changes = self._what_if.changes(lambda policy: policy.changed(threshold=threshold))
        self.control.set_value(threshold)
        self.summary.setText(str(changes.tally))
        self.changed.emit(changes)


class VerdictPanel(QWidget):
    judged = Signal()

    def __init__(self, log: LogReader, verdicts: Verdicts) -> None:
        super().__init__()
        self._log, self._verdicts = log, verdicts
        self._current: tuple[Entry, Moment, bool] | None = None
        self.program = named(
            QLineEdit(), "The right program", placeholderText="The right program, or “none”"
        )
        self.right = button("✓ &Right", lambda: self._judge(right=True), name="Mark as right")
        self.wrong = button("✕ &Wrong", lambda: self._judge(right=False), name="Mark as wrong")
        self.note = label(role="quiet")
        self.setLayout(column(row(self.right, self.wrong, (self.program, 1)), self.note))
        self.note.hide()

    def display(self, entry: Entry, moment: Moment, *, sampled: bool) -> None:
        self._current = entry, moment, sampled
        verdict = self._verdicts.by_seq.get(entry.seq)
        self.program.setText(
            "" if not verdict else "none" if verdict.must_not_act else str(verdict.program or "")
        )
        self.setEnabled(entry.is_command)

    def export(self) -> None:
        dialog = ask_path(self.window(), "Save the verdicts as a corpus", self._export)
        dialog.setFileMode(QFileDialog.FileMode.AnyFile)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(f"{self._log.path.stem}-corpus.jsonl")

    def _export(self, path: Path) -> None:
        try:
            export(self._log, "corpus", path)
            self._tell(f"Wrote {path}. {HAND_PICKED * self._verdicts.hand_picked}")
        except (InputError, OSError) as error:
            self._tell(str(error))

    def _judge(self, *, right: bool) -> None:
        assert self._current
        (entry, moment, sampled), text = self._current, "" if right else self.program.text().strip()
        none = text.lower() == "none"
        try:
            program = read_program(text) if text and not none else None
            verdict = Verdict(
                hash=moment.hash,
                seq=entry.seq,
                right=right,
                program=program,
                must_not_act=none,
                sampled=sampled,
                reviewer=login_name(),
            )
            self._verdicts.add(verdict)
        except (ProgramError, InputError) as error:
            self._tell(f"Not saved: {error}")
            return
        self._tell("")
        self.judged.emit()

    def _tell(self, text: str) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))


class PlotsPanel(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        named(self, "Plots of the verdicts", widgetResizable=True)
        self._parts = column()
        self.setWidget(boxed(column(self._parts, None), margin=6))

    def display(self, verdicts: Verdicts, entries: list[Entry]) -> None:
        from console.studies.plots import reliability_plot, risk_plot  # noqa: PLC0415 - slow to import

        clear(self._parts)
        scores, right = verdicts.scores(entries)
        advice = (
            HAND_PICKED
            if verdicts.hand_picked
            else ""
            if scores
            else "Tick “Random sample”, and mark each command right or wrong."
        )
        self._parts.addWidget(label(f"Verdicts: {len(scores)}. {advice}", "quiet"))
        for figure in (risk_plot(scores, right), reliability_plot(scores, right)) if scores else ():
            image, pixmap, picture = io.BytesIO(), QPixmap(), label()
            figure.savefig(image, format="png", dpi=130)
            pixmap.loadFromData(image.getvalue())
            picture.setPixmap(
                pixmap.scaledToWidth(
                    min(self.viewport().width() - 30, 520),
                    Qt.TransformationMode.SmoothTransformation,
                )
            )
            picture.setAccessibleName(figure.axes[0].get_title())
            self._parts.addWidget(picture)
