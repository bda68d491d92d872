"""Meanings as content tokens in prefix order, and which token may come next."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from parser.meaning import Amendment, Meaning, NoProgram, Reason
from robot_sim.language.program import (
    MAX_COUNT,
    PRONOUNS,
    QUESTIONS,
    ROLES,
    Action,
    Program,
    Role,
    State,
    Thing,
    Verb,
)
from robot_sim.world.kinds import COLORS

END = "<end>"
MAX_TOKENS = 32
OWN_SLOTS = tuple(f"<own{number}>" for number in range(4))
KIND = "<kind>"  # in a set of expected tokens: any kind

# A slot is a name, or a number: a thing whose outermost wrapper has at least that rank.
Slot = str | int
Stack = tuple[Slot, ...]
START: Stack = ("start",)

_PLACE, _HEAD = 7, 8
_ROLE_SLOT = {Role.THING: 0, Role.PLACE: _PLACE}
_NUMBERS = tuple(map(str, range(2, MAX_COUNT + 1)))
_AMENDS = {f"amend_{role}": role for role in _ROLE_SLOT}
_VERBS = tuple(Verb)[:18]  # those that the shipped weights know
_WRAPPERS: dict[str, tuple[int, Stack]] = {
    "except": (0, (1, 1)),
    "count": (1, ("number", 2)),
    "all": (1, (2,)),
    "from": (2, (3, _PLACE)),
    "with": (3, (4, 1)),
    State.HOT: (4, (5,)),
    State.COLD: (4, (5,)),
    State.CLEAN: (5, (6,)),
    State.SLICED: (6, (7,)),
    "color": (7, ("colour", _HEAD)),
}
STRUCTURE: tuple[str, ...] = tuple(
    map(str, (END, *_VERBS, *Reason, *_AMENDS, *_WRAPPERS, *_NUMBERS, *COLORS, *PRONOUNS))
)


@cache
def expansions(slot: Slot) -> dict[str, Stack]:
    """Each token that can fill `slot`, with the slots that it opens."""
    verbs: dict[str, Stack] = {v: tuple(_ROLE_SLOT[role] for role in ROLES[v]) for v in _VERBS}
    actions: dict[str, Stack] = {v: (*verbs[v], "more") for v in _VERBS if v not in QUESTIONS}
    match slot:
        case int():
            wrappers = {name: opens for name, (rank, opens) in _WRAPPERS.items() if rank >= slot}
            return dict.fromkeys((KIND, *PRONOUNS), ()) | wrappers
        case "start":
            amends = {token: (_ROLE_SLOT[role],) for token, role in _AMENDS.items()}
            return {**verbs, **actions, **amends, **dict.fromkeys(map(str, Reason), ())}
        case "more":
            return actions | {END: ()}
        case _:
            return dict.fromkeys(_NUMBERS if slot == "number" else COLORS, ())


def advance(stack: Stack, token: str) -> Stack:
    """The slots still open after `token`. None left means that the meaning is whole."""
    return expansions(stack[0])[token if token in STRUCTURE else KIND] + stack[1:]


def to_tokens(meaning: Meaning) -> list[str]:
    if isinstance(meaning, NoProgram):
        return [meaning.reason.value]
    tokens = [token for token in re.findall(r"[^\s()]+", str(meaning)) if token != "do"]
    return [*tokens, END] if isinstance(meaning, Program) and not meaning.is_question else tokens


def from_tokens(tokens: Sequence[str]) -> Meaning:
    """The inverse of `to_tokens`, for a whole sequence that follows the grammar."""
    if tokens[0] in tuple(Reason):
        return NoProgram(Reason(tokens[0]))
    if tokens[0] in _AMENDS:
        return Amendment(_AMENDS[tokens[0]], _thing(iter(tokens[1:])))
    rest = (token for token in tokens if token != END)
    return Program(
        tuple(Action(Verb(verb), tuple(_thing(rest) for _ in ROLES[Verb(verb)])) for verb in rest)
    )


def _thing(tokens: Iterator[str]) -> Thing:
    match token := next(tokens):
        case "except":
            return replace(_thing(tokens), excepting=_thing(tokens))
        case "count":
            count = int(next(tokens))
            return replace(_thing(tokens), count=count)
        case "all":
            return replace(_thing(tokens), every=True)
        case "from":
            return replace(_thing(tokens), source=_thing(tokens))
        case "with":
            return replace(_thing(tokens), containing=_thing(tokens))
        case "color":
            color = next(tokens)
            return replace(_thing(tokens), color=color)
        case "hot" | "cold" | "clean" | "sliced":
            inner = _thing(tokens)
            return replace(inner, states=inner.states | {State(token)})
        case _:
            return Thing(token)
