"""Gathers all that is to be drawn: the room, its fixtures and things, the robot and the highlights."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from robot_sim.bodies.physical import room, traces
from robot_sim.bodies.physical.furniture import Furniture
from robot_sim.bodies.physical.ghosts import Ghosts
from robot_sim.bodies.physical.lights import Light
from robot_sim.bodies.physical.paints import Coloring, coloring_of, painted, seen_through
from robot_sim.bodies.physical.parts import (
    Matrix,
    Vector,
    cylinder,
    in_space,
    lathe,
    pose,
    scaling,
    sheet,
)
from robot_sim.bodies.physical.rendering.camera import Shot
from robot_sim.bodies.physical.rendering.light_volume import LightVolume
from robot_sim.bodies.physical.rendering.meshes import Model, Placed
from robot_sim.bodies.physical.rendering.picture import DAY, NIGHT, Picture
from robot_sim.bodies.physical.robot import robot
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.bodies.physical.things import shape_of
from robot_sim.world.geometry import Route, first_part, length
from robot_sim.world.kinds import Trait
from robot_sim.world.state import FLOOR, HAND, Item

_MARKED, _LOST, _PAST = "#2f7bff", "#ff2d20", "#6a7380"
_MOST_DOTS = 240
_CONTACT = Model((sheet(2.1, 2.1, (0, 0, 0.003), "#20160c70 blur"),))


@dataclass(frozen=True)
class Highlights:
    marked: frozenset[str] = frozenset()
    lost: frozenset[str] = frozenset()
    looked_into: frozenset[str] = frozenset()  # fixtures
    route: Route = ()
    past: frozenset[str] = frozenset()  # lost before
    ghosts: Ghosts | None = None


class Scenery:
    """Keeps what rests from one picture to the next, and so lets the renderer keep it too."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self._resting_for: object = None
        self._resting: list[Placed] = []
        self._volumes: dict[object, LightVolume] = {}
        self._walls: dict[tuple[bool, bool], Placed] = {}
        floor = room.floor_parts(simulation.world.room, simulation.furniture)
        self._floor = Placed(Model(tuple(floor), shadowless=True), np.eye(4))

    def picture(self, shot: Shot, highlights: Highlights, state: Light, *, night: bool) -> Picture:
        sim, eye = self.simulation, shot.eye
        walls = bool(eye[1] < 0), bool(eye[0] > 0)
        ajar = [key for key in sim.furniture if 0 < sim.opening(key) < 1]
        ajar = [sim.swinging[0]] if sim.swinging else ajar
        showing = sim.world.items, highlights, walls, ajar, night
        if showing != self._resting_for:
            self._resting_for = showing
            self._resting = [self._floor, *self._at_rest(highlights, ajar)]
            self._resting += [self._wall(back, night) for back in (True, False) if walls[not back]]
        moving = [*robot(sim, state), *self._things(HAND, highlights)]
        for key in ajar:
            moving += [*self._doors(key, highlights), *self._things(key, highlights)]
        moving += [traces.stream(sim.stream)] if sim.stream else []
        return Picture(self._resting, moving, self._volume(), NIGHT if night else DAY, shot)

    def box(self, item: Item) -> Vector:
        """The lowest and the highest corner of what is drawn for it."""
        if furniture := self.simulation.furniture.get(item.id):
            return furniture.box
        shape, lying = shape_of(self.simulation.world, item), self.simulation.pose_of(item)
        scattered = item.broken and item.place == FLOOR
        radius = 0.3 if scattered else (shape.radius + max(shape.half)) / 2
        corners = np.array([[-radius, -radius, 0], [radius, radius, shape.height]])
        return np.asarray(lying.at + corners * lying.scale)

    def _at_rest(self, highlights: Highlights, ajar: list[str]) -> list[Placed]:
        sim, placed = self.simulation, self._things(FLOOR, highlights)
        for key, furniture in sim.furniture.items():
            placed.append(Placed(self._models(key, highlights)[0], furniture.matrix))
            if key not in ajar:
                placed += [*self._doors(key, highlights), *self._things(key, highlights)]
            if item := sim.world.items.get(key):
                placed += traces.of_fixture(sim.world, item, furniture)
        for item in sim.world:
            placed += traces.spill(sim, item)
        placed += highlights.ghosts.placed(sim) if highlights.ghosts else []
        return [*placed, *_dots(highlights.route)]

    def _models(self, key: str, highlights: Highlights) -> tuple[Model, ...]:
        item = self.simulation.world.items.get(key)
        coloring = coloring_of(item) if item else Coloring("#ffffff")
        return _painted(
            self.simulation.furniture[key], coloring, clear=key in highlights.looked_into
        )

    def _doors(self, key: str, highlights: Highlights) -> list[Placed]:
        furniture, opening = self.simulation.furniture[key], self.simulation.opening(key)
        pairs = zip(self._models(key, highlights)[1:], furniture.fixture.doors, strict=True)
        return [Placed(model, furniture.door_matrix(door, opening)) for model, door in pairs]

    def _things(self, place: str, highlights: Highlights) -> list[Placed]:
        sim, placed = self.simulation, []
        for item in sim.world.contents(place):
            if not item.rect:
                shape, lying = shape_of(sim.world, item), sim.pose_of(item)
                placed.append(Placed(shape.model, lying.matrix))
                placed += traces.of_thing(sim.world, item, shape, lying)
                placed += self._things(item.id, highlights)
                if (place == FLOOR or place in sim.furniture) and not item.slice_of:
                    size = (shape.radius + max(shape.half)) / 2 * lying.scale + 0.04
                    placed += _under(item, pose(lying.at), round(size, 2), highlights)
        return placed

    def _wall(self, back: bool, night: bool) -> Placed:
        if (back, night) not in self._walls:
            sim = self.simulation
            parts = room.wall_parts(sim.world.room, sim.furniture, back=back, night=night)
            matrix = np.eye(4) if back else pose((0, -sim.world.room.depth, 0), math.pi / 2)
            self._walls[back, night] = Placed(Model(tuple(parts), shadowless=True), matrix)
        return self._walls[back, night]

    def _volume(self) -> LightVolume:
        sim, lamps = self.simulation, []
        for item in (item for item in sim.world if item.on):
            furniture, kind = sim.furniture.get(item.id), sim.world.kind(item)
            if furniture and furniture.fixture.lamp:
                lamps.append(
                    (furniture.point(furniture.fixture.lamp), 1.3 if Trait.LAMP in kind else 0.3)
                )
            elif Trait.FLAME in kind and not furniture and sim.world.base(item).place != HAND:
                lamps.append((self.box(item).mean(0), 0.4))
        key = str(lamps)
        if key not in self._volumes:
            size = sim.world.room.width, sim.world.room.depth
            solids = [solid for each in sim.furniture.values() for solid in each.solids]
            self._volumes = {key: LightVolume(*size, solids, tuple(lamps))}
        return self._volumes[key]


