"""Tells how far a plan has come, whatever the body and its speed."""

from console.gate.rules import Decision
from console.session.events import Decided, Event, Stepped
from robot_sim.bodies.body import seconds_for


class PlanClock:
    """`seconds` is what the finished steps take in a rehearsal, since the robot last set off."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def follow(self, event: Event) -> None:
        if isinstance(event, Stepped):
            self.seconds += seconds_for(event.step)
        elif isinstance(event, Decided) and event.decision is Decision.EXECUTE:
            self.seconds = 0.0
