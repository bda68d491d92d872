"""Runs plans in the physical body, and compares the result with the symbolic world."""

import math
from collections.abc import Iterator
from itertools import count
from random import Random

from console.testing.random_programs import feasible_plans
from robot_sim.bodies.body import BodyError
from robot_sim.bodies.physical.body import PhysicalBody
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.planning.plan import Plan
from robot_sim.world.effects import apply
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.state import FLOOR, HAND, World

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
    """As fast as the physics goes. Raises BodyError, also on a collision."""
    body = PhysicalBody(simulation, count().__next__)
    for step in plan.steps:
        body.begin(step, world)
        while not body.is_finished():
            pass
        world, _ = apply(world, step)
    return world


def discrepancies(simulation: Simulation, world: World) -> Iterator[str]:
    """By where the bodies really are, once all has come to rest."""
    for _ in range(40):
        simulation.tick()
    base = (float(simulation.joints[0]), float(-simulation.joints[1]))
    if math.dist(base, world.robot) > 0.03:
        yield f"the robot is at {base}, not {world.robot}"
    for item in (item for item in world if item.id in simulation.places):
        x, y, z = simulation.position(item.id)
        if furniture := simulation.plan.furniture.get(item.place):
            there = furniture.rect.contains((x, y)) and abs(z - furniture.look.top) < 0.03
        elif item.place == FLOOR:
            # What fell out of a dropped container is laid beside it when the next step begins.
            there = math.dist((x, y), world.position(item)) < 0.6 and z < 0.2
        elif item.place == HAND:
            there = math.dist((x, y), base) < 0.25 and z > 0.1
        else:
            there = math.dist((x, y, z), simulation.position(item.place)) < 0.35
        if not there:
            yield f"{item.id} is at ({x:.2f}, {y:.2f}, {z:.2f}), not at {item.place}"
