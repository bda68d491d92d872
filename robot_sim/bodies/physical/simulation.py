"""The room under physics: servos for the robot and the doors, and things that rest or are carried."""

import math
from collections import Counter

import mujoco
import numpy as np
from numpy.typing import NDArray

from robot_sim.bodies.physical.model import JOINTS, TIMESTEP, blueprint
from robot_sim.world.geometry import Point
from robot_sim.world.state import FLOOR, HAND, Item, World

TICK = 2 * TIMESTEP
OPEN = 1.35  # radians
CARRYING_HEIGHT = 1.0
Vector = NDArray[np.float64]
_APART = 0.8  # metres between things that leave room for their labels
_IN_CONTAINER = np.array([0.0, 0.0, 0.08])


class Simulation:
    """A grasp is a weld: what is held, or lies in a container, moves rigidly with its holder."""

    def __init__(self, world: World) -> None:
        self.plan, self._fixtures = blueprint(world), _fixtures(world)
        self.model = mujoco.MjModel.from_xml_string(self.plan.xml)
        self.data = mujoco.MjData(self.model)
        self._joints = np.array([self.model.joint(name).qposadr[0] for name in JOINTS])
        self._poses = {key: self.data.joint(name) for key, name in self.plan.things.items()}
        self._is_robot = self.model.geom_contype == 2
        self._tip = self.data.site("tip")
        self.targets: Vector = self.data.ctrl[: len(JOINTS)]
        self.places: dict[str, tuple[str, Point | None]] = {}  # where each thing physically is
        self._spots: dict[str, Point] = {}
        self._carried: dict[str, tuple[str, Vector]] = {}
        self.tilt = 0.0  # of the held thing
        self.targets[2:4] = -math.pi / 2, CARRYING_HEIGHT
        for number, pose in enumerate(self._poses.values()):
            pose.qpos[:3] = _parking(number)
        self.arrange(world)

    def fits(self, world: World) -> bool:
        return _fixtures(world) == self._fixtures and all(
            item.rect or item.id in self._poses for item in world
        )

    @property
    def joints(self) -> Vector:
        return np.asarray(self.data.qpos[self._joints])

    @property
    def bumped(self) -> bool:
        return bool(self._is_robot[self.data.contact.geom].any())

    def position(self, key: str) -> Vector:
        """On the floor plan, with the height as the third number."""
        return np.asarray(self._poses[key].qpos[:3] * (1, -1, 1))

    def tick(self) -> None:
        mujoco.mj_step(self.model, self.data, 2)
        self._carry()

    def arrange(self, world: World) -> None:
        """Puts at once whatever is not as `world` says: at the start, in a replay, or after a cut."""
        if math.dist(world.robot, (self.targets[0], -self.targets[1])) > 0.01:
            self.targets[:2] = world.robot[0], -world.robot[1]
            self.data.qpos[self._joints], self.data.qvel[:] = self.targets, 0
            mujoco.mj_kinematics(self.model, self.data)
        for key, name in self.plan.doors.items():
            if self.data.actuator(name).ctrl[0] != OPEN * world[key].open:
                self.data.actuator(name).ctrl = self.data.joint(name).qpos = OPEN * world[key].open
        for item in sorted((i for i in world if not i.rect), key=lambda i: len(world.holders(i))):
            if self.places.get(item.id) != (item.place, item.at):
                self._teleport(item, world)
        for number, key in enumerate(self._poses):
            if key in self.places and key not in world.items:
                self.let_go(key, FLOOR)
                del self.places[key]
                self._put(key, _parking(number))
        self._carry()
        mujoco.mj_kinematics(self.model, self.data)

    def swing(self, key: str, angle: float) -> float:
        """Sets a door's target, and gives its present angle."""
        self.data.actuator(self.plan.doors[key]).ctrl = angle
        return float(self.data.joint(self.plan.doors[key]).qpos[0])

    def attach(self, key: str, holder: str) -> None:
        shared = sum(
            other != key and held_by == holder for other, (held_by, _) in self._carried.items()
        )
        fan = np.array(
            [0.05 * math.sin(2.4 * shared), 0.05 * math.sin(1.3 * shared), 0.02 * shared]
        )
        self._carried[key] = holder, np.zeros(3) if holder == HAND else _IN_CONTAINER + fan
        self._spots.pop(key, None)
        self.places[key] = holder, None

    def let_go(
        self, key: str, place: str, at: Point | None = None, spot: Point | None = None
    ) -> None:
        self._carried.pop(key, None)
        self._spots.pop(key, None)
        self.places[key] = place, at
        if spot:
            self._spots[key] = spot

    def free_spot(self, place: str, near: Point, world: World) -> Point:
        """On a fixture, or on the floor round `near`: the least crowded, and then the nearest."""
        if place == FLOOR:
            floor = world.floor()
            ring = [
                (
                    round(near[0] + 0.42 * math.cos(n * math.tau / 8), 3),
                    round(near[1] + 0.42 * math.sin(n * math.tau / 8), 3),
                )
                for n in range(2, 10)
            ]
            inside = [spot for spot in ring if floor.bounds.grown(-0.14).contains(spot)]
            spots = [
                spot
                for spot in inside
                if not any(rect.grown(0.14).contains(spot) for rect in floor.furniture)
            ] or [near]
        else:
            spots = self.plan.furniture[place].spots
        crowd = Counter(spot for key, spot in self._spots.items() if self.places[key][0] == place)

        def elbow_room(spot: Point) -> float:
            return round(min([_APART, *(math.dist(spot, other) for other in crowd)]), 1)

        return min(
            spots,
            key=lambda spot: (crowd[spot], -elbow_room(spot), round(math.dist(spot, near), 1)),
        )

    def height(self, place: str) -> float:
        return 0.0 if place == FLOOR else self.plan.furniture[place].look.top

    def _teleport(self, item: Item, world: World) -> None:
        if item.place == HAND or item.place in self._poses:
            self.attach(item.id, item.place)
            return
        twins = (
            item.slice_of,
            *(
                i.id
                for i in world.contents(item.place)
                if item.slice_of and i.slice_of == item.slice_of
            ),
        )
        beside = next(
            (self._spots[k] for k in twins if k in self._spots and self.places[k][0] == item.place),
            None,
        )
        spot = beside or self.free_spot(
            item.place, item.at or self.plan.furniture[item.place].rect.centre, world
        )
        number = int(item.id[-1]) - 2 if beside else 0
        self.let_go(item.id, item.place, item.at, spot)
        self._put(
            item.id,
            np.array([spot[0] + 0.07 * number, 0.04 * number - spot[1], self.height(item.place)]),
        )

    def _put(self, key: str, at: Vector, tilt: float = 0.0) -> None:
        pose = self._poses[key]
        pose.qpos[:3], pose.qpos[3:], pose.qvel[:] = (
            at,
            (math.cos(tilt / 2), 0, math.sin(tilt / 2), 0),
            0,
        )

    def _carry(self) -> None:
        def at(key: str) -> Vector:
            if key not in self._carried:
                return np.asarray(self._tip.xpos if key == HAND else self._poses[key].qpos[:3])
            return at(self._carried[key][0]) + self._carried[key][1]

        for key, (holder, _) in self._carried.items():
            self._put(key, at(key), self.tilt * (holder == HAND))


def _fixtures(world: World) -> tuple[object, ...]:
    return world.room, [(item.id, item.kind, item.rect) for item in world if item.rect]


def _parking(number: int) -> Vector:
    """Far outside the room, for a whole that was cut and for slices that aren't yet."""
    return np.array([-500.0 - number, 0.0, 0.0])
