"""A plan's dry run with every world on the way, for comparing two programs by what they do."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from robot_sim.language.program import Program
from robot_sim.language.verbs import Verb
from robot_sim.planning.plan import Plan
from robot_sim.world.effects import apply
from robot_sim.world.kinds import Trait
from robot_sim.world.state import Item, World
from robot_sim.world.steps import Look

# The verbs that say where their thing is to end up.
_PLACING = {
    Verb.PICK, Verb.PUT, Verb.GIVE, Verb.DROP, Verb.PUT_BACK, Verb.PUT_AWAY, Verb.EXAMINE,
}  # fmt: skip
_TOOLS = {Verb.SLICE: Trait.BLADE, Verb.WASH: Trait.CLEANER}


@dataclass(frozen=True)
class Trace:
    said: Program
    program: Program  # with its pronouns and choices settled
    plan: Plan
    start: World

    @cached_property
    def worlds(self) -> list[World]:
        """Before each step, and after the last."""
        steps = self.plan.steps
        return list(accumulate(steps, lambda w, step: apply(w, step)[0], initial=self.start))

    @property
    def end(self) -> World:
        return self.worlds[-1]

    @cached_property
    def losses(self) -> Counter[tuple[str, str, bool]]:
        return Counter((loss.kind, loss.thing, loss.liquid) for loss in self.plan.losses)

    @cached_property
    def looked_at(self) -> set[str]:
        steps = zip(self.plan.steps, self.worlds, strict=False)
        return {world[step.item].kind for step, world in steps if isinstance(step, Look)}

    @cached_property
    def placed(self) -> set[str]:
        """The ids of the things to which the program itself gives a place."""
        keys, picked = set[str](), set[str]()
        for action, act in zip(self.program.actions, self.plan.acts, strict=True):
            if tool := _TOOLS.get(action.verb):  # "take the knife and slice the bread"
                keys -= {key for key in picked if tool in self.start.kind(self.start[key])}
            if action.verb in _PLACING:
                picked = {*act.things} & {*self.start.items} if action.verb is Verb.PICK else set()
                keys.update(act.things)
            if action.verb is Verb.POUR:  # it tips out what lies in the thing
                keys.update(item.id for key in act.things for item in self.start.contents(key))
            if action.args and action.args[0].containing:
                keys.update(item.id for key in act.things for item in self.end.contents(key))
        return {item.id for item in self.end if keys & {item.id, item.slice_of}}

    @cached_property
    def kinds_used(self) -> set[str]:
        """Of the means, and of the places: an egg may be put in the pan and the stove turned on."""
        keys = {key for act in self.plan.acts for key in (*act.means, *act.places)}
        return {item.kind for item in self.start if item.id in keys}

    @cached_property
    def order(self) -> list[str]:
        """The kinds that it acts on, by when the robot is done with each."""
        keys = [key for act in self.plan.acts for key in act.things or act.places]
        kinds = {item.id: item.kind for world in (self.start, self.end) for item in world}
        return list(dict.fromkeys(kinds[key] for key in reversed(keys) if key in kinds))[::-1]

    def origin(self, item: Item) -> Item:
        """The item at the start; for a new slice, the whole that it was cut from."""
        return self.start.items.get(item.id) or self.start[str(item.slice_of)]

    def history(self, item: Item) -> Iterator[tuple[Item, World]]:
        for world in self.worlds:
            yield world.items.get(item.id) or world[str(item.slice_of)], world
