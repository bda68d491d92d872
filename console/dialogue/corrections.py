"""Applies a correction such as "no, the green one" to the command before it."""

from dataclasses import replace

from parser.meaning import Amendment
from robot_sim.language.program import ROLES, Action, Program, Role, Thing, Verb
from robot_sim.world.kinds import Kinds

_CARRYING = (Verb.PICK, Verb.GIVE, Verb.DROP)


def amended(program: Program, amendment: Amendment, kinds: Kinds) -> Program | None:
    """None if the program has no part that the correction could replace."""
    new = amendment.thing
    slots = [
        (number, position, role, arg)
        for number, action in enumerate(program.actions)
        for position, (role, arg) in enumerate(zip(ROLES[action.verb], action.args, strict=True))
    ]
    same_kind = [slot for slot in slots if slot[3].head == new.head]
    in_role = [slot for slot in slots if slot[2] is _role(program, amendment, kinds)]
    only_places = all(role is Role.PLACE for _, _, role, _ in slots)
    if fitting := same_kind or in_role or (slots if only_places else []):
        number, position, role, old = fitting[-1]
        action = program.actions[number]
        args = (*action.args[:position], _replaced(old, new, role), *action.args[position + 1 :])
        return Program(
            (*program.actions[:number], Action(action.verb, args), *program.actions[number + 1 :])
        )
    last = program.actions[-1]
    if amendment.role is Role.PLACE and last.verb in _CARRYING:
        return Program((*program.actions[:-1], Action(Verb.PUT, (last.args[0], new))))
    return None


def _role(program: Program, amendment: Amendment, kinds: Kinds) -> Role:
    """After "put the egg in the bowl", a bare "the plate" is another place and not another thing."""

    def is_container(thing: Thing) -> bool:
        return thing.head in kinds and kinds[thing.head].portable and kinds[thing.head].holds_things

    args = program.actions[-1].args
    if (
        len(args) == 2
        and is_container(amendment.thing)
        and is_container(args[1])
        and not is_container(args[0])
    ):
        return Role.PLACE
    return amendment.role


def _replaced(old: Thing, new: Thing, role: Role) -> Thing:
    if role is Role.PLACE:
        return Thing(old.head if new.head in ("it", "them") else new.head, new.color)
    if new.head in ("it", "them") and (new.every or new.count > 1):
        return replace(old, color=None).overlaid(new)  # "no, both"
    if new.head in ("it", "them"):
        # "The green one" narrows to one; it never keeps an "all".
        return replace(old, every=False, count=1, excepting=None).overlaid(new)
    return Thing(new.head, states=old.states).overlaid(new)
