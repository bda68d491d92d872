"""The room as it was, with the controls that play the timeline."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from console.review.replaying import Moment, after
from console.window.preferences import Preferences
from console.window.widgets.builders import button, column, named, row
from console.window.world.marks import Marks, marks_for, under_rules
from console.window.world.world_view import WorldView
from robot_sim.world.plain_world import plain_world

_STEP, _DECISION = 450, 1400  # ms on screen at normal speed


class Playback(QWidget):
    """`move` goes a number of entries on, and says whether there was one."""

    def __init__(self, preferences: Preferences, move: Callable[[int], bool]) -> None:
        super().__init__()
        self._move, self._moment, self._shown_steps = move, Moment(), 0
        self.world = plain_world(())
        self.view = WorldView(self.world, preferences)
        self.view.setMinimumSize(420, 200)
        self.view.map.setMinimumSize(420, 200)
        self.play = button("▶ Play", self._toggle, name="Play or pause")
        self.seek = named(QSlider(Qt.Orientation.Horizontal), "Seek")
        self.speed = named(QComboBox(), "Speed")
        for speed in (0.5, 1, 2, 4, 8):
            self.speed.addItem(f"{speed:g}\N{MULTIPLICATION SIGN}", speed)
        self.speed.setCurrentIndex(1)
        back, step = button("◀ Back", lambda: move(-1)), button("Step ▶", self.step)
        controls = row(back, self.play, step, self.speed, (self.seek, 1))
        self.setLayout(column((self.view, 1), controls))
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._play_on)
        self.view.swapped.connect(self._show_world)
        QTimer.singleShot(50, self, self.view.choose)

    def display(self, moment: Moment) -> None:
        self._moment, self._shown_steps = moment, 0
        self._show_world()

    def show_outcome(self) -> None:
        """The room as this entry's plan left it."""
        self._shown_steps = len(self._moment.steps)
        self._show_world()

    def step(self) -> bool:
        """One step of the plan, or on to the next entry. False at the end."""
        if self._shown_steps < len(self._moment.steps):
            self._shown_steps += 1
            self._show_world()
            return True
        return self._move(1)

    def close_down(self) -> None:
        self._timer.stop()
        self.view.close_down()

    def _show_world(self) -> None:
        # Where a record has no room, an empty one is shown, never that of the record before.
        moment, world = self._moment, self._moment.world or plain_world(())
        for stepped in moment.steps[: self._shown_steps] if moment.world else ():
            world = after(world, stepped)
        self.world = world
        self.view.body_for(world)
        marked = moment.decided and moment.world
        marks = marks_for(moment.decided) if moment.decided and marked else Marks()
        self.view.display(world, replace(marks, ruled=under_rules(moment.household, world)))

    def _toggle(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self.play.setText("▶ Play")
        else:
            self._play_on()

    def _play_on(self) -> None:
        going = self.step()
        self.play.setText("❚❚ Pause" if going else "▶ Play")
        if going:
            pause = _STEP if self._shown_steps else _DECISION
            self._timer.start(round(pause / self.speed.currentData()))
