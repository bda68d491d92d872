"""Plays a demo's steps through a real session without waiting: to check it, or to skip ahead."""

from collections.abc import Iterator, Sequence

from console.demo.incident import Incident
from console.demo.script import DemoStep, OtherOutcome
from console.english.utterance import Source, Utterance
from console.session.events import Decided
from console.session.session import Session
from console.session.state import State
from robot_sim.bodies.body import TimedBody
from robot_sim.world.state import World

_TICK = 0.05  # seconds


def prepare(step: DemoStep, session: Session, scene: World, incident: Incident | None) -> None:
    """Raises InputError or LogError."""
    if incident and step.meant:
        incident.judge_wrong(step.meant)
    if incident and step.fix:
        session.set_policy(incident.fix())
    if step.fresh:
        session.set_scene(scene, session.household_file)
    changes = step.model_dump(include={"mode", "threshold"}, exclude_none=True)
    if (policy := session.policy.changed(**changes)) != session.policy:
        session.set_policy(policy)


def mismatch(step: DemoStep | OtherOutcome, decided: Decided | None) -> str | None:
    if step.expect is None:
        return None
    found = (
        (decided.decision, decided.rule, decided.program) if decided else ("nothing", None, None)
    )
    if all(
        wanted in (None, got)
        for wanted, got in zip((step.expect, step.rule, step.program), found, strict=True)
    ):
        said = decided.readback if decided else ""
        is_said = (step.readback or "") in said
        return None if is_said else f"expected the words “{step.readback}”, but they were “{said}”"
    wanted, got = (
        " ".join(filter(None, parts)) for parts in ((step.expect, step.rule, step.program), found)
    )
    return f"expected {wanted}, but it was {got}"


def rehearse(
    steps: Sequence[DemoStep], session: Session, scene: World, incident: Incident | None = None
) -> Iterator[tuple[DemoStep, Decided | None]]:
    """On a clock and a body of its own. It leaves the robot standing."""
    now = [0.0]
    body, dispatch = TimedBody(lambda: now[0]), session.dispatch

    def let_it_move(seconds: float | None) -> None:
        end = now[0] + (float("inf") if seconds is None else seconds)
        while session.state is State.MOVING and now[0] < end:
            now[0] += _TICK
            session.tick()

    session.dispatch = lambda job: session.conclude(job, job.run())
    try:
        for step in steps:
            let_it_move(step.after)
            prepare(step, session, scene, incident)
            if session.state is not State.MOVING:  # a window may have put its own body back
                session.set_body(body)
            yield step, session.submit(Utterance(step.say, Source.DEMO)) if step.say else None
        let_it_move(None)
    finally:
        session.dispatch = dispatch
