"""The robot under physics, among solid furniture, and where each door and thing is as it works."""

import math
from dataclasses import dataclass

import mujoco
import numpy as np

import assets
from robot_sim.bodies.physical import arm, layout, stances
from robot_sim.bodies.physical.arm import Posture
from robot_sim.bodies.physical.furniture import furnished
from robot_sim.bodies.physical.layout import Pose
from robot_sim.bodies.physical.parts import Matrix, Vector, pose
from robot_sim.bodies.physical.things import shape_of
from robot_sim.world import navigation
from robot_sim.world.geometry import Point
from robot_sim.world.state import FLOOR, HAND, Item, World

TICK = 0.02  # seconds: two steps of the physics
SIDE_ON = -0.55  # the heading at which both its face and its arm show


@dataclass(frozen=True, eq=False)
class Stream:
    start: Vector
    end: Vector
    liquid: str


class Simulation:
    """A grasp is a weld: what is held, or lies in a container, moves rigidly with its holder.

    `world` is the room as it physically is. It runs ahead of the session's from the moment at which
    a step takes effect until the arm is back.
    """

    def __init__(self, world: World) -> None:
        self.world, self.furniture, self._fixtures = world, furnished(world), _fixtures(world)
        self.solids = _solids(world, [s for each in self.furniture.values() for s in each.solids])
        self.model = mujoco.MjModel.from_xml_string(_xml(self.solids))
        self.data = mujoco.MjData(self.model)
        self._tip = self.data.site("tip")
        self._laid: dict[str, tuple[list[Item], dict[str, Pose]]] = {}
        self.posture = Posture(*world.robot, SIDE_ON)
        self.way_back: list[Posture] = []  # by which the arm folds without touching anything
        self.swinging: tuple[str, float] | None = None  # a door on its way, and how open it is
        self.falling: Pose | None = None  # of what was just let go
        self.stream: Stream | None = None
        self.rolled = 0.0  # metres
        self._put_robot(world)

    def fits(self, world: World) -> bool:
        return world.items is self.world.items or _fixtures(world) == self._fixtures

    @property
    def joints(self) -> Vector:
        return np.asarray(self.data.qpos)

    @property
    def base(self) -> Point:
        """Where it really is."""
        return float(self.joints[0]), float(-self.joints[1])

    @property
    def tip(self) -> Vector:
        return np.array(self._tip.xpos)

    @property
    def lag(self) -> float:
        """Of the joint that is farthest from its target."""
        return float(np.abs(self.data.qpos - self.data.ctrl).max())

    @property
    def bumped(self) -> bool:
        return bool(self.data.ncon)

    def tick(self) -> None:
        self.data.ctrl[:] = arm.joint_targets(self.posture)
        mujoco.mj_step(self.model, self.data, 2)
        self.rolled += math.hypot(*self.data.qvel[:2]) * TICK

    def arrange(self, world: World) -> None:
        """Puts at once whatever is not as `world` says: in a replay, or after a change of scene."""
        before, self.world = self.world, world
        self.swinging = self.falling = self.stream = None
        held = [each.held and each.held.id for each in (before, world)]
        elsewhere = (
            math.dist(self.posture.base, p) > 0.01 for p in (world.robot, self.home(world))
        )
        if held[0] != held[1] or all(elsewhere):
            self._put_robot(world)

    def floor(self, world: World) -> navigation.Floor:
        return stances.floor_with_doors(world, self.furniture)

    def home(self, world: World) -> Point:
        return stances.resting_base(self.floor(world), world.robot)

    def carrying(self, posture: Posture) -> Posture:
        """With the arm folded."""
        folded = Posture(posture.x, posture.y, posture.turn)
        if held := self.world.held:
            ahead, fingers = layout.hold(shape_of(self.world, held), 1.0)
            return folded._replace(ahead=ahead, fingers=fingers)
        return folded

    def opening(self, key: str) -> float:
        """From 0 to 1. A door gives way to a robot that has no other way past it."""
        if self.swinging and self.swinging[0] == key:
            return self.swinging[1]
        if key not in self.world.items or not self.world[key].open:
            return 0.0
        rects = self.furniture[key].open_rects
        gap = min(
            (math.dist(self.base, rect.nearest_point(self.base)) for rect in rects), default=1
        )
        return min(max(gap / 0.12 - 1, 0.0), 1.0)

    def resting(self, world: World, place: str) -> dict[str, Pose]:
        """Of the things that lie directly on or in a place."""
        contents = world.contents(place)
        if place not in self._laid or self._laid[place][0] != contents:
            if place == FLOOR or place in self.furniture:
                poses = layout.poses_on(world, place, self.furniture.get(place))
            else:
                poses = layout.poses_in(world, world[place])
            self._laid[place] = contents, poses
        return self._laid[place][1]

    def pose_of(self, item: Item, world: World | None = None) -> Pose:
        world = world or self.world
        if item.place == HAND:
            return self.falling or self._held_pose(item, world)
        own = self.resting(world, item.place)[item.id]
        if furniture := self.furniture.get(item.place):
            return own._replace(at=own.at + furniture.slide(self.opening(item.place)))
        return own if item.place == FLOOR else own.within(self.pose_of(world[item.place], world))

    def link(self, name: str) -> Matrix:
        body, matrix = self.data.body(name), np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = body.xmat.reshape(3, 3), body.xpos
        return matrix

    def _held_pose(self, item: Item, world: World) -> Pose:
        posture, turn = self.posture, float(self.joints[2])
        angles = turn + posture.yaw, posture.lean, posture.tilt
        up = pose((0, 0, 0), *angles)[:3, 2] * shape_of(world, item).grip * posture.scale
        ahead = np.array([math.cos(turn), math.sin(turn), 0]) * posture.ahead
        return Pose(self.tip + ahead - up, *angles, posture.scale)

    def _put_robot(self, world: World) -> None:
        x, y = self.home(world)
        near = [
            each
            for each in self.furniture.values()
            if math.dist(world.robot, each.rect.nearest_point(world.robot)) < 0.36
        ]
        turn = near[0].yaw + math.pi / 2 if near and not world.held else SIDE_ON
        self.posture, self.way_back = self.carrying(Posture(x, y, turn)), []
        self.data.ctrl[:] = self.data.qpos[:] = arm.joint_targets(self.posture)
        self.data.qvel[:] = 0
        mujoco.mj_forward(self.model, self.data)


def _fixtures(world: World) -> tuple[object, ...]:
    return world.room, [(item.id, item.kind, item.color, item.rect) for item in world if item.rect]


def _solids(world: World, furniture: list[Vector]) -> Vector:
    w, d = world.room.width, world.room.depth
    walls = [[(-1, 0, 0), (w + 1, 1, 3)], [(-1, -d, 0), (0, 0, 3)]]
    walls += [[(w, -d, 0), (w + 1, 0, 0.2)], [(-1, -d - 1, 0), (w + 1, -d, 0.2)]]
    return np.array([*walls, *furniture])


def _xml(solids: Vector) -> str:
    def spelled(numbers: Vector) -> str:
        return " ".join(f"{number:.4f}" for number in numbers)

    geoms = (
        f'<geom pos="{spelled((low + high) / 2)}" size="{spelled((high - low) / 2)}"/>'
        for low, high in solids
    )
    return (assets.ROOT / "robot.xml").read_text("utf-8").replace("<!-- room -->", "".join(geoms))
