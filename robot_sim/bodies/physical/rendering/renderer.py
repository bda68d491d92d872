"""Draws pictures on a thread of its own, since software rendering would keep a stop waiting."""

import math
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import mujoco
import numpy as np
from numpy.typing import NDArray
from OpenGL import GL

from robot_sim.bodies.physical.parts import Matrix, Vector, pose, scaling, transformed
from robot_sim.bodies.physical.rendering import opengl
from robot_sim.bodies.physical.rendering.camera import looking
from robot_sim.bodies.physical.rendering.changes import Area, changed_area
from robot_sim.bodies.physical.rendering.light_volume import LightVolume
from robot_sim.bodies.physical.rendering.meshes import ATTRIBUTES, merged
from robot_sim.bodies.physical.rendering.picture import Picture
from robot_sim.bodies.physical.rendering.surfaces import unit
from robot_sim.bodies.physical.rendering.textures import texture

Pixels = NDArray[np.uint8]  # BGRA, from the top row down
_Result = TypeVar("_Result")
_SUN, _SUN_WIDTH = unit(np.array([0.5, -0.36, 0.86])), 0.15
_STEADY_SAMPLES = 4
_SOFTWARE = (b"llvmpipe", b"softpipe", b"software", b"swiftshader", b"basic render")


@dataclass(frozen=True)
class Quality:
    samples: int  # for each pixel against jagged edges, while the camera moves
    shadow_map: int
    taps: int  # of the shadow map, for each pixel
    passes: int  # that are averaged into a still
    moving_pixels: int
    still_pixels: int


IN_SOFTWARE = Quality(0, 1024, 1, 12, 1100 * 620, 1920 * 1080)
ON_A_GPU = Quality(4, 4096, 16, 24, 3840 * 2160, 3840 * 2160)


class Renderer:
    """Make it and close it on the main thread, where GLFW and macOS must make their windows.

    On macOS it draws there too, since OpenGL is reported to fail on other threads.
    """

    def __init__(self, quality: Quality | None = None) -> None:
        self._context = mujoco.GLContext(16, 16)
        self._thread = None if sys.platform == "darwin" else ThreadPoolExecutor(1)
        try:
            self._painter = self._submit(lambda: _Painter(quality or _quality())).result()
        except Exception:
            self.close()
            raise
        self.quality = self._painter.quality

    def render(self, picture: Picture, size: tuple[int, int]) -> Future[Pixels]:
        return self._submit(lambda: self._painter.paint(picture, size))

    def update(self, picture: Picture, size: tuple[int, int]) -> Future[Pixels]:
        """With smooth edges. It draws only what differs from the last update, so it suits a still camera."""
        return self._submit(lambda: self._painter.update(picture, size))

    def refine(self, picture: Picture, size: tuple[int, int], number: int) -> Future[Pixels]:
        """The average of passes 0 to `number`, asked for in order. Each shifts the sun and the view."""
        return self._submit(lambda: self._painter.refine(picture, size, number))

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown()
        self._context.free()

    def _submit(self, work: Callable[[], _Result]) -> Future[_Result]:
        def in_context() -> _Result:
            with self._context.as_current():
                return work()

        if self._thread:
            return self._thread.submit(in_context)
        future: Future[_Result] = Future()
        try:
            future.set_result(in_context())
        except Exception as error:  # noqa: BLE001 - whoever waits for it gets it
            future.set_exception(error)
        return future


def _quality() -> Quality:
    name = GL.glGetString(GL.GL_RENDERER).lower()
    return IN_SOFTWARE if any(each in name for each in _SOFTWARE) else ON_A_GPU


