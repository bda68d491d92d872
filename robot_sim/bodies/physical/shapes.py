"""Reads `assets/shapes.toml`, and chooses the shape of each kind."""

import tomllib
from collections.abc import Collection
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import assets
from robot_sim.bodies.physical import parts
from robot_sim.bodies.physical.parts import Part
from robot_sim.world.kinds import Kind, Trait, key_of

# For a scene's own kinds: the first line whose traits it has.
_BY_TRAITS = {
    "things": (
        ({Trait.BLADE}, "knife"),
        ({Trait.FLAME}, "candle"),
        ({Trait.LID}, "laptop"),
        ({Trait.VESSEL, Trait.HOLLOW}, "cup"),
        ({Trait.VESSEL}, "bottle"),
        ({Trait.HOLLOW}, "box"),
        ({Trait.SURFACE}, "plate"),
        ({Trait.FOOD}, "fruit"),
        ({Trait.SLICEABLE}, "block"),
        ({Trait.ELECTRONIC}, "gadget"),
        ({Trait.CLEANER}, "sponge"),
        ({Trait.ABSORBENT}, "cloth"),
        ({Trait.FRAGILE}, "vase"),
        (set(), "thing"),
    ),
    "fixtures": (
        ({Trait.DOOR, Trait.COOLER}, "fridge"),
        ({Trait.DOOR, Trait.HEATER}, "microwave"),
        ({Trait.DOOR, Trait.DEVICE}, "incubator"),
        ({Trait.DOOR}, "cabinet"),
        ({Trait.BIN}, "bin"),
        ({Trait.TAP}, "sink"),
        ({Trait.SLOTS}, "toaster"),
        ({Trait.HEATER}, "stove"),
        ({Trait.HOLLOW}, "tub"),
        ({Trait.SURFACE}, "table"),
        ({Trait.LAMP}, "lamp"),
        (set(), "machine"),
    ),
}


@cache
def table(name: str) -> dict[str, Any]:
    entries = tomllib.loads((assets.ROOT / "shapes.toml").read_text(encoding="utf-8"))[name]
    return {key: value for keys, value in entries.items() for key in keys.split()}


@lru_cache(maxsize=512)
def shape_name(kind: Kind) -> str:
    """The shape that the kind asks for, else one named as the kind or its icon, else by its traits."""
    group = "things" if kind.portable else "fixtures"
    known: Collection[str] = table(group)
    if not kind.portable:  # what opens needs a door, and what has none must be open to the arm
        known = [
            name
            for name, entry in table(group).items()
            if ("door" in entry) == (Trait.DOOR in kind)
        ]
    names = [key_of(name) for name in (kind.entry.shape, kind.key, kind.entry.icon) if name]
    names += [key_of(name) for name in kind.names]
    names += [*(name.rpartition("_")[2] for name in names), *sorted(kind.groups)]
    names += ["coffee_machine"] if kind.entry.dispenses else []
    names += [name for traits, name in _BY_TRAITS[group] if traits <= kind.traits]
    return next(name for name in names if name in known)


def names_like(name: str, kind: Kind) -> list[str]:
    """All the names of one shape."""
    entries = table("things" if kind.portable else "fixtures")
    return [other for other, entry in entries.items() if entry is entries[name]]


@cache
def thing_parts(name: str) -> tuple[Part, ...]:
    return tuple(map(_part, table("things")[name]))


def _part(line: str) -> Part:
    states, _, rest = line.rpartition(": ")
    shape, place, paint, turn = (*map(str.strip, rest.split("/")), "", "", "")[:4]
    form, *words = shape.split()
    numbers = [float(word) / 100 for word in words]
    match form:
        case "cylinder":
            part = parts.cylinder(numbers[0], numbers[1], parts.ORIGIN)
        case "ring":
            part = parts.ring(numbers[0], numbers[1], parts.ORIGIN)
        case _:
            part = Part(form, tuple(numbers + [0.003] * (form == "box" and len(numbers) == 3)))  # type: ignore[arg-type]
    part = part.moved(*(float(word) / 100 for word in place.split()))
    part = part.turned(*map(float, turn.split()))
    return replace(part, paint=paint or "own", when=tuple(states.split()))
