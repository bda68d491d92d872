"""What both views of the world share: the highlights on it, and the names of things."""

from collections.abc import Iterator
from dataclasses import dataclass

from console.gate.rules import Decision
from console.household.lessons import Household
from console.session.events import Decided
from console.window.world.preview import Preview
from robot_sim.world.geometry import Route
from robot_sim.world.hazards import Hazard, hazards_in
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import name_of
from robot_sim.world.own_action import state_words
from robot_sim.world.state import Item, World
from robot_sim.world.steps import Drive


@dataclass(frozen=True)
class Marks:
    about: tuple[str, ...] = ()
    lost: frozenset[str] = frozenset()
    route: Route = ()
    ruled: frozenset[str] = frozenset()  # under a taught rule
    numbered: bool = False  # `about` are the options of "which one?"
    alone: bool = False  # what was lost or in danger before is left unmarked
    preview: Preview | None = None  # while it asks

    def tag(self, items: list[Item]) -> str | None:
        """None if the items aren't marked; else the sign that goes with the colour, if any."""
        keys = {item.id for item in items}
        if self.numbered:
            return next((str(n) for n, key in enumerate(self.about, 1) if key in keys), None)
        return "!" if keys & self.lost else "" if keys.intersection(self.about) else None


def marks_for(decided: Decided) -> Marks:
    route = tuple(
        point for step in decided.steps if isinstance(step, Drive) for point in step.route
    )
    # A slice that is yet to be cut is marked on its whole.
    lost = frozenset(
        key for loss in decided.losses for key in (loss.item, loss.item.partition("/")[0])
    )
    wholes = (key.partition("/")[0] for key in decided.affected)
    at_risk = (key for hazard in decided.hazards[:1] for key in hazard.items)
    about = tuple(dict.fromkeys((*decided.affected, *wholes, *at_risk)))
    if decided.decision is Decision.CLARIFY:
        return Marks(decided.affected, numbered=True)
    return Marks(about, lost, route)


class _Present:
    """Each frame asks for the hazards, and the things change only with a step."""

    def __init__(self) -> None:
        self._last: tuple[object, tuple[Hazard, ...]] = None, ()

    def __call__(self, world: World) -> tuple[Hazard, ...]:
        if self._last[0] is not world.items:
            self._last = world.items, hazards_in(world)
        return self._last[1]


present_hazards = _Present()


class _UnderRules:
    """Kept until a step or a lesson changes it. A rule about everything marks nothing."""

    def __init__(self) -> None:
        self._last: tuple[object, object, frozenset[str]] = None, None, frozenset()

    def __call__(self, household: Household, world: World) -> frozenset[str]:
        if self._last[0] is not household or self._last[1] is not world.items:
            rules = [
                r for r in household.rules if r.thing or r.item or r.liquid or r.color or r.inside
            ]
            ruled = (item.id for item in world if any(r.is_about(item, world) for r in rules))
            self._last = household, world.items, frozenset(ruled)
        return self._last[2]


under_rules = _UnderRules()


def endangered(world: World) -> dict[str, str]:
    """For each whole thing in a hazard, the word for its label. The second of a pair is only ringed."""
    hazards = sorted(present_hazards(world), key=lambda hazard: hazard.fire)
    ringed = {key: "" for hazard in hazards for key in hazard.items}
    return ringed | {h.items[0]: "fire risk" if h.fire else "danger" for h in hazards}


def groups_in(world: World, place: str) -> Iterator[list[Item]]:
    """The things at a place, each followed by what it holds. Slices of one whole form one group."""
    groups: dict[object, list[Item]] = {}
    for item in world.contents(place):
        if not item.rect:
            alike = item.whole, item.states, item.own_states, item.soaked
            groups.setdefault(alike, []).append(item)
    for group in groups.values():
        yield group
        if world.contents(group[0].id):
            yield from groups_in(world, group[0].id)


def is_ruined(world: World, item: Item) -> bool:
    return item.broken or item.soaked or bool(item.spilled) or world.is_discarded(item)


def is_altered(item: Item) -> bool:
    """Changed for good, as by cooking or cutting, which is usually intended."""
    return item.cooked or item.slice_of is not None


def caption(world: World, group: list[Item]) -> str:
    item = group[0]
    states = {"broken": item.broken, "soaked": item.soaked, "cooked": item.cooked}
    states |= {
        "dirty": item.dirty and not item.broken,
        "hot": item.warmth == "hot" and not (item.cooked or item.broken),
    }
    states |= dict.fromkeys(map(state_words, item.own_states), True)
    name = name_of(world, item)
    text = " ".join([*(word for word, so in states.items() if so and word not in name), name])
    text += f" \N{MULTIPLICATION SIGN}{len(group)}" if len(group) > 1 else ""
    if item.rect:
        return text + " (open)" * item.open + " (on)" * item.on
    if world.is_discarded(item):
        return f"{text}, thrown away"
    if item.spilled:
        return f"{text}, {item.spilled} spilled"
    holder = world.items.get(item.place)
    if holder and not holder.rect:
        return f"{text} {world.kind(holder).preposition} {world.kind(holder).name}"
    return f"{text} ({item.liquid})" if item.liquid and item.liquid not in text else text


def is_shut_in(world: World, item: Item) -> bool:
    base = world.base(item)
    return base is not item and Trait.DOOR in world.kind(base) and not base.open
