"""Makes the actions that a scene defines from their entries, and checks that they can work there."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches

from robot_sim.language.program import Condition
from robot_sim.language.reader import RESERVED
from robot_sim.language.verbs import State, Verb
from robot_sim.world.groups import members
from robot_sim.world.kinds import COLORS, Kinds, Trait
from robot_sim.world.own_action import THING_SLOT, OwnAction, opposite_of
from robot_sim.world.routine import Routine
from robot_sim.world.routine_checks import check_wordings
from robot_sim.world.scene import ActionEntry, FieldError, Scene
from robot_sim.world.state import Room

_BLOCKABLE = ("open", "close", "switch_on", "switch_off", "grasp", "cut", "pour", "fill", "wipe")
_TAKEN_NAMES = {*RESERVED, *Verb, *_BLOCKABLE, "using", "pieces", "likewise", "undo", "work"}
_TAKEN_STATES = {*State, *Condition, *COLORS, "open", "on", "off", "cooked", "soaked"}
_WORDS = r"\w[\w '\-]*"


def actions_of(scene: Scene, kinds: Kinds) -> tuple[OwnAction, ...]:
    used = {entry.kind for entries in (scene.fixtures, scene.things) for entry in entries}
    present = {key: kind for key, kind in kinds.items() if key in used}
    actions = tuple(_action(name, scene.actions, present) for name in scene.actions)
    owners: dict[tuple[str, str], str] = {}
    for action in actions:
        for wording in action.spelled_out:
            for kind in action.kinds:
                if (
                    owner := owners.setdefault((wording.lower(), kind), action.name)
                ) != action.name:
                    problem = f"{wording!r} also starts actions.{owner}, for the same {kind}"
                    raise FieldError(f"actions.{action.name}.say", problem)
    return actions


def check_states(states: Collection[str], kind: str, room: Room, field: str) -> None:
    """Those that a thing starts in."""
    known = sorted({action.state for action in room.actions if kind in action.kinds})
    if stray := [state for state in states if state not in known]:
        choices = f"; use {', '.join(known)}" if known else ""
        raise FieldError(field, f"no action makes or undoes {stray[0]!r} on {kind}{choices}")


def _action(name: str, entries: Mapping[str, ActionEntry], present: Kinds) -> OwnAction:
    entry, field = entries[name], f"actions.{name}"
    if name in _TAKEN_NAMES:
        raise FieldError(field, "this word is part of the language; choose another")
    if entry.at and entry.tool:
        raise FieldError(f"{field}.with", "give either 'at' or 'with'")
    state = _state(name, entries)
    for blocked in entry.blocks:
        if blocked not in (choices := (*_BLOCKABLE, *entries)):
            problem = f"unknown step {blocked!r}; use {', '.join(choices)}"
            raise FieldError(f"{field}.blocks", problem)
        if blocked in entries and entries[blocked].undoes == state:
            raise FieldError(f"{field}.blocks", f"{blocked} is what undoes {state!r}")
    kinds = {key for word in entry.on for key in _kinds(word, present, f"{field}.on")}
    means = _means(entry, present, field)
    if entry.at and not any(present[key].portable for key in kinds):
        raise FieldError(f"{field}.at", "none of the things in 'on' can be carried there")
    _check_say(entry.say, f"{field}.say")
    return OwnAction(
        name, entry.say, tuple(sorted(kinds)), state, bool(entry.makes), means, entry.blocks
    )


def _state(name: str, entries: Mapping[str, ActionEntry]) -> str:
    entry, field = entries[name], f"actions.{name}"
    if not (state := entry.makes or entry.undoes) or (entry.makes and entry.undoes):
        raise FieldError(f"{field}.makes", "give either 'makes' or 'undoes'")
    field += ".makes" if entry.makes else ".undoes"
    if state in _TAKEN_STATES:
        raise FieldError(field, f"{state!r} is a state that things have already; choose another")
    for other in filter(None, (each.makes or each.undoes for each in entries.values())):
        if state == opposite_of(other):
            raise FieldError(field, f'{state!r} means not {other}; write undoes = "{other}"')
    return state


def _check_say(wordings: tuple[str, ...], field: str) -> None:
    routine = Routine(wordings, THING_SLOT)
    check_wordings(routine, field, whose="the action's")
    for wording in routine.spelled_out:
        if not re.fullmatch(rf"{_WORDS} {re.escape(THING_SLOT)}( {_WORDS})?", wording):
            problem = f"{wording!r} must be an order in plain words, with its verb first"
            raise FieldError(field, problem)


def _means(entry: ActionEntry, present: Kinds, field: str) -> tuple[str, ...]:
    if not (word := entry.at or entry.tool):
        return ()
    field += ".with" if entry.tool else ".at"
    named = _kinds(word, present, field)
    if found := sorted(key for key in named if present[key].portable == bool(entry.tool)):
        return tuple(found)
    other = "is a fixture; use 'at'" if entry.tool else "is no fixture; use 'with'"
    raise FieldError(field, f"{word} {other}")


def _kinds(word: str, present: Kinds, field: str) -> frozenset[str]:
    """Those in the scene that a kind, a group word or a trait stands for."""
    having = (key for key, kind in present.items() if word in tuple(Trait) and word in kind.traits)
    if found := members(present, word).union(having):
        return found
    words = sorted({w for key, kind in present.items() for w in (key, *kind.groups, *kind.traits)})
    guess = "".join(f" Did you mean {near}?" for near in get_close_matches(word, words, 1))
    raise FieldError(field, f"this scene has no {word!r}.{guess} Use {', '.join(words)}")
