"""The running timers and what has been learnt, each with a button that removes it."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from console.gate.command import Timer
from console.household.lessons import Household, Lesson
from console.household.wording import source_of, stated
from console.window.operator.card import ARMING
from console.window.widgets.builders import boxed, button, clear, column, label, named, row
from console.window.widgets.scrolled import Scrolled
from robot_sim.world.naming import capitalised
from robot_sim.world.state import World

_TALLEST = 0.4  # of the column that it stands in


class HouseholdPanel(QFrame):
    forgotten = Signal(object)  # a lesson
    cancelled = Signal(int)  # a timer's number

    def __init__(self) -> None:
        super().__init__()
        named(self, "Lessons and timers", role="panel")
        self._household: Household | None = None
        self._clocks: dict[int, QLabel] = {}
        self._timers, self._lessons = column(spacing=4), column(spacing=4)
        self.title = label(role="title")
        self.lessons = boxed(column(self.title, self._lessons, spacing=4))
        self._list = boxed(
            column(self._timers, self.lessons, None, spacing=6, margins=(12, 4, 8, 4))
        )
        self.setLayout(column(Scrolled(self._list), margins=(1, 4, 1, 4)))
        self._arming = QTimer(self, singleShot=True, interval=ARMING)
        self.lessons_wanted = True  # timers are always shown, since they will move the robot
        self.has_file = False  # without one, no lesson lasts
        self.names_sources = True  # who gave a lesson, and when
        self.hide()

    def display(self, household: Household, timers: tuple[Timer, ...], world: World) -> None:
        if household is not self._household:
            self._list_lessons(household, world)
        if [timer.number for timer in timers] != [*self._clocks]:
            self._list_timers(timers)
        for timer in timers:
            self._clocks[timer.number].setText(_countdown(timer.seconds))
        has_lessons = self.lessons_wanted and bool(household.lessons)
        self.lessons.setVisible(has_lessons)
        self.setVisible(has_lessons or bool(timers))
        if beside := self.parentWidget():
            self.setMaximumHeight(round(_TALLEST * beside.height()))

    def _list_lessons(self, household: Household, world: World) -> None:
        self._household = household
        self.title.setText(f"Learnt ({len(household.lessons)})")
        clear(self._lessons)
        for lesson in reversed(household.lessons):
            self._lessons.addWidget(self._lesson_row(lesson, world))

    def _lesson_row(self, lesson: Lesson, world: World) -> QWidget:
        text = capitalised(stated(lesson, world))
        lasts = "For good" if lesson.lasting and self.has_file else "For now"
        given = source_of(lesson) if self.names_sources else ""
        source = label(", ".join(filter(None, (lasts, given))), "quiet")
        forget = partial(self._remove, partial(self.forgotten.emit, lesson))
        remove = button("Forget", forget, "small", f"Forget: {text}")
        return boxed(row((column(label(text), source, spacing=0), 1), remove))

    def _list_timers(self, timers: tuple[Timer, ...]) -> None:
        clear(self._timers)
        self._clocks = {timer.number: label(role="tag-accent", wrap=False) for timer in timers}
        for timer in timers:
            cancel = partial(self._remove, partial(self.cancelled.emit, timer.number))
            remove = button("Cancel", cancel, "small", f"Cancel the timer to {timer.order}")
            order = label(capitalised(timer.order))
            self._timers.addWidget(boxed(row(self._clocks[timer.number], (order, 1), remove)))

    def _remove(self, act: Callable[[], object]) -> None:
        """The second half of a double click would land on the row that has moved up."""
        if not self._arming.isActive():
            self._arming.start()
            act()


def _countdown(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
