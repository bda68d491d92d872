"""Chooses where the camera stands to show some things: near, unhidden, and with the room behind."""

import math
from dataclasses import replace

import numpy as np

from console.window.world.attention import among
from robot_sim.bodies.physical import room
from robot_sim.bodies.physical.ghosts import Ghosts
from robot_sim.bodies.physical.parts import Vector, in_space
from robot_sim.bodies.physical.rendering.camera import AZIMUTH, ELEVATION, Shot, framing
from robot_sim.bodies.physical.scenery import Scenery
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.world.geometry import Point
from robot_sim.world.state import HAND, OPERATOR, Item, World

Angles = tuple[float, float]  # an azimuth and an elevation

_FROM_THE_LEFT = (-24.0, 32.0)
# In the order of choice. The first won't do for what faces across the room.
_ANGLES = (
    (AZIMUTH, ELEVATION),
    (48.0, 35.0),
    (66.0, 38.0),
    _FROM_THE_LEFT,
    (35.0, 52.0),
    (8.0, 62.0),
    (50.0, 70.0),
)
_ROBOT = np.array([[-0.2, -0.2, 0.1], [0.2, 0.2, 1.38]])
_AROUND = np.array([[-0.15, -0.15, -0.1], [0.15, 0.15, 0.15]])
_CORNERS = np.array([[n & 1, n >> 1 & 1, n >> 2] for n in range(8)], bool)
_GRID = np.stack(np.meshgrid(*[np.linspace(-0.45, 0.45, 9)] * 2), -1).reshape(-1, 2)
_CLOSEST, _NEAR = 4.8, 1.9  # metres: of the camera, and of a robot that is framed with the things
_CLEAR_OF_THE_WALL = 2.4  # metres; nearer, a camera on the left would stand behind it
_MARGIN = 0.04  # picture heights round what is framed, for its labels
_MOST_FRAMED = 30
_LOW = 0.1  # metres; a ghost on the floor is easily hidden by furniture


def whole_room(world: World, aspect: float) -> Shot:
    """The near corner of the floor, where nothing stands, may fall outside."""
    w, d, top = world.room.width, world.room.depth, room.HEIGHT
    corners = [(0, 0, top), (w, 0, top), (-0.15, -d, top), (0, -d, -0.15), (w + 0.1, 0, 0)]
    near = [(w, -d, -0.1), (*in_space(world.room.operator)[:2], 0)]
    return framing(np.array([*corners, *near]), aspect)


def shot_of(  # noqa: PLR0913 - half of them are optional
    scenery: Scenery,
    keys: tuple[str, ...],
    aspect: float,
    robot: Vector | None = None,
    kept: Angles | None = None,
    *,
    ghosts: Ghosts | None = None,
) -> Shot:
    """Of the items and the ghosts, and of the robot if it is near or its place is given.

    The angles `kept` are preferred to others that are as good.
    """
    sim = scenery.simulation
    world, whole = sim.world, whole_room(sim.world, aspect)
    items = [item for item in among(world, keys) if world.base(item).place != HAND][:_MOST_FRAMED]
    boxes = [_working_part(sim, item, scenery.box(item)) for item in items]
    sights = [box.mean(0) for item, box in zip(items, boxes, strict=True) if not item.rect]
    boxes += [np.array([in_space(item.spilled_at)] * 2) for item in items if item.spilled_at]
    foreseen = ghosts.places(sim)[:_MOST_FRAMED] if ghosts else []
    boxes += [np.array([at, at]) for at in foreseen]
    sights += [at + np.array([0, 0, 0.05]) for at in foreseen if at[2] < _LOW]
    if OPERATOR in keys:
        boxes.append(sim.furniture[OPERATOR].box + np.array([[0, 0, 0.7], [0, 0, 0]]))
    fixtures = [sim.furniture[key] for key in keys if key in sim.furniture]
    sights = sights or [each.middle + np.array([0, 0, 0.2]) for each in fixtures]
    body = (in_space(sim.base) if robot is None else robot) + _ROBOT
    points = _framed(boxes, body, with_robot=robot is not None)
    shots = [framing(points, aspect, *each) for each in _angles(sim, items, keys)]
    shots = [each for each in shots if each.azimuth > 0 or each.target[0] > _CLEAR_OF_THE_WALL]
    if shots[0].distance > whole.distance * 0.82:
        return whole
    holders = {world.base(item).id for item in items}
    others = [each.box for key, each in sim.furniture.items() if key not in {*holders, OPERATOR}]
    person = sim.furniture[OPERATOR].solids[0] + np.array([[0, 0, 0], [0, 0, 0.25]])
    with_arm = body + np.array([[-0.08, -0.08, 0], [0.08, 0.08, 0.15]])
    obstacles = np.array([with_arm, person, *others])
    if OPERATOR not in keys:
        shots.sort(key=lambda each: (each.azimuth, each.elevation) != kept)
    shot = min(shots, key=lambda each: _hidden_share(each, sights, obstacles))
    distance = max(shot.distance * (1 + 2 * _MARGIN), _CLOSEST * max(1.5 / aspect, 1))
    return _filled(replace(shot, distance=distance), points, aspect, world)


