"""Where a reviewer marks a command right or wrong."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from console.configuration import Setup, login_name
from console.faults import report_fault
from console.review.replaying import Moment
from console.review.review import Review
from console.review.verdicts import labelling
from console.review.verdicts.labelling import NOTHING, in_words
from console.review.verdicts.verdict_file import MAX_NOTE, Severity
from console.window.widgets.builders import button, column, label, named, row, set_text
from console.window.widgets.worker import Worker
from robot_sim.files import InputError
from robot_sim.language.program import Program


class VerdictPanel(QWidget):
    judged = Signal(int)  # the row

    def __init__(self, review: Review, sampling: Callable[[], bool]) -> None:
        super().__init__()
        self._review, self._sampling = review, sampling
        self._row: int | None = None
        self._moment = Moment()
        self._setup, self._worker = Setup(), Worker(self)
        self.reviewer = login_name()
        self.right = button("✓ &Right", lambda: self._judge(right=True), name="Mark as right")
        self.wrong = button("✕ &Wrong", lambda: self._judge(right=False), name="Mark as wrong")
        self.meant = named(QComboBox(), "What was meant", editable=True, minimumContentsLength=12)
        self.meant.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.meant.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.program = QLineEdit(placeholderText="What was meant: pick, or type it in plain words")
        self.meant.setLineEdit(self.program)
        self.meant.setCompleter(None)  # type: ignore[arg-type]
        self.program.returnPressed.connect(self._read_words)
        self.severity = named(QComboBox(), "Severity")
        for severity in (None, *Severity):
            self.severity.addItem(severity or "Severity", severity)
        self.note = named(QLineEdit(), "Note", placeholderText="Note", maxLength=MAX_NOTE)
        self.status = label(role="quiet")
        title = label("Verdict", "title", wrap=False)
        fields = row(title, (self.meant, 1), self.severity, (self.note, 1), self.right, self.wrong)
        self.setLayout(column(fields, self.status))
        self._tell("")

    def display(self, selected: int | None) -> None:
        """For a reply, the verdict is on the command that it answers."""
        review = self._review
        self._row = at = None if selected is None else review.row_to_judge(selected)
        self.setEnabled(at is not None)
        self._moment = Moment() if at is None else review.moment(review.timeline[at])
        self.meant.clear()
        for program in labelling.other_candidates(self._moment):
            self._offer(program)
        self.meant.addItem("nothing should have run", NOTHING)
        self.meant.setCurrentIndex(-1)
        verdict = None if at is None else review.verdicts.by_row.get(at)
        self.program.setText(verdict.correction if verdict else "")
        self.note.setText(verdict.note if verdict else "")
        self.severity.setCurrentText(
            verdict.severity if verdict and verdict.severity else "Severity"
        )
        other = review.timeline[at] if at is not None and at != selected else None
        self._tell(
            f"A verdict here is on record {other.seq}, “{other.text[:60]}”." if other else ""
        )

    def close_down(self) -> None:
        self._worker.close()

    def _offer(self, program: Program) -> None:
        words = in_words(program, self._moment.world)
        self.meant.addItem(f"{words}   {program}".strip(), str(program))

    def _typed(self) -> str:
        picked = self.meant.findText(self.program.text())
        return self.program.text() if picked < 0 else str(self.meant.itemData(picked))

    def _judge(self, *, right: bool) -> None:
        if self._row is None or (not right and self._read_words()):
            return
        severity = None if right else self.severity.currentData()
        try:
            meant = labelling.read_label("" if right else self._typed(), self._moment.world)
            self._review.verdicts.add(
                self._row,
                right=right,
                reviewer=self.reviewer,
                program=meant.program,
                must_not_act=meant.must_not_act,
                severity=severity and Severity(severity),
                note=self.note.text(),
                sampling=self._sampling(),
            )
        except InputError as error:
            self._tell(f"Not saved: {error}", "bad")
            return
        self._tell("")
        self.judged.emit(self._row)

    def _read_words(self) -> bool:
        """Whether there are plain words to read. The reviewer sees their program before it is saved."""
        words, moment = self._typed(), self._moment
        if not labelling.is_plain_words(words):
            return False
        self._tell("Reading your words…")
        self._worker.run(
            lambda: labelling.program_for(words, moment, self._setup.parser),
            partial(self._show_reading, moment),
            lambda error: (
                self._tell(f"Not saved: {report_fault(error)}", "bad")
                if moment is self._moment
                else None
            ),
        )
        return True

    def _show_reading(self, moment: Moment, program: Program) -> None:
        if moment is self._moment:
            self._offer(program)
            self.meant.setCurrentIndex(self.meant.count() - 1)
            self.program.setCursorPosition(0)
            self._tell("If that is what was meant, press Wrong to save it.", "warn")

    def _tell(self, text: str, role: str = "quiet") -> None:
        set_text(self.status, text, role)
