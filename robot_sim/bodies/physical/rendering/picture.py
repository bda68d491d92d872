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


DAY = Lighting("#eef1f5", (0.56, 0.52, 0.45), (0.68, 0.7, 0.73), 0.55)
NIGHT = Lighting("#14181e", (0.5, 0.4, 0.28), (0.3, 0.33, 0.43), 0.9)


@dataclass(frozen=True, eq=False)
class Picture:
    """`resting` is loaded again only when it is another object."""

    resting: Sequence[Placed]
    moving: Sequence[Placed]
    volume: LightVolume
    lighting: Lighting
    shot: Shot
