"""Takes one participant through a study: consent, instructions, practice and trials."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QMainWindow, QPushButton, QStackedWidget

from console.study.records import Answer
from console.study.sitting import Sitting
from console.study.study_file import Condition
from console.window.study.prompt_panel import ARMING, PromptPanel
from console.window.widgets.builders import (
    boxed,
    button,
    clear,
    column,
    label,
    progress_bar,
    row,
    set_text,
)
from console.window.widgets.scrolled import Scrolled
from console.window.world.map_view import MapView
from console.window.world.marks import Marks, marks_for
from console.window.world.preview import preview_of
from console.window.world.room_widget import Showing
from robot_sim.files import InputError

_HOW = {
    Condition.GLOSS: "In this part, the robot says your command back in its own words. "
    "Answer Yes if that is what you meant, and No if it isn't.",
    Condition.LIST: "In this part, the robot lists what it thinks you may have meant. "
    "Pick the one that you meant. If none is right, type your command in other words.",
    Condition.QUESTION: "In this part, the robot asks you a question before it acts. "
    "Let it go ahead only with what you meant. If it offers two things, pick one, or neither.",
}
_PAGE_WIDTH = 760  # pixels, so that a line of text stays readable


class ParticipantWindow(QMainWindow):
    """It shows no confidence, and outside practice it never tells whether an answer was right."""

    def __init__(self, sitting: Sitting, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._sitting, self._clock, self._asked_at = sitting, clock, 0.0
        self._told: tuple[Condition, bool] | None = None  # the part that was last introduced
        self._status, self._progress = label(role="quiet"), progress_bar("Progress")
        self.problem = label(role="alarm")
        self.problem.hide()
        self._pages = QStackedWidget()
        self._text_page, self._trial_page = self._build_text_page(), self._build_trial_page()
        self._pages.addWidget(self._text_page)
        self._pages.addWidget(self._trial_page)
        rows = self._status, self._progress, self.problem, (self._pages, 1)
        self.setCentralWidget(boxed(column(*rows, margins=(14,) * 4)))
        study = sitting.material.study
        self.setWindowTitle(study.title)
        self.resize(1200, 680)
        if sitting.has_consented:
            self._tell("Welcome back", study.instructions, {"Go on": self._next})
        else:
            answers = {"I don't agree": self.close, "I agree to take part": self._consent}
            self._tell(study.title, study.consent, answers)

    def _build_text_page(self) -> QFrame:
        self.heading, self.passage, self._choices = label(role="readback"), label(), row()
        self._scrolled = Scrolled(boxed(column(self.heading, self.passage, None, spacing=14)))
        self.buttons = boxed(self._choices)
        page = boxed(column(self._scrolled, self.buttons, spacing=18, margins=(24,) * 4), "panel")
        page.setMaximumWidth(_PAGE_WIDTH)
        return boxed(column(None, row(None, (page, 100), None), None))

    def _build_trial_page(self) -> QFrame:
        self.room, self.said = MapView(self._sitting.material.world), label(role="readback")
        self.say, self.panel = button("Say it", self._ask, "answer"), PromptPanel()
        self.say.setAutoDefault(True)
        self.panel.answered.connect(self._answer)
        self.feedback, self.onward = label(role="notice"), button("Next", self._next, "answer")
        self.onward.setAutoDefault(True)
        command = boxed(column(label("YOU SAY", "quiet"), self.said, margins=(14,) * 4), "panel")
        side = column(command, self.say, self.panel, self.feedback, self.onward, None, spacing=12)
        return boxed(row((self.room, 3), (side, 2), spacing=14))

    def _tell(self, heading: str, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        self.heading.setText(heading)
        self.passage.setText(text)
        self._scrolled.verticalScrollBar().setValue(0)
        clear(self._choices)
        made = [button(name, act, "answer") for name, act in answers.items()]
        for each in made:
            self._choices.addWidget(each)
        self._show(self._text_page)
        self._offer(made)

    def _offer(self, buttons: list[QPushButton]) -> None:
        """After a pause, so that a double click skips nothing. Among several, none is the default."""

        def arm() -> None:
            for each in buttons:
                each.setEnabled(True)
                each.setAutoDefault(True)
            (buttons[0] if len(buttons) == 1 else self._pages).setFocus()

        self._pages.setFocus()
        for each in buttons:
            each.setEnabled(False)
            each.show()
        QTimer.singleShot(ARMING, buttons[0], arm)

    def _show(self, page: QFrame, *, practice: bool = False) -> None:
        sitting = self._sitting
        total = sum(not step.practice for step in sitting.steps)
        done = total - sum(not step.practice for step in sitting.left)
        where = f"Command {done + 1} of {total}. " if page is self._trial_page else ""
        self._status.setText(
            f"{'Practice. ' if practice else where}Your pseudonym is {sitting.pseudonym}."
        )
        self._progress.setValue(round(100 * done / max(total, 1)))
        self._pages.setCurrentWidget(page)

    def _consent(self) -> None:
        try:
            self._sitting.consent()
        except (InputError, OSError) as error:
            self._complain(error)
        else:
            self.problem.hide()
            self._tell(
                "What to do", self._sitting.material.study.instructions, {"Go on": self._next}
            )

    def _next(self) -> None:
        sitting, study = self._sitting, self._sitting.material.study
        if not sitting.left:
            keep = f"Keep your pseudonym, {sitting.pseudonym}, in case you want to ask about your answers."
            self._tell("You have finished", f"{study.debrief}\n\n{keep}", {"Close": self.close})
            return
        step = sitting.left[0]
        if self._told == (step.condition, step.practice):
            self._present()
            return
        self._told = step.condition, step.practice
        order = list(dict.fromkeys(each.condition for each in sitting.steps))
        part = f"Part {order.index(step.condition) + 1} of {len(order)}"
        if step.practice:
            what = "Practice comes first. It doesn't count, and you are told how you did."
        else:
            what = "From here on your answers count, and you aren't told how you did."
        start = "Start the practice" if step.practice else "Start"
        self._tell(part, f"{_HOW[step.condition]}\n\n{what}", {start: self._present})

    def _present(self) -> None:
        """The command comes alone first, so that the time to read it isn't counted."""
        self.said.setText(f"“{self._sitting.prompt.said}”")
        self._display(Showing(self._sitting.material.world))
        for part in (self.panel, self.feedback, self.onward):
            part.hide()
        self._show(self._trial_page, practice=self._sitting.left[0].practice)
        self._offer([self.say])

    def _ask(self) -> None:
        prompt = self._sitting.prompt
        self.say.hide()
        world, decided, marks = self._sitting.material.world, prompt.decided, Marks()
        if decided:
            marks = replace(marks_for(decided), preview=preview_of(decided, world))
        self._display(Showing(world, marks, "asking"))
        self.panel.setEnabled(True)
        self.panel.ask(prompt)
        self._asked_at = self._clock()

    def _display(self, showing: Showing) -> None:
        self.room.showing = showing
        self.room.update()

    def _answer(self, picked: int | None, rewritten: str | None) -> None:
        try:
            answer = self._sitting.answer(picked, self._clock() - self._asked_at, rewritten)
        except OSError as error:
            self._complain(error)
            return
        self.problem.hide()
        self.panel.setEnabled(False)
        if answer.practice:
            set_text(self.feedback, _feedback(answer))
            self._offer([self.onward])
        else:
            self._next()

    def _complain(self, error: InputError | OSError) -> None:
        why = error.strerror if isinstance(error, OSError) else error
        set_text(
            self.problem, f"That wasn't saved ({why}). Please tell the researcher, then try again."
        )


def _feedback(answer: Answer) -> str:
    if answer.choice:
        if answer.choice.right:
            return "Right: that is what you said."
        return (
            "Not quite: the robot had misunderstood, and would now do something else than you said."
        )
    if any(choice.right for choice in answer.choices):
        return "Not quite: the robot had offered just what you said."
    return "Right: the robot had misunderstood you."
