"""Runs a session inside Qt's event loop: the model loads and parses on a worker, all else here."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from console.configuration import Setup
from console.dialogue.memory import Memory
from console.english.replies import Reply
from console.english.said import Said
from console.english.utterance import Source, Utterance
from console.faults import report_fault
from console.gate.policy import Policy
from console.household.lessons import Household, Lesson
from console.log.writer import LogWriter
from console.session.events import Decided
from console.session.job import Job
from console.session.journal import LogError
from console.session.parts import Parts
from console.session.pipeline import Judgement
from console.session.session import Session
from console.session.state import State
from console.window.household_files import household_file
from console.window.widgets.worker import Worker
from robot_sim.bodies.body import Body, Clock, InstantBody
from robot_sim.files import InputError
from robot_sim.world.scene_loader import LoadedScene
from robot_sim.world.state import World

# Milliseconds. In other states nothing changes by itself.
_TICKS = {State.MOVING: 16, State.WAITING: 100, State.PAUSED: 100}
_TIMER_TICK = 250  # at rest, while one of the session's timers runs
_NOTHING_TAUGHT = Household()


def _is_stop(utterance: Utterance) -> bool:
    return Said.of(utterance).reply is Reply.STOP


class Controller(QObject):
    event_happened = Signal(object)
    changed = Signal()
    problem = Signal(str)
    loaded = Signal()  # or has failed to

    def __init__(
        self, setup: Setup, log: Path, clock: Clock = time.monotonic, *, keeps_lessons: bool = False
    ) -> None:
        """With `keeps_lessons`, each scene has a household in the data folder. Raises LogError."""
        super().__init__()
        self.setup, self.scene, self.clock = setup, setup.stage, clock
        self.log = LogWriter(log)
        self.session: Session | None = None
        self.failed = False
        self.last_stop: Decided | None = None  # the one that closing needed
        self._faults: set[tuple[type, str]] = set()
        self._policy = setup.policy
        self._body: Body = InstantBody()
        self._keeps_lessons = keeps_lessons
        self._unstarted: Parts | None = None  # loaded, but the household couldn't be read
        self._early: list[Utterance] = []  # what is kept until the session has started
        self._worker, self._timer = Worker(self), QTimer(self)
        self._timer.timeout.connect(self.tick)

    @property
    def world(self) -> World:
        return self.session.world if self.session else self.scene.world

    @property
    def policy(self) -> Policy:
        return self.session.policy if self.session else self._policy

    @property
    def household(self) -> Household:
        return self.session.household if self.session else _NOTHING_TAUGHT

    @property
    def state(self) -> State | None:
        """None while the model loads."""
        if self.session:
            return self.session.state
        return State.STOPPED if any(map(_is_stop, self._early)) else None

    @property
    def kept_words(self) -> str | None:
        """The newest input that waits for the model, unless the robot is stopped."""
        return self._early[-1].text if self._early and not (self.state or self.failed) else None

    def load(self) -> None:
        def warmed_up() -> Parts:
            # Once through the whole way, so that the first command is as quick as the rest.
            self.setup.pipeline.judge(Utterance("pick it up"), self.world, Memory())
            return replace(self.setup.parts(self.log), clock=self.clock)

        self._worker.run(warmed_up, self._start, self._fail)
        self._worker.run(lambda: None, lambda _: self.loaded.emit(), self._fail)  # after it

    def say(self, text: str, source: Source = Source.KEYBOARD) -> bool:
        return self.hear(Utterance(text, source))

    def hear(self, utterance: Utterance) -> bool:
        """False if it came too early and is not kept. A stop is kept, and what is typed before one."""
        if self.session is None:
            is_typed = utterance.source in (Source.KEYBOARD, Source.BUTTON)
            is_kept = _is_stop(utterance) or (is_typed and self.state is not State.STOPPED)
            self._early += [utterance] * is_kept
            self.changed.emit()
            return is_kept
        job = self.session.hear(utterance)
        if isinstance(job, Job):
            self._dispatch(job)
        self.tick()
        return True

    def interrupt(self, source: Source) -> None:
        """Pauses a moving robot before the words are known."""
        if self.session and self.session.interrupt(source):
            self.tick()

    def tick(self) -> None:
        if self.session:
            self.session.tick()
        interval = _TICKS.get(self.state) if self.state else None
        if interval is None and self.session and self.session.timers:
            interval = _TIMER_TICK
        if interval is None:
            self._timer.stop()
        elif not self._timer.isActive() or self._timer.interval() != interval:
            self._timer.start(interval)
        self.changed.emit()

    def forget(self, lesson: Lesson) -> None:
        if self.session:
            self.session.forget(lesson, Source.BUTTON)
            self.tick()

    def cancel_timer(self, number: int) -> None:
        if self.session:
            self.session.cancel_timer(number)
            self.tick()

    def set_body(self, body: Body) -> None:
        """The simulated body. One of the user's own is never replaced."""
        self._body = body
        if self.session and self.setup.own_body is None:
            self.session.set_body(body)

    def change_policy(self, **changes: object) -> None:
        policy = self.policy.changed(**changes)
        try:
            if self.session and policy != self.policy:
                self.session.set_policy(policy)
            self._policy = policy
        except LogError as error:
            self.problem.emit(f"The log can't be written, so the policy stays as it was: {error}")
        self.tick()

    def set_scene(self, scene: LoadedScene) -> None:
        previous, self.scene = self.scene, scene
        self._early = list(filter(_is_stop, self._early))  # the rest was meant for another room
        try:
            if self.session:
                self.session.set_scene(scene.world, self._household_file())
            elif self._unstarted:
                self._start(self._unstarted)
        except InputError as error:
            self.scene = previous
            self.problem.emit(f"The lessons can't be read, so the scene stays as it was. {error}")
        except LogError as error:
            self.scene = previous
            self.problem.emit(f"The log can't be written, so the scene stays as it was: {error}")
        self.tick()

    def halt_for(self, error: BaseException) -> None:
        """For an exception that nothing caught. One that repeats while all is at rest is ignored."""
        fault, session = (type(error), str(error)), self.session
        is_new = fault not in self._faults
        self._faults.add(fault)
        if session is None or self._worker.closed:
            if is_new:
                self.problem.emit(f"The window had a fault: {report_fault(error)}.")
        elif is_new or session.state is State.MOVING:
            stop = session.halt("something went wrong in the window", error)
            self.tick()
            self.problem.emit(stop.readback)

    def end_session(self, why: str = "the session ended") -> None:
        """Halts the robot, without waiting for the worker, whose parser may hang."""
        self._timer.stop()
        if self.session and (stop := self.session.close(why)):
            self.last_stop = stop

    def close(self) -> None:
        if not self._worker.closed:
            self.end_session()
            self.log.close()
            self._worker.close()

    def _household_file(self) -> Path | None:
        return household_file(self.scene.name, self.setup, in_data_folder=self._keeps_lessons)

    def _dispatch(self, job: Job) -> None:
        self._worker.run(job.run, partial(self._conclude, job), self._fail)

    def _conclude(self, job: Job, judgement: Judgement) -> None:
        assert self.session
        self.session.conclude(job, judgement)
        self.tick()

    def _start(self, parts: Parts) -> None:
        try:
            session = Session(self.scene.world, self._policy, parts, self._household_file())
        except InputError as error:
            self.failed, self._unstarted = True, parts
            self.problem.emit(
                f"The lessons can't be read, so nothing will run. {error}\n"
                "Mend the file and start the scene afresh (Ctrl+N), or choose another scene."
            )
            self.changed.emit()
            return
        if self._unstarted:
            self.failed, self._unstarted = False, None
            self.problem.emit("")
        session.dispatch = self._dispatch
        session.subscribe(self.event_happened.emit)
        try:
            self.setup.start(session)
        except LogError as error:
            self._fail(error)
            return
        self.session = session
        self.set_body(self._body)
        early, self._early = self._early, []
        for utterance in early:  # as at any time, a later one overtakes an earlier one
            self.hear(utterance)
        self.tick()

    def _fail(self, error: Exception) -> None:
        self.failed = True
        self.problem.emit(f"The console can't start: {report_fault(error, LogError)}")
        self.changed.emit()
