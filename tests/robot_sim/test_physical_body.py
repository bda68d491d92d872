import math
from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from robot_sim.bodies.body import BodyError
from robot_sim.bodies.physical.body import PhysicalBody
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.language.reader import read_program
from robot_sim.planning.plan import Plan
from robot_sim.planning.planner import make_plan
from robot_sim.world.effects import apply
from robot_sim.world.scene import shipped_scenes
from robot_sim.world.steps import Door, Drive, Grasp, Switch
from tests.harness.doubles import Bench
from tests.harness.physical_trial import carry_out, discrepancies, failures


def plan_of(text, world):
    return make_plan(read_program(text), world)


def ticks(plan, world, simulation):
    """Yields the step and the world before it, once for each tick of the physics."""
    body = PhysicalBody(simulation, (n * 0.0201 for n in count()).__next__)
    for step in plan.steps:
        body.begin(step, world)
        while not body.is_finished():
            yield body, step, world
        world, _ = apply(world, step)


@pytest.mark.parametrize("scene", shipped_scenes())
def test_random_programs_end_with_things_where_the_symbolic_world_says(scene):
    assert list(failures(scene, 8, seed=1)) == []


@pytest.mark.parametrize(
    "program",
    [
        "(fill cup)",
        "(using (wash counter) dish_sponge)",
        "(using (heat (sliced bread)) toaster)",
        "(using (heat egg) pan)",
        "(using (fill cup) coffee_machine)",
        "(pour wine_bottle dining_table)",
        "(do (drop plate) (pick plate))",
        "(give fork)",
    ],
)
def test_each_skill_finishes(kitchen, program):
    simulation = Simulation(kitchen)
    world = carry_out(plan_of(program, kitchen), kitchen, simulation)
    assert (world != kitchen, list(discrepancies(simulation, world))) == (True, [])


def test_the_comparison_notices_a_thing_in_the_wrong_place(kitchen):
    moved = kitchen.changed([replace(kitchen["tomato"], place="sink")])
    problems = discrepancies(Simulation(kitchen), moved)
    assert [problem.split()[0] for problem in problems] == ["tomato"]


def test_driving_into_furniture_is_a_collision(kitchen):
    plan = Plan((Drive((kitchen.robot, kitchen["counter"].rect.centre)),))
    with pytest.raises(BodyError, match="bumped"):
        carry_out(plan, kitchen, Simulation(kitchen))


def test_a_thing_moves_without_a_jump_and_ends_where_a_replay_shows_it(kitchen):
    plan, simulation = plan_of("(put tomato fridge)", kitchen), Simulation(kitchen)
    path = [
        simulation.pose_of(simulation.world["tomato"]).at for _ in ticks(plan, kitchen, simulation)
    ]
    replayed = Simulation(simulation.world)
    assert np.linalg.norm(np.diff(path, axis=0), axis=1).max() < 0.08
    assert np.allclose(path[-1], replayed.pose_of(replayed.world["tomato"]).at)


@pytest.mark.parametrize("key", ["fridge", "drawer", "cabinet", "microwave"])
def test_the_robot_keeps_clear_of_a_door_and_drives_round_it(kitchen, key):
    plan = plan_of(f"(do (open {key}) (go toaster) (go me) (close {key}))", kitchen)
    simulation = Simulation(kitchen)
    furniture, gaps = simulation.furniture[key], []
    for _, step, _ in ticks(plan, kitchen, simulation):
        swinging = isinstance(step, Door) and 0 < simulation.opening(key) < 1
        rects = (
            furniture.swept_rects if swinging else furniture.open_rects * simulation.world[key].open
        )
        gaps += [math.dist(simulation.base, rect.nearest_point(simulation.base)) for rect in rects]
    assert min(gaps) > 0.24


def test_a_remote_switch_finishes_at_once_and_moves_nothing(kitchen):
    simulation = Simulation(kitchen)
    body, before = PhysicalBody(simulation, lambda: 0.0), simulation.joints.copy()
    body.begin(Switch("stove", on=False, remote=True), kitchen)
    assert (body.is_finished(), body.halt(), list(simulation.joints)) == (True, (), list(before))


@pytest.mark.parametrize("moment", range(20, 900, 80))
def test_any_step_may_follow_a_halt_at_any_moment(kitchen, moment):
    simulation = Simulation(kitchen)
    running = ticks(plan_of("(put egg microwave)", kitchen), kitchen, simulation)
    *_, (body, _, world) = (each for _, each in zip(range(moment), running, strict=False))
    for step in body.halt():
        world, _ = apply(world, step)
    stopped_at = simulation.tip
    simulation.arrange(world)
    assert np.allclose(simulation.tip, stopped_at)
    world = carry_out(plan_of("(put egg stove)", world), world, simulation)
    assert list(discrepancies(simulation, world)) == []


def test_fingers_that_miss_take_nothing(kitchen):
    simulation = Simulation(kitchen)
    simulation.model.site("tip").pos[0] -= 0.08
    plan = plan_of("(pick tomato)", kitchen)
    assert isinstance(plan.steps[-1], Grasp)
    with pytest.raises(BodyError, match="missed"):
        carry_out(plan, kitchen, simulation)


def embodied():
    bench = Bench()
    simulation = Simulation(bench.world)
    bench.session.set_body(PhysicalBody(simulation, bench.clock))
    return bench, simulation


@pytest.mark.parametrize("tenths", range(3, 100, 8))
def test_a_stop_at_any_moment_leaves_both_worlds_alike_and_logs_what_was_lost(tenths):
    bench, simulation = embodied()
    bench.say("(put key_chain garbage_can)")
    bench.wait(tenths / 10)
    bench.say("stop")
    assert simulation.world["key_chain"].place == bench.world["key_chain"].place
    losses = [
        loss for event in bench.log.events if event.type == "finished" for loss in event.losses
    ]
    assert bool(losses) == (bench.world["key_chain"].place == "garbage_can")


def test_a_step_that_the_body_cannot_finish_halts_the_plan_and_is_logged():
    bench, simulation = embodied()
    simulation.model.actuator_gainprm[:2, 0] = simulation.model.actuator_biasprm[:2, 1] = 0
    bench.say("(slice tomato)")
    bench.wait(10)
    assert (bench.log.events[-1].outcome, bench.session.state) == ("failed", "stopped")
    assert "tomato" in bench.world.items
