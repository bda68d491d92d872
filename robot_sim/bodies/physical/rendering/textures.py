"""Generated textures. Each multiplies a part's colour, and most repeat without a seam."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from robot_sim.bodies.physical.parts import Vector

_SIDE = 512
_V, _U = (np.mgrid[:_SIDE, :_SIDE] + 0.5) / _SIDE


@cache
def texture(name: str) -> NDArray[np.uint8]:
    """RGBA, from the bottom row up."""
    image = np.atleast_3d(_MAKERS[name]())
    rgba = np.ones((*image.shape[:2], 4))
    rgba[..., : max(image.shape[2], 3)] = image
    return (np.clip(rgba, 0, 1) * 255).astype(np.uint8)


def _noise(seed: int, across: float, down: float) -> Vector:
    """With about so many waves in each direction, and a standard deviation of 1."""
    waves = np.fft.fftfreq(_SIDE, 1 / _SIDE)
    kept = np.exp(-((waves[None, : _SIDE // 2 + 1] / across) ** 2) - (waves[:, None] / down) ** 2)
    phases = np.random.default_rng(seed).normal(size=(2, *kept.shape))
    kept[0, 0] = 0
    field = np.fft.irfft2(kept * (phases[0] + 1j * phases[1]))
    return np.asarray(field / field.std())


def _grain() -> Vector:
    return 0.022 * np.sin(5 * _noise(1, 1.2, 9)) + 0.018 * _noise(2, 4, 110)


def _courses(rows: int, columns: int, shift: float, joint: float) -> tuple[Vector, Vector]:
    """For tiles laid in shifted rows: a random number for each tile, and 1 in the joints."""
    row = np.floor(_V * rows)
    along = (_U * columns + row * shift) % columns
    tones = np.random.default_rng(rows).uniform(-1, 1, (rows, columns))
    edge = np.minimum(
        (0.5 - np.abs(_V * rows % 1 - 0.5)) / rows, (0.5 - np.abs(along % 1 - 0.5)) / columns
    )
    return tones[row.astype(int), along.astype(int)], np.clip(1.5 - edge / joint, 0, 1)


def _planks() -> Vector:
    tone, joint = _courses(14, 2, 0.43, 0.001)
    shade = (
        0.93
        + 0.04 * tone
        + 0.012 * _noise(3, 6, 150)
        + 0.012 * np.sin(4 * _noise(4, 2, 22) + 9 * tone)
    )
    return np.asarray((shade - 0.17 * joint)[..., None] ** np.array([0.85, 1, 1.2]))


def _tiles(rows: int, columns: int, shift: float, width: float) -> Vector:
    tone, joint = _courses(rows, columns, shift, width)
    return 0.96 + 0.015 * tone + 0.006 * _noise(5, 14, 14) - 0.15 * joint


def _stone() -> Vector:
    veins = np.exp(-((_noise(6, 3, 3) + 0.2 * _noise(7, 18, 18)) ** 2) * 60)
    return 0.98 - 0.06 * veins + 0.008 * _noise(8, 30, 30)


def _rug() -> Vector:
    edge = np.minimum((0.5 - np.abs(_U - 0.5)) * 1.4, 0.5 - np.abs(_V - 0.5))
    lattice = np.abs(np.abs(_U * 9 % 1 - 0.5) + np.abs(_V * 6 % 1 - 0.5) - 0.5) < 0.045
    pale = np.where(edge > 0.11, 0.6 * lattice, (np.abs(edge - 0.06) < 0.016) | (edge < 0.012))
    return np.asarray(0.76 + 0.22 * pale + 0.02 * _noise(9, 140, 140))


def _print() -> Vector:
    inside = (np.abs(_U - 0.5) < 0.44) & (np.abs(_V - 0.5) < 0.44)
    lines = (_V * 16 % 1 < 0.45) & (np.abs(_U * 3 % 1 - 0.5) < 0.44) & (_V < 0.72)
    headline = (np.abs(_V - 0.85) < 0.06) & (_U * 9 % 1 < 0.8)
    photo = (_U < 0.48) & (np.abs(_V - 0.53) < 0.19)
    return np.asarray(1 - inside * np.maximum(np.where(photo, 0.5, 0.4 * lines), 0.85 * headline))


def _landscape(aspect: float, *shades: str) -> Vector:
    """The top of the sky, the horizon, the sun, and three rows of hills."""
    top, horizon, sun, *hills = (np.array(list(bytes.fromhex(s))) / 255 for s in shades)
    image = horizon + (top - horizon) * np.clip(_V * 1.5 - 0.5, 0, 1)[..., None]
    image[np.hypot((_U - 0.8) * aspect, _V - 0.74) < 0.09] = sun
    for number, shade in enumerate(hills):
        ridge = 0.45 - 0.14 * number + 0.045 * _noise(20 + number, 2 + 2 * number, 1)[0]
        image[ridge > _V] = shade
    return np.asarray(image)


def _blur() -> Vector:
    alpha = np.clip(1 - 4 * ((_U - 0.5) ** 2 + (_V - 0.5) ** 2), 0, 1) ** 2
    return np.dstack([np.ones((_SIDE, _SIDE, 3)), alpha])[::4, ::4]


_MAKERS: dict[str, Callable[[], Vector]] = {
    "": lambda: np.ones((1, 1)),
    "wood": lambda: (0.94 + _grain())[..., None] ** np.array([0.8, 1, 1.25]),
    "planks": _planks,
    "tiles": lambda: _tiles(4, 4, 0, 0.002),
    "bricks": lambda: _tiles(8, 4, 0.5, 0.003),
    "stone": _stone,
    "brushed": lambda: 0.96 + 0.012 * _noise(10, 120, 1.5),
    "fabric": lambda: 0.95 + 0.016 * (_noise(11, 90, 12) + _noise(12, 12, 90)),
    "speckle": lambda: 0.93 + 0.045 * _noise(13, 16, 16),
    "rug": _rug,
    "print": _print,
    "art": lambda: _landscape(1.5, "f3e4cf", "f0c9a0", "d9663f", "c98f6b", "6f8f8a", "35525c"),
    "day": lambda: _landscape(2.2, "8ec5f2", "e6f3fb", "fffbe6", "b4d2c4", "8dbd8b", "63a06b"),
    "night": lambda: _landscape(2.2, "0f1836", "3b4a7d", "f1eed8", "28345c", "1c2745", "131b32"),
    "blur": _blur,
}
