"""Plays a demo in the real window, with captions and a presenter's controls."""

from contextlib import closing

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from console.demo.plan_clock import PlanClock
from console.demo.rehearsal import mismatch, prepare, rehearse
from console.demo.script import Demo, DemoStep
from console.english.utterance import Source
from console.gate.rules import Decision, Rule
from console.log.reader import LogReader
from console.review.timeline.reading import read_timeline
from console.session.events import Decided, Event, Finished
from console.session.journal import LogError
from console.session.state import State
from console.window.operator.main_window import MainWindow
from console.window.review.review_window import ReviewWindow
from console.window.stage.caption import CaptionPanel
from console.window.widgets.percent import percent
from robot_sim.files import InputError

REPLY_TIMEOUT = 600.0  # seconds for a reply, so that a presenter can talk over a readback
_SECONDS_A_WORD = 0.4
_SECONDS_TO_LOOK = 4.5  # at what came of a step
_KEYS = "Page Down goes on, and Page Up goes back."


class Tour(QObject):
    def __init__(self, demo: Demo, window: MainWindow) -> None:
        super().__init__(window)
        self._demo, self._window, self._controller = demo, window, window.controller
        self._scene = window.controller.scene
        window.controller.change_policy(timeout=REPLY_TIMEOUT)
        self._policy = window.controller.policy
        self.position = 0  # how many steps have been played
        self.review: ReviewWindow | None = None
        self._wanted = self._expecting = self._off_script = False
        self._outcome: Decided | None = None  # of the step that was last played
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

    def next(self) -> None:
        """The step is played as soon as the robot is ready for it."""
        self._wanted = self.position < len(self._demo.steps)
        self.poll()

    def back(self) -> None:
        self._go_to(self._at_rest_before(max(self.position - 1, 0)))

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
        self._show()
        self._close_review()
        try:
            prepare(step, self._controller.session, self._scene.world)
        except LogError as error:
            self._window.notify(f"The log can't be written: {error}")
        self._controller.tick()
        if step.say:
            self._expecting = True
            self._controller.say(step.say, Source.DEMO)
        if step.review:
            self._open_review()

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
        self._close_review()
        controller.set_scene(self._scene)
        if session.state is State.STOPPED:
            controller.say("reset", Source.DEMO)
            controller.set_scene(self._scene)
        controller.change_policy(**self._policy.model_dump())
        self._window.recorder.restart()
        self._window.notify("")
        try:
            for _ in rehearse(self._demo.steps[:position], session, self._scene.world):
                pass
        except LogError as error:
            self._window.notify(f"The log can't be written: {error}")
        self._window.voice.output.cut()
        self.position, self._off_script = position, False
        self._show()
        controller.tick()
        if position and self._demo.steps[position - 1].review:
            self._open_review()

    def _open_review(self) -> None:
        """Inside the window, below the caption, at the last loss that the gate would have held."""
        path = self._controller.log.path
        try:
            with closing(LogReader(path)) as log:
                entries = read_timeline(log)
            self.review = ReviewWindow(path, self._window.preferences, self._window)
        except InputError as error:
            self._window.notify(str(error))
            return
        self.review.setWindowFlags(Qt.WindowType.Widget)
        self.review.menuBar().hide()
        if (contents := self.review.centralWidget()) and (layout := contents.layout()):
            layout.setContentsMargins(0, 0, 0, 0)
        self._window.arrangement.cover(self.review)
        own = [entry for entry in entries if entry.session == entries[-1].session]
        incidents = [entry for entry in own if entry.rule == Rule.UNGATED and entry.losses]
        if own:
            self.review.show_record((incidents or own)[-1].seq)
            self.review.page.playback.show_outcome()

    def _close_review(self) -> None:
        review, self.review = self.review, None
        if review:
            self._window.arrangement.cover(None)
            self._window.line.setFocus()
            review.close()
            review.deleteLater()

    def _on_event(self, event: Event) -> None:
        self._plan.follow(event)
        if isinstance(event, Finished) or (
            isinstance(event, Decided) and event.decision is Decision.EXECUTE
        ):
            self._changed_at = self._controller.clock()
        if not isinstance(event, Decided) or event.source is Source.CONSOLE:
            return
        if event.source is Source.DEMO:
            self._outcome = event
        else:
            self._off_script, self._wanted = True, False
            self.autoplay.setChecked(False)
            self._close_review()  # a robot that may move is never out of sight

    def _show(self) -> None:
        demo, number = self._demo, self.position
        self._shown_at = self._controller.clock()
        chapter = demo.chapter_at(number - 1) if number else demo.title
        caption = demo.steps[number - 1].caption if number else f"{demo.about} {_KEYS}".strip()
        caption = caption.replace("{threshold}", percent(self._controller.policy.threshold))
        self.panel.show_step(chapter, caption, number, len(demo.steps))
