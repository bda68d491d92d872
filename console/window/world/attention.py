"""What matters in the room just now, and so where the camera goes and what it looks into."""

import math
from dataclasses import replace

import numpy as np

from console.window.world.marks import Marks, is_altered, is_ruined, is_shut_in
from console.window.world.room_widget import Showing
from robot_sim.bodies.physical import room
from robot_sim.bodies.physical.parts import Vector, in_space
from robot_sim.bodies.physical.rendering.camera import AZIMUTH, Shot, framing
from robot_sim.bodies.physical.scenery import Highlights, Scenery
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.world.state import HAND, OPERATOR, Item, World
from robot_sim.world.steps import Drive, Fill, Pour, Release, Step

_FROM_THE_SIDE = 46.0  # the azimuth for what faces across the room
_CLOSEST = 6.2  # metres
_MOST_FRAMED = 30


def highlights(showing: Showing, sim: Simulation, step: Step | None) -> Highlights:
    world, marks = sim.world, showing.marks
    ruined = frozenset(item.id for item in world if not item.rect and is_ruined(world, item))
    mattering = [item for item in world if _is_among(item, (*marks.about, *ruined))]
    looked_into = {
        world.base(item).id
        for item in (world if showing.every_label else mattering)
        if _is_hidden(sim, item)
    }
    route = step.route if isinstance(step, Drive) else () if step else marks.route
    return Highlights(frozenset(marks.about), marks.lost | ruined, frozenset(looked_into), route)


def left_to_see(world: World, marks: Marks) -> tuple[str, ...]:
    """Of a plan that is over: what it lost, for as long as that shows."""
    return tuple(
        item.id
        for item in world
        if _is_among(item, (*marks.about, *marks.lost)) and (is_ruined(world, item) or is_altered(item))
    )


def whole_room(world: World, aspect: float) -> Shot:
    """The near corner of the floor, where nothing stands, may fall outside."""
    w, d, top = world.room.width, world.room.depth, room.HEIGHT
    corners = [(0, 0, top), (w, 0, top), (-0.15, -d, top), (0, -d, -0.15), (w + 0.1, 0, 0)]
    near = [(w, -d, -0.1), (*in_space(world.room.operator)[:2], 0)]
    return framing(np.array([*corners, *near]), aspect)


def shot_of(scenery: Scenery, sim: Simulation, keys: tuple[str, ...], aspect: float, robot: Vector | None) -> Shot:  # noqa: PLR0913
    """Of the items, and of the robot if its place is given."""
    world, whole = sim.world, whole_room(sim.world, aspect)
    items = [item for item in world if _is_among(item, keys)][:_MOST_FRAMED]
    boxes = [scenery.box(item) for item in items if world.base(item).place != HAND]
    boxes += [np.array([in_space(i.spilled_at)] * 2) for i in items if i.spilled_at]
    boxes += [sim.furniture[OPERATOR].box] if OPERATOR in keys else []
    if robot is not None or not boxes:
        at = in_space(sim.base) if robot is None else robot
        boxes.append(at + np.array([[-0.2, -0.2, 0.25], [0.2, 0.2, 1.35]]))
    grown = np.array(boxes) + np.array([[-0.25, -0.25, -0.15], [0.25, 0.25, 0.3]])
    corners = np.array([[n & 1, n >> 1 & 1, n >> 2] for n in range(8)], bool)
    points = np.where(corners[:, None], grown[:, 1], grown[:, 0]).reshape(-1, 3)
    holders = [sim.furniture.get(world.base(item).id) for item in items]
    sideways = [each and each.fixture.doors and math.sin(each.yaw) > 0.5 for each in holders]
    shot = framing(points, aspect, _FROM_THE_SIDE if sideways and all(sideways) else AZIMUTH)
    if shot.distance > whole.distance * 0.88:
        return whole
    return replace(shot, distance=max(shot.distance, _CLOSEST * max(1.5 / aspect, 1)))


def subjects(step: Step) -> tuple[str, ...]:
    if isinstance(step, Drive):
        return (step.to,) if step.to else ()
    return (step.item, step.place) if isinstance(step, Release | Pour | Fill) else (step.item,)


def _is_among(item: Item, keys: tuple[str, ...]) -> bool:
    return item.id in keys or item.slice_of in keys


def _is_hidden(sim: Simulation, item: Item) -> bool:
    """Behind a closed door, or an open one that faces away from the viewer."""
    furniture = sim.furniture.get(sim.world.base(item).id)
    if furniture is None or item.rect or not furniture.fixture.doors:
        return False
    enclosed = math.isfinite(furniture.fixture.headroom)
    return is_shut_in(sim.world, item) or (enclosed and abs(furniture.yaw) > 0.1)
