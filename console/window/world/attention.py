"""What matters in the room just now, and so where the camera goes and what it looks into."""

import math
from dataclasses import replace

import numpy as np

from console.window.world.marks import Marks, is_altered, is_ruined, is_shut_in
from console.window.world.room_widget import Showing
from robot_sim.bodies.physical import room
from robot_sim.bodies.physical.parts import Vector, in_space
from robot_sim.bodies.physical.rendering.camera import AZIMUTH, ELEVATION, Shot, framing
from robot_sim.bodies.physical.scenery import Highlights, Scenery
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.world.state import HAND, OPERATOR, Item, World
from robot_sim.world.steps import Drive, Fill, Pour, Release, Step

# Azimuths and elevations, in the order of choice. The first won't do for what faces across the room.
_ANGLES = (
    (AZIMUTH, ELEVATION),
    (48.0, 35.0),
    (35.0, 52.0),
    (66.0, 45.0),
    (8.0, 62.0),
    (50.0, 70.0),
)
_ROBOT = np.array([[-0.2, -0.2, 0.1], [0.2, 0.2, 1.38]])
_AROUND = np.array([[-0.15, -0.15, -0.1], [0.15, 0.15, 0.15]])
_CORNERS = np.array([[n & 1, n >> 1 & 1, n >> 2] for n in range(8)], bool)
_CLOSEST = 4.8  # metres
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
        if _is_among(item, (*marks.about, *marks.lost))
        and (is_ruined(world, item) or is_altered(item))
    )


def whole_room(world: World, aspect: float) -> Shot:
    """The near corner of the floor, where nothing stands, may fall outside."""
    w, d, top = world.room.width, world.room.depth, room.HEIGHT
    corners = [(0, 0, top), (w, 0, top), (-0.15, -d, top), (0, -d, -0.15), (w + 0.1, 0, 0)]
    near = [(w, -d, -0.1), (*in_space(world.room.operator)[:2], 0)]
    return framing(np.array([*corners, *near]), aspect)


def shot_of(
    scenery: Scenery,
    keys: tuple[str, ...],
    aspect: float,
    robot: Vector | None = None,
    kept: tuple[float, float] | None = None,
) -> Shot:
    """Of the items, and of the robot if it is near or its place is given, from where least is hidden.

    The angles `kept` are preferred to others that are as good.
    """
    sim = scenery.simulation
    world, whole = sim.world, whole_room(sim.world, aspect)
    items = [item for item in world if _is_among(item, keys)][:_MOST_FRAMED]
    items = [item for item in items if world.base(item).place != HAND]
    boxes = [_working_part(sim, item, scenery.box(item)) for item in items]
    things = [box for item, box in zip(items, boxes, strict=True) if not item.rect]
    boxes += [np.array([in_space(item.spilled_at)] * 2) for item in items if item.spilled_at]
    if OPERATOR in keys:
        boxes.append(sim.furniture[OPERATOR].box + np.array([[0, 0, 0.7], [0, 0, 0]]))
        things.append(np.array([sim.furniture[OPERATOR].middle] * 2))
    body = (in_space(sim.base) if robot is None else robot) + _ROBOT
    near = not boxes or math.dist(np.mean(boxes, axis=(0, 1))[:2], body.mean(0)[:2]) < 1.1
    framed = body.copy()
    framed[0, 2] = min([0.7, *(box[0, 2] for box in boxes)]) if boxes and near else 0.0
    grown = np.array([*boxes, *[framed] * (near or robot is not None)]) + _AROUND
    points = np.where(_CORNERS[:, None], grown[:, 1], grown[:, 0]).reshape(-1, 3)
    holders = {world.base(item).id for item in items} & sim.furniture.keys()
    sideways = [
        sim.furniture[key].fixture.doors and 1.5 < sim.furniture[key].yaw < 1.6 for key in holders
    ]
    angles = _ANGLES[1:] if sideways and all(sideways) else _ANGLES
    others = [each.box for key, each in sim.furniture.items() if key not in holders]
    person = sim.furniture[OPERATOR].solids[0] + np.array([[0, 0, 0], [0, 0, 0.25]])
    obstacles = np.array([body, person, *others])
    shots = [framing(points, aspect, *each) for each in angles]
    if shots[0].distance > whole.distance * 0.88:
        return whole
    shots.sort(key=lambda each: (each.azimuth, each.elevation) != kept)
    shot = min(shots, key=lambda each: _hidden_share(each, things, obstacles))
    return replace(shot, distance=max(shot.distance, _CLOSEST * max(1.5 / aspect, 1)))


def _working_part(sim: Simulation, item: Item, box: Vector) -> Vector:
    """Of a fixture, what lies under its top can be left out."""
    if furniture := sim.furniture.get(item.id):
        box = box.copy()
        box[0, 2] = max(furniture.fixture.level - 0.25, 0)
    return box


def _hidden_share(shot: Shot, things: list[Vector], obstacles: Vector) -> float:
    """To the nearest quarter, so that the camera doesn't swing round for a little."""
    if not things:
        return 0.0
    middles = np.mean(things, axis=1)
    starts = (
        middles[:, None] + 0.12 * np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])
    ).reshape(-1, 1, 1, 3)
    times = (obstacles - starts) / -shot.forward
    enter, leave = times.min(2).max(2), times.max(2).min(2)
    return round(4 * float(((enter < leave) & (enter > 0)).any(1).mean())) / 4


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
    return is_shut_in(sim.world, item) or (enclosed and not -0.1 < furniture.yaw < 1.6)
