"""All that one picture shows. It needs no OpenGL."""

from collections.abc import Sequence
from dataclasses import dataclass

from robot_sim.bodies.physical.parts import Triple
from robot_sim.bodies.physical.rendering.camera import Shot
from robot_sim.bodies.physical.rendering.light_volume import LightVolume
from robot_sim.bodies.physical.rendering.meshes import Placed


@dataclass(frozen=True)
class Lighting:
    backdrop: str
    sunlight: Triple
    skylight: Triple
    lamplight: float


DAY = Lighting("#eef1f5", (0.56, 0.53, 0.47), (0.72, 0.75, 0.8), 0.55)
NIGHT = Lighting("#11151b", (0.78, 0.6, 0.38), (0.3, 0.34, 0.46), 0.9)


@dataclass(frozen=True, eq=False)
class Picture:
    """`resting` is loaded again only when it is another object."""

    resting: Sequence[Placed]
    moving: Sequence[Placed]
    volume: LightVolume
    lighting: Lighting
    shot: Shot
