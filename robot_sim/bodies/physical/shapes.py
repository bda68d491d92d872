"""Reads `assets/shapes.toml`, and writes its parts as MuJoCo geoms."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import assets
from robot_sim.world.kinds import Kind, Trait


@dataclass(frozen=True)
class Look:
    style: str
    top: float
    parts: Iterable[str] = ()


@dataclass(frozen=True)
class Geom:
    """`paint` is a colour such as #ff0000, or the name of one that depends on the item's state."""

    form: str
    size: tuple[float, ...]
    at: tuple[float, ...]
    paint: str = "own"
    solid: bool = False  # the robot and things collide with it


@cache
def _table(name: str) -> dict[str, Any]:
    entries = tomllib.loads((assets.ROOT / "shapes.toml").read_text(encoding="utf-8"))[name]
    return {key: value for keys, value in entries.items() for key in keys.split()}


def geoms(parts: Iterable[str], shift: tuple[float, float, float] = (0, 0, 0)) -> list[Geom]:
    found = []
    for part in parts:
        shape, at, *paint = part.split(" / ")
        form, *size = shape.split()
        moved = tuple(float(value) / 100 + by for value, by in zip(at.split(), shift, strict=True))
        found.append(Geom(form, tuple(float(value) / 100 for value in size), moved, *paint[:1]))  # type: ignore[arg-type]
    return found


def thing_geoms(name: str) -> list[Geom]:
    return geoms(_table("things").get(name) or _table("things")["thing"])


def look_of(kind: Kind) -> Look:
    """A scene's own kind gets the style that its traits call for."""
    if Trait.DOOR in kind:
        style = "case"
    else:
        style = "basin" if Trait.HOLLOW in kind else "block" if kind.holds_things else "stand"
    own = _table("fixtures").get(kind.key)
    return Look(**own) if own else Look(style, 0.7)
