"""Applies "no, the green one" or "the potato as well" to the command before it."""

from dataclasses import replace

from parser.meaning import Amendment
from robot_sim.language.program import PRONOUNS, Action, Program, Thing
from robot_sim.language.verbs import MAKES, Role, State, Verb
from robot_sim.world.kinds import Kinds

_CARRYING = (Verb.PICK, Verb.GIVE, Verb.DROP, Verb.PUT_BACK, Verb.PUT_AWAY)
_ONE = ("it", "them")  # in a correction, these stand for the noun: "the green one"


def amended(program: Program, amendment: Amendment, kinds: Kinds) -> Program | None:
    """None if the program has no part that the correction could replace."""
    new = amendment.thing
    if amendment.role is Role.MEANS:
        return _with_means(program, new)
    slots = [
        (number, position, role, arg)
        for number, action in enumerate(program.actions)
        for position, (role, arg) in enumerate(zip(action.verb.roles, action.args, strict=True))
        if not (action.verb is Verb.IS and position)
    ]
    named = [slot for slot in slots if slot[3].head not in PRONOUNS] or slots
    same_kind = [slot for slot in named if slot[3].head == new.head]
    in_role = [slot for slot in named if slot[2] is _role(program, amendment, kinds)]
    last = program.actions[-1]
    if not (same_kind or in_role) and amendment.role is Role.PLACE and last.verb in _CARRYING:
        return Program(
            tuple(
                Action(Verb.PUT, (action.args[0], new)) if action.verb is last.verb else action
                for action in program.actions
            )
        )
    only_places = all(role is Role.PLACE for _, _, role, _ in slots)
    if not (fitting := same_kind or in_role or (slots if only_places else [])):
        return _with_means(program, new) if amendment.role is Role.PLACE else None  # "in the pan"
    _, position, role, old = fitting[-1]
    # The things of a list share their destination, and a thing that is named twice is one thing.
    actions = (
        _with_arg(action, position, _replaced(old, new, role))
        if action.args[position : position + 1] == (old,)
        else action
        for action in program.actions
    )
    return Program(tuple(actions))


def likewise(program: Program, new: Thing, kinds: Kinds) -> Program | None:
    """What was done to the last thing that was named, done to `new`."""
    if new == Thing("it"):  # "again"
        return program
    named = [n for n, a in enumerate(program.actions) if a.args and a.args[0].head not in PRONOUNS]
    carried = [n for n in named if program.actions[n].verb.roles[0] is Role.THING]
    fixed = new.head in kinds and not kinds[new.head].portable
    if not (starts := named if fixed else carried or named):
        return None
    old = program.actions[starts[-1]].args[0]
    start = next(n for n in named if program.actions[n].args[0] == old)
    if new.head in PRONOUNS:  # "the other one too", "two more"
        spared = Thing("it", ids=old.ids) if old.ids and State.SLICED not in new.states else None
        new = replace(Thing(old.head, states=old.states).overlaid(new), excepting=())
        new = replace(new, head="other") if spared and not new.color and new.count == 1 else new
    else:
        new = Thing(new.head, states=old.states).overlaid(new)
    actions = program.actions[start:]
    return Program(tuple(_with_arg(a, 0, new) if a.args[:1] == (old,) else a for a in actions))


def in_place_of_all(program: Program, amendment: Amendment, kinds: Kinds) -> Program | None:
    """For "only the tomato", after a command about several things. The others are dropped."""
    new, heads = amendment.thing, {action.args[0].head for action in program.actions if action.args}
    is_a_thing = new.head in kinds and _role(program, amendment, kinds) is Role.THING
    are_several = sum(head in kinds and kinds[head].portable for head in heads) > 1
    if not (is_a_thing and are_several):
        return None
    if new.head not in program.kinds():
        return likewise(program, new, kinds)
    own = tuple(a for a in program.actions if a.args and a.args[0].head == new.head)
    return amended(Program(own), amendment, kinds) if own and heads.isdisjoint(PRONOUNS) else None


def _with_arg(action: Action, position: int, arg: Thing) -> Action:
    return replace(action, args=(*action.args[:position], arg, *action.args[position + 1 :]))


def _with_means(program: Program, means: Thing) -> Program | None:
    def has_use(action: Action) -> bool:
        treats = action.verb in MAKES or action.verb is Verb.FILL
        return treats or bool(action.args and action.args[0].states and not program.is_question)

    last = next((action for action in reversed(program.actions) if has_use(action)), None)
    if last is None:
        return None
    actions = (replace(a, means=means) if a.verb is last.verb else a for a in program.actions)
    return Program(tuple(actions))


def _role(program: Program, amendment: Amendment, kinds: Kinds) -> Role:
    """After "put the egg in the bowl", a bare "the plate" is another place and not another thing."""

    def is_container(thing: Thing) -> bool:
        return thing.head in kinds and kinds[thing.head].holds_things

    args, new = program.actions[-1].args, amendment.thing
    if len(args) < 2 or not is_container(new):
        return amendment.role
    swaps_container = is_container(args[1]) and kinds[args[1].head].portable
    is_place = not kinds[new.head].portable or (swaps_container and not is_container(args[0]))
    return Role.PLACE if is_place else amendment.role


def _replaced(old: Thing, new: Thing, role: Role) -> Thing:
    if new.head == "other":
        return Thing("other", states=old.states).overlaid(new)
    if new.head not in _ONE:
        return new if role is Role.PLACE else Thing(new.head, states=old.states).overlaid(new)
    if new.excepting:  # "except the pillows" narrows the same things
        spared = tuple(dict.fromkeys((*old.excepting, *new.excepting)))
        return replace(old.overlaid(new), excepting=spared, ids=old.ids)
    if new.every or new.count > 1:  # "no, both"
        return replace(old, color=None, whichever=False).overlaid(new)
    # "The green one" narrows to one; it never keeps an "all".
    return Thing(old.head, states=old.states, containing=old.containing).overlaid(new)
