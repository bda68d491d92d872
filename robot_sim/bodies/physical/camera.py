"""Pictures of the simulation, with each thing coloured by its state."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise

import mujoco
import numpy as np
from numpy.typing import NDArray

from robot_sim.bodies.physical.simulation import Simulation, Vector
from robot_sim.world.colors import liquid_shade, shade_of
from robot_sim.world.geometry import Route
from robot_sim.world.state import Item, World

Pixels = NDArray[np.uint8]  # RGB, from the bottom row up

MOST_PIXELS = 1600  # on a side
_MOST_LEGS, _ROUTE = 60, np.array([0.15, 0.45, 0.95, 1], np.float32)


@dataclass(frozen=True)
class Backdrop:
    sky: str
    floor: str
    wall: str


class Camera:
    """OpenGL runs on a thread of its own, since software rendering would keep a stop waiting."""

    def __init__(self, simulation: Simulation, world: World) -> None:
        self._sim, self._thread = simulation, ThreadPoolExecutor(1)
        self._context, self._renderer = self._thread.submit(self._open).result()
        self._latest: Future[Pixels] | None = None
        self._scene = mujoco.MjvScene(simulation.model, simulation.model.ngeom + _MOST_LEGS + 10)
        self._view, self._options = mujoco.MjvCamera(), mujoco.MjvOption()
        self._geoms = [
            (simulation.model.geom(name).id, *how) for name, how in simulation.plan.paints.items()
        ]
        self._liquids = {item.id: item.liquid for item in world if item.liquid}
        self._painted: tuple[object, Backdrop] | None = None
        self._middle, self._size = (
            (world.room.width / 2, -world.room.depth / 2 + 0.02, 0.3),
            (world.room.width, world.room.depth),
        )
        self.follow = False
        self.reset()

    def reset(self) -> None:
        self.azimuth, self.elevation, self.zoom = 90.0, -60.0, 1.0

    def picture(
        self, world: World, backdrop: Backdrop, size: tuple[int, int], route: Route = ()
    ) -> Future[Pixels]:
        """Of the simulation as it is now. It waits for the picture before, which shares its scene."""
        if self._latest:
            self._latest.result()
        width, height = size
        self._paint(world, backdrop)
        view, joints = self._view, self._sim.joints
        view.lookat[:] = (joints[0], joints[1], 0.6) if self.follow else self._middle
        whole_room = max(self._size[1] * 2.0, self._size[0] * 2.1 * height / width)
        view.azimuth, view.elevation, view.distance = (
            self.azimuth,
            self.elevation,
            (7.0 if self.follow else whole_room) / self.zoom,
        )
        mujoco.mj_kinematics(self._sim.model, self._sim.data)
        mujoco.mj_camlight(self._sim.model, self._sim.data)
        mujoco.mjv_updateScene(
            self._sim.model,
            self._sim.data,
            self._options,
            None,
            view,
            mujoco.mjtCatBit.mjCAT_ALL,
            self._scene,
        )
        self._scene.flags[mujoco.mjtRndFlag.mjRND_SHADOW] = self._scene.flags[
            mujoco.mjtRndFlag.mjRND_REFLECTION
        ] = 0
        self._draw(route)
        self._latest = self._thread.submit(self._render, width, height)
        return self._latest

    def project(self, point: Vector) -> tuple[float, float] | None:
        """A point of the floor plan, in picture heights right of and below the middle. None if behind."""
        left, right = self._scene.camera
        offset = point * (1, -1, 1) - (left.pos + right.pos) / 2
        depth = float(offset @ left.forward)
        if depth < left.frustum_near:
            return None
        scale = left.frustum_near / left.frustum_top / depth / 2
        (fx, fy, fz), (ux, uy, uz) = left.forward.tolist(), left.up.tolist()
        across = offset @ (fy * uz - fz * uy, fz * ux - fx * uz, fx * uy - fy * ux)
        return float(across * scale), float(-(offset @ left.up) * scale)

    def close(self) -> None:
        with self._thread:
            self._thread.submit(self._renderer.free)
            self._thread.submit(self._context.free)

    def _open(self) -> tuple[mujoco.GLContext, mujoco.MjrContext]:
        context = mujoco.GLContext(16, 16)
        context.make_current()
        renderer = mujoco.MjrContext(self._sim.model, mujoco.mjtFontScale.mjFONTSCALE_50)
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, renderer)
        return context, renderer

    def _render(self, width: int, height: int) -> Pixels:
        pixels, area = np.empty((height, width, 3), np.uint8), mujoco.MjrRect(0, 0, width, height)
        mujoco.mjr_render(area, self._scene, self._renderer)
        mujoco.mjr_readPixels(pixels, None, area, self._renderer)
        return pixels

    def _draw(self, route: Route) -> None:
        """On the floor, so that furniture hides it as it should."""
        legs = [(a, b) for a, b in pairwise(route) if a != b][:_MOST_LEGS]
        for (x, y), (to_x, to_y) in legs:
            geom, form = self._scene.geoms[self._scene.ngeom], mujoco.mjtGeom.mjGEOM_CAPSULE
            mujoco.mjv_initGeom(geom, form, np.zeros(3), np.zeros(3), np.eye(3).flatten(), _ROUTE)
            mujoco.mjv_connector(geom, form, 0.03, (x, -y, 0.02), (to_x, -to_y, 0.02))
            self._scene.ngeom += 1

    def _paint(self, world: World, backdrop: Backdrop) -> None:
        if self._painted == (world.items, backdrop):
            return
        self._painted, model = (world.items, backdrop), self._sim.model
        self._liquids |= {item.id: item.liquid for item in world if item.liquid}
        for geom, key, paint, role in self._geoms:
            item = world.items.get(key)
            shade = (
                self._shade(item, paint, world) if item else getattr(backdrop, paint, paint)
            ) or ""
            shown = (
                shade
                and shade[0] == "#"
                and (not role or (item and item.broken == (role == "shards")))
            )
            model.geom_group[geom] = 0 if shown else 5
            if shown:
                model.geom_rgba[geom] = [
                    value / 255 for value in bytes.fromhex(f"{shade[1:]}ff"[:8])
                ]

    def _shade(self, item: Item, paint: str, world: World) -> str | None:
        lost = None if item.liquid else self._liquids.get(item.id)
        spilled = lost and item.at and not any(other.liquid == lost for other in world)
        shades = {
            "own": shade_of(item),
            "inside": liquid_shade(item.liquid) if item.liquid else "#aab3bd",
            "puddle": liquid_shade("water")
            if item.soaked
            else liquid_shade(lost)
            if lost and spilled
            else None,
            "glass": "#bfe0f538",
            "glow": "#ff7a1a" if item.on else "#23272e",
            "light": "#fff7b0" if item.on else "#b8a56a",
            "water": liquid_shade("water") if item.on else None,
        }
        return shades.get(paint, paint)
