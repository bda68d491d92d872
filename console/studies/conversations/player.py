"""A real session with a simulated clock, for studies that play several lines in a row."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from console.configuration import Setup
from console.english.utterance import Source, Utterance
from console.gate.check.word_check import WordCheck
from console.gate.command import Undo
from console.gate.outcomes import Outcome, proposal_of
from console.session.events import Decided, Event
from console.session.job import Job
from console.session.parts import Parts
from console.session.pipeline import Judgement
from console.session.session import Session
from console.session.state import State
from parser.calibration.trace import Trace
from robot_sim.bodies.body import InstantBody, TimedBody
from robot_sim.language.program import Program
from robot_sim.language.reader import ProgramError, read_stored_program
from robot_sim.world.state import World

_TICK, UNDER_WAY, LONGEST_PLAN = 0.1, 0.2, 1200.0  # seconds
_NO_PROGRAM = Program(())


class Player:
    """Nothing is written to disk."""

    def __init__(self, world: World, setup: Setup, *, check: bool, timed: bool = False) -> None:
        self._now = 0.0
        self.events: list[Event] = []
        body = TimedBody(self._clock) if timed else InstantBody()
        parts = Parts(setup.parser, self, body, self._clock, check=WordCheck(check))
        self.session = Session(world, setup.policy, parts)
        self.session.start(setup.operator, "")

    def append(self, event: Event) -> None:
        self.events.append(event)

    def hear(self, text: str) -> Job | Decided | None:
        return self.session.hear(Utterance(text, Source.SCRIPT))

    def say(self, text: str) -> Judgement | None:
        """None if it was settled with no need of judging."""
        job = self.hear(text)
        judgement = job.run() if isinstance(job, Job) else None
        if isinstance(job, Job) and judgement:
            self.session.conclude(job, judgement)
        self.session.tick()
        return judgement

    def wait(self, seconds: float) -> None:
        """Or until the robot has come to rest."""
        for _ in range(round(seconds / _TICK)):
            if self.session.state is not State.MOVING:
                return
            self._now += _TICK
            self.session.tick()

    def fall_silent(self) -> None:
        """Says nothing until any question or pause has timed out, and the robot is at rest."""
        self._now += self.session.policy.timeout
        self.session.tick()
        self.wait(LONGEST_PLAN)

    def _clock(self) -> float:
        return self._now


def trace_of(outcome: Outcome, world: World) -> Trace | None:
    """Of the plan that the outcome runs or offers."""
    proposal = proposal_of(outcome)
    if proposal is None:
        return None
    if isinstance(proposal.request, Undo):  # an undo has a plan and no program
        return Trace(_NO_PROGRAM, _NO_PROGRAM, replace(proposal.plan, acts=()), world)
    return Trace(proposal.request.program, proposal.request.program, proposal.plan, world)


def readable(*texts: str | None) -> Iterator[Program]:
    """The labels that are programs at all."""
    for text in texts:
        with suppress(ProgramError):
            if text:
                yield read_stored_program(text)
