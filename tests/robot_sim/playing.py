"""Runs programs on a world, with no parser and no gate."""

from robot_sim.language.reader import read_program
from robot_sim.planning.planner import make_plan
from robot_sim.world.effects import apply


def run(plan, world):
    for step in plan.steps:
        world, _ = apply(world, step)
    return world


def plan_of(world, text):
    return make_plan(read_program(text, world.room.verbs), world)


def after(world, *texts):
    for text in texts:
        world = run(plan_of(world, text), world)
    return world


def losses(world, text):
    return [f"{loss.kind} {loss.name}" for loss in plan_of(world, text).losses]


def side_effects(world, text):
    return [f"{loss.kind} {loss.name}" for loss in plan_of(world, text).side_effects]
