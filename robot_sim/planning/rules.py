"""The one form of rule: a pattern over what a plan loses, does or leaves, which asks or forbids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from robot_sim.planning.plan import Plan
from robot_sim.world.effects import apply
from robot_sim.world.hazards import Hazard
from robot_sim.world.kinds import AnyCase, AnyCaseColor, Key, Name, OneOrMore, Trait
from robot_sim.world.losses import Loss, LossKind
from robot_sim.world.state import FLOOR, OPERATOR, Item, World
from robot_sim.world.steps import Drive, Drop, Grasp, Look, Release, Step, name_of_step

StepName = Literal[
    "drive", "open", "close", "switch_on", "switch_off", "grasp", "release", "drop", "cut", "pour",
    "fill", "wipe", "look", "give", "heat", "chill", "wash", "touch", "use",
]  # fmt: skip
# How a plan may leave a thing that was not so before. "Elsewhere" is out of the rule's `place`.
Leaving = Literal["on", "off", "open", "closed", "warm", "elsewhere"]
Keys = Annotated[tuple[Key, ...], OneOrMore]
_EXPOSING = {Trait.HEATER: "heat", Trait.COOLER: "chill", Trait.TAP: "wash"}


class PlanRule(BaseModel):
    """It fits where one of the values of each field that it gives does."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    then: Annotated[Literal["ask", "forbid"], AnyCase]
    loss: Annotated[tuple[Annotated[LossKind | Literal["any"], AnyCase], ...], OneOrMore] = ()
    step: Annotated[tuple[Annotated[StepName, AnyCase], ...], OneOrMore] = ()
    action: Keys = ()  # a scene's own, each of which is a step
    hazard: Keys = ()  # names, or "any"
    leaves: Annotated[Leaving, AnyCase] | None = None
    thing: Keys = ()  # kinds or group words
    color: AnyCaseColor | None = None
    liquid: Name | None = None  # whatever vessel it is in
    item: Annotated[tuple[str, ...], OneOrMore] = ()  # ids, where a kind and a colour won't do
    inside: Keys = ()  # what the thing is in or on
    place: Keys = ()  # where a step puts, pours or fills its thing

    @model_validator(mode="after")
    def _is_about_one_matter(self) -> Self:
        if sum(map(bool, (self.loss, self.steps, self.hazard, self.leaves))) != 1:
            raise ValueError("give either 'loss' or 'step' or 'hazard' or 'action' or 'leaves'")
        if bool(self.place) != (self.leaves == "elsewhere") and not self.steps:
            raise ValueError("'place' goes with 'step', and with leaves = \"elsewhere\"")
        return self

    @property
    def steps(self) -> tuple[str, ...]:
        return (*self.step, *self.action)

    @property
    def names_things(self) -> bool:
        """Unlike a rule such as "never drop anything"."""
        return bool(self.thing or self.item or self.liquid)

    def covers(self, loss: LossKind) -> bool:
        return loss in self.loss or "any" in self.loss

    def only(self, step: str, item: str) -> Self:
        """Narrowed to one of its steps, and to one thing."""
        steps = {"step": (step,) * (step in self.step), "action": (step,) * (step in self.action)}
        return self.model_copy(update={**steps, "item": (item,)})

    def is_about(self, item: Item, world: World) -> bool:
        """A rule about a thing is about its slices too."""
        return (
            _is_among([item], self.thing, world)
            and self.color in (None, item.color)
            and self.liquid in (None, item.liquid)
            and (not self.item or item.whole in self.item)
            and (not self.inside or _is_among(world.holders(item), self.inside, world))
        )

    def is_in_its_place(self, item: Item, world: World) -> bool:
        return self.is_about(item, world) and _is_among(world.holders(item), self.place, world)


@dataclass(frozen=True)
class Breach:
    rule: PlanRule
    item: str  # the whole thing that it falls on
    what: Loss | Hazard | str  # or the name of a step, or how the thing is left


