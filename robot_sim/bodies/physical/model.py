"""Writes the MuJoCo model of a world. MuJoCo's y runs up the floor plan, so it is the plan's -y."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

import assets
from robot_sim.bodies.physical.furniture import HOOD, Furniture
from robot_sim.bodies.physical.shapes import Geom, Look, look_of, thing_geoms
from robot_sim.world.kinds import Trait
from robot_sim.world.state import OPERATOR, World
from robot_sim.world.steps import SLICES

TIMESTEP = 0.01
JOINTS = ("x", "y", "turn", "lift", "arm0", "arm1", "arm2", "arm3", "finger0", "finger1")
_STIFFNESS = dict(
    zip(JOINTS, (80_000, 80_000, 3000, 9000, 4000, 4000, 4000, 4000, 900, 900), strict=True)
)
# Things (1) collide with furniture and the floor, the robot (2) with furniture and walls.
_HEAD = f"""<mujoco>
<compiler angle="radian"/>
<option timestep="{TIMESTEP}" integrator="implicitfast"><flag sleep="enable"/></option>
<statistic extent="8"/>
<visual>
  <global offwidth="1600" offheight="1600" fovy="32"/>
  <quality numslices="14" numstacks="7" numquads="1" offsamples="0" shadowsize="0"/>
  <headlight ambient="0.5 0.5 0.5" diffuse="0.22 0.22 0.22" specular="0 0 0"/>
</visual>
<default>
  <geom contype="0" conaffinity="0" mass="0"/>
  <default class="robot"><geom contype="2" mass="0.3" rgba="1 0.72 0.38 1"/>
    <joint armature="0.5"/></default>
</default>
<worldbody>
<light directional="true" dir="0.3 0.55 -1" diffuse="0.4 0.39 0.37"
  specular="0.05 0.05 0.05" castshadow="false"/>
<geom type="plane" size="1 1 1" conaffinity="1" group="5"/>"""


@dataclass
class Blueprint:
    """Bodies are named by number, since ids are users' text."""

    furniture: dict[str, Furniture] = field(default_factory=dict)
    things: dict[str, str] = field(default_factory=dict)  # id -> the name of its body and joint
    doors: dict[str, str] = field(default_factory=dict)
    paints: dict[str, tuple[str, str, str]] = field(default_factory=dict)  # geom -> id, paint, role
    xml: str = ""


def blueprint(world: World) -> Blueprint:
    plan, floor = Blueprint(), world.floor()
    plan.furniture[OPERATOR] = Furniture(world.room.operator_rect, Look("person", 0.9), floor)
    plan.furniture |= {
        item.id: Furniture(item.rect, look_of(world.kind(item)), floor)
        for item in world
        if item.rect
    }
    parts = [_HEAD, _room(plan, world), *(_fixture(plan, key) for key in plan.furniture)]
    parts.append((assets.ROOT / "robot.xml").read_text(encoding="utf-8"))
    for whole, kind in {
        item.slice_of or item.id: world.kind(item) for item in world if not item.rect
    }.items():
        parts.append(_thing(plan, whole, kind.entry.icon or kind.key))
        parts += [
            _thing(plan, f"{whole}/{n + 1}", "slice")
            for n in range(SLICES)
            if Trait.SLICEABLE in kind
        ]
    servos = [
        f'<position joint="{name}" kp="{kp}" dampratio="1"/>' for name, kp in _STIFFNESS.items()
    ]
    servos += [
        f'<position name="{name}" joint="{name}" kp="300" dampratio="1"/>'
        for name in plan.doors.values()
    ]
    plan.xml = "\n".join([*parts, "</worldbody><actuator>", *servos, "</actuator></mujoco>"])
    return plan


def _room(plan: Blueprint, world: World) -> str:
    w, d = world.room.width / 2, world.room.depth / 2
    walls = [
        ((w + 0.1, 0.05, 0.7), (w, 0.05, 0.7)),
        ((w + 0.1, 0.05, 0.04), (w, -2 * d - 0.05, 0.04)),
    ]
    walls += [((0.05, d, 0.2), (x, -d, 0.2)) for x in (-0.05, 2 * w + 0.05)]
    slab = Geom("box", (w + 0.1, d + 0.1, 0.05), (w, -d, -0.05), "floor")
    ground = Geom("box", (150, 150, 0.05), (w, -d, -0.2), "sky")
    return _geoms(
        plan, "", [slab, ground, *(Geom("box", size, at, "wall", solid=True) for size, at in walls)]
    )


def _fixture(plan: Blueprint, key: str) -> str:
    furniture = plan.furniture[key]
    (x, y), (bx, by) = furniture.rect.centre, furniture.backward
    door = ""
    if furniture.look.style == "case":
        name = plan.doors[key] = f"door{len(plan.doors)}"
        door = f"""<body pos="0 {furniture.half[1] - 0.06} {furniture.look.top + HOOD + 0.005}" gravcomp="1">
            <joint name="{name}" axis="-1 0 0"/><inertial pos="0 0 0" mass="1" diaginertia="1 1 1"/>
            {_geoms(plan, key, furniture.door_geoms())}</body>"""
    parts = _geoms(plan, key, furniture.geoms())
    return f'<body pos="{x} {-y} 0" euler="0 0 {math.atan2(-bx, -by)}">{parts}{door}</body>'


def _thing(plan: Blueprint, key: str, shape: str) -> str:
    name = plan.things[key] = f"thing{len(plan.things)}"
    puddle = Geom("ellipsoid", (0.24, 0.17, 0.006), (0.12, -0.1, 0.004), "puddle")
    return f"""<body name="{name}"><freejoint name="{name}"/>
        <geom type="box" size="0.06 0.06 0.02" pos="0 0 0.02" mass="0.2" contype="1" group="5"/>
        {_geoms(plan, key, thing_geoms(shape), "whole")}{_geoms(plan, key, thing_geoms("shards"), "shards")}
        {_geoms(plan, key, [puddle])}</body>"""


def _geoms(plan: Blueprint, key: str, geoms: Iterable[Geom], role: str = "") -> str:
    lines = []
    for geom in geoms:
        name = f"geom{len(plan.paints)}"
        plan.paints[name] = key, geom.paint, role
        form = 'type="capsule" zaxis="1 0 0"' if geom.form == "rod" else f'type="{geom.form}"'
        size, at = (" ".join(f"{value:.4f}" for value in values) for values in (geom.size, geom.at))
        lines.append(
            f'<geom name="{name}" {form} size="{size}" pos="{at}" conaffinity="{3 * geom.solid}"/>'
        )
    return "".join(lines)
