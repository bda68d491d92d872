"""The robot's kinematics. The lengths are those of `assets/robot.xml`."""

import math
from typing import NamedTuple

import numpy as np

from robot_sim.bodies.physical.parts import Vector
from robot_sim.world.geometry import Point

LINK, HAND, SIDE = 0.4, 0.2, 0.18  # the arm is mounted `SIDE` to the right of the middle
FOLDED, LONGEST, CARRYING = 0.17, 2.15, 1.15  # of the wrist: two reaches and a height
_FLATTEST = math.radians(48)  # of the upper arm, so that the elbow stays over the base


class Posture(NamedTuple):
    """Of the robot, and of the thing in its fingers. Angles are in radians."""

    x: float  # on the floor plan
    y: float
    turn: float
    reach: float = FOLDED  # of the wrist
    height: float = CARRYING
    pitch: float = math.pi / 2  # of the hand, downwards
    roll: float = 0.0
    fingers: float = 0.03  # half their gap
    yaw: float = 0.0  # of the thing, from the robot's heading
    lean: float = 0.0
    tilt: float = 0.0
    scale: float = 1.0
    ahead: float = 0.0  # of the fingertips

    @property
    def base(self) -> Point:
        return round(self.x, 3), round(self.y, 3)

    def between(self, goal: "Posture", share: float) -> "Posture":
        return Posture(*(a + (b - a) * share for a, b in zip(self, goal, strict=True)))


def shoulder(reach: float, height: float) -> tuple[float, float]:
    """The height and the angle of the shoulder that put the wrist there, with the elbow up."""
    lift = max(height - min(0.15 + 0.45 * (reach - FOLDED), 0.3), 0.52)
    away = math.hypot(reach, height - lift)
    angle = math.atan2(height - lift, reach) + math.acos(min(away / 2 / LINK, 1))
    return lift, max(angle, _FLATTEST)


def joint_targets(posture: Posture) -> list[float]:
    """In the order of the actuators."""
    lift, angle = shoulder(posture.reach, posture.height)
    out = posture.reach - LINK * math.cos(angle)
    up = posture.height - lift - LINK * math.sin(angle)
    slope, slide = math.atan2(up, out), max(math.hypot(out, up) - LINK, 0) / 4
    arm = [lift, angle, slope - angle, *[slide] * 4, -posture.pitch - slope, posture.roll]
    return [posture.x, -posture.y, posture.turn, *arm, posture.fingers, posture.fingers]


def aimed(posture: Posture, tip: Vector, pitch: float, short: float = 0.0) -> Posture:
    """With the fingertips at `tip`, or `short` of it, from where the base is."""
    dx, dy = float(tip[0]) - posture.x, float(tip[1]) + posture.y
    along = math.sqrt(max(dx * dx + dy * dy - SIDE**2, 0))
    return posture._replace(
        turn=nearest_angle(math.atan2(dy, dx) + math.atan2(SIDE, along), posture.turn),
        reach=along - short - HAND * math.cos(pitch),
        height=float(tip[2]) + HAND * math.sin(pitch),
        pitch=pitch,
    )


def nearest_angle(angle: float, to: float) -> float:
    return to + math.remainder(angle - to, math.tau)


def outline(postures: list[Posture]) -> Vector:
    """Points along the arm in each of the postures, which share a base and a heading."""
    joints = []
    for each in postures:
        lift, angle = shoulder(each.reach, each.height)
        elbow = LINK * math.cos(angle), lift + LINK * math.sin(angle)
        palm = each.reach + 0.07 * math.cos(each.pitch), each.height - 0.07 * math.sin(each.pitch)
        joints.append([(0, lift), elbow, (each.reach, each.height), palm])
    ends, shares = np.array(joints), np.linspace(0, 1, 24)[:, None, None, None]
    out, up = (ends[:, :-1] * (1 - shares) + ends[:, 1:] * shares).reshape(-1, 2).T
    first = postures[0]
    cos, sin = math.cos(first.turn), math.sin(first.turn)
    return np.stack([first.x + out * cos + SIDE * sin, out * sin - SIDE * cos - first.y, up], 1)