@lru_cache(maxsize=256)
def _painted(furniture: Furniture, coloring: Coloring, *, clear: bool) -> tuple[Model, ...]:
    """Its body, and then each door."""
    pieces = [furniture.fixture.parts, *(door.parts for door in furniture.fixture.doors)]
    coated = (painted(parts, coloring) for parts in pieces)
    return tuple(Model(seen_through(parts) if clear else parts) for parts in coated)


def _under(item: Item, at: Matrix, radius: float, highlights: Highlights) -> list[Placed]:
    """A ring if it is in play, and the dark where it meets what it lies on."""
    colors = (highlights.lost, _LOST), (highlights.marked, _MARKED), (highlights.past, _PAST)
    color = next((color for keys, color in colors if item.id in keys), "")
    if item.broken or item.spilled:
        radius = (0.52 if item.spilled else 0.34) if item.place == FLOOR else radius + 0.04
    rings = [Placed(_ring(color, radius), at)] if color else []
    return rings if item.broken else [Placed(_CONTACT, at @ scaling(radius, radius, 1)), *rings]


@lru_cache(maxsize=64)
def _ring(color: str, radius: float) -> Model:
    band = lathe([(radius + 0.011, 0.007), (radius - 0.011, 0.007)], paint=f"{color} glow")
    return Model((band,), shadowless=True)


@lru_cache(maxsize=4)
def _dots(route: Route) -> list[Placed]:
    number = min(round(length(route) / 0.17), _MOST_DOTS)
    dots: list[tuple[float, float]] = []
    for point in (first_part(route, n / number)[-1] for n in range(1, number + 1)):
        if all(math.dist(point, other) > 0.13 for other in dots):
            dots.append(point)
    dot = Model((cylinder(0.028, 0.002, (0, 0, 0), f"{_MARKED} glow"),), shadowless=True)
    return [Placed(dot, pose(in_space(point, 0.012))) for point in dots]
