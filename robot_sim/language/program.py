"""The program language as types. `str()` prints a program; `reader` reads one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from robot_sim.language.verbs import State, Verb

MAX_COUNT = 12
MAX_ACTIONS = 24
PRONOUNS = ("it", "them", "other")
ANYTHING, ANYWHERE, ME, FLOOR = "anything", "anywhere", "me", "floor"
WILDCARDS = (ANYTHING, ANYWHERE)
NO_KIND = (*PRONOUNS, *WILDCARDS, ME, FLOOR)  # the heads that are neither a kind nor a group word


class Condition(StrEnum):
    """How a thing is now. A state is brought about if it doesn't hold; a condition never is."""

    DIRTY = "dirty"
    EMPTY = "empty"
    FULL = "full"
    RAW = "raw"
    BROKEN = "broken"
    OPENED = "opened"
    CLOSED = "closed"
    TURNED_ON = "turned_on"
    TURNED_OFF = "turned_off"


class Relation(StrEnum):
    """Left and right are as on screen, and the front is towards the viewer."""

    NEXT_TO = "next_to"
    NEAREST = "nearest"
    LEFT_OF = "left_of"
    RIGHT_OF = "right_of"
    IN_FRONT_OF = "in_front_of"
    BEHIND = "behind"
    LEFTMOST = "leftmost"
    RIGHTMOST = "rightmost"

    @property
    def has_landmark(self) -> bool:
        return self not in (Relation.LEFTMOST, Relation.RIGHTMOST)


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
    excepting: tuple[Thing, ...] = ()
    conditions: frozenset[Condition] = frozenset()
    relation: Relation | None = None
    landmark: Thing | None = None
    whichever: bool = False  # printed as `any`
    own_states: frozenset[str] = field(default=frozenset(), kw_only=True)  # they only select
    # The items that this one description is bound to. They are never printed or read.
    ids: frozenset[str] | None = field(default=None, compare=False)

    def __str__(self) -> str:  # noqa: C901 - one case for each wrapper
        text = self.head if self.color is None else f"(color {self.color} {self.head})"
        for state in reversed(State):
            if state in self.states:
                text = f"({state} {text})"
        for own in sorted(self.own_states, reverse=True):
            text = f"(state {own} {text})"
        for condition in reversed(Condition) if self.conditions else ():
            if condition in self.conditions:
                text = f"({condition} {text})"
        if self.containing:
            text = f"(with {text} {self.containing})"
        if self.source:
            text = f"(from {text} {self.source})"
        if self.relation:
            text = f"({self.relation} {text}{f' {self.landmark}' if self.landmark else ''})"
        if self.whichever:
            text = f"(any {text})"
        if self.every:
            text = f"(all {text})"
        if self.count > 1:
            text = f"(count {self.count} {text})"
        spared = " ".join(map(str, self.excepting))
        return f"(except {text} {spared})" if spared else text

    def parts(self) -> Iterator[Thing]:
        """This description and every one inside it."""
        yield self
        for inner in (self.containing, self.source, self.landmark, *self.excepting):
            if inner:
                yield from inner.parts()

    def kinds(self) -> set[str]:
        """The kinds and the group words in it."""
        return {part.head for part in self.parts()}.difference(NO_KIND)

    def rewrite(self, change: Callable[[Thing], Thing]) -> Thing:
        """Apply `change` to every part, innermost first."""
        return change(
            replace(
                self,
                containing=self.containing and self.containing.rewrite(change),
                source=self.source and self.source.rewrite(change),
                landmark=self.landmark and self.landmark.rewrite(change),
                excepting=tuple(spared.rewrite(change) for spared in self.excepting),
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
            self.conditions | other.conditions,
            other.relation or self.relation,
            other.landmark if other.relation else self.landmark,
            other.whichever or self.whichever,
            other.ids,  # what this one was bound to may not fit the new description
            own_states=self.own_states | other.own_states,
        )


@dataclass(frozen=True)
class Action:
    verb: Verb
    args: tuple[Thing, ...] = ()
    means: Thing | None = None
    pieces: int | None = None

    def __str__(self) -> str:
        text = f"({' '.join([self.verb, *map(str, self.args)])})"
        if self.pieces:
            text = f"(pieces {self.pieces} {text})"
        return f"(using {text} {self.means})" if self.means else text

    def parts(self) -> Iterator[Thing]:
        for arg in (*self.args, self.means) if self.means else self.args:
            yield from arg.parts()

    def rewrite(self, change: Callable[[Thing], Thing]) -> Action:
        args = tuple(arg.rewrite(change) for arg in self.args)
        return replace(self, args=args, means=self.means and self.means.rewrite(change))


@dataclass(frozen=True)
class Program:
    """One question, or one or more actions in order."""

    actions: tuple[Action, ...]

    def __str__(self) -> str:
        text = " ".join(map(str, self.actions))
        return f"(do {text})" if len(self.actions) > 1 else text

    @property
    def is_question(self) -> bool:
        return self.actions[0].verb.is_question

    def parts(self) -> Iterator[Thing]:
        for action in self.actions:
            yield from action.parts()

    def kinds(self) -> set[str]:
        return {part.head for part in self.parts()}.difference(NO_KIND)

    def rewrite(self, change: Callable[[Thing], Thing]) -> Program:
        return Program(tuple(action.rewrite(change) for action in self.actions))


def single(verb: Verb, *args: Thing) -> Program:
    return Program((Action(verb, args),))
