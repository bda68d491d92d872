"""Reads program text, with an error that says what was expected."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from robot_sim.language.program import (
    MAX_ACTIONS,
    MAX_COUNT,
    Action,
    Condition,
    Program,
    Relation,
    Thing,
)
from robot_sim.language.verbs import State, Verb, own_verb
from robot_sim.world.kinds import COLORS

MAX_LENGTH = 4000
MAX_DEPTH = 24
WRAPPERS = ("except", "count", "all", "any", *Relation, "from", "with", *Condition, *State, "color")
# No kind may have one of these names. The list never grows, so that stored scenes stay valid:
# a word is a verb or a wrapper only straight after a bracket.
RESERVED = frozenset({
    "except", "count", "all", "from", "with", "hot", "cold", "clean", "sliced", "color", "do",
    "go", "pick", "put", "give", "drop", "slice", "heat", "chill", "wash", "pour", "open", "close",
    "switch_on", "switch_off", "examine", "where", "contents", "holding",
})  # fmt: skip
KIND_PATTERN = r"[a-z][a-z0-9_]{0,39}"
_VERBS = {str(verb): verb for verb in Verb}
_T = TypeVar("_T")


class ProgramError(ValueError):
    """The text is not in the program language."""


def read_program(text: str, own: Sequence[Verb] = ()) -> Program:
    """`own` has the verbs of a scene's own actions."""
    reader = _Reader(text, own)
    return reader.finished(reader.program())


def read_stored_program(text: str) -> Program:
    """For a program that is kept apart from its scene, where any verb may be one of the scene's."""
    words = {*re.findall(rf"\(\s*({KIND_PATTERN})", text[:MAX_LENGTH].lower())}
    own = sorted(words.difference(_VERBS, WRAPPERS, ("do", "using", "pieces", "state")))
    return read_program(
        text, [own_verb(w, f"{w.replace('_', ' ')} {{0}}", "", frozenset()) for w in own]
    )


def read_thing(text: str) -> Thing:
    reader = _Reader(text)
    return reader.finished(reader.thing())


class _Reader:
    def __init__(self, text: str, own: Sequence[Verb] = ()) -> None:
        if len(text) > MAX_LENGTH:
            raise ProgramError(f"a program has at most {MAX_LENGTH} characters")
        self._tokens: deque[str] = deque(re.findall(r"[()]|[^\s()]+", text.lower()))
        self._depth = 0
        self._verbs = _VERBS | {str(verb): verb for verb in own}

    def finished(self, result: _T) -> _T:
        if self._tokens:
            raise ProgramError(f"unexpected {self._tokens[0]!r} after the end")
        return result

    def program(self) -> Program:
        if list(self._tokens)[:2] != ["(", "do"]:
            return Program((self._action(),))
        self._expect("(")
        self._expect("do")
        actions = []
        while self._tokens and self._tokens[0] != ")":
            actions.append(self._action())
        self._expect(")")
        if not 2 <= len(actions) <= MAX_ACTIONS:
            raise ProgramError(f"'do' takes 2 to {MAX_ACTIONS} actions")
        if any(action.verb.is_question for action in actions):
            raise ProgramError("a question can't be part of 'do'")
        return Program(tuple(actions))

    def thing(self) -> Thing:
        word = self._next("a thing")
        if word != "(":
            if word in RESERVED or not re.fullmatch(KIND_PATTERN, word):
                raise ProgramError(f"expected a thing, found {word!r}")
            return Thing(word)
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ProgramError(f"wrappers nest at most {MAX_DEPTH} deep")
        wrapper = self._choice("a wrapper", (*WRAPPERS, "state"))
        thing = self._in_own_state() if wrapper == "state" else self._wrapped(wrapper)
        self._expect(")")
        self._depth -= 1
        return thing

    def _in_own_state(self) -> Thing:
        if not re.fullmatch(f"(un)?{KIND_PATTERN}", state := self._next("a state")):
            raise ProgramError(f"expected a state, found {state!r}")
        inner = self.thing()
        return replace(inner, own_states=inner.own_states | {state})

    def _things(self) -> tuple[Thing, ...]:
        """One or more, up to the closing bracket."""
        things = [self.thing()]
        while self._tokens and self._tokens[0] != ")":
            things.append(self.thing())
        return tuple(things)

    def _wrapped(self, wrapper: str) -> Thing:  # noqa: C901 - one case for each wrapper
        count = color = None
        if wrapper == "count":
            count = int(self._choice("a count", tuple(map(str, range(1, MAX_COUNT + 1)))))
        if wrapper == "color":
            color = self._choice("a colour", COLORS)
        inner = self.thing()
        taken: object
        match wrapper:
            case "except":
                taken, thing = inner.excepting, replace(inner, excepting=self._things())
            case "count" | "all":
                taken = inner.every or inner.count > 1
                thing = replace(inner, count=count or 1, every=count is None)
            case "from":
                taken, thing = inner.source, replace(inner, source=self.thing())
            case "with":
                taken, thing = inner.containing, replace(inner, containing=self.thing())
            case "color":
                taken, thing = inner.color, replace(inner, color=color)
            case "any":
                taken, thing = inner.whichever, replace(inner, whichever=True)
            case _ if wrapper in tuple(Relation):
                relation = Relation(wrapper)
                landmark = self.thing() if relation.has_landmark else None
                taken, thing = inner.relation, replace(inner, relation=relation, landmark=landmark)
            case _ if wrapper in tuple(Condition):
                taken = Condition(wrapper) in inner.conditions
                thing = replace(inner, conditions=inner.conditions | {Condition(wrapper)})
            case _:
                taken = State(wrapper) in inner.states
                thing = replace(inner, states=inner.states | {State(wrapper)})
        if taken:
            raise ProgramError(f"{wrapper!r} repeats or contradicts a wrapper of {inner}")
        return thing

    def _action(self, outer: tuple[str, ...] = ("using", "pieces")) -> Action:
        """`outer` has the wrappers of an action that have not been used on this one yet."""
        self._expect("(")
        word = self._choice("a verb", (*self._verbs, *outer))
        rest = tuple(wrapper for wrapper in outer if wrapper != word)
        if word == "using":
            action = replace(self._action(rest), means=self.thing())
            if action.verb.is_question:
                raise ProgramError("a question can't be part of 'using'")
        elif word == "pieces":
            number = self._choice("a number of pieces", tuple(map(str, range(2, MAX_COUNT + 1))))
            action = replace(self._action(rest), pieces=int(number))
            if action.verb is not Verb.SLICE:
                raise ProgramError(f"'pieces' goes with 'slice', not with '{action.verb}'")
        else:
            verb = self._verbs[word]
            action = Action(verb, tuple(self.thing() for _ in verb.roles))
        if action.verb is Verb.IS and action.args[1].head != "it":
            raise ProgramError("the second part of 'is' describes 'it', as in (is egg (hot it))")
        self._expect(")")
        return action

    def _next(self, wanted: str) -> str:
        if not self._tokens:
            raise ProgramError(f"expected {wanted}, but the text ends")
        return self._tokens.popleft()

    def _expect(self, token: str) -> None:
        if (found := self._next(repr(token))) != token:
            raise ProgramError(f"expected {token!r}, found {found!r}")

    def _choice(self, wanted: str, choices: tuple[str, ...]) -> str:
        if (found := self._next(wanted)) not in choices:
            raise ProgramError(f"expected {wanted}, found {found!r}; use {', '.join(choices)}")
        return found
