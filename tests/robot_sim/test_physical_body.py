from dataclasses import replace

import pytest

from console.testing.doubles import Bench
from console.testing.physical_trial import carry_out, discrepancies, failures
from robot_sim.bodies.body import BodyError
from robot_sim.bodies.physical.body import PhysicalBody
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.planning.plan import Plan
from robot_sim.world.scene import shipped_scenes
from robot_sim.world.steps import Drive


@pytest.mark.parametrize("scene", shipped_scenes())
def test_random_programs_end_with_things_where_the_symbolic_world_says(scene):
    assert list(failures(scene, 16, seed=1)) == []


def test_the_comparison_notices_a_thing_in_the_wrong_place(kitchen):
    moved = kitchen.changed([replace(kitchen["tomato"], place="sink")])
    assert [problem.split()[0] for problem in discrepancies(Simulation(kitchen), moved)] == [
        "tomato"
    ]


def test_driving_into_furniture_is_a_collision(kitchen):
    with pytest.raises(BodyError, match="bumped"):
        carry_out(
            Plan((Drive((kitchen.robot, kitchen["dining_table"].rect.centre)),)),
            kitchen,
            Simulation(kitchen),
        )


def embodied():
    bench = Bench()
    simulation = Simulation(bench.world)
    bench.session.set_body(PhysicalBody(simulation, bench.clock))
    return bench, simulation


@pytest.mark.parametrize("tenths", range(3, 130, 4))
def test_a_stop_at_any_moment_leaves_both_worlds_alike_and_the_robot_able_to_go_on(tenths):
    bench, simulation = embodied()
    bench.say("(put key_chain garbage_can)")
    bench.wait(tenths / 10)
    held = bench.world.held
    bench.say("stop")
    assert simulation.places["key_chain"][0] == bench.world["key_chain"].place
    assert held is None or bench.world["key_chain"].place in ("@hand", "garbage_can")
    assert bool(
        bench.log.events[-1].losses if bench.log.events[-1].type == "finished" else True
    ) == (bench.world["key_chain"].place == "garbage_can")
    bench.say("reset", "(put tomato sink)")
    bench.wait(40)
    assert bench.world["tomato"].place == "sink"
    assert list(discrepancies(simulation, bench.world)) == []


def test_a_step_that_the_body_cannot_finish_halts_the_plan_and_is_logged():
    bench, simulation = embodied()
    simulation.model.actuator_gainprm[:2, 0] = 0  # the base's motors are dead
    bench.say("(slice tomato)")
    bench.wait(10)
    assert (bench.log.events[-1].outcome, bench.session.state) == ("failed", "stopped")
    assert "tomato" in bench.world.items
