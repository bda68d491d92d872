"""What a program leaves open and its plan settles: which things, how many, and where they go."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gloss.inventory import grouped, names
from gloss.phrases import number_word
from robot_sim.language.program import NO_KIND, PRONOUNS, Action, Condition, Program, Thing
from robot_sim.language.verbs import State, Verb
from robot_sim.planning import selection
from robot_sim.planning.plan import Plan, PlannedAction
from robot_sim.planning.treatments import is_kettle
from robot_sim.world.naming import capitalised, described, listed, name_of, the
from robot_sim.world.state import FLOOR, OPERATOR, Item, World
from robot_sim.world.steps import Release

_FEW = 3  # things that are named without being counted


def as_planned(program: Program, plan: Plan, world: World) -> tuple[Program, dict[int, str]]:
    """The actions that will be done, with "any" and group words settled where that takes one name.

    With several actions, there are also words for what each "everything" comes to.
    """
    if len(plan.acts) != len(program.actions):
        return program, {}
    actions: list[Action] = []
    subjects = {}
    for number, (action, act) in enumerate(zip(program.actions, plan.acts, strict=True)):
        bound = plan.bound[number]
        if act.skipped or not (act.things or act.places):
            continue
        args = [_settled(arg, keys, world) for arg, keys in zip(action.args, bound, strict=True)]
        if len(args) > 1 and args[1] == Thing("it") and len(places := _items(bound[1], world)) == 1:
            args[1] = Thing(places[0].kind)
        # An "it" is spelt out unless it is what the action before was done to.
        if number and args[0] == Thing("it") and _is_another(act, plan.acts[number - 1], world):
            subjects[len(actions)] = names(world, _items(bound[0], world))
        several = args[0].every or args[0].head == "them"
        just_one = (
            several and len(bound[0]) == 1 and bound[0][0] in world.items and not args[0].states
        )
        if len(program.actions) > 1 and (just_one or is_vague(args[0], world)):
            items = _items(bound[0], world)
            is_listed_later = len(items) > _FEW and _names_no_place(action, world)
            counted = f"{number_word(len(items))} things"
            subjects[len(actions)] = counted if is_listed_later else names(world, items)
        elif just_one and not (is_vague(args[0], world) or args[0].excepting):
            args[0] = replace(args[0], every=False)
        args[0] = _as_treated(args[0], action.verb, _items(bound[0], world), world)
        means = action.means and _settled(action.means, _named_means(action, act, world), world)
        actions.append(replace(action, args=tuple(args), means=means))
    return Program(tuple(actions) or program.actions), subjects


def specifics(program: Program, plan: Plan, world: World) -> list[str]:
    """Sentences to follow the order that `as_planned` gives."""
    places = _destinations(program, plan, world)
    is_listed = len(places) > 1 and is_vague(program.actions[0].args[0], world)
    which = "" if is_listed else _which(program, plan, world)
    return [*filter(None, [which, _where_to(program, places, world)])]


def _as_treated(thing: Thing, verb: Verb, items: Sequence[Item], world: World) -> Thing:
    """Only the dirty ones are washed, and a kettle is no longer empty when it boils."""
    if verb is Verb.WASH and thing.every and is_vague(thing, world) and items:
        clean = [item for item in world if not (item.dirty or world.is_discarded(item))]
        if all(item.dirty for item in items) and selection.among(world, clean, thing):
            return replace(thing, conditions=thing.conditions | {Condition.DIRTY})
    if verb is Verb.HEAT and items and is_kettle(world.kind(items[0])):
        return replace(thing, conditions=thing.conditions - {Condition.EMPTY})
    return thing


def _is_another(act: PlannedAction, before: PlannedAction, world: World) -> bool:
    ours, theirs = (_items(each.things, world) for each in (act, before))
    return bool(ours) and ours != (theirs or _items(before.places, world))


def is_vague(thing: Thing, world: World) -> bool:
    """It may cover things of several kinds."""
    if thing.head in PRONOUNS or selection.is_operator(world, thing):
        return False
    return world.room.members(thing.head) != {thing.head} and (thing.every or thing.count > 1)


def _items(keys: Sequence[str], world: World) -> list[Item]:
    """A slice that is yet to be cut is told by its whole."""
    present = (key if key in world.items else key.rpartition("/")[0] for key in keys)
    wholes = [key if key in world.items else key.partition("/")[0] for key in present]
    return [world[key] for key in dict.fromkeys(wholes) if key in world.items]


def _named_means(action: Action, act: PlannedAction, world: World) -> list[str]:
    assert action.means
    kinds = world.room.members(action.means.head)
    return [item.id for item in _items(act.means, world) if item.kind in kinds][:1]


def _settled(thing: Thing, keys: Sequence[str], world: World) -> Thing:
    wildcard = selection.is_wildcard(world, thing)
    if (
        thing.states - {State.SLICED}
        and keys
        and all(k in world.items and world[k].slice_of for k in keys)
    ):
        number = thing.count if thing.every else len(keys)
        thing = replace(thing, states=thing.states | {State.SLICED}, count=number)
    if thing.every or (thing.head in NO_KIND and not wildcard):
        return thing
    if thing.head == "anywhere" and wildcard:
        return thing
    if world.room.members(thing.head) == {thing.head} and not thing.whichever:
        return thing
    items = _items(keys, world)
    if len({item.kind for item in items}) != 1 or (wildcard and items[0].rect and thing.landmark):
        return thing
    colors = {item.color for item in items}
    telling = len(colors) == 1 and any(
        i.kind == items[0].kind and i.color not in colors for i in world
    )
    return replace(
        thing,
        head=items[0].kind,
        color=items[0].color if telling else thing.color,
        conditions=frozenset() if thing.whichever else thing.conditions,
        whichever=False,
    )


def _which(program: Program, plan: Plan, world: World) -> str:
    """How many "all" is, and which of several was settled on."""
    first = program.actions[0].args[0]
    if len(plan.acts) == 1 and is_vague(first, world):
        return _named(_items(plan.bound[0][0], world), world)
    items = [world[key] for key in plan.things if key in world.items]
    if any(is_vague(action.args[0], world) for action in program.actions):
        return ""
    as_wholes = {part.head for part in program.parts() if State.SLICED not in part.states}
    slices = [item for item in items if item.slice_of and item.kind in as_wholes]
    is_all = plan.totals and ((len(plan.acts) == 1 and first.every) or max(plan.totals) > 1)
    if slices and len(slices) == len(items):
        return f"That is {number_word(len(slices))} slice{'s' * (len(slices) > 1)}."
    # A bare number would seem to count them all, and "one in all" doesn't say which.
    if slices or (is_all and (len(plan.acts) > 1 or (first.excepting and len(items) == 1))):
        return _named(_items(plan.things, world), world)
    if is_all:
        return f"That is {listed([number_word(total) for total in plan.totals])} in all."
    colors = {part.color for part in program.parts()}
    notable = [
        described(world, item)
        for item in items
        if not item.slice_of
        and any(
            other.kind == item.kind
            and not world.is_discarded(other)
            and other not in items
            and (other.color == item.color or item.color not in colors)
            and described(world, other) != described(world, item)
            for other in world
        )
    ]
    return f"I mean {listed(list(dict.fromkeys(notable)))}." if notable else ""


def _named(items: Sequence[Item], world: World) -> str:
    kinds = len({item.kind for item in items})
    is_worth_counting = kinds > 1 and (
        len(items) > _FEW or len({name_of(world, i) for i in items}) < len(items)
    )
    total = f"{number_word(len(items))} things: " * is_worth_counting
    return f"That is {total}{names(world, items)}."


def _destinations(program: Program, plan: Plan, world: World) -> dict[str, list[Item]]:
    """What goes where, by the orders that don't name a place."""
    keys = [
        key
        for action, act in zip(program.actions, _done(plan), strict=False)
        if _names_no_place(action, world)
        for key in act.things
    ]
    ends = {step.item: step.place for step in plan.steps if isinstance(step, Release)}
    items = [world[key] for key in dict.fromkeys(keys) if key in world.items and key in ends]
    return grouped(items, lambda item: _place(ends[item.id], world))


def _where_to(program: Program, places: Mapping[str, list[Item]], world: World) -> str:
    if not places:
        return ""
    if len(places) == 1 and len(program.actions) == 1:
        goes = _goes(next(iter(places.values())), world)
        return f"{'They' if goes == 'go' else 'It'} {goes} {next(iter(places))}."
    parts = [f"{names(world, group)} {_goes(group, world)} {to}" for to, group in places.items()]
    return capitalised(f"{'; '.join(parts)}.")


def _goes(items: Sequence[Item], world: World) -> str:
    return "go" if len(items) > 1 or world.kind(items[0]).is_plural else "goes"


def _done(plan: Plan) -> list[PlannedAction]:
    return [act for act in plan.acts if not act.skipped and (act.things or act.places)]


def _names_no_place(action: Action, world: World) -> bool:
    if action.verb is Verb.PUT:
        return selection.is_wildcard(world, action.args[1])
    return action.verb in (Verb.PUT_BACK, Verb.PUT_AWAY)


def _place(key: str, world: World) -> str:
    if key in (FLOOR, OPERATOR):
        return "on the floor" if key == FLOOR else "to you"
    return f"{world.kind(world[key]).preposition} {the(world, world[key])}"
