"""Gives parts their colours, by the state of the item that they belong to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from robot_sim.bodies.physical.parts import Part
from robot_sim.world.colors import liquid_shade, shade_of
from robot_sim.world.state import Item

_DEEPER = {"#555c66": "#33383f"}  # the map's black is pale, so that it shows on a dark theme


@dataclass(frozen=True)
class Coloring:
    """All about an item that its colours depend on."""

    shade: str
    liquid: str | None = None
    on: bool = False
    open: bool = False
    stain: tuple[str, float] | None = None  # a colour mixed into all of it, and its share


def coloring_of(item: Item) -> Coloring:
    shade = shade_of(item)
    stain = ("#3d4f63", 0.35) if item.soaked else None
    return Coloring(_DEEPER.get(shade, shade), item.liquid, item.on, item.open, stain)


def mixed(first: str, second: str, share: float) -> str:
    """Keeps the alpha of the first."""
    pairs = zip(bytes.fromhex(first[1:7]), bytes.fromhex(second[1:7]), strict=True)
    return f"#{bytes(round(a + (b - a) * share) for a, b in pairs).hex()}{first[7:]}"


def painted(parts: Iterable[Part], coloring: Coloring) -> tuple[Part, ...]:
    states = {"on" if coloring.on else "off", "open" if coloring.open else "closed"}
    states |= {"full"} if coloring.liquid else set()
    roles = {
        "own": coloring.shade,
        "dark": mixed(coloring.shade, "#101418", 0.45),
        "pale": mixed(coloring.shade, "#ffffff", 0.45),
        "light": mixed(coloring.shade, "#ffe9c0", 0.3),
        "soft": mixed(coloring.shade, "#8d96a0", 0.35),
        "glass": f"{mixed(coloring.shade, '#a9d3e8', 0.5)}a8 gloss",
        "liquid": f"{liquid_shade(coloring.liquid or 'water')} gloss",
    }

    def paint(part: Part) -> str:
        role, _, finish = part.paint.partition(" ")
        color, _, usual = roles.get(role, role).partition(" ")
        return f"{mixed(color, *coloring.stain) if coloring.stain else color} {finish or usual}"

    return tuple(replace(p, paint=paint(p)) for p in parts if states.issuperset(p.when))


def seen_through(parts: Iterable[Part]) -> tuple[Part, ...]:
    """With the covers turned clear."""
    return tuple(replace(p, paint=f"{p.paint[:7]}48 gloss") if p.cover else p for p in parts)
