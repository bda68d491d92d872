"""What the robot looks like. Each link has a model, which is put where the physics has that link."""

import math
from functools import cache

from robot_sim.bodies.physical.arm import LINK, SIDE
from robot_sim.bodies.physical.lights import LIGHTS, Light
from robot_sim.bodies.physical.parts import (
    SIDES,
    Part,
    ball,
    block,
    box,
    cylinder,
    in_space,
    lathe,
    pose,
    ring,
    scaling,
    sheet,
)
from robot_sim.bodies.physical.rendering.meshes import Model, Placed
from robot_sim.bodies.physical.simulation import Simulation

_SHELL, _TRIM, _DARK, _METAL = "#f7f8fa gloss", "#2468d8 gloss", "#262b33 gloss", "#c3cad2 metal"
_WHEEL = 0.085


def robot(sim: Simulation, state: Light) -> list[Placed]:
    base, lift = sim.link("base"), float(sim.joints[3])
    placed = [Placed(model, sim.link(name)) for name, model in _links().items()]
    lamps = _lamps(state)
    head = sim.link("torso") @ pose((0, 0, 0), _towards_operator(sim) if state == "asking" else 0)
    placed += [Placed(lamps[0], base), Placed(_head(), head), Placed(lamps[1], head)]
    placed.append(Placed(_column(), base @ pose((0, 0, 0.3)) @ scaling(1, 1, lift - 0.45)))
    for x in SIDES:
        for y in SIDES:
            wheel = pose((x * 0.125, y * 0.175, _WHEEL), pitch=sim.rolled / _WHEEL)
            placed.append(Placed(_wheel(), base @ wheel))
    return placed


def _towards_operator(sim: Simulation) -> float:
    """The turn of the head on the torso."""
    x, y, _ = in_space(sim.world.room.operator) - in_space(sim.base)
    return math.atan2(y, x) - float(sim.joints[2])


def _hub(radius: float, width: float, x: float, paint: str) -> Part:
    """Across the arm."""
    return cylinder(radius, width, (x, width / 2, 0), paint).turned(90)


def _rod(start: float, end: float, radii: tuple[float, float], paint: str) -> Part:
    profile = [(0, start), (radii[0], start), (radii[1], end), (0, end)]
    return lathe(profile, paint=paint).turned(y=90)


@cache
def _links() -> dict[str, Model]:
    finger = [box((0.11, 0.014, 0.034), (0.16, 0.007, 0), _DARK, 0.006)]
    finger.append(box((0.035, 0.016, 0.036), (0.2, 0.007, 0), "#ff8a2a", 0.006))
    links = {
        "base": [
            box((0.45, 0.29, 0.13), (0, 0, 0.11), _DARK, 0.04),
            box((0.44, 0.37, 0.15), (0, 0, 0.235), _SHELL, 0.065),
            lathe([(0.13, 0.3), (0.1, 0.36), (0.09, 0.5), (0, 0.5)], (-0.02, 0, 0), _SHELL),
            cylinder(0.04, 0.035, (0.15, 0, 0.305), _DARK),
            sheet(0.85, 0.8, (0, 0, 0.013), "#1a141070 blur"),
        ],
        "torso": [
            box((0.23, 0.26, 0.36), (-0.02, 0, -0.09), _SHELL, 0.08),
            box((0.04, 0.16, 0.15), (0.082, 0, -0.06), _TRIM, 0.02),
            cylinder(0.07, 0.06, (0, 0.075 - SIDE, 0), _DARK).turned(90),
            cylinder(0.04, 0.08, (-0.01, 0, 0.08), _DARK),
        ],
        "upper_arm": [
            _hub(0.062, 0.09, 0, _TRIM),
            _hub(0.036, 0.096, 0, _METAL),
            _rod(0, LINK, (0.046, 0.038), _SHELL),
        ],
        "forearm": [
            _hub(0.052, 0.09, 0, _TRIM),
            _hub(0.03, 0.096, 0, _METAL),
            _rod(0, LINK - 0.05, (0.04, 0.035), _SHELL),
            _rod(LINK - 0.08, LINK - 0.045, (0.038, 0.038), _DARK),
        ],
        **{
            f"slide{n}": [_rod(0.01, LINK - 0.03 + 0.01 * n, (r, r), _METAL if n % 2 else _SHELL)]
            for n, r in enumerate((0.031, 0.028, 0.025, 0.022))
        },
        "hand": [
            ball((0.084,) * 3, (0, 0, 0), _TRIM),
            _rod(0, 0.08, (0.03, 0.033), _SHELL),
            block((0.075, 0.115), (-0.085, 0.085), (-0.024, 0.024), _DARK, 0.012),
        ],
        "finger0": finger,
        "finger1": [part.moved(y=-0.014) for part in finger],
    }
    return {name: Model(tuple(parts)) for name, parts in links.items()}


@cache
def _head() -> Model:
    face = box((0.09, 0.215, 0.135), (0.074, 0, 0.235), "#11151b gloss", 0.044)
    return Model((box((0.22, 0.255, 0.2), (0, 0, 0.235), _SHELL, 0.075), face))


@cache
def _lamps(state: Light) -> tuple[Model, Model]:
    """On the base and on the head, so that some show from every side."""
    light, eye = f"{LIGHTS[state]} glow", 0.016 if state in ("paused", "stopped") else 0.058
    band = box((0.452, 0.382, 0.15), (0, 0, 0.225), light, 0.07).stretched(z=0.22)
    halo = sheet(
        1.25, 1.25, (0, 0, 0.012), f"{LIGHTS[state]}{'50' if state == 'idle' else 'c0'} blur"
    )
    head = [box((0.014, 0.04, eye), (0.115, side * 0.046, 0.24), light, 0.007) for side in SIDES]
    head += [
        ball((0.11, 0.11, 0.075), (-0.01, 0, 0.338), light),
        ring(0.058, 0.008, (-0.01, 0, 0.334), _DARK),
    ]
    return Model((halo, band)), Model(tuple(head))


@cache
def _column() -> Model:
    return Model((lathe([(0.068, 0), (0.068, 1)], (-0.02, 0, 0), _METAL),))


@cache
def _wheel() -> Model:
    parts = [_hub(_WHEEL, 0.055, 0, "#20242a"), _hub(0.052, 0.06, 0, _METAL)]
    parts += [box((0.1, 0.063, 0.018), (0, 0, 0), _TRIM, 0)]
    return Model(tuple(parts))
