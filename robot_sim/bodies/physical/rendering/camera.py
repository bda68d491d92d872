"""Where the room is seen from: three-quarters above, and gliding to what matters."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from robot_sim.bodies.physical.parts import Matrix, Triple, Vector, pose, transformed

AZIMUTH, ELEVATION = 21.0, 33.0  # degrees to the right of the front, and above the floor
_SLOPE = math.tan(math.radians(12))  # of half the picture's height
_LAG = 0.36  # seconds, of each of the two smoothings that ease a glide in and out
_BRAKING, _WORTH_MOVING, _THERE = 0.6, 0.08, 0.012  # about metres from the goal
_NEAREST = 2.0


@dataclass(frozen=True)
class Shot:
    target: Triple
    distance: float
    azimuth: float = AZIMUTH
    elevation: float = ELEVATION

    @cached_property
    def forward(self) -> Vector:
        around, up = math.radians(self.azimuth), math.radians(self.elevation)
        level = math.cos(up)
        return -np.array([math.sin(around) * level, -math.cos(around) * level, math.sin(up)])

    @property
    def eye(self) -> Vector:
        return np.asarray(self.target - self.forward * self.distance)

    def matrix(self, aspect: float) -> Matrix:
        near, far = self.distance * 0.15, self.distance * 3 + 20
        lens = np.diag([1 / _SLOPE / aspect, 1 / _SLOPE, (near + far) / (near - far), 0])
        lens[2, 3], lens[3, 2] = 2 * near * far / (near - far), -1
        return lens @ looking(self.forward) @ pose(-self.eye)

    def project(self, points: Vector) -> Vector:
        """In picture heights right of and below the middle, and the picture heights of a metre there."""
        seen = transformed(looking(self.forward), points - self.eye)
        scale = 0.5 / _SLOPE / np.maximum(-seen[:, 2], 0.01)
        return np.stack([seen[:, 0] * scale, -seen[:, 1] * scale, scale], 1)

    def rays(self, places: Vector) -> Vector:
        """The directions in which it sees these places, which are counted as `project` counts."""
        across, up, _ = looking(self.forward)[:3, :3] * 2 * _SLOPE
        return np.asarray(self.forward + places[:, :1] * across - places[:, 1:] * up)

    def panned(self, right: float, down: float) -> "Shot":
        """By so many picture heights."""
        x, y, z = (self.eye + self.rays(np.array([[right, down]]))[0] * self.distance).tolist()
        return replace(self, target=(x, y, z))


def looking(forward: Vector) -> Matrix:
    x, y, z = forward.tolist()
    level = math.hypot(x, y)
    matrix = np.eye(4)
    right, up = (y / level, -x / level, 0), (-x * z / level, -y * z / level, level)
    matrix[:3, :3] = right, up, (-x, -y, -z)
    return matrix


def framing(
    points: Vector, aspect: float, azimuth: float = AZIMUTH, elevation: float = ELEVATION
) -> Shot:
    """The nearest shot that holds all the points."""
    turned = looking(Shot((0, 0, 0), 1, azimuth, elevation).forward)
    seen, slopes = transformed(turned, points), np.array([_SLOPE * aspect, _SLOPE]) * 0.97
    high = (seen[:, :2] + seen[:, 2:] * slopes).max(0)
    low = (seen[:, :2] - seen[:, 2:] * slopes).min(0)
    depth = float(seen[:, 2].mean())
    x, y, z = transformed(turned.T, np.array([*(high + low) / 2, depth])).tolist()
    return Shot((x, y, z), float(((high - low) / 2 / slopes).max()) - depth, azimuth, elevation)


class Camera:
    """It goes where it is aimed, until the user steers it. `reset` gives it back."""

    def __init__(self, shot: Shot) -> None:
        self.shot = self._goal = self._lead = shot
        self.taken = False

    @property
    def gliding(self) -> bool:
        """A camera at rest doesn't start for a little."""
        return not self.taken and (self.shot != self._lead or self._gap > _WORTH_MOVING)

    @property
    def angles(self) -> tuple[float, float]:
        """The azimuth and the elevation at which it is aimed."""
        return self._goal.azimuth, self._goal.elevation

    @property
    def _gap(self) -> float:
        return max(float(np.abs(_numbers(self.shot) - _numbers(self._goal)).max()), _THERE / 2)

    def aim(self, goal: Shot) -> None:
        self._goal = goal

    def advance(self, seconds: float) -> None:
        if self.gliding:
            # The lag shrinks at the end, so that the camera comes to rest and doesn't creep.
            share = 1 - math.exp(-seconds / (_LAG * min(math.sqrt(self._gap / _BRAKING), 1)))
            self._lead = _between(self._lead, self._goal, share)
            self.shot = _between(self.shot, self._lead, share)
            if self._gap < _THERE:
                self.arrive()

    def arrive(self) -> None:
        if not self.taken:
            self.shot = self._lead = self._goal

    def steer(self, around: float, up: float, closer: float, farthest: float) -> None:
        shot = self.shot
        self._take(
            replace(
                shot,
                azimuth=AZIMUTH + math.remainder(shot.azimuth + around - AZIMUTH, 360),
                elevation=min(max(shot.elevation + up, 10), 88),
                distance=min(max(shot.distance / closer, _NEAREST), farthest),
            )
        )

    def pan(self, right: float, down: float) -> None:
        self._take(self.shot.panned(right, down))

    def reset(self) -> None:
        self.taken = False

    def _take(self, shot: Shot) -> None:
        self.shot = self._lead = shot
        self.taken = True


def _numbers(shot: Shot) -> Vector:
    """Scaled so that a like change in each looks alike."""
    return np.array([*shot.target, shot.distance / 4, shot.azimuth / 20, shot.elevation / 20])


def _between(start: Shot, goal: Shot, share: float) -> Shot:
    x, y, z, far, around, up = (_numbers(start) * (1 - share) + _numbers(goal) * share).tolist()
    return Shot((x, y, z), far * 4, around * 20, up * 20)
