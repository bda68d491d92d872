"""Sentences about the room as a whole, and about where the robot and the operator are."""

from gloss.inventory import grouped, inventory
from gloss.questions.facts import sentences, stated
from gloss.questions.properties import PROPERTIES
from robot_sim.planning import positions
from robot_sim.world.geometry import Point, Rect
from robot_sim.world.naming import described, listed, the, whereabouts
from robot_sim.world.state import FLOOR, World

_WORTH_TELLING = ("on", "open", "broken", "dirty")


def holding(world: World) -> str:
    held = world.held
    return f"I'm holding {described(world, held)}." if held else "Nothing. My hand is empty."


def where_robot(world: World) -> str:
    here = Rect(*world.robot, 0, 0)
    gaps = {the(world, item): item.rect.gap(here) for item in world.contents(FLOOR) if item.rect}
    gaps["you"] = world.room.operator_rect.gap(here)
    nearest = min(gaps, key=gaps.__getitem__)
    close = "next to" if gaps[nearest] < positions.NEXT_TO[0] else "near"
    return f"I'm {close} {nearest}, {side_of_room(world, world.robot)}."


def side_of_room(world: World, point: Point) -> str:
    down = ("top", "", "bottom")[min(int(3 * point[1] / world.room.depth), 2)]
    across = ("left", "", "right")[min(int(3 * point[0] / world.room.width), 2)]
    return f"at the {f'{down} {across}'.strip() or 'middle'} of the map"


def everything(world: World) -> str:
    places = grouped((i for i in world if not i.rect), lambda item: whereabouts(world, item))
    parts = [f"{place}: {listed(inventory(world, items))}." for place, items in places.items()]
    bare = [item for item in world if item.rect and not world.contents(item.id)]
    also = [f"There is {'also ' * bool(parts)}{listed(inventory(world, bare))}."] * bool(bare)
    return " ".join([sentences(parts), *also]).strip() or "There is nothing here."


def status(world: World) -> str:
    """What is on, open, broken, dirty or spilled, and what the robot holds."""
    kept, parts = [item for item in world if not world.is_discarded(item)], []
    for key in _WORTH_TELLING:
        asked = PROPERTIES[key]
        if items := [item for item in kept if asked.holds(world, item)]:
            parts.append(stated(world, items, lambda item: asked.fact(world, item)))  # noqa: B023 - called at once
        elif key in ("on", "open"):
            parts.append(f"Nothing is {asked.words}.")
    if spilled := sorted({item.spilled for item in world if item.spilled}):
        parts.append(f"There is spilled {listed(spilled)}.")
    return " ".join([*parts, holding(world) if world.held else "My hand is empty."])
