"""The rule for "right": a program leaves the room as a label would, with the same losses.

What a label doesn't say is left free: which of several alike things is taken, where a borrowed
tool ends up, where the robot stands, and the doors that it opens on the way.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

from parser.calibration.trace import Trace
from robot_sim.language.program import Program, Thing
from robot_sim.language.verbs import Verb
from robot_sim.planning.plan import AmbiguousError, ImpossibleError
from robot_sim.planning.planner import make_plan
from robot_sim.planning.referents import Focus, resolve
from robot_sim.world.groups import members
from robot_sim.world.kinds import Trait
from robot_sim.world.state import FLOOR, Item, World

_MOST_WAYS = 24
_SAME_SPOT, _SAME_STAND = 0.15, 0.5  # in metres
_OPERATED = {"open": (Verb.OPEN, Verb.CLOSE), "on": (Verb.SWITCH_ON, Verb.SWITCH_OFF)}
_NO_RESTING_PLACE = {Trait.DOOR, Trait.BIN, Trait.DRAIN}
_NO_FOCUS = Focus()


def same_outcome(
    found: Program,
    labels: Sequence[Program],
    world: World,
    focus: Focus = _NO_FOCUS,
    *,
    place_unsaid: bool = False,
) -> bool:
    """A program that leaves a choice open is right if each way of making it is."""
    if found in labels and all(part.ids is None for part in found.parts()):
        return True
    ours = ways(found, world, focus, any_of=False)
    meant = [way for label in labels for way in ways(label, world, focus)] if ours else []
    return bool(ours) and all(
        any(agrees(way, label, place_unsaid=place_unsaid) for label in meant) for way in ours
    )


def ways(
    program: Program, world: World, focus: Focus = _NO_FOCUS, *, any_of: bool = True
) -> list[Trace]:
    """A dry run for each thing that an open description may stand for. Empty if there is no plan.

    With `any_of`, "a soda" gives one for each soda, and not only for the one the planner would take.
    """
    if program.is_question:
        return []
    programs = [program]
    if any_of and any(part.whichever for part in program.parts()):
        programs.append(program.rewrite(lambda part: replace(part, whichever=False)))
    found = (way for each in programs for way in _ways(each, program, world, focus, depth=3))
    return list(islice(found, _MOST_WAYS))


def _ways(
    program: Program, said: Program, world: World, focus: Focus, depth: int
) -> Iterator[Trace]:
    try:
        program = resolve(program, world, focus).program
        plan = make_plan(program, world)
    except ImpossibleError:
        return
    except AmbiguousError as error:
        for chosen in _choices(program, error, world) if depth else ():
            yield from _ways(chosen, said, world, focus, depth - 1)
    else:
        yield Trace(said, program, plan, world)


def _choices(program: Program, error: AmbiguousError, world: World) -> Iterator[Program]:
    thing = error.thing or program.actions[0].args[0]

    def with_part(new: Thing) -> Program:
        return program.rewrite(lambda p: new if p == thing and p.ids == thing.ids else p)

    for keys in combinations(error.options, thing.count):
        kinds = {world[key].kind for key in keys}
        head = kinds.pop() if len(kinds) == 1 else thing.head
        yield with_part(replace(thing, head=head, ids=frozenset(keys)))
    if thing.count > 1:
        yield with_part(replace(thing, whichever=True))


def agrees(found: Trace, label: Trace, *, place_unsaid: bool = False) -> bool:
    """Both start from the same world."""
    kinds = label.start.room.kinds
    means = (members(kinds, a.means.head) for a in label.program.actions if a.means)
    return (
        found.losses == label.losses
        and found.looked_at >= label.looked_at
        and all(found.kinds_used & named for named in means if named)
        and _stands_right(found, label)
        and _Comparison(found, label, place_unsaid).things_agree()
    )


def _stands_right(found: Trace, label: Trace) -> bool:
    if label.program.actions[-1].verb is not Verb.GO:
        return True
    return math.dist(found.end.robot, label.end.robot) <= _SAME_STAND


class _Comparison:
    def __init__(self, found: Trace, label: Trace, place_unsaid: bool) -> None:
        self._found, self._label, self._place_unsaid = found, label, place_unsaid
        actions = label.said.actions
        self._verbs = {action.verb for action in actions}
        chosen = [part for action in actions if action.args for part in action.args[0].parts()]
        self._by_id = any(part.relation or part.head == "other" for part in chosen)
        self._by_id |= any(part.head in ("it", "them") for part in chosen[:1])
        self._by_source = any(part.source for part in chosen)
        self._by_spot = any(arg.relation for action in actions for arg in action.args[1:])
        self._by_spot |= Verb.PUT_BACK in self._verbs

    def things_agree(self) -> bool:
        """Each thing of the one room can be paired with a thing of the other."""
        ours, theirs = self._sorted(self._found), self._sorted(self._label)
        return ours.keys() == theirs.keys() and all(
            len(items) == len(theirs[sort])
            and _can_be_paired(
                [[self._fits(item, meant) for meant in theirs[sort]] for item in items]
            )
            for sort, items in ours.items()
        )

    def _sorted(self, trace: Trace) -> dict[Hashable, list[Item]]:
        sorts: dict[Hashable, list[Item]] = defaultdict(list)
        for item in trace.end:
            origin = trace.origin(item)
            identity = (
                origin.slice_of or origin.id if self._by_id or item.rect else None,
                origin.place if self._by_source else None,
            )
            sorts[identity, _condition(origin), _condition(item)].append(item)
        return sorts

    def _fits(self, item: Item, meant: Item) -> bool:
        return self._lies_right(item, meant) and all(
            self._is_set_right(name, item, meant) for name in _OPERATED
        )

    def _is_set_right(self, name: str, item: Item, meant: Item) -> bool:
        """A door or a switch that the label only uses on the way may be left either way."""
        value, wanted = getattr(item, name), getattr(meant, name)
        if value == wanted:
            return True
        if self._verbs.intersection(_OPERATED[name]):
            return False
        history = {getattr(was, name) for was, _ in self._label.history(meant)}
        if wanted == getattr(self._label.origin(meant), name):
            return value in history
        return name == "open"

    def _lies_right(self, item: Item, meant: Item) -> bool:
        found, label = self._found, self._label
        if meant.id in label.placed:
            if self._place_unsaid and _rests(label.end, meant):
                return item.id in found.placed and _rests(found.end, item)
            if self._place_unsaid and meant.place in label.placed:  # it goes with its holder
                return self._address(found.end, item)[0] == self._address(label.end, meant)[0]
            return self._address(found.end, item) == self._address(label.end, meant) and (
                not self._by_spot
                or math.dist(found.end.position(item), label.end.position(meant)) <= _SAME_SPOT
            )
        address = self._address(found.end, item)
        if any(address == self._address(world, was) for was, world in label.history(meant)):
            return True
        # One of the plans moved it out of the way. Then it must be the very same thing, not a like one.
        return item.id not in found.placed and found.origin(item).id == label.origin(meant).id

    @staticmethod
    def _address(world: World, item: Item) -> tuple[Hashable, ...]:
        """What it lies in, from the inside out. Alike portable holders count as one."""
        holders = (h.id if h.rect else (h.kind, h.color) for h in world.holders(item))
        return (*holders, world.base(item).place)


def _condition(item: Item) -> Hashable:
    """All but who it is, where it is, and its door and switch."""
    return (
        *(item.kind, item.color, item.slice_of is not None, item.liquid, item.servings),
        *(item.warmth, item.clean, item.dirty, item.cooked, item.soaked, item.broken, item.spilled),
        item.own_states,
    )


def _rests(world: World, item: Item) -> bool:
    """It has been put down on furniture or the floor, where nothing happens to it."""
    holder = world.items.get(item.place)
    if holder is None:
        return item.place == FLOOR
    return holder.rect is not None and not world.kind(holder).traits & _NO_RESTING_PLACE


def _can_be_paired(fits: list[list[bool]]) -> bool:
    if all(row[number] for number, row in enumerate(fits)):
        return True
    from scipy.optimize import linear_sum_assignment  # noqa: PLC0415 - slow to import

    rows, columns = linear_sum_assignment(fits, maximize=True)
    return all(fits[row][column] for row, column in zip(rows, columns, strict=True))
