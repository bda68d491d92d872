"""A plan's dry run with every world on the way, for comparing two programs by what they do."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from robot_sim.language.program import NO_KIND, Program, Verb
from robot_sim.planning.plan import Plan
from robot_sim.world.effects import apply
from robot_sim.world.groups import members
from robot_sim.world.state import Item, World
from robot_sim.world.steps import Cut, Drive, Look, Step, Wipe

# The verbs that say where their thing is to end up.
_PLACING = {
    Verb.PICK, Verb.PUT, Verb.GIVE, Verb.DROP, Verb.PUT_BACK, Verb.PUT_AWAY, Verb.EXAMINE,
}  # fmt: skip


@dataclass(frozen=True)
class Trace:
    program: Program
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
        return {w[step.item].kind for step, w in self._steps() if isinstance(step, Look)}

    @cached_property
    def placed(self) -> set[str]:
        """The ids of the things to which the program itself gives a place."""
        actions = [action for action in self.program.actions if action.verb in _PLACING]
        heads = {action.args[0].head for action in actions}
        heads |= {inner.head for action in actions if (inner := action.args[0].containing)}
        kinds = {kind for head in heads for kind in members(self.start.room.kinds, head)}
        about, unnamed = set(self.plan.things), bool(heads.intersection(NO_KIND))
        emptied = about if any(a.verb is Verb.POUR for a in self.program.actions) else set()
        tipped_out = {item.id for item in self.end if self.origin(item).place in emptied}
        return tipped_out | {
            item.id
            for item in self.end
            if (item.id in about or (item.slice_of in about and self._was_moved(item)))
            and (item.kind in kinds or (unnamed and self._was_moved(item)))
        }

    @cached_property
    def tools(self) -> set[str]:
        """The ids of what the robot cut or wiped with."""
        return {w.held.id for step, w in self._steps() if isinstance(step, Cut | Wipe) and w.held}

    @cached_property
    def kinds_used(self) -> set[str]:
        """Of the tools, of all that a step touches, and of what lay in an appliance that was on."""
        kinds = {self.start[key].kind for key in self.tools if key in self.start.items}
        for step, world in self._steps():
            keys = () if isinstance(step, Drive) else (step.item, getattr(step, "place", ""))
            for item in (world[key] for key in keys if key in world.items):
                inside = world.all_contents(item.id) if item.on else ()
                kinds |= {each.kind for each in (item, *inside)}
        return kinds

    @cached_property
    def order(self) -> list[str]:
        """The kinds that the program is about, by when the robot is done with each."""
        about, last = {*self.plan.things, *self.plan.places}, dict[str, int]()
        for number, (step, world) in enumerate(self._steps()):
            if not isinstance(step, Drive) and step.item in about:
                last[world[step.item].kind] = number
        named = self._operated_or_portable
        return [kind for kind in sorted(last, key=last.__getitem__) if kind in named]

    def origin(self, item: Item) -> Item:
        """The item at the start; for a new slice, the whole that it was cut from."""
        return self.start.items.get(item.id) or self.start[str(item.slice_of)]

    def history(self, item: Item) -> Iterator[tuple[Item, World]]:
        for world in self.worlds:
            yield world.items.get(item.id) or world[str(item.slice_of)], world

    @property
    def _operated_or_portable(self) -> set[str]:
        first = {action.args[0].head for action in self.program.actions if action.args}
        return first | {key for key, kind in self.start.room.kinds.items() if kind.portable}

    def _was_moved(self, item: Item) -> bool:
        return len({was.place for was, _ in self.history(item)}) > 1

    def _steps(self) -> Iterator[tuple[Step, World]]:
        return zip(self.plan.steps, self.worlds, strict=False)
