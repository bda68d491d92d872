"""Runs plans in the physical body, and compares the result with the symbolic world."""

import math
from collections.abc import Iterator
from itertools import count
from random import Random

from robot_sim.bodies.body import BodyError
from robot_sim.bodies.physical.body import PhysicalBody
from robot_sim.bodies.physical.parts import on_plan
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.planning.plan import Plan
from robot_sim.world.effects import apply
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.state import FLOOR, HAND, World
from tests.harness.random_programs import feasible_plans

_IN_A_ROW = 4  # programs, each in the world that the last one left


def failures(scene: str, programs: int, seed: int = 0) -> Iterator[str]:
    rng, fresh = Random(f"{scene}/{seed}"), load_scene(scene).world
    world, simulation = fresh, None
    for number in range(programs):
        if simulation is None or number % _IN_A_ROW == 0:
            world, simulation = fresh, Simulation(fresh)
        program, plan = next(feasible_plans(rng, world))
        try:
            world = carry_out(plan, world, simulation)
            problem = next(discrepancies(simulation, world), None)
        except BodyError as error:
            problem = str(error)
        if problem:
            simulation = None
            yield f"{program}: {problem}"


def carry_out(plan: Plan, world: World, simulation: Simulation) -> World:
    """As fast as the physics goes. Raises BodyError on a collision, and if the fingers miss."""
    body = PhysicalBody(simulation, count().__next__)
    for step in plan.steps:
        body.begin(step, world)
        try:
            while not body.is_finished():
                pass
        except BodyError as error:
            raise BodyError(f"{error}, in {step}") from error
        world, _ = apply(world, step)
    return world


def discrepancies(simulation: Simulation, world: World) -> Iterator[str]:
    """By where the robot and each thing really are, once all has come to rest."""
    for _ in range(10):
        simulation.tick()
    base = simulation.base
    if min(math.dist(base, point) for point in (world.robot, simulation.home(world))) > 0.03:
        yield f"the robot is at {base}, not {world.robot}"
    for item in (item for item in world if not item.rect):
        at = simulation.pose_of(simulation.world[item.id]).at
        if furniture := simulation.furniture.get(item.place):
            slid = furniture.slide(simulation.opening(item.place))
            above = at[2] - furniture.fixture.level
            there = furniture.rect.contains(on_plan(at - slid)) and -0.01 < above < 0.35
        elif item.place == FLOOR:
            there = math.dist(on_plan(at), world.position(item)) < 0.25 and at[2] < 0.4
        elif item.place == HAND:
            there = math.dist(at, simulation.tip) < 0.5
        else:
            there = math.dist(at, simulation.pose_of(simulation.world[item.place]).at) < 0.4
        if not there:
            yield f"{item.id} is at {at.round(2)}, not at {item.place}"
