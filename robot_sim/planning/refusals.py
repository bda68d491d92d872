"""Why an action can't be planned, and the nearest thing that could."""

from collections.abc import Callable, Sequence

from robot_sim.language.program import NO_KIND, Action, Thing
from robot_sim.language.verbs import State, Verb
from robot_sim.planning.plan import ImpossibleError, PlannedAction
from robot_sim.world.groups import kind_of
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import as_subject, each_named, listed, the, the_whole, whereabouts
from robot_sim.world.state import OPERATOR, Item, World


def nothing_to_do(world: World, done: Sequence[tuple[Action, PlannedAction]]) -> str:
    reasons = list(dict.fromkeys(already(world, action.verb, act) for action, act in done))
    why = listed(reasons) if len(reasons) <= 3 else "all of that is already so"
    return f"There is nothing to do: {why}."


def already(world: World, verb: Verb, act: PlannedAction) -> str:
    items = [world[key] for key in act.things or act.places if key in world.items]
    if verb is Verb.GO:
        return (
            f"I am already {'with you' if OPERATOR in act.places else f'at {the(world, items[0])}'}"
        )
    names = each_named(world, items)
    if not names or len(names) > 3:
        return f"all of that is already {verb.record.already or 'so'}"
    item, subject = items[0], as_subject(world, items)
    if verb is Verb.SLICE:
        return f"{the_whole(world, item)} is already sliced"
    if verb is Verb.POUR and item.liquid:
        target = world[act.places[0]]
        return f"{the(world, target)} is already full of {target.liquid}"
    if verb is Verb.FILL:
        return f"{subject} already {f'full of {item.liquid}' if item.liquid else 'filling'}"
    if verb in (Verb.PUT_BACK, Verb.PUT_AWAY) and len(names) == 1:
        return f"{subject} already {verb.record.already}, {whereabouts(world, item)}"
    return f"{subject} already {verb.record.already or whereabouts(world, item)}"


def too_few(world: World, thing: Thing, found: int) -> ImpossibleError:
    kind = kind_of(thing.head, world.room.kinds)
    name = kind.one if found == 1 else kind.plural
    if State.SLICED in thing.states:
        name = "slice" if found == 1 else "slices"
    elif (
        thing.head in NO_KIND
        or thing.ids is not None
        or thing != Thing(thing.head, count=thing.count)
    ):
        name = "of those"
    return ImpossibleError(f"I can find only {found} {name} here, not {thing.count}.")


def lacking(world: World, verb: Verb, item: Item, suits: Callable[[Item], bool]) -> str:
    doing = {Verb.OPEN: "open or close", Verb.CLOSE: "open or close", Verb.EXAMINE: "see by"}
    able = (other for other in world if suits(other) and not world.is_discarded(other))
    others = list(dict.fromkeys(the(world, other) for other in able))[:4]
    instead = f" Try {listed(others, 'or')}." if others else ""
    return f"I can't {doing.get(verb, 'switch')} {the(world, item)}.{instead}"


def nothing_to_pour(world: World, item: Item) -> str:
    kind, name = world.kind(item), the(world, item)
    if Trait.VESSEL not in kind and not kind.holds_things:
        return f"I can't pour or sprinkle from {name}, but I can bring it to you."
    refill = " I can fill it first." if Trait.VESSEL in kind and world.having(Trait.TAP) else ""
    return f"There is nothing in {name} to pour.{refill}"
