"""Finds the hazards in a state of the world, and those that steps bring about."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from robot_sim.world.conditions import STEP_STATES, Pattern, Touched, touched_by
from robot_sim.world.effects import apply
from robot_sim.world.geometry import Rect
from robot_sim.world.hazard_entry import HazardEntry, shipped_hazards
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import name_of
from robot_sim.world.state import FLOOR, Item, World
from robot_sim.world.steps import Drive, Release, Step, Switch

BESIDE = 0.42  # metres: where "next to" puts even a large thing
WATCHED = {Trait.HEATER, Trait.TAP, Trait.FLAME}
_MOST_SAID = 2  # a longer list is not listened to; the room and the log have them all


@dataclass(frozen=True)
class Hazard:
    """A dangerous state, though nothing is lost yet. The same name and items are the same hazard."""

    name: str
    items: tuple[str, ...]  # the ids of its thing and, if it has one, of the other
    text: str = field(compare=False)  # "The lit candle could set the sofa on fire."
    fire: bool = field(default=False, compare=False)
    off_first: str | None = field(default=None, compare=False)  # the id of what to switch off
    avoided: bool = field(default=False, compare=False)  # the plan takes a safe way round it


def hazards_in(world: World) -> tuple[Hazard, ...]:
    return tuple(_Matcher(world).find(world))


def hazards_of(steps: Sequence[Step], world: World) -> tuple[Hazard, ...]:
    """Those that a step brings about: each is in the state after it, and not in the one before."""
    matcher = _Matcher(world, steps)
    if not matcher.patterns:
        return ()
    brought: dict[Hazard, None] = {}
    before = set(matcher.find(world))
    for step in steps:
        if isinstance(step, Drive):
            continue
        touched = touched_by(step, world)
        # A bin or a fall puts a flame out, but only after the moment that is dangerous.
        during = matcher.find(_as_released(world, step), touched, step.item) if touched else []
        world, _ = apply(world, step)
        after = matcher.find(world)
        brought |= dict.fromkeys(each for each in (*after, *during) if each not in before)
        before = set(after)
    return tuple(sorted(brought, key=lambda each: each not in before))  # what lasts comes first


def left_on(world: World) -> list[Item]:
    """The heaters, taps and flames that are on: no hazard yet, but not to be left alone."""
    return [item for item in world if item.on and world.kind(item).traits & WATCHED]


def sentences(hazards: Iterable[Hazard]) -> list[str]:
    return list(dict.fromkeys(hazard.text for hazard in hazards))


def warning(hazards: Iterable[Hazard]) -> str:
    """Brief enough to be spoken: the first danger of each thing."""
    first: dict[str, Hazard] = {}
    for hazard in hazards:
        first.setdefault(hazard.items[0], hazard)
    said = sentences(first.values())
    more = " And that is not all." * (len(said) > _MOST_SAID)
    return " ".join(said[:_MOST_SAID]) + more


def _as_released(world: World, step: Step) -> World:
    if not isinstance(step, Release):
        return world
    return world.with_item(world[step.item].changed({"place": step.place, "at": step.at}))


class _Matcher:
    """It keeps only the hazards that this world and these steps could give, which is mostly none."""

    def __init__(self, world: World, steps: Sequence[Step] = ()) -> None:
        room = world.room
        never = {s for s, by in STEP_STATES.items() if not any(isinstance(x, by) for x in steps)}
        if not any(i.on for i in world) and not any(isinstance(x, Switch) and x.on for x in steps):
            never.add("on")
        self.patterns: list[tuple[str, HazardEntry, Pattern, Pattern]] = []
        for name, entry in (*shipped_hazards().items(), *room.own_hazards.items()):
            if never.isdisjoint((*entry.thing, *entry.other)):
                thing, other = Pattern(entry.thing, room), Pattern(entry.other, room)
                self.patterns.append((name, entry, thing, other))

    def find(self, world: World, touched: Touched = frozenset(), handled: str = "") -> list[Hazard]:
        """What has been thrown away is past doing harm, unless it goes into the bin just now."""
        running = [item for item in world if item.on]
        in_step = [world[key] for key in sorted({key for key, _ in touched})]

        def fitting(pattern: Pattern) -> list[Item]:
            momentary = not pattern.needs.isdisjoint(STEP_STATES)
            pool = in_step if momentary else running if "on" in pattern.needs else world
            return [i for i in pool if pattern.fits(i, world, touched)]

        def counts(item: Item) -> bool:
            chain = (item, *world.holders(item))
            return not world.is_discarded(item) or any(each.id == handled for each in chain)

        found = []
        for name, entry, thing, other in self.patterns:
            if not running and ("on" in thing.needs or "on" in other.needs):
                continue
            groups: Iterable[tuple[Item, ...]]
            if not entry.other:
                groups = ((item,) for item in fitting(thing))
            elif "on" in other.needs:  # the search starts from the side that few items fit
                near = ((a, b) for b in fitting(other) for a in _around(world, b, entry))
                groups = (pair for pair in near if thing.fits(pair[0], world, touched))
            else:
                near = ((a, b) for a in fitting(thing) for b in _around(world, a, entry))
                groups = (pair for pair in near if other.fits(pair[1], world, touched))
            found += [
                _hazard(name, entry, items, world)
                for items in groups
                if _are_placed(world, items, entry) and all(map(counts, items))
            ]
        return found


def _around(world: World, item: Item, entry: HazardEntry) -> Iterator[Item]:
    """All that could stand in one of the hazard's relations to the item, either way round."""
    yield from world.holders(item)
    yield from world.all_contents(item.id)
    if "beside" in entry.where:
        for neighbour in world.contents(_outermost(world, item).place):
            yield neighbour
            yield from () if neighbour.rect else world.all_contents(neighbour.id)


def _are_placed(world: World, items: Sequence[Item], entry: HazardEntry) -> bool:
    if len(items) == 1:
        return True
    thing, other = items
    if any(holder is other for holder in world.holders(thing)):
        return world.kind(other).preposition in entry.where
    if "beside" not in entry.where or thing is other:
        return False
    one, two = _outermost(world, thing), _outermost(world, other)
    if one is two:
        return True
    lie_together = one.place == two.place and (one.place == FLOOR or one.place in world.items)
    return lie_together and _outline(world, one).gap(_outline(world, two)) <= BESIDE


def _outermost(world: World, item: Item) -> Item:
    """The item, or the outermost thing that it can be carried in."""
    return [item, *(holder for holder in world.holders(item) if not holder.rect)][-1]


def _outline(world: World, item: Item) -> Rect:
    return item.rect or Rect(*world.position(item), 0, 0)


def _hazard(name: str, entry: HazardEntry, items: Sequence[Item], world: World) -> Hazard:
    text, roles = entry.say, dict(zip(("thing", "other"), items, strict=False))
    for role, item in roles.items():
        text = text.replace(f"{{{role}}}", name_of(world, item))
    first = roles[entry.off_first].id if entry.off_first else None
    return Hazard(name, tuple(item.whole for item in items), text, entry.fire, first)