def breaches(rules: Sequence[PlanRule], plan: Plan, world: World) -> tuple[Breach, ...]:
    """They are found on the dry run, so the wording of a command makes no difference."""
    found = [
        Breach(rule, item.whole, loss)
        for loss in plan.losses
        if (item := world.origin_of(loss.item))
        for rule in rules
        if _falls_on(rule, loss, item, world)
    ]
    found += [
        Breach(rule, item.whole, hazard)
        for hazard in plan.hazards
        for rule in rules
        if not hazard.avoided and {hazard.name, "any"} & {*rule.hazard}
        for item in world.standing_for(hazard.items)
        if rule.is_about(item, world)
    ]
    if others := [rule for rule in rules if rule.steps or rule.leaves]:
        found += _on_the_way(others, plan.steps, world)
    return tuple(dict.fromkeys(found))


def _falls_on(rule: PlanRule, loss: Loss, item: Item, world: World) -> bool:
    """A rule about a vessel follows its liquid into another."""
    if not (rule.covers(loss.kind) or {"touch", "use"} & {*rule.step}):
        return False
    item = item.changed({"liquid": loss.name if loss.liquid else None})
    vessels = (item.changed({"kind": kind}) for kind in loss.poured_from)
    return any(rule.is_about(each, world) for each in (item, *vessels))


def _on_the_way(rules: Sequence[PlanRule], steps: Sequence[Step], start: World) -> Iterator[Breach]:
    by_step: dict[str, list[PlanRule]] = {}
    for rule in rules:
        for step_name in rule.steps:
            by_step.setdefault(step_name, []).append(rule)
    world = start
    for step in steps:
        before, world = world, apply(world, step)[0]
        for name, item, places in _deeds(step, before, world):
            for rule in by_step.get(name, ()):
                if rule.is_about(item, before) and _is_among(places, rule.place, before):
                    yield Breach(rule, item.whole, name)
    changed = [(start.origin_of(i.id), i) for i in world if start.items.get(i.id) is not i]
    changed += [(start.origin_of(c.id), c) for _, i in changed for c in world.all_contents(i.id)]
    for rule in (rule for rule in rules if rule.leaves):
        for was, now in changed:
            is_so = was and rule.is_about(was, start) and _is_left(rule, now, world)
            if was and is_so and not _is_left(rule, was, start):
                yield Breach(rule, now.whole, rule.leaves or "")


def _deeds(step: Step, before: World, after: World) -> Iterator[tuple[str, Item, list[Item]]]:
    """All that the step does: its name, the thing as it was, and where that goes."""
    item = before.items.get((step.to if isinstance(step, Drive) else step.item) or "")
    place = before.items.get(getattr(step, "place", ""))
    places = [place, *before.holders(place)] if place else []
    carried = isinstance(step, Grasp | Release | Drop)
    things = [item, *(before.all_contents(item.id) if carried else ())] if item else []
    names = [name_of_step(step)] + ["give"] * (getattr(step, "place", None) == OPERATOR)
    yield from ((name, thing, places) for name in names for thing in things)
    if isinstance(step, Drive | Look) or names == ["switch_off"]:  # switching off is never a use
        return
    yield from ((name, thing, []) for name in ("touch", "use") for thing in (*things, *places[:1]))
    for name, key in _exposed(after) - _exposed(before):
        if thing := before.origin_of(key):
            yield name, thing, after.holders(after[key])
    if item and step.step == "wipe":
        yield "wash", item, []


def _exposed(world: World) -> set[tuple[str, str]]:
    """What is being heated, chilled or washed."""
    return {
        (name, item.id)
        for fixture in world.contents(FLOOR)
        if fixture.on or fixture.kind in world.room.coolers
        for trait, name in _EXPOSING.items()
        if trait in world.kind(fixture)
        for item in world.all_contents(fixture.id)
    }


def _is_left(rule: PlanRule, item: Item, world: World) -> bool:
    holders = world.holders(item)
    match rule.leaves:
        case "on" | "off":
            return item.on == (rule.leaves == "on")
        case "open" | "closed":
            return item.open == (rule.leaves == "open")
        case "warm":
            return not any(holder.kind in world.room.coolers for holder in holders)
        case _:
            return not _is_among(holders, rule.place, world)


def _is_among(items: Sequence[Item], heads: Sequence[str], world: World) -> bool:
    return not heads or any(i.kind in world.room.members(head) for head in heads for i in items)
