"""Reads program text, with an error that says what was expected."""

import re
from collections import deque
from dataclasses import replace
from typing import TypeVar

from robot_sim.language.program import (
    MAX_ACTIONS,
    MAX_COUNT,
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

MAX_LENGTH = 2000
MAX_DEPTH = 24
WRAPPERS = ("except", "count", "all", "from", "with", *State, "color")
RESERVED = frozenset({*WRAPPERS, *Verb, "do"})
KIND_PATTERN = r"[a-z][a-z0-9_]{0,39}"
_T = TypeVar("_T")


class ProgramError(ValueError):
    """The text is not in the program language."""


def read_program(text: str) -> Program:
    reader = _Reader(text)
    return reader.finished(reader.program())


def read_thing(text: str) -> Thing:
    reader = _Reader(text)
    return reader.finished(reader.thing())


class _Reader:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise ProgramError(f"a program has at most {MAX_LENGTH} characters")
        self._tokens: deque[str] = deque(re.findall(r"[()]|[^\s()]+", text.lower()))
        self._depth = 0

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
        if any(action.verb in QUESTIONS for action in actions):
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
        thing = self._wrapped(self._choice("a wrapper", WRAPPERS))
        self._expect(")")
        self._depth -= 1
        return thing

    def _wrapped(self, wrapper: str) -> Thing:
        count = color = None
        if wrapper == "count":
            count = int(self._choice("a count", tuple(map(str, range(1, MAX_COUNT + 1)))))
        if wrapper == "color":
            color = self._choice("a colour", COLORS)
        inner = self.thing()
        taken: object
        match wrapper:
            case "except":
                taken, thing = inner.excepting, replace(inner, excepting=self.thing())
            case "count" | "all":
                taken = inner.every or inner.count > 1
                thing = replace(inner, count=count or 1, every=count is None)
            case "from":
                taken, thing = inner.source, replace(inner, source=self._place())
            case "with":
                taken, thing = inner.containing, replace(inner, containing=self.thing())
            case "color":
                taken, thing = inner.color, replace(inner, color=color)
            case _:
                taken = State(wrapper) in inner.states
                thing = replace(inner, states=inner.states | {State(wrapper)})
        if taken:
            raise ProgramError(f"{wrapper!r} repeats or contradicts a wrapper of {inner}")
        return thing

    def _place(self) -> Thing:
        place = self.thing()
        if place != Thing(place.head, place.color):
            raise ProgramError(f"a place is a kind with at most a colour, not {place}")
        return place

    def _action(self) -> Action:
        self._expect("(")
        verb = Verb(self._choice("a verb", tuple(Verb)))
        args = [self.thing() if role is Role.THING else self._place() for role in ROLES[verb]]
        self._expect(")")
        return Action(verb, tuple(args))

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
