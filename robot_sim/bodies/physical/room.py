"""The floor, the two far walls, and what hangs on them. None of it can be named in a command."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from robot_sim.bodies.physical.furniture import Furniture
from robot_sim.bodies.physical.parts import Part, Span, block, box, sheet
from robot_sim.world.state import Room

HEIGHT, THICKNESS = 2.3, 0.1
_TRIM, _CUT = "#fbfaf7", "#59616d"


@dataclass(frozen=True)
class Decor:
    floor: str
    back: str
    left: str
    tiles: str | None = None
    rug: str | None = None


_DECORS = (  # the first whose style of fixture is in the room
    ("toilet", Decor("#c9d0d4 tiles", "#eef0ee", "#eef0ee", "#9cc7cf", "#e9d9bd")),
    ("stove", Decor("#e2c39a planks", "#f1ebe0", "#e6ddcd", "#dde8e6", "#8fa9b8")),
    ("bed", Decor("#d9b88e planks", "#c3d0dc", "#efe9df", None, "#e4d3c0")),
    ("sofa", Decor("#d4ae82 planks", "#b7c8bd", "#f0e9dd", None, "#e0b79a")),
    ("sink", Decor("#c3ced3 tiles", "#e9eef1", "#d3e2e6", "#f6f8f9")),
)
_PLAIN = Decor("#dcc09a planks", "#ece7de", "#dfe3e2", None, "#b4c2c9")


def decor_for(furniture: Mapping[str, Furniture]) -> Decor:
    styles = {each.style for each in furniture.values()}
    return next((decor for style, decor in _DECORS if style in styles), _PLAIN)


def floor_parts(room: Room, furniture: Mapping[str, Furniture]) -> list[Part]:
    decor, w, d = decor_for(furniture), room.width, room.depth
    parts = [
        sheet(w, d, (w / 2, -d / 2, 0), decor.floor),
        block((-THICKNESS, w + 0.02), (-d - 0.02, -d), (-0.14, 0), _CUT, 0),
        block((w, w + 0.02), (-d, THICKNESS), (-0.14, 0), _CUT, 0),
    ]
    if decor.rug and min(w, d) > 2.5:
        rects = [each.rect for each in furniture.values() if each.style == "table"]
        free = [r for r in rects if min(r.x, r.y, w - r.x - r.width, d - r.y - r.depth) > 0.7]
        x, y = free[0].centre if free else (w * 0.56, d * 0.6)
        size = (free[0].width + 1.1, free[0].depth + 1.1) if free else (w * 0.34, d * 0.3)
        parts.append(box((*size, 0.01), (x, -y, 0.004), f"{decor.rug} rug", 0))
    return parts


def wall_parts(
    room: Room, furniture: Mapping[str, Furniture], *, back: bool, night: bool
) -> list[Part]:
    """In the wall's own frame: it runs along x from 0, and its face is at y = 0, towards -y."""
    decor, length = decor_for(furniture), room.width if back else room.depth
    x, deep = (-THICKNESS * back, length + 0.02 * back), (0, THICKNESS)
    parts = [
        block(x, deep, (-0.14, HEIGHT), f"{decor.back if back else decor.left} matt", 0),
        block(x, deep, (HEIGHT, HEIGHT + 0.012), _CUT, 0),
        block((0, length), (-0.014, 0), (0, 0.09), _TRIM, 0),
    ]
    if decor.tiles:
        parts.append(block((0, length), (-0.006, 0), (0.09, 1.26), f"{decor.tiles} wall_tiles", 0))
    start, end = _longest_gap(room, furniture, back=back)
    if back and end - start > 1.2:
        half = min((end - start) * 0.3, 0.95)
        parts += _window((start + end) / 2, half, night=night)
    elif end - start > 1.0:
        at = ((start + end) / 2, -0.012, 1.75)
        parts.append(box((0.8, 0.024, 0.58), at, "#8a6a48 wood"))
        parts.append(box((0.75, 0.028, 0.53), at, _TRIM, 0))
        parts.append(sheet(0.64, 0.42, (at[0], -0.028, at[2]), "#ffffff art").turned(90))
    return parts


def _window(x: float, half: float, *, night: bool) -> list[Part]:
    low, high, view = 1.3, 2.12, "#ffffff night" if night else "#ffffff day"
    parts = [
        sheet(2 * half, high - low, (x, -0.008, (low + high) / 2), view).turned(90),
        block((x - half - 0.07, x + half + 0.07), (-0.07, 0), (low - 0.04, low), _TRIM),
        block((x - half - 0.03, x + half + 0.03), (-0.035, 0), (high, high + 0.05), _TRIM),
    ]
    panes = max(math.floor(half / 0.3), 1)
    for at in (x - half + 2 * half * n / panes for n in range(panes + 1)):
        parts.append(block((at - 0.022, at + 0.022), (-0.03, 0), (low, high), _TRIM, 0))
    return parts


def _longest_gap(room: Room, furniture: Mapping[str, Furniture], *, back: bool) -> Span:
    """Along a wall, where nothing tall stands before it."""
    taken = []
    for each in furniture.values():
        rect = each.rect
        if each.box[1, 2] > 1.4 and (rect.y if back else rect.x) < 0.6:
            start = rect.x if back else room.depth - rect.y - rect.depth
            taken.append((start, start + (rect.width if back else rect.depth)))
    gaps, reached = [], 0.0
    for start, end in (*sorted(taken), (room.width if back else room.depth, 0)):
        gaps.append((reached, start))
        reached = max(reached, end)
    return max(gaps, key=lambda gap: gap[1] - gap[0])
