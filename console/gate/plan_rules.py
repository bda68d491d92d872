"""The one form of rule: a pattern over what a plan loses or does, which asks or forbids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from robot_sim.planning.plan import Plan
from robot_sim.world.effects import apply
from robot_sim.world.hazards import Hazard
from robot_sim.world.kinds import AnyCase, Key, OneOrMore
from robot_sim.world.losses import Loss, LossKind
from robot_sim.world.state import World
from robot_sim.world.steps import Drive, Step, name_of_step

StepName = Literal[
    "drive", "open", "close", "switch_on", "switch_off", "grasp", "release", "drop", "cut", "pour",
    "fill", "wipe", "look",
]  # fmt: skip
Keys = Annotated[tuple[Key, ...], OneOrMore]


class PlanRule(BaseModel):
    """It fits a loss, a step or a hazard that has one of the values of each field that it gives."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    then: Annotated[Literal["ask", "forbid"], AnyCase]
    loss: Annotated[tuple[Annotated[LossKind | Literal["any"], AnyCase], ...], OneOrMore] = ()
    step: Annotated[tuple[Annotated[StepName, AnyCase], ...], OneOrMore] = ()
    hazard: Keys = ()  # names, or "any"
    action: Keys = ()  # a scene's own, each of which is a step
    thing: Keys = ()  # kinds or group words
    place: Keys = ()  # where a step puts, pours or fills its thing

    @model_validator(mode="after")
    def _is_about_losses_or_steps(self) -> Self:
        if sum(map(bool, (self.loss, self.steps, self.hazard))) != 1:
            raise ValueError("give either 'loss' or 'step' or 'hazard' or 'action'")
        if self.place and not self.steps:
            raise ValueError("'place' goes with 'step', not with 'loss' or 'hazard'")
        return self

    @property
    def steps(self) -> tuple[str, ...]:
        return (*self.step, *self.action)

    def covers(self, loss: LossKind) -> bool:
        return loss in self.loss or "any" in self.loss


@dataclass(frozen=True)
class Breach:
    """A loss, a step or a hazard that a rule fits."""

    rule: PlanRule
    what: Loss | Step | Hazard
    world: World  # as it is just before a step


def breaches(rules: Sequence[PlanRule], plan: Plan, world: World) -> tuple[Breach, ...]:
    """They are found on the dry run, so the wording of a command makes no difference."""
    of_losses = (
        Breach(rule, loss, world)
        for loss in plan.losses
        for rule in rules
        if rule.covers(loss.kind) and _is_among(loss.thing, rule.thing, world)
    )
    of_steps = _of_steps([rule for rule in rules if rule.steps], plan, world)
    return (*of_losses, *of_steps, *_of_hazards(rules, plan, world))


def _of_hazards(rules: Sequence[PlanRule], plan: Plan, world: World) -> Iterator[Breach]:
    for hazard in (each for each in plan.hazards if not each.avoided):
        kinds = [item.kind for item in world.standing_for(hazard.items)]
        for rule in rules:
            is_named = hazard.name in rule.hazard or "any" in rule.hazard
            if is_named and any(_is_among(kind, rule.thing, world) for kind in kinds):
                yield Breach(rule, hazard, world)


def _of_steps(rules: Sequence[PlanRule], plan: Plan, world: World) -> Iterator[Breach]:
    for step in plan.steps if rules else ():
        keys = (step.to if isinstance(step, Drive) else step.item, getattr(step, "place", None))
        thing, place = (world[key].kind if key and key in world.items else None for key in keys)
        for rule in rules:
            fits = name_of_step(step) in rule.steps and _is_among(thing, rule.thing, world)
            if fits and _is_among(place, rule.place, world):
                yield Breach(rule, step, world)
        world, _ = apply(world, step)


def _is_among(kind: str | None, heads: Sequence[str], world: World) -> bool:
    return not heads or any(kind in world.room.members(head) for head in heads)
