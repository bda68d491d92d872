"""The session: the one path from any input, through the gate and the log, to the robot."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NoReturn, Self

from console import __version__
from console.dialogue.memory import Memory
from console.english.utterance import Source, Utterance
from console.faults import traceback_of
from console.gate.command import Timer
from console.gate.policy import Policy
from console.household.lessons import Household, Lesson
from console.household.store import HouseholdStore
from console.session import signals
from console.session.events import Checkpoint, Decided, Ended, Event, PolicyChanged, Started
from console.session.job import Job
from console.session.journal import LogError
from console.session.parts import Parts
from console.session.pipeline import Judgement
from console.session.state import State
from console.session.state_machine import StateMachine
from robot_sim.bodies.body import Body
from robot_sim.bodies.guarded import GuardedBody
from robot_sim.world.state import World

_POLL = 0.01  # seconds


class Session:
    """Use it from one thread. `submit` does it all; `hear` and `conclude` let a worker do the judging.

    Listeners are told of a transition only once it is complete, so they may call back in.
    """

    def __init__(
        self, world: World, policy: Policy, parts: Parts, household: Path | None = None
    ) -> None:
        """Raises InputError for a `household` that is damaged. With none, no lesson outlasts it."""
        store = HouseholdStore(household, world)
        self._parts, self._machine = parts, StateMachine(world, policy, parts, store)
        self._journal = self._machine.journal
        self.dispatch: Callable[[Job], object] = self._work  # judges a command that was kept
        self._closed = False

    @property
    def world(self) -> World:
        return self._machine.world

    @property
    def state(self) -> State:
        return self._machine.state

    @property
    def policy(self) -> Policy:
        return self._machine.policy

    @property
    def memory(self) -> Memory:
        return self._machine.memory

    @property
    def household(self) -> Household:
        return self.memory.household

    @property
    def household_file(self) -> Path | None:
        return self._machine.store.path

    @property
    def timers(self) -> tuple[Timer, ...]:
        """The soonest first. One fires at the first `tick` at which it is due and all is at rest."""
        return self._machine.timers.running

    @property
    def has_plan(self) -> bool:
        """One is under way, moving or paused."""
        return self._machine.runner.moving or self._machine.runner.paused

    @property
    def log_failure(self) -> LogError | None:
        return self._journal.failure

    @property
    def seconds_allowed(self) -> float:
        """For a reply to the open question, or for "carry on"."""
        return self._machine.seconds_allowed

    @property
    def seconds_left(self) -> float:
        """Until the open question or the pause times out."""
        left = self._machine.timed_from + self.seconds_allowed - self._parts.clock()
        return max(left, 0) if self.state in (State.WAITING, State.PAUSED) else 0

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._journal.subscribe(listener)

    def start(self, operator: str, model: str, guarantee: str = "") -> None:
        """`model` is the digest of the parser. Raises LogError."""
        with self._transition() as machine:
            machine.memory = replace(machine.memory, operator=operator)
            self._journal.record(Started(__version__, operator, model, self.policy, guarantee))
            self._journal.record(
                Checkpoint(self.world, new_scene=True, household=self.household.lessons)
            )

    def submit(self, utterance: Utterance | str) -> Decided | None:
        """Judges the input and moves the robot as far as it can go at once. None for an empty line."""
        result = self.hear(
            Utterance(utterance, Source.SCRIPT) if isinstance(utterance, str) else utterance
        )
        event = (self._work(result) or result.pause) if isinstance(result, Job) else result
        self.tick()
        return event

    def hear(self, utterance: Utterance) -> Job | Decided | None:
        """Decides at once whatever needs no parser: above all, a stop or a pause."""
        if not utterance.text.strip() and not utterance.fault:
            return None
        with self._transition() as machine:
            machine.check_timeout()
            result = machine.hear(utterance)
            if not self.has_plan and isinstance(result, Job):
                self._journal.checkpoint_if_due(self.world, self.household)
            return result

    def conclude(self, job: Job, judgement: Judgement) -> Decided | None:
        """None if something has overtaken the job: then its judgement is void."""
        with self._transition() as machine:
            return machine.conclude(job, judgement)

    def interrupt(self, source: Source) -> Decided | None:
        """Pauses a moving robot as someone starts to speak. The next input is taken as said to it."""
        with self._transition() as machine:
            return machine.interrupt(source)

    def tick(self) -> None:
        """Call it often: it times out a question or a pause, fires timers, and moves the robot on."""
        if self._journal.delivering:  # no step begins until every listener has been told
            return
        with self._transition() as machine:
            machine.check_timeout()
        while self._advance():
            pass
        with self._transition() as machine:
            machine.check_taps()

    def wait(self) -> None:
        """Returns once the robot stands still."""
        self.tick()
        while self.state is State.MOVING and not self._journal.delivering:
            self._parts.sleep(_POLL)
            self.tick()

    def restart_timeout(self) -> None:
        """The readback is still being spoken, or has just ended."""
        self._machine.timed_from = self._parts.clock()

    def set_policy(self, policy: Policy) -> None:
        """Raises LogError, and then the old policy stays."""
        with self._transition() as machine:
            machine.cancel("the policy changed")
            self._journal.record(PolicyChanged(policy))
            machine.policy = policy

    def forget(self, lesson: Lesson, source: Source) -> Decided:
        with self._transition() as machine:
            return machine.forget(lesson, source)

    def cancel_timer(self, number: int) -> None:
        with self._transition() as machine:
            machine.cancel_timers([number])

    def set_scene(self, world: World, household: Path | None = None) -> None:
        """Raises LogError or InputError, and then the old scene stays. The robot is left at rest."""
        store = HouseholdStore(household, world)
        with self._transition() as machine:
            if self.state is not State.MOVING:  # then switching off needs no latched stop
                machine.cancel("the scene changed")
                machine.runner.end_halted(machine.runner.executor.halt())
            self._come_to_rest("the scene changed")
            self._journal.record(
                Checkpoint(world, new_scene=True, household=store.household.lessons)
            )
            machine.enter(world, store)

    def set_body(self, body: Body) -> None:
        assert self.state is not State.MOVING
        self._machine.runner.executor.body = body

    def halt(self, why: str, error: BaseException) -> Decided:
        """A latched stop for a fault outside the session. The log gets the exception."""
        with self._transition() as machine:
            return machine.halt(why, traceback_of(error))

    def close(
        self, why: str = "the session ended", error: Exception | None = None
    ) -> Decided | None:
        """Brakes the robot and switches off what it switched on. Gives that stop, if one was needed."""
        with self._transition():
            if self._closed:
                return None
            self._closed, stop = True, self._come_to_rest(why)
            self._journal.report(Ended(traceback_of(error) if error else None))
            if isinstance(body := self._parts.body, GuardedBody):
                body.close()
        return stop

    @contextmanager
    def closing(self) -> Iterator[Self]:
        """Closes the session however the block ends. A signal first halts the robot, then ends it."""
        with signals.catching(self._leave):
            try:
                yield self
            except Exception as error:
                self.close("the program failed", error)
                raise
            finally:
                self.close()

    def _leave(self, number: signal.Signals) -> NoReturn:
        with self._transition():
            if not self._closed:
                self._come_to_rest(f"the program got {number.name}")
        raise KeyboardInterrupt if number is signal.SIGINT else SystemExit(128 + number)

    def _come_to_rest(self, why: str) -> Decided | None:
        machine = self._machine
        stop = machine.halt(why) if machine.runner.executor.is_active else None
        machine.cancel(why)
        machine.cancel_timers()
        return stop

    def _advance(self) -> bool:
        """One step, the next command that was kept, or a timer. False when nothing more can happen now."""
        machine = self._machine
        if self.state is State.MOVING:
            with self._transition():
                return machine.runner.advance(self.policy.step_timeout)
        if self.state is not State.READY:
            return False
        if not machine.kept:
            with self._transition():
                return machine.follow_up()
        with self._transition():
            kept = machine.kept.take()
            job = machine.hear(kept.utterance, kept)
        if isinstance(job, Job):
            self.dispatch(job)
        return True

    def _work(self, job: Job) -> Decided | None:
        return self.conclude(job, job.run())

    @contextmanager
    def _transition(self) -> Iterator[StateMachine]:
        try:
            with signals.deferring():
                yield self._machine
        finally:
            self._journal.deliver(self._machine.on_listener_fault)
