"""Plays a demo in the real window, with captions and a presenter's controls."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from console.demo.curve import read_curve
from console.demo.incident import Incident
from console.demo.plan_clock import PlanClock
from console.demo.rehearsal import mismatch, prepare, rehearse
from console.demo.rewording import changes_the_scene, reworded
from console.demo.script import Demo, DemoStep
from console.english.utterance import Source
from console.gate.rules import Decision
from console.session.events import Decided, Event, Finished
from console.session.journal import LogError
from console.session.state import State
from console.window.operator.main_window import MainWindow
from console.window.review.chart_view import ChartView
from console.window.review.review_window import ReviewWindow
from console.window.stage.caption import CaptionPanel
from console.window.stage.incident_view import show_incident
from console.window.widgets.percent import percent
from robot_sim.files import InputError
from robot_sim.world.steps import Release

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from console.review.report.charts import ChartStyle

REPLY_TIMEOUT = 600.0  # seconds for a reply, so that a presenter can talk over a readback
_SECONDS_A_WORD = 0.4
_SECONDS_TO_LOOK = 4.5  # at what came of a step
_KEYS = "Press Page Down to go on."
_AFTER_THE_END = "This is not in the script. The strip shows what the console makes of it."
_OWN_WORDS = f"{_AFTER_THE_END} Page Down goes on with the story, and Page Up goes back to it."


class Tour(QObject):
    def __init__(self, demo: Demo, window: MainWindow) -> None:
        super().__init__(window)
        self._demo, self._window, self._controller = demo, window, window.controller
        self._scene = window.controller.scene
        window.controller.change_policy(timeout=REPLY_TIMEOUT)
        self._policy = window.controller.policy
        self.position = 0  # how many steps have been played
        self._incident = Incident(self._controller.log.path)
        self._cover: QWidget | None = None
        self._had_strip: bool | None = None  # None while the console is shown as usual
        self._usual_hint = window.line.placeholderText()
        self._wanted = self._expecting = self._off_script = False
        self._can_rejoin = True  # nothing has been done or taught off the script
        self._outcome: Decided | None = None  # of the step that was last played
        self._last_run: tuple[str, ...] = ()  # the things and places of the last plan
        self._shown_at = self._changed_at = self._controller.clock()
        self._plan = PlanClock()
        self.panel = CaptionPanel(
            restart=self.restart, back=self.back, autoplay=self.poll, onwards=self.next
        )
        self.caption, self.autoplay = self.panel.text, self.panel.autoplay
        window.present(self.panel)
        for keys, act in (
            ("PgDown", self.next),
            ("PgUp", self.back),
            ("F5", self.restart),
            ("F6", self.autoplay.click),
        ):
            QShortcut(QKeySequence(keys), window, autoRepeat=False).activated.connect(act)
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(self.poll)
        window.controller.event_happened.connect(self._on_event)
        window.setWindowTitle(demo.title)
        self._show()

    @property
    def busy(self) -> bool:
        return self._wanted or self._expecting

    @property
    def review(self) -> ReviewWindow | None:
        return self._cover if isinstance(self._cover, ReviewWindow) else None

    def next(self) -> None:
        """The step is played as soon as the robot is ready for it."""
        self._wanted = self.position < len(self._demo.steps)
        self.poll()

    def back(self) -> None:
        """Off the script, it goes back to where the script was left."""
        self._go_to(self._at_rest_before(max(self.position - (not self._off_script), 0)))

    def restart(self) -> None:
        self.autoplay.setChecked(False)
        self._go_to(0)

    def poll(self) -> None:
        """Plays the next step, if it is due."""
        controller, steps = self._controller, self._demo.steps
        if controller.session and controller.state is not State.THINKING:
            self._check_outcome()
            if self.position == len(steps):
                self.autoplay.setChecked(False)
            elif self._is_due(steps[self.position]):
                if self._off_script:  # a scripted "yes" must never confirm the presenter's command
                    self._go_to(self._at_rest_before(self.position))
                    self._wanted = True
                else:
                    self._play(steps[self.position])
        under_way = controller.state in (State.MOVING, State.THINKING)
        needed = self.busy or self.autoplay.isChecked() or under_way
        self._timer.start() if needed else self._timer.stop()

    def _is_due(self, step: DemoStep) -> bool:
        now = self._controller.clock()
        if self._controller.state is State.MOVING:
            # An interruption keeps its own time, so that it can't come late.
            seconds = (now - self._changed_at) * self._window.preferences.speed
            come = max(seconds, self._plan.seconds)
            return not self._off_script and step.after is not None and come >= step.after
        reading = _SECONDS_TO_LOOK + _SECONDS_A_WORD * len(self.caption.text().split())
        seen = now > max(self._shown_at + reading, self._changed_at + _SECONDS_TO_LOOK)
        talking = self._window.voice.output.talking
        return self._wanted or (self.autoplay.isChecked() and seen and not talking)

    def _at_rest_before(self, position: int) -> int:
        """An interruption needs a moving robot, so it is approached from the step before."""
        steps = self._demo.steps
        while 0 < position < len(steps) and steps[position].after is not None:
            position -= 1
        return position

    def _play(self, step: DemoStep) -> None:
        assert self._controller.session
        self._wanted, self._outcome, self.position = False, None, self.position + 1
        self._clear_the_stage()
        with self._reporting():
            prepare(step, self._controller.session, self._scene.world, self._incident)
        self._show()
        self._controller.tick()
        if step.say:
            self._expecting = True
            self._controller.say(step.say, Source.DEMO)
        self._set_the_stage()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except LogError as error:
            self._window.notify(f"The log can't be written: {error}")
        except InputError as error:
            self._window.notify(f"This step can't be played: {error}")

    def _check_outcome(self) -> None:
        """Not at the first decision: words pause a moving robot before they are judged."""
        if self._expecting:
            self._expecting, step = False, self._demo.steps[self.position - 1]
            if not self._off_script and (problem := mismatch(step, self._outcome)):
                self._window.notify(f"This step {problem}. F5 restarts the tour.")

    def _go_to(self, position: int) -> None:
        """From the start again, through the gate, but without the waiting."""
        controller, session = self._controller, self._controller.session
        if session is None:
            return
        self._wanted = self._expecting = False
        self._clear_the_stage()
        controller.set_scene(self._scene)
        if session.state is State.STOPPED:
            controller.say("reset", Source.DEMO)
            controller.set_scene(self._scene)
        controller.change_policy(**self._policy.model_dump())
        self._window.recorder.restart()
        self._window.notify("")
        with self._reporting():
            for _ in rehearse(
                self._demo.steps[:position], session, self._scene.world, self._incident
            ):
                pass
        self._window.voice.output.cut()
        self.position, self._off_script, self._can_rejoin = position, False, True
        self._show()
        controller.tick()
        if position:
            self._set_the_stage()

    def _set_the_stage(self) -> None:
        """With what the last step shows in the place of the console."""
        step, window = self._demo.steps[self.position - 1], self._window
        if step.review:
            self._open_review(step)
        elif step.show == "curve":
            self._cover = ChartView("The threshold's trade-off", self._plot_curve)
        elif step.show == "room":
            window.point_out(self._last_run)
        elif step.mode and not step.say:  # the last story was of another gate
            window.strip.tell(None, {})
        if self._cover or step.show:
            self._had_strip = not window.strip.isHidden()
            window.strip.hide()
            window.arrangement.cover(self._cover, wide=True)
            self.panel.set_large(large=step.show == "room")
            window.line.setFocus()

    def _plot_curve(self, style: "ChartStyle") -> "Figure":
        from console.window.stage.curve_chart import curve_chart  # noqa: PLC0415 - slow to import

        return curve_chart(read_curve(), self._controller.policy.threshold, style)

    def _open_review(self, step: DemoStep) -> None:
        with self._reporting():
            window = self._window
            self._cover = ReviewWindow(self._controller.log.path, window.preferences, window)
            show_incident(self._cover, self._incident.fixed if step.fix else None)

    def _clear_the_stage(self) -> None:
        if self._had_strip is None:
            return
        self._window.arrangement.cover(None)
        self._window.strip.setVisible(self._had_strip)
        self._window.line.setFocus()
        self.panel.set_large(large=False)
        cover, self._cover, self._had_strip = self._cover, None, None
        if cover:
            cover.close()
            cover.deleteLater()

    def _on_event(self, event: Event) -> None:
        self._plan.follow(event)
        if isinstance(event, Finished) or (
            isinstance(event, Decided) and event.decision is Decision.EXECUTE
        ):
            self._changed_at = self._controller.clock()
        if isinstance(event, Decided) and event.decision is Decision.EXECUTE:
            self._last_run = (
                *event.affected,
                *(s.place for s in event.steps[-1:] if isinstance(s, Release) and s.place),
            )
        if not isinstance(event, Decided) or event.source is Source.CONSOLE:
            return
        if event.source is Source.DEMO:
            self._outcome = event
            return
        self._wanted = False
        self.autoplay.setChecked(False)
        self._clear_the_stage()  # a robot that may move is never out of sight
        # Off the script, a no is to another question than the script's.
        is_other_no = self._off_script and event.decision is Decision.CANCEL
        may_count = self._can_rejoin and not (self._expecting or is_other_no)
        if may_count and (found := reworded(self._demo.steps, self.position, event)):
            self.position, self._off_script = found.played, False
            self._show(found.caption)
        else:
            self._off_script = True
            self._can_rejoin &= not changes_the_scene(event)
            self._show()

    @property
    def _next_line(self) -> DemoStep | None:
        following = self._demo.steps[self.position : self.position + 1]
        return next((step for step in following if step.is_only_a_line and self._can_rejoin), None)

    def _show(self, caption: str | None = None) -> None:
        demo, number, fixed = self._demo, self.position, self._incident.fixed
        self._shown_at = self._controller.clock()
        chapter = demo.chapter_at(number - 1) if number else demo.title
        if caption is None:
            caption = demo.steps[number - 1].caption if number else f"{demo.about} {_KEYS}".strip()
        if self._off_script:  # the step's caption might be false of it
            chapter, caption = (
                "In your own words",
                _OWN_WORDS if number < len(demo.steps) else _AFTER_THE_END,
            )
        caption = caption.replace("{threshold}", percent(self._controller.policy.threshold))
        caption = caption.replace("{proof}", fixed.summary if fixed else "")
        self.panel.show_step(chapter, caption, number, len(demo.steps))
        step = self._next_line
        hint = f"Next: “{step.say}”, or type it your way" if step else self._usual_hint
        self._window.line.setPlaceholderText(hint)
