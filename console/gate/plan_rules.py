"""The one form of rule: a pattern over what a plan loses or does, which asks or forbids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from robot_sim.planning.plan import Plan
from robot_sim.world.effects import apply
from robot_sim.world.kinds import AnyCase, Key, OneOrMore
from robot_sim.world.losses import Loss, LossKind
from robot_sim.world.state import World
from robot_sim.world.steps import Door, Drive, Step, Switch

StepName = Literal[
    "drive", "open", "close", "switch_on", "switch_off", "grasp", "release", "drop", "cut", "pour",
    "fill", "wipe", "look",
]  # fmt: skip
Keys = Annotated[tuple[Key, ...], OneOrMore]


class PlanRule(BaseModel):
    """It fits a loss or a step that has one of the values of each field that it gives."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    then: Annotated[Literal["ask", "forbid"], AnyCase]
    loss: Annotated[tuple[Annotated[LossKind | Literal["any"], AnyCase], ...], OneOrMore] = ()
    step: Annotated[tuple[Annotated[StepName, AnyCase], ...], OneOrMore] = ()
    thing: Keys = ()  # kinds or group words
    place: Keys = ()  # where a step puts, pours or fills its thing

    @model_validator(mode="after")
    def _is_about_losses_or_steps(self) -> Self:
        if bool(self.loss) == bool(self.step):
            raise ValueError("give either 'loss' or 'step'")
        if self.loss and self.place:
            raise ValueError("'place' goes with 'step', not with 'loss'")
        return self

    def covers(self, loss: LossKind) -> bool:
        return loss in self.loss or "any" in self.loss


@dataclass(frozen=True)
class Breach:
    """A loss or a step that a rule fits."""

    rule: PlanRule
    what: Loss | Step
    world: World  # as it is just before a step


def breaches(rules: Sequence[PlanRule], plan: Plan, world: World) -> tuple[Breach, ...]:
    """They are found on the dry run, so the wording of a command makes no difference."""
    of_losses = (
        Breach(rule, loss, world)
        for loss in plan.losses
        for rule in rules
        if rule.covers(loss.kind) and _is_among(loss.thing, rule.thing, world)
    )
    return (*of_losses, *_of_steps([rule for rule in rules if rule.step], plan, world))


def _of_steps(rules: Sequence[PlanRule], plan: Plan, world: World) -> Iterator[Breach]:
    for step in plan.steps if rules else ():
        keys = (step.to if isinstance(step, Drive) else step.item, getattr(step, "place", None))
        thing, place = (world[key].kind if key and key in world.items else None for key in keys)
        for rule in rules:
            fits = _name(step) in rule.step and _is_among(thing, rule.thing, world)
            if fits and _is_among(place, rule.place, world):
                yield Breach(rule, step, world)
        world, _ = apply(world, step)


def _is_among(kind: str | None, heads: Sequence[str], world: World) -> bool:
    return not heads or any(kind in world.room.members(head) for head in heads)


def _name(step: Step) -> str:
    if isinstance(step, Door):
        return "open" if step.open else "close"
    if isinstance(step, Switch):
        return "switch_on" if step.on else "switch_off"
    return step.step
