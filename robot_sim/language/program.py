"""The program language as types. `str()` prints a program; `reader` reads one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

MAX_COUNT = 12
MAX_ACTIONS = 8
PRONOUNS = ("it", "them", "other")


class Verb(StrEnum):
    GO = "go"
    PICK = "pick"
    PUT = "put"
    GIVE = "give"
    DROP = "drop"
    SLICE = "slice"
    HEAT = "heat"
    CHILL = "chill"
    WASH = "wash"
    POUR = "pour"
    OPEN = "open"
    CLOSE = "close"
    SWITCH_ON = "switch_on"
    SWITCH_OFF = "switch_off"
    EXAMINE = "examine"
    WHERE = "where"
    CONTENTS = "contents"
    HOLDING = "holding"


class Role(StrEnum):
    THING = "thing"
    PLACE = "place"  # devices too: a kind or a pronoun, with at most a colour


class State(StrEnum):
    """In the order in which the wrappers nest."""

    HOT = "hot"
    COLD = "cold"
    CLEAN = "clean"
    SLICED = "sliced"


_THING, _PLACE, _BOTH = (Role.THING,), (Role.PLACE,), (Role.THING, Role.PLACE)
ROLES: dict[Verb, tuple[Role, ...]] = {
    Verb.GO: _PLACE,
    Verb.PICK: _THING,
    Verb.PUT: _BOTH,
    Verb.GIVE: _THING,
    Verb.DROP: _THING,
    Verb.SLICE: _THING,
    Verb.HEAT: _THING,
    Verb.CHILL: _THING,
    Verb.WASH: _THING,
    Verb.POUR: _BOTH,
    Verb.OPEN: _PLACE,
    Verb.CLOSE: _PLACE,
    Verb.SWITCH_ON: _PLACE,
    Verb.SWITCH_OFF: _PLACE,
    Verb.EXAMINE: _BOTH,
    Verb.WHERE: _THING,
    Verb.CONTENTS: _PLACE,
    Verb.HOLDING: (),
}
QUESTIONS = frozenset({Verb.WHERE, Verb.CONTENTS, Verb.HOLDING})
MAKES = {
    Verb.HEAT: State.HOT,
    Verb.CHILL: State.COLD,
    Verb.WASH: State.CLEAN,
    Verb.SLICE: State.SLICED,
}


@dataclass(frozen=True)
class Thing:
    """A description. Each wrapper is a field, so a description has exactly one printed form."""

    head: str
    color: str | None = None
    states: frozenset[State] = frozenset()
    containing: Thing | None = None
    source: Thing | None = None
    every: bool = False
    count: int = 1
    excepting: Thing | None = None

    def __str__(self) -> str:
        text = self.head if self.color is None else f"(color {self.color} {self.head})"
        for state in reversed(State):
            if state in self.states:
                text = f"({state} {text})"
        if self.containing:
            text = f"(with {text} {self.containing})"
        if self.source:
            text = f"(from {text} {self.source})"
        if self.every:
            text = f"(all {text})"
        if self.count > 1:
            text = f"(count {self.count} {text})"
        return f"(except {text} {self.excepting})" if self.excepting else text

    def parts(self) -> Iterator[Thing]:
        """This description and every one inside it."""
        yield self
        for inner in (self.containing, self.source, self.excepting):
            if inner:
                yield from inner.parts()

    def kinds(self) -> set[str]:
        return {part.head for part in self.parts()}.difference(PRONOUNS)

    def rewrite(self, change: Callable[[Thing], Thing]) -> Thing:
        """Apply `change` to every part, innermost first."""
        return change(
            replace(
                self,
                containing=self.containing and self.containing.rewrite(change),
                source=self.source and self.source.rewrite(change),
                excepting=self.excepting and self.excepting.rewrite(change),
            )
        )

    def overlaid(self, other: Thing) -> Thing:
        """This description with whatever `other` specifies, apart from its head, laid over it."""
        counted = other.every or other.count > 1
        warmth = {State.HOT, State.COLD}
        return Thing(
            self.head,
            other.color or self.color,
            (self.states - warmth if other.states & warmth else self.states) | other.states,
            other.containing or self.containing,
            other.source or self.source,
            other.every if counted else self.every,
            other.count if counted else self.count,
            other.excepting or self.excepting,
        )


@dataclass(frozen=True)
class Action:
    verb: Verb
    args: tuple[Thing, ...] = ()

    def __str__(self) -> str:
        return f"({' '.join([self.verb, *map(str, self.args)])})"


@dataclass(frozen=True)
class Program:
    """One question, or one or more actions in order."""

    actions: tuple[Action, ...]

    def __str__(self) -> str:
        text = " ".join(map(str, self.actions))
        return f"(do {text})" if len(self.actions) > 1 else text

    @property
    def is_question(self) -> bool:
        return self.actions[0].verb in QUESTIONS

    def parts(self) -> Iterator[Thing]:
        for action in self.actions:
            for arg in action.args:
                yield from arg.parts()

    def kinds(self) -> set[str]:
        return {part.head for part in self.parts()}.difference(PRONOUNS)

    def rewrite(self, change: Callable[[Thing], Thing]) -> Program:
        return Program(
            tuple(
                Action(action.verb, tuple(arg.rewrite(change) for arg in action.args))
                for action in self.actions
            )
        )


def single(verb: Verb, *args: Thing) -> Program:
    return Program((Action(verb, args),))
