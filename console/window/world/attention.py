"""What matters in the room just now, and so what is ringed, looked into and kept in sight."""

import math
from dataclasses import replace

from console.window.world.marks import Marks, endangered, is_altered, is_ruined, is_shut_in
from console.window.world.room_widget import Showing
from robot_sim.bodies.physical.ghosts import Ghosts
from robot_sim.bodies.physical.scenery import Highlights
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.world.effects import apply
from robot_sim.world.state import Item, World
from robot_sim.world.steps import Drive, Fill, Pour, Release, Step, Work


def highlights(showing: Showing, sim: Simulation, step: Step | None) -> Highlights:
    world, marks = sim.world, showing.marks
    ruined = frozenset(item.id for item in world if not item.rect and is_ruined(world, item))
    alarming = {item.id for item in among(world, tuple(endangered(world)))}
    mattering = among(world, (*marks.about, *alarming, *ruined))
    looked_into = {
        world.base(item).id
        for item in (world if showing.every_label else mattering)
        if _is_hidden(sim, item)
    }
    route = step.route if isinstance(step, Drive) else () if step else marks.route
    shown = Highlights(frozenset(marks.about), marks.lost | alarming, frozenset(looked_into), route)
    preview = marks.preview
    ghosts = Ghosts(preview.after, preview.ghosts, preview.spills) if preview else None
    return replace(shown, past=ruined, ghosts=ghosts)


def left_to_see(world: World, marks: Marks) -> tuple[str, ...]:
    """Of a plan that is over: what it lost, for as long as that shows."""
    return tuple(
        item.id
        for item in among(world, (*marks.about, *marks.lost))
        if is_ruined(world, item) or is_altered(item)
    )


def subjects(step: Step) -> tuple[str, ...]:
    if isinstance(step, Drive):
        return (step.to,) if step.to else ()
    place = step.place if isinstance(step, Release | Pour | Fill | Work) else None
    return (step.item, place) if place else (step.item,)


def lost_by(step: Step, world: World, marks: Marks) -> tuple[str, ...]:
    """What a step is about to lose, which may be none of its subjects: the phone beside the spill."""
    if not marks.lost or isinstance(step, Drive) or step.item not in world.items:
        return ()
    return tuple(loss.item for loss in apply(world, step)[1])


def among(world: World, keys: tuple[str, ...]) -> list[Item]:
    """A thing that has been cut stands for its slices."""
    return [item for item in world if item.id in keys or item.slice_of in keys]


def _is_hidden(sim: Simulation, item: Item) -> bool:
    """Behind a closed door, or an open one that faces away from the viewer."""
    furniture = sim.furniture.get(sim.world.base(item).id)
    if furniture is None or item.rect or not furniture.fixture.doors:
        return False
    enclosed = math.isfinite(furniture.fixture.headroom)
    return is_shut_in(sim.world, item) or (enclosed and not -0.1 < furniture.yaw < 1.6)
