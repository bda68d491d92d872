"""Thin wrappers over OpenGL 2.1 objects. Each belongs to the context that is current."""

import ctypes
import math

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL
from OpenGL.raw.GL.VERSION.GL_2_0 import glVertexAttribPointer  # the usual one keeps its pointer

import assets
from robot_sim.bodies.physical.graphics import GraphicsError
from robot_sim.bodies.physical.rendering.meshes import ATTRIBUTES, WIDTH, Batch, Mesh


class Shader:
    def __init__(self, *defines: str) -> None:
        self._name = GL.glCreateProgram()
        source = (assets.ROOT / "room.glsl").read_text(encoding="utf-8")
        for stage, kind in (("VERTEX", GL.GL_VERTEX_SHADER), ("FRAGMENT", GL.GL_FRAGMENT_SHADER)):
            shader, lines = GL.glCreateShader(kind), [f"#define {d}" for d in (stage, *defines)]
            GL.glShaderSource(shader, "\n".join(["#version 120", *lines, source]))
            GL.glCompileShader(shader)
            GL.glAttachShader(self._name, shader)
        for number, name in enumerate(ATTRIBUTES):
            GL.glBindAttribLocation(self._name, number, name)
        GL.glLinkProgram(self._name)
        if not GL.glGetProgramiv(self._name, GL.GL_LINK_STATUS):
            raise GraphicsError(f"its shaders don't link: {GL.glGetProgramInfoLog(self._name)!r}")
        self._values: dict[str, bytes] = {}

    def use(self, **uniforms: object) -> None:
        GL.glUseProgram(self._name)
        for name, given in uniforms.items():
            value = np.asarray(given, np.float32)
            if self._values.get(name) == value.tobytes():
                continue
            self._values[name], place = value.tobytes(), GL.glGetUniformLocation(self._name, name)
            if isinstance(given, int):
                GL.glUniform1i(place, given)
            elif value.ndim == 2:
                GL.glUniformMatrix4fv(place, 1, GL.GL_TRUE, value)
            else:
                (GL.glUniform3f if value.ndim else GL.glUniform1f)(place, *value.ravel().tolist())


class Buffers:
    """A mesh, held by OpenGL."""

    def __init__(self) -> None:
        self._vertices, self._indices = GL.glGenBuffers(2)
        self.batches: dict[Batch, tuple[int, int]] = {}  # the first index and the count

    def load(self, mesh: Mesh) -> None:
        self.bind()
        indices = np.concatenate([np.zeros(1, np.uint32), *mesh.batches.values()])
        GL.glBufferData(GL.GL_ARRAY_BUFFER, mesh.vertices, GL.GL_DYNAMIC_DRAW)
        GL.glBufferData(GL.GL_ELEMENT_ARRAY_BUFFER, indices, GL.GL_DYNAMIC_DRAW)
        self.batches, first = {}, 1
        for batch, each in mesh.batches.items():
            self.batches[batch] = first, len(each)
            first += len(each)

    def bind(self) -> None:
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._vertices)
        GL.glBindBuffer(GL.GL_ELEMENT_ARRAY_BUFFER, self._indices)
        offset = 0
        for number, size in enumerate(ATTRIBUTES.values()):
            start = ctypes.c_void_p(4 * offset)
            glVertexAttribPointer(number, size, GL.GL_FLOAT, 0, 4 * WIDTH, start)
            offset += size

    def draw(self, first: int, count: int) -> None:
        GL.glDrawElements(GL.GL_TRIANGLES, count, GL.GL_UNSIGNED_INT, ctypes.c_void_p(4 * first))