class _Painter:
    def __init__(self, quality: Quality) -> None:
        self.quality = quality
        self._shading = opengl.Shader(f"TAPS {quality.taps}")
        self._depth = opengl.Shader("SHADOW")
        self._resting, self._moving = opengl.Buffers(), opengl.Buffers()
        self._canvas = opengl.Canvas(quality.samples)
        self._steady = self._canvas if quality.samples else opengl.Canvas(_STEADY_SAMPLES)
        self._updated: tuple[Picture, Pixels] | None = None
        self._resting_shadows = opengl.ShadowMap(quality.shadow_map)
        GL.glActiveTexture(GL.GL_TEXTURE1)
        self._shadows = opengl.ShadowMap(quality.shadow_map)
        GL.glActiveTexture(GL.GL_TEXTURE2)
        opengl.new_texture(GL.GL_TEXTURE_2D, GL.GL_CLAMP_TO_EDGE)
        GL.glActiveTexture(GL.GL_TEXTURE0)
        self._shading.use(picture=0, shadows=1, volume=2)
        self._textures: dict[str, int] = {}
        self._loaded: Picture | None = None
        self._shadows_from: bytes | None = None
        self._sum = np.zeros(0, np.uint16)
        for number in range(len(ATTRIBUTES)):
            GL.glEnableVertexAttribArray(number)
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glEnable(GL.GL_CULL_FACE)
        GL.glPixelStorei(GL.GL_UNPACK_ALIGNMENT, 1)
        GL.glPolygonOffset(1.5, 2)
        GL.glBlendFuncSeparate(GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA, GL.GL_ZERO, GL.GL_ONE)
        GL.glFrontFace(GL.GL_CW)  # pictures are drawn upside down, so that the top row comes first

    def refine(self, picture: Picture, size: tuple[int, int], number: int) -> Pixels:
        turn, away = 2.4 * number, math.sqrt((number + 0.5) / self.quality.passes)
        sun = unit(_SUN + _SUN_WIDTH * away * np.array([math.cos(turn), math.sin(turn), 0]))
        shift = (number * np.array([0.7549, 0.5698]) + 0.5) % 1 - 0.5  # evenly over a pixel
        pixels = self.paint(picture, size, sun, shift * 2 / size)
        self._sum = pixels + self._sum if number else pixels.astype(np.uint16)
        return (self._sum // (number + 1)).astype(np.uint8)

    def update(self, picture: Picture, size: tuple[int, int]) -> Pixels:
        area, pixels = Area(0, 0, *size), np.empty((size[1], size[0], 4), np.uint8)
        if self._updated and self._updated[1].shape == pixels.shape:
            area, pixels[:] = changed_area(self._updated[0], picture, size, _SUN), self._updated[1]
        left, top, width, height = area
        if width and height:
            self._prepare(picture, size, _SUN, None)
            pixels[top : top + height, left : left + width] = self._fill(self._steady, size, area)
        self._updated = picture, pixels
        return pixels

    def paint(
        self,
        picture: Picture,
        size: tuple[int, int],
        sun: Vector = _SUN,
        shift: Vector | None = None,
    ) -> Pixels:
        self._prepare(picture, size, sun, shift)
        return self._fill(self._canvas, size, Area(0, 0, *size))

    def _prepare(
        self, picture: Picture, size: tuple[int, int], sun: Vector, shift: Vector | None
    ) -> None:
        self._load(picture)
        volume, lighting = picture.volume, picture.lighting
        sun_view, span = _sun_view(sun, volume)
        self._cast_shadows(sun_view)
        lens = pose((0, 0, 0) if shift is None else np.append(shift, 0)) @ scaling(1, -1, 1)
        blur = 0.03 / span * (self.quality.taps > 1)
        self._shading.use(
            view=lens @ picture.shot.matrix(size[0] / size[1]),
            sunView=sun_view,
            eye=picture.shot.eye,
            sun=sun,
            sunlight=lighting.sunlight,
            skylight=lighting.skylight,
            lamplight=lighting.lamplight,
            volumeLow=volume.low,
            volumeSize=volume.size,
            texel=span * (1 / self.quality.shadow_map + blur / 3),
            blur=blur,
            sharpen=-0.3 if shift is None else -1.3,
        )
        red, green, blue = (value / 255 for value in bytes.fromhex(lighting.backdrop[1:]))
        GL.glClearColor(red, green, blue, 1)

    def _fill(self, canvas: opengl.Canvas, size: tuple[int, int], area: Area) -> Pixels:
        canvas.bind(size)
        GL.glEnable(GL.GL_SCISSOR_TEST)
        GL.glScissor(*area)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        self._draw((self._moving, self._resting), clear=False)
        GL.glEnable(GL.GL_BLEND)
        GL.glDepthMask(GL.GL_FALSE)
        self._draw((self._resting, self._moving), clear=True)
        GL.glDepthMask(GL.GL_TRUE)
        GL.glDisable(GL.GL_BLEND)
        pixels = canvas.read(area)
        GL.glDisable(GL.GL_SCISSOR_TEST)
        return pixels

    def _load(self, picture: Picture) -> None:
        before, self._loaded = self._loaded, picture
        if not before or before.resting is not picture.resting:
            self._resting.load(merged(picture.resting))
            self._shadows_from = None
        if not before or before.moving is not picture.moving:
            self._moving.load(merged(picture.moving))
        if not before or before.volume is not picture.volume:
            GL.glActiveTexture(GL.GL_TEXTURE2)
            self._shading.use(atlas=opengl.load_volume(picture.volume.cells))
            GL.glActiveTexture(GL.GL_TEXTURE0)

    def _cast_shadows(self, sun_view: Matrix) -> None:
        """Those of what rests are kept from frame to frame."""

        def cast(buffers: opengl.Buffers) -> None:
            buffers.bind()
            spans = [span for batch, span in buffers.batches.items() if not batch.shadowless]
            buffers.draw(1, sum(count for _, count in spans))  # they sort first

        self._depth.use(sunView=sun_view)
        GL.glEnable(GL.GL_POLYGON_OFFSET_FILL)
        if self._shadows_from != sun_view.tobytes():
            self._shadows_from = sun_view.tobytes()
            self._resting_shadows.bind()
            GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
            cast(self._resting)
        self._shadows.bind()
        opengl.copy(self._resting_shadows.name, (self._shadows.side,) * 2, GL.GL_DEPTH_BUFFER_BIT)
        cast(self._moving)
        GL.glDisable(GL.GL_POLYGON_OFFSET_FILL)

    def _draw(self, order: tuple[opengl.Buffers, ...], *, clear: bool) -> None:
        for buffers in order:
            buffers.bind()
            for batch, span in buffers.batches.items():
                if batch.clear == clear:
                    if batch.texture not in self._textures:
                        self._textures[batch.texture] = opengl.load_picture(texture(batch.texture))
                    GL.glBindTexture(GL.GL_TEXTURE_2D, self._textures[batch.texture])
                    buffers.draw(*span)


def _sun_view(sun: Vector, volume: LightVolume) -> tuple[Matrix, float]:
    """What maps the room into the shadow map, and the metres across that."""
    turned = looking(-sun)
    corners = np.array([[n & 1, n >> 1 & 1, n >> 2] for n in range(8)]) * volume.size + volume.low
    seen = transformed(turned, corners)
    half = np.ptp(seen, axis=0) / 2
    fitted = scaling(*(np.array([1, -1, -1]) / half)) @ pose(-seen.mean(0)) @ turned
    return fitted, float(2 * half[:2].max())
