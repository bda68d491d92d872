"""Plays a demo in the real window, with captions and a presenter's controls."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from console.demo.rehearsal import mismatch, prepare, rehearse
from console.demo.script import Demo, DemoStep
from console.dialogue.utterance import Source
from console.gate.rules import Decision
from console.session.events import Decided, Event, Finished
from console.session.journal import LogError
from console.session.state import State
from console.window.operator.main_window import MainWindow
from console.window.operator.menus import open_log
from console.window.review.review_window import ReviewWindow
from console.window.widgets.builders import boxed, button, label, row

PATIENCE = 600.0  # seconds for a reply, so that a presenter can talk over a readback
_SECONDS_A_WORD = 0.33


class Tour(QObject):
    def __init__(self, demo: Demo, window: MainWindow) -> None:
        super().__init__(window)
        self._demo, self._window, self._controller = demo, window, window.controller
        self._scene = window.controller.stage
        window.controller.change_policy(timeout=PATIENCE)
        self._policy = window.controller.policy
        self._strayed = False
        self.position = 0  # how many steps have been played
        self._wanted, self._expecting, self._since = False, False, 0.0
        self.caption, self._count = label(role="caption"), label(role="quiet", wrap=False)
        self.autoplay = button("Autoplay", self._poll, name="Autoplay (F6)")
        self.autoplay.setCheckable(True)
        controls = (
            button("⟲", self.restart, name="Restart (F5)"),
            button("◀", self.back, name="Back (Page Up)"),
            button("Next ▶", self.next, name="Next (Page Down)"),
        )
        window.layout_.insertWidget(
            0,
            boxed(row((self.caption, 1), self._count, *controls, self.autoplay), "panel", 5),
        )
        for keys, act in (
            ("PgDown", self.next),
            ("PgUp", self.back),
            ("F5", self.restart),
            ("F6", self.autoplay.click),
        ):
            QShortcut(QKeySequence(keys), window, autoRepeat=False).activated.connect(act)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._poll)
        window.controller.event_happened.connect(self._on_event)
        window.setWindowTitle(demo.title)
        self._show()

    @property
    def busy(self) -> bool:
        return self._wanted or self._expecting

    def next(self) -> None:
        """The step is played as soon as the robot is ready for it."""
        self._wanted = self.position < len(self._demo.steps)
        self._poll()

    def back(self) -> None:
        self._go_to(max(self.position - 1, 0))

    def restart(self) -> None:
        self.autoplay.setChecked(False)
        self._go_to(0)

    def _poll(self) -> None:
        state, steps = self._controller.state, self._demo.steps
        if self.position == len(steps):
            self.autoplay.setChecked(False)
        elif self._controller.session and state is not State.THINKING:
            step, passed = steps[self.position], self._controller.clock() - self._since
            read = (
                passed > 2 + _SECONDS_A_WORD * len(self.caption.text().split())
                and not self._window.voice.talker.talking
            )
            if (
                state is State.MOVING
            ):  # an interruption keeps its own time, so that it can't come late
                due = (
                    not self._strayed
                    and step.after is not None
                    and passed * self._window.preferences.speed >= step.after
                )
            else:
                due = self._wanted or (self.autoplay.isChecked() and read)
            if (
                due and self._strayed
            ):  # the script's "yes" must never land on the presenter's command
                self._go_to(self.position)
                self._wanted = True
            elif due:
                self._play(step)
        needed = (
            self._wanted
            or self.autoplay.isChecked()
            or self._controller.state in (State.MOVING, State.THINKING)
        )
        self._timer.start() if needed else self._timer.stop()

    def _play(self, step: DemoStep) -> None:
        assert self._controller.session
        self._wanted, self.position, self._since = (
            False,
            self.position + 1,
            self._controller.clock(),
        )
        self._show()
        try:
            prepare(step, self._controller.session, self._scene.world)
        except LogError as error:
            self._window.notify(f"The log can't be written: {error}")
        if step.say:
            self._expecting = True
            self._controller.say(step.say, Source.DEMO)
        if step.review:
            open_log(self._window, self._controller.log.path)
        self._controller.tick()

    def _go_to(self, position: int) -> None:
        """From the start again, through the gate, but without the waiting."""
        controller, session = self._controller, self._controller.session
        if session is None:
            return
        self._wanted = self._expecting = False
        for review in self._window.findChildren(ReviewWindow):
            review.close()
        controller.set_stage(self._scene)
        if session.state is State.STOPPED:
            controller.say("reset", Source.DEMO)
            controller.set_stage(self._scene)
        controller.change_policy(**self._policy.model_dump())
        for _ in rehearse(self._demo.steps[:position], session, self._scene.world):
            pass
        self._window.voice.talker.cut()
        self._window.notify("")
        self.position, self._since, self._strayed = position, controller.clock(), False
        self._show()
        controller.tick()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Decided) and event.source not in (Source.DEMO, Source.CONSOLE):
            self._strayed, self._wanted = True, False
            self.autoplay.setChecked(False)
        if isinstance(event, Finished) or (
            isinstance(event, Decided) and event.decision is Decision.EXECUTE
        ):
            self._since = self._controller.clock()
        if isinstance(event, Decided) and event.source is Source.DEMO and self._expecting:
            self._expecting = False
            if problem := mismatch(self._demo.steps[self.position - 1], event):
                self._window.notify(f"This step {problem}. F5 restarts the tour.")

    def _show(self) -> None:
        self.caption.setText(
            self._demo.steps[self.position - 1].caption
            if self.position
            else f"{self._demo.title}. Page Down goes on, Page Up back; F5 restarts."
        )
        self._count.setText(f"{self.position} of {len(self._demo.steps)}")