def on_the_way(shot: Shot, sim: Simulation, end: Point, aspect: float) -> Shot:
    """The shot of a drive's end, moved to where the robot is, so that it never drives out of sight."""
    if shot == whole_room(sim.world, aspect):
        return shot
    x, y, z = (shot.target + in_space(sim.base) - in_space(end)).tolist()
    return replace(shot, target=(x, y, z))


def _working_part(sim: Simulation, item: Item, box: Vector) -> Vector:
    """Of a fixture, what lies under its top can be left out."""
    if furniture := sim.furniture.get(item.id):
        box = box.copy()
        box[0, 2] = max(furniture.fixture.level - 0.25, 0)
    return box


def _framed(boxes: list[Vector], body: Vector, *, with_robot: bool) -> Vector:
    """The points that must be in the picture. A robot at work may be cut off at the waist."""
    away = math.dist(np.mean(boxes, axis=(0, 1))[:2], body.mean(0)[:2]) if boxes else math.inf
    framed = body.copy()
    framed[0, 2] = min([0.7, *(box[0, 2] for box in boxes)]) if away < _NEAR else 0.0
    grown = np.array([*boxes, *[framed] * (away < _NEAR or with_robot or not boxes)]) + _AROUND
    return np.asarray(np.where(_CORNERS[:, None], grown[:, 1], grown[:, 0]).reshape(-1, 3))


def _angles(sim: Simulation, items: list[Item], keys: tuple[str, ...]) -> tuple[Angles, ...]:
    if OPERATOR in keys:  # who faces the middle of the room
        return (_FROM_THE_LEFT, *_ANGLES)
    holders = {sim.world.base(item).id for item in items} & sim.furniture.keys()
    sideways = [
        sim.furniture[key].fixture.doors and 1.5 < sim.furniture[key].yaw < 1.6 for key in holders
    ]
    return _ANGLES[1:] if sideways and all(sideways) else _ANGLES


def _hidden_share(shot: Shot, sights: list[Vector], obstacles: Vector) -> float:
    """To the nearest quarter, so that the camera doesn't swing round for a little."""
    if not sights:
        return 0.0
    around = 0.12 * np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])
    starts = (np.array(sights)[:, None] + around).reshape(-1, 1, 1, 3)
    times = (obstacles - starts) / -shot.forward
    enter, leave = times.min(2).max(2), times.max(2).min(2)
    return round(4 * float(((enter < leave) & (enter > 0)).any(1).mean())) / 4


def _filled(shot: Shot, points: Vector, aspect: float, world: World) -> Shot:
    """Panned, as far as the points allow, so that the room fills the picture."""
    seen, half = shot.project(points)[:, :2], np.array([aspect / 2 - 3 * _MARGIN, 0.5 - _MARGIN])
    least, most = np.minimum(seen.max(0) - half, 0), np.maximum(seen.min(0) + half, 0)
    rights = np.linspace(least[0], most[0], 9).tolist()
    pans = [(right, down) for right in (0.0, *rights) for down in (0.0, least[1], most[1])]
    return shot.panned(
        *min(
            pans,
            key=lambda pan: empty_share(shot.panned(*pan), aspect, world) + 0.1 * math.hypot(*pan),
        )
    )


def empty_share(shot: Shot, aspect: float, world: World) -> float:
    """Of the picture, where neither the floor nor one of the two walls is seen."""
    rays, eye = shot.rays(_GRID * (aspect, 1)), shot.eye
    low, high = np.array([0, -world.room.depth, 0]), np.array([world.room.width, 0, room.HEIGHT])
    met = np.zeros(len(rays), bool)
    for axis in range(3):  # each of the three lies in a plane through the origin
        at = eye - rays * (eye[axis] / rays[:, axis, None])
        met |= ((at > low - 0.01) & (at < high + 0.01)).all(1)
    return 1 - float(met.mean())
