"""Sees one plan through, from its start over any pauses to its end, and logs what the body does."""

from collections.abc import Callable
from typing import Literal

from console.gate.command import Command, Undo, UndoEntry
from console.gate.outcomes import Execute, Proposal
from console.gate.resuming import PausedPlan
from console.session.events import Finished
from console.session.executor import Executor, Progress
from console.session.journal import Journal
from gloss.grammar import say
from robot_sim.world.hazards import Hazard
from robot_sim.world.losses import Loss
from robot_sim.world.state import World

OnEnd = Callable[[Finished, Command | Undo, UndoEntry], None]


class Runner:
    def __init__(self, executor: Executor, journal: Journal, on_end: OnEnd) -> None:
        self.executor = executor
        self._journal, self._on_end = journal, on_end
        self._plan: tuple[Proposal, World] | None = None  # with the world in which it began
        self._approved: tuple[Loss, ...] = ()
        self._hazards: tuple[Hazard, ...] = ()
        self.questioned = False  # there has been talk since it last set off

    @property
    def moving(self) -> bool:
        return self.executor.moving

    @property
    def paused(self) -> bool:
        return self._plan is not None and not self.moving

    def start(self, outcome: Execute) -> None:
        proposal = outcome.proposal
        if not proposal.resumes:
            self._plan = proposal, self.executor.world
            unasked = proposal.request.unasked if isinstance(proposal.request, Command) else ""
            self.executor.record = self.executor.record.begun(proposal.readback.order, unasked)
        self._hazards = (*(self._hazards if proposal.resumes else ()), *proposal.plan.hazards)
        self.executor.start(proposal.plan.steps, resuming=proposal.resumes)
        self._approved, self.questioned = (*self.executor.losses, *proposal.plan.losses), False
        if not self.moving:
            self._end("done")

    def advance(self, timeout: float) -> bool:
        """False while the body is still at its step."""
        progress = self.executor.advance(timeout)
        if not self.report(progress) and not self.moving:
            self._end("done")
        return bool(progress.steps or progress.problems)

    def report(self, progress: Progress) -> bool:
        """Logs the steps. True if a problem has ended the plan."""
        problems = list(progress.problems)
        for stepped in progress.steps:
            if error := self._journal.report(stepped):
                problems.append(f"The log can't be written, so I halted: {error}")
        if problems:
            self.fail(" ".join(dict.fromkeys(problems)), progress.exception)
        return bool(problems)

    def fail(self, problem: str, exception: str | None) -> None:
        self.end_halted(self.executor.halt(), problem, exception)

    def end_halted(self, halt: Progress, problem: str = "", exception: str | None = None) -> None:
        for stepped in halt.steps:
            self._journal.report(stepped)
        further = (each for each in halt.problems if each not in problem)
        problem = " ".join(filter(None, (problem, *further)))
        self._end("failed" if problem else "halted", problem or None, exception or halt.exception)

    def abandon(self) -> None:
        """Gives up the plan, if one is paused."""
        if self.paused:
            self.executor.abandon()
            self._end("halted")

    @property
    def paused_plan(self) -> PausedPlan:
        assert self._plan
        rest, lost = self.executor.rest, self.executor.losses
        return PausedPlan(*self._plan, rest, lost, self._approved, self._hazards)

    def _end(
        self,
        outcome: Literal["done", "halted", "failed"],
        problem: str | None = None,
        exception: str | None = None,
    ) -> None:
        if self._plan is None:
            return
        (proposal, before), self._plan = self._plan, None
        request = proposal.request
        event = Finished(outcome, tuple(self.executor.losses), problem, exception)
        order = (
            say(request.program, before.room.kinds)
            if isinstance(request, Command)
            else proposal.readback.order
        )
        self._journal.report(event)
        entry = UndoEntry(order, before, self.executor.world, event.losses, outcome == "done")
        self.executor.record = self.executor.record.ended(complete=entry.complete)
        self._on_end(event, request, entry)
