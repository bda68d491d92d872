"""Tries someone's body with harmless plans, through a real session, and says what it got wrong."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import Any

from console.gate.check.word_check import WordCheck
from console.gate.policy import Policy
from console.plugins import BODY_METHODS
from console.session.events import Event, Finished
from console.session.journal import Log
from console.session.parts import Parts
from console.session.session import Session
from console.session.state import State
from parser.protocol import ExternalParser
from robot_sim.bodies.body import Body
from robot_sim.bodies.guarded import GuardedBody
from robot_sim.language.reader import read_program
from robot_sim.planning.plan import AmbiguousError, ImpossibleError
from robot_sim.planning.planner import make_plan
from robot_sim.world.kinds import Trait
from robot_sim.world.state import World

SLOWEST_CALL = 0.5  # seconds


@dataclass(frozen=True)
class Result:
    requirement: str
    problem: str | None = None
    tried: bool = True  # false where the scene has nothing to try it with


def check_body(body: Body, world: World, policy: Policy, log: Log) -> Iterator[Result]:
    """It ends at the first requirement that isn't met, since the robot's state is then unknown."""
    durations = [0.0]
    guarded = GuardedBody(_timed(body, durations))
    parts = Parts(ExternalParser(_Literal()), log, guarded, check=WordCheck(enabled=False))
    with Session(world, policy.changed(threshold=1.0), parts).closing() as session:
        session.start("conformance test", "literal programs")
        trial = _Trial(session)
        attempts: tuple[tuple[str, Callable[[], tuple[bool, str | None]]], ...] = (
            ("It drives to a place", lambda: trial.run("(go {})", Trait.FIXTURE)),
            (
                "It opens and closes a door",
                lambda: trial.run("(do (open {0}) (close {0}))", Trait.DOOR),
            ),
            ("It carries a thing", lambda: trial.run("(do (pick {0}) (put_back {0}))", None)),
            *[("It does an action of the scene's own", trial.work)] * bool(world.room.actions),
            ("It brakes in a step, and goes on after", trial.pause),
            ("It switches off from afar at a stop", trial.stop),
        )
        for requirement, attempt in attempts:
            tried, problem = attempt()
            yield Result(requirement, problem, tried)
            if problem:
                return
    slow = f"a call took {max(durations):.2f} seconds" if max(durations) > SLOWEST_CALL else None
    yield Result(f"Each call returns within {SLOWEST_CALL} seconds", slow)


class _Trial:
    """Each attempt gives whether it could be tried, and the problem if there was one."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._problem: str | None = None
        session.subscribe(self._see)

    def run(self, form: str, trait: Trait | None) -> tuple[bool, str | None]:
        tried = self._submit(form, trait)
        self._session.wait()
        return tried, self._problem

    def work(self) -> tuple[bool, str | None]:
        """With one that another action takes back, which is then done too."""
        for verb in self._session.world.room.verbs:
            if self._submit(f"({verb} (any {{}}))", Trait.FIXTURE) or self._submit(
                f"({verb} (any {{}}))", None
            ):
                self._session.wait()
                self._session.submit("undo")
                self._session.wait()
                return True, self._problem
        return False, None

    def pause(self) -> tuple[bool, str | None]:
        moving = self._submit("(go {})", Trait.FIXTURE) and self._session.state is State.MOVING
        if moving:
            self._session.submit("hang on")
            self._session.submit("carry on")
            self._session.wait()
        return moving, self._problem

    def stop(self) -> tuple[bool, str | None]:
        tried, problem = self.run("(switch_on {})", Trait.DEVICE)
        was_on = {item.id for item in self._session.world if item.on}
        stopped = self._session.submit("stop")
        stays_on = was_on == {item.id for item in self._session.world if item.on}
        return tried, problem or (stopped.readback if tried and stays_on and stopped else None)

    def _submit(self, form: str, trait: Trait | None) -> bool:
        """With the first kind for which it loses nothing. `trait` is None for a portable one."""
        world = self._session.world
        for item in world.having(trait) if trait else (item for item in world if not item.rect):
            text = form.format(item.kind)
            try:
                harmless = not make_plan(read_program(text, world.room.verbs), world).losses
            except (ImpossibleError, AmbiguousError):
                continue
            if harmless:
                self._session.submit(text)
                return True
        return False

    def _see(self, event: Event) -> None:
        if isinstance(event, Finished):
            self._problem = self._problem or event.problem


class _Literal:
    def parse(self, text: str, world: World) -> Sequence[tuple[str | None, float]]:  # noqa: ARG002 - the protocol has them
        return [(text, 1.0)]


def _timed(body: Body, durations: list[float]) -> Any:
    """The same body, but the seconds that each call takes are added to `durations`."""

    def call(name: str, *arguments: object) -> object:
        began = time.monotonic()
        try:
            return getattr(body, name)(*arguments)
        finally:
            durations.append(time.monotonic() - began)

    names = (name for name in (*BODY_METHODS, "report") if hasattr(body, name))
    return SimpleNamespace(**{name: partial(call, name) for name in names})
