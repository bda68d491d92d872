"""A pause at any moment of any step of the shipped bodies."""

from typing import get_args

import pytest

from robot_sim.bodies.body import TimedBody
from robot_sim.bodies.physical.body import PhysicalBody
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.world import steps
from tests.harness.doubles import Bench
from tests.harness.physical_trial import discrepancies

_MOMENTS = 8
_PROGRAMS = {
    steps.Drive: "(go fridge)",
    steps.Door: "(put lettuce garbage_can)",
    steps.Switch: "(switch_on stove)",
    steps.Grasp: "(pick tomato)",
    steps.Release: "(put key_chain garbage_can)",
    steps.Drop: "(drop plate)",
    steps.Cut: "(slice tomato)",
    steps.Pour: "(pour wine_bottle sink)",
    steps.Fill: "(fill cup)",
    steps.Wipe: "(using (wash counter) dish_sponge)",
    steps.Look: "(examine newspaper floor_lamp)",
    steps.Rest: "undo",
    steps.Work: "(peel potato)",
}


class Run:
    """A plan, carried out as far as the start of its first step of one kind."""

    def __init__(self, kind, *, physical):
        self.bench = bench = Bench("living_room" if kind is steps.Look else "kitchen")
        if kind is steps.Rest:  # only an undo lets a thing rest
            bench.say("(chill tomato)")
        self.simulation = Simulation(bench.world) if physical else None
        self.body = (
            PhysicalBody(self.simulation, bench.clock) if physical else TimedBody(bench.clock)
        )
        bench.session.set_body(self.body)
        self.plan = bench.say(_PROGRAMS[kind])
        if self.plan.decision == "confirm":
            bench.say("yes")
        while not isinstance(self.body.step, kind):
            assert bench.session.state == "moving"
            bench.wait(0.1)

    def tenths_left_in_step(self):
        step, tenths = self.body.step, 0
        while self.body.step is step:
            self.bench.wait(0.1)
            tenths += 1
        return tenths

    def finish(self):
        self.bench.session.wait()
        if self.simulation:
            assert list(discrepancies(self.simulation, self.bench.world)) == []
        return [event for event in self.bench.log.events if event.type == "finished"][-1]


def paused_runs(kind, physical):
    last = Run(kind, physical=physical).tenths_left_in_step() - 1
    for tenths in sorted({round(last * n / (_MOMENTS - 1)) for n in range(_MOMENTS)}):
        run = Run(kind, physical=physical)
        run.bench.wait(tenths / 10)
        run.bench.say("hang on")
        assert run.bench.session.state == "paused"
        yield run


def test_every_kind_of_step_is_tried():
    assert set(_PROGRAMS) == set(get_args(steps.Step))


@pytest.mark.parametrize("physical", [True, False])
@pytest.mark.parametrize("kind", _PROGRAMS)
def test_a_plan_that_is_paused_in_a_step_goes_on_to_the_same_end(kind, physical):
    unpaused = Run(kind, physical=False)
    unpaused.finish()
    for run in paused_runs(kind, physical):
        assert run.bench.say("carry on").rule == "resumed"
        end = run.finish()
        assert (end.outcome, end.losses) == ("done", run.plan.losses)
        assert _states(run.bench.world) == _states(unpaused.bench.world)


@pytest.mark.parametrize("physical", [True, False])
@pytest.mark.parametrize("kind", _PROGRAMS)
def test_a_plan_that_is_paused_in_a_step_can_be_cancelled_and_followed_by_another(kind, physical):
    for run in paused_runs(kind, physical):
        run.bench.say("cancel")
        cancelled = run.bench.log.events[-1]
        assert (cancelled.outcome, cancelled.problem) == ("halted", None)
        assert run.bench.say("(do (go garbage_can) (go me))").decision == "execute"
        assert run.finish().outcome == "done"


def _states(world):
    return {item.id: (item.place, item.open, item.on, item.liquid, item.states) for item in world}