class Canvas:
    """Colour and depth to draw on."""

    def __init__(self, samples: int) -> None:
        self.name, self._storage = GL.glGenFramebuffers(1), GL.glGenRenderbuffers(2)
        self._samples, self._size = min(samples, GL.glGetIntegerv(GL.GL_MAX_SAMPLES)), (0, 0)
        self._resolved = Canvas(0) if self._samples else None

    def read(self, area: tuple[int, int, int, int]) -> NDArray[np.uint8]:
        """As BGRA. It must be bound."""
        if self._resolved:
            self._resolved.bind(self._size)
            copy(self.name, self._size, GL.GL_COLOR_BUFFER_BIT)
            self._resolved.bind(self._size)
        pixels = np.empty((area[3], area[2], 4), np.uint8)
        GL.glReadPixels(*area, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, pixels)
        return pixels

    def bind(self, size: tuple[int, int]) -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.name)
        GL.glViewport(0, 0, *size)
        if size == self._size:
            return
        self._size, target = size, GL.GL_RENDERBUFFER
        layers = {
            GL.GL_COLOR_ATTACHMENT0: GL.GL_RGBA8,
            GL.GL_DEPTH_ATTACHMENT: GL.GL_DEPTH_COMPONENT24,
        }
        for storage, (attachment, form) in zip(self._storage, layers.items(), strict=True):
            GL.glBindRenderbuffer(target, storage)
            GL.glRenderbufferStorageMultisample(target, self._samples, form, *size)
            GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, attachment, target, storage)


class ShadowMap:
    def __init__(self, side: int) -> None:
        self.side, self.name, flat = side, GL.glGenFramebuffers(1), GL.GL_TEXTURE_2D
        self.texture, depth = new_texture(flat, GL.GL_CLAMP_TO_EDGE), GL.GL_DEPTH_COMPONENT
        GL.glTexImage2D(flat, 0, GL.GL_DEPTH_COMPONENT16, side, side, 0, depth, GL.GL_FLOAT, None)
        GL.glTexParameteri(flat, GL.GL_TEXTURE_COMPARE_MODE, GL.GL_COMPARE_R_TO_TEXTURE)
        self.bind()
        GL.glFramebufferTexture2D(GL.GL_FRAMEBUFFER, GL.GL_DEPTH_ATTACHMENT, flat, self.texture, 0)
        GL.glDrawBuffer(GL.GL_NONE)
        GL.glReadBuffer(GL.GL_NONE)

    def bind(self) -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.name)
        GL.glViewport(0, 0, self.side, self.side)


def copy(source: int, size: tuple[int, int], what: int) -> None:
    """From another framebuffer into the one that is bound."""
    GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, source)
    GL.glBlitFramebuffer(0, 0, *size, 0, 0, *size, what, GL.GL_NEAREST)


def new_texture(target: int, wrap: int) -> int:
    name = int(GL.glGenTextures(1))
    GL.glBindTexture(target, name)
    for side in (GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T):
        GL.glTexParameteri(target, side, wrap)
    GL.glTexParameteri(target, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR)
    return name


def load_volume(cells: NDArray[np.uint8]) -> tuple[int, int, int]:
    """Into the texture that is bound, as tiles. It gives their columns and rows, and the levels.

    A tile holds the two values of a level and of the one above. That halves what a 3D texture reads.
    """
    levels, depth, width, _ = cells.shape
    side = math.ceil(math.sqrt(levels))
    below = cells.take(range(side * side + 1), 0, mode="clip")
    tiles = np.concatenate([below[:-1], below[1:]], 3).reshape(side, side, depth, width, 4)
    _load_flat(tiles.swapaxes(1, 2).reshape(side * depth, side * width, 4))
    return side, side, levels


def _load_flat(rgba: NDArray[np.uint8]) -> None:
    flat, (height, width, _) = GL.GL_TEXTURE_2D, rgba.shape
    GL.glTexImage2D(flat, 0, GL.GL_RGBA8, width, height, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, rgba)


def load_picture(rgba: NDArray[np.uint8]) -> int:
    flat = GL.GL_TEXTURE_2D
    name = new_texture(flat, GL.GL_REPEAT)
    _load_flat(rgba)
    if (rgba == rgba[0, 0]).all():  # one colour needs no filter, which is slow in software
        for which in (GL.GL_TEXTURE_MIN_FILTER, GL.GL_TEXTURE_MAG_FILTER):
            GL.glTexParameteri(flat, which, GL.GL_NEAREST)
    else:
        GL.glGenerateMipmap(flat)
        GL.glTexParameteri(flat, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR_MIPMAP_NEAREST)
    return name
