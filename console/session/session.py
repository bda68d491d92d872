"""The session: the one path from any input, through the gate and the log, to the robot."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from console import __version__
from console.dialogue.inputs import read_input
from console.dialogue.replies import Reply
from console.dialogue.utterance import Source, Utterance
from console.gate.policy import Policy
from console.gate.rules import Decision, Rule
from console.session.events import (
    Checkpoint,
    Decided,
    Ended,
    Event,
    Finished,
    PolicyChanged,
    Started,
)
from console.session.executor import Driver
from console.session.history import MAX_HISTORY, Deed, judge_undo
from console.session.journal import Journal, Log, LogError
from console.session.judge import Judge
from console.session.opening import opening
from console.session.proposal import Judgement, Proposal, refusal
from console.session.recording import decided
from console.session.state import State
from console.session.weighing import Paraphraser, Scales
from gloss.grammar import say
from parser.context import context_of
from parser.meaning import DetailedParser
from robot_sim.bodies.body import Body, BodyError, Clock, InstantBody
from robot_sim.planning.referents import Focus
from robot_sim.world.state import World


@dataclass(frozen=True)
class Equipment:
    parser: DetailedParser
    log: Log
    body: Body = InstantBody()  # noqa: RUF009 - it has no state
    clock: Clock = time.monotonic
    paraphraser: Paraphraser | None = None


@dataclass(frozen=True, eq=False)
class Job:
    """An input that is yet to be judged. `run` changes nothing, so any thread may call it."""

    utterance: Utterance
    began: float
    reply: Reply | None = None
    waited: float | None = None
    work: Callable[[], Judgement] | None = None

    def run(self) -> Judgement:
        assert self.work
        try:
            return self.work()
        except Exception as error:  # noqa: BLE001 - any fault ends in no motion and a message
            return refusal(f"Something went wrong in working that out, so I did nothing: {error!r}")


class Session:
    """Use it from one thread. `submit` does it all; `hear` and `conclude` let a worker do the judging."""

    def __init__(self, world: World, policy: Policy, equipment: Equipment) -> None:
        self.policy = policy
        self._equipment, self._clock = equipment, equipment.clock
        self._journal, self._driver = Journal(equipment.log), Driver(world, equipment.body)
        self._stopped = False
        self._job: Job | None = None
        self._waiting: Judgement | None = None
        self._asked_at = self._timed_from = 0.0
        self._running: tuple[Judgement, World] | None = None
        self._history: tuple[Deed, ...] = ()
        self._focus, self._last_words = Focus(), ""
        self._previous: Proposal | None = None

    @property
    def world(self) -> World:
        return self._driver.world

    @property
    def state(self) -> State:
        if self._stopped:
            return State.STOPPED
        if self._driver.moving:
            return State.MOVING
        return State.THINKING if self._job else State.WAITING if self._waiting else State.READY

    @property
    def seconds_left(self) -> float:
        return (
            max(self._timed_from + self.policy.timeout - self._clock(), 0) if self._waiting else 0
        )

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._journal.subscribe(listener)

    def start(self, operator: str, model: str, guarantee: str = "") -> None:
        """`model` is the digest of the parser. Raises LogError."""
        self._journal.record(Started(__version__, operator, model, self.policy, guarantee))
        self._journal.record(Checkpoint(self.world, new_scene=True))

    def submit(self, utterance: Utterance | str) -> Decided | None:
        """Judges the input and moves the robot as far as it can go at once. None for an empty line."""
        result = self.hear(
            Utterance(utterance, Source.SCRIPT) if isinstance(utterance, str) else utterance
        )
        event = self.conclude(result, result.run()) if isinstance(result, Job) else result
        self.tick()
        return event

    def hear(self, utterance: Utterance) -> Job | Decided | None:
        """Decides at once whatever needs no judging: above all, a stop."""
        if not utterance.text.strip() and not utterance.fault:
            return None
        self._check_timeout()
        self._journal.checkpoint_if_due(self.world)
        reply, now = read_input(utterance), self._clock()
        job = Job(utterance, now, reply, waited=now - self._asked_at if self._waiting else None)
        if judgement := opening(utterance, reply, self.state, self._last_words):
            if judgement.decision is Decision.STOP:
                return self._stop(job, judgement)
            # A stray "yes" or a failed clip is no new command, so it voids nothing.
            stray = judgement.decision is not Decision.CANCEL and reply not in (None, Reply.RESET)
            return self._settle(job, judgement, voids=not stray and not utterance.fault)
        self._drop_job()
        self._job, self._waiting = replace(job, work=self._work(utterance, reply)), None
        return self._job

    def conclude(self, job: Job, judgement: Judgement) -> Decided | None:
        """None if something has overtaken the job: then its judgement is void."""
        if job is not self._job:
            return None
        self._job = None
        return self._settle(job, judgement)

    def tick(self) -> None:
        """Call it often: it times out a question, and moves the robot on."""
        self._check_timeout()
        while self._driver.moving:
            try:
                stepped = self._driver.advance()
            except BodyError as error:
                self._fail(f"I couldn't finish: {error}")
                return
            if stepped is None:
                return
            if problem := self._journal.report(stepped):
                self._fail(f"The log can't be written, so I halted: {problem}")
            elif not self._driver.moving:
                self._finish(Finished("done", tuple(self._driver.losses)))

    def restart_timeout(self) -> None:
        """The readback is still being spoken, or has just ended."""
        self._timed_from = self._clock()

    def set_policy(self, policy: Policy) -> None:
        """Raises LogError, and then the old policy stays."""
        self._void("the policy changed")
        self._journal.record(PolicyChanged(policy))
        self.policy = policy

    def set_scene(self, world: World) -> None:
        """Raises LogError, and then the old scene stays. A moving robot is stopped first."""
        if self._driver.moving:
            self.hear(Utterance("stop", Source.CONSOLE))
        self._void("the scene changed")
        self._journal.record(Checkpoint(world, new_scene=True))
        self._driver = Driver(world, self._driver.body)
        self._history, self._focus, self._previous = (), Focus(), None

    def set_body(self, body: Body) -> None:
        assert not self._driver.moving
        self._driver.body = body

    def close(self) -> None:
        if self._driver.moving:
            self.hear(Utterance("stop", Source.CONSOLE))
        self._void("the session ended")
        self._journal.report(Ended())

    def _work(self, utterance: Utterance, reply: Reply | None) -> Callable[[], Judgement]:
        parser, history = self._equipment.parser, self._history
        scales = Scales(
            self.world, self.policy, parser.trained_kinds, self._focus, self._equipment.paraphraser
        )
        if reply is Reply.UNDO:
            return lambda: judge_undo(history, scales, spoken=bool(utterance.hearing))
        judge = Judge(parser, scales, context_of(self.world), self._waiting, self._previous)
        return lambda: judge.judge(utterance, reply)

    def _settle(self, job: Job, judgement: Judgement, *, voids: bool = True) -> Decided:
        if voids:
            self._drop_job()
            self._waiting = None
        event = self._event(job, judgement)
        try:
            self._journal.record(event)
        except LogError as error:
            self._waiting = None
            event = self._event(
                job, refusal(f"The log can't be written, so nothing moves: {error}")
            )
            self._journal.tell(event)
            return event
        self._remember(judgement, job.reply)
        self._stopped &= judgement.rule is not Rule.RESET
        if judgement.waits:
            self._waiting = judgement
            self._asked_at = self._timed_from = self._clock()
        elif judgement.decision is Decision.EXECUTE:
            assert judgement.plan
            self._running = judgement, self.world
            self._driver.start(judgement.plan.steps)
        return event

    def _remember(self, judgement: Judgement, reply: Reply | None) -> None:
        self._last_words = judgement.readback
        if (
            judgement.undoes is not None
            and judgement.decision is Decision.REFUSE
            and not judgement.plan
        ):
            self._forget(judgement.undoes)
        if judgement.focus:
            self._focus, self._previous = judgement.focus, judgement.proposal
        elif judgement.decision is Decision.CANCEL:
            # "Get rid of it" might now mean the command rather than its thing.
            self._focus = replace(self._focus, muddled=True)
        elif (
            judgement.decision is Decision.REFUSE and judgement.rule is not Rule.BUSY and not reply
        ):
            # After "where is the cat?", "it" is not the egg of the command before.
            self._focus, self._previous = Focus(muddled=True), judgement.proposal

    def _event(self, job: Job, judgement: Judgement) -> Decided:
        event = decided(job.utterance, judgement, self.policy)
        took = round(self._clock() - job.began, 4)
        return replace(event, focus=self._focus, reply=job.reply, waited=job.waited, took=took)

    def _stop(self, job: Job, judgement: Judgement) -> Decided:
        self._stopped, self._waiting = True, None
        last_steps = self._driver.halt()
        self._focus = replace(self._focus, muddled=True)
        self._drop_job()
        event = self._event(job, judgement)
        self._journal.report(event)
        for stepped in last_steps:
            self._journal.report(stepped)
        self._finish(Finished("halted", tuple(self._driver.losses)))
        return event

    def _fail(self, problem: str) -> None:
        self._stopped = True
        for stepped in self._driver.halt():
            self._journal.report(stepped)
        self._finish(Finished("failed", tuple(self._driver.losses), problem))

    def _finish(self, event: Finished) -> None:
        if self._running is None:
            return
        (judgement, before), self._running = self._running, None
        if judgement.undoes is not None and event.outcome == "done":
            self._forget(judgement.undoes)
        elif judgement.proposal and self.world != before:
            order = say(judgement.proposal.program, before.room.kinds)
            self._history = (*self._history, Deed(order, before, self.world, event.losses))[
                -MAX_HISTORY:
            ]
        self._journal.report(event)

    def _forget(self, number: int) -> None:
        self._history = self._history[:number] + self._history[number + 1 :]

    def _check_timeout(self) -> None:
        if self._waiting and self.seconds_left == 0:
            self._void("no answer came in time", Rule.TIMEOUT)

    def _void(self, why: str, rule: Rule = Rule.VOIDED) -> None:
        self._drop_job()
        if self._waiting:
            self._waiting, self._focus = None, replace(self._focus, muddled=True)
            job = Job(
                Utterance("", Source.CONSOLE), self._clock(), waited=self._clock() - self._asked_at
            )
            self._last_words = f"Cancelled: {why}."
            self._journal.report(
                self._event(job, Judgement(Decision.CANCEL, rule, self._last_words))
            )

    def _drop_job(self) -> None:
        job, self._job = self._job, None
        if job:
            words = "Dropped: something else came first."
            self._journal.report(self._event(job, Judgement(Decision.CANCEL, Rule.VOIDED, words)))
