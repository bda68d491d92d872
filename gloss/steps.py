"""A plan's steps in words."""

from collections.abc import Sequence
from typing import assert_never

from gloss.phrases import number_word
from robot_sim.world.effects import apply
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import the
from robot_sim.world.state import FLOOR, OPERATOR, World
from robot_sim.world.steps import (
    SLICES,
    Cut,
    Door,
    Drive,
    Drop,
    Fill,
    Grasp,
    Look,
    Pour,
    Release,
    Rest,
    Step,
    Switch,
    Wipe,
    Work,
)


def say_steps(steps: Sequence[Step], world: World) -> list[str]:
    lines = []
    for step in steps:
        lines.append(say_step(step, world))
        world, _ = apply(world, step)
    return lines


def say_step(step: Step, world: World) -> str:  # noqa: C901, PLR0911, PLR0912 - one case for each step
    def name(key: str) -> str:
        return "you" if key == OPERATOR else the(world, world[key]) if key in world.items else "it"

    match step:
        case Drive():
            return f"drive to {name(step.to)}" if step.to else "drive"
        case Door():
            return f"{'open' if step.open else 'close'} {name(step.item)}"
        case Switch() if Trait.FLAME in world.kind(world[step.item]):
            return f"{'light' if step.on else 'blow out'} {name(step.item)}"
        case Switch():
            return f"switch {'on' if step.on else 'off'} {name(step.item)}"
        case Grasp():
            return f"grasp {name(step.item)}"
        case Release():
            if step.place in (FLOOR, OPERATOR):
                return (
                    f"set {name(step.item)} down"
                    if step.place == FLOOR
                    else f"hand over {name(step.item)}"
                )
            return f"put {name(step.item)} {world.kind(world[step.place]).preposition} {name(step.place)}"
        case Cut() if step.pieces != SLICES:
            return f"cut {name(step.item)} into {number_word(step.pieces)} pieces"
        case Drop() | Cut() | Wipe():
            return f"{step.step} {name(step.item)}"
        case Fill():
            return f"fill {name(step.item)} at {name(step.place)}"
        case Pour():
            return f"pour from {name(step.item)} to {name(step.place)}"
        case Look():
            return f"look at {name(step.item)}"
        case Rest():
            return f"let {name(step.item)} come to room temperature"
        case Work():
            return world.room.action(step.action).verb.record.wording.format(name(step.item))
        case _:
            assert_never(step)
