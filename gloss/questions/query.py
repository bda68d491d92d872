"""The meaning of a question: some things, a test of each, and how many have to pass it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from robot_sim.language.program import Relation


class Quantifier(Enum):
    THE = auto()
    ALL = auto()
    SOME = auto()  # from `least` to `most` of them


class Pronoun(Enum):
    IT = auto()
    THEM = auto()
    THERE = auto()  # the place that was last spoken of
    LAST = auto()  # whatever was last spoken of, if anything
    ONE = auto()  # any of the kind that was last spoken of


@dataclass(frozen=True)
class Things:
    """With no kinds, liquid, pronoun or ids, it is anything at all."""

    kinds: frozenset[str] | None = None
    liquid: str | None = None  # it stands for the vessels that hold this
    pronoun: Pronoun | None = None
    ids: frozenset[str] | None = None
    tests: tuple[Test, ...] = ()
    quantifier: Quantifier = Quantifier.THE
    least: int = 1
    most: int | None = None
    plural: bool = False
    bare: bool = False  # no word such as "the" or "a" came before it
    drinks: bool = False  # a cup is one of them too, while there is something in it
    slices: bool = False  # each slice counts as one
    noun: str = ""  # what to call one of them
    unknown: bool = False  # the noun names nothing that is modelled
    loose: bool = False  # the noun only comes near to naming them

    @property
    def is_anything(self) -> bool:
        return self.kinds is None and self.ids is None and not (self.liquid or self.pronoun)


@dataclass(frozen=True)
class Has:
    property: str  # a key of PROPERTIES, or a word for a scene's own state
    own: frozenset[str] | None = None  # the kinds that can be in that state


@dataclass(frozen=True)
class At:
    """In or on one of those, however deep."""

    place: Things
    on_top: bool = False


@dataclass(frozen=True)
class There:
    """The "there" of "is it still there?"."""


@dataclass(frozen=True)
class Holds:
    things: Things


@dataclass(frozen=True)
class Placed:
    relation: Relation
    landmark: Things | None = None  # None is the operator, where the relation needs one


@dataclass(frozen=True)
class Among:
    things: Things


@dataclass(frozen=True)
class Did:
    """The robot did this to it."""

    verb: str  # a key of VERBS, or the past tense of a scene's own action
    place: Things | None = None


@dataclass(frozen=True)
class Unknown:
    """Something that the world doesn't model."""

    words: str = ""


@dataclass(frozen=True)
class Not:
    test: Test


@dataclass(frozen=True)
class Joined:
    tests: tuple[Test, ...] = ()
    either: bool = False


Test = Has | At | There | Holds | Placed | Among | Did | Unknown | Not | Joined
NO_TEST = Joined()
ANY_THING = Things(quantifier=Quantifier.SOME)
SPOKEN_OF = Among(Things(pronoun=Pronoun.LAST))


@dataclass(frozen=True)
class Claim:
    things: Things
    test: Test = NO_TEST

    @property
    def whole_test(self) -> Test:
        """With what the description itself asks."""
        return all_of(*self.things.tests, self.test)


class Form(StrEnum):
    WHETHER = auto()
    WHICH = auto()
    HOW_MANY = auto()
    HOW_MUCH = auto()
    WHERE = auto()
    CONTENTS = auto()
    COLOR = auto()
    STATE = auto()
    WHERE_PUT = auto()
    WHY_DONE = auto()
    HOLDING = auto()
    WHERE_ROBOT = auto()
    WHERE_OPERATOR = auto()
    ROOM = auto()
    STATUS = auto()
    LAST_RUN = auto()
    ALL_RUNS = auto()
    WHAT_IF = auto()
    BEYOND = auto()  # it is about these things, and no more of it is understood


@dataclass(frozen=True)
class Query:
    form: Form
    claims: tuple[Claim, ...] = ()
    either: bool = False  # one true claim is enough
    facts_only: bool = False  # a yes, a no or a count could be taken the wrong way
    order: str = ""  # the command that a "what if" supposes


def all_of(*tests: Test) -> Test:
    parts = tuple(part for test in tests for part in conjuncts(test))
    return parts[0] if len(parts) == 1 else Joined(parts)


def conjuncts(test: Test) -> tuple[Test, ...]:
    return test.tests if isinstance(test, Joined) and not test.either else (test,)


def leaves(test: Test) -> Iterator[Test]:
    """The tests under its "and", "or" and "not"."""
    match test:
        case Not():
            yield from leaves(test.test)
        case Joined():
            for part in test.tests:
                yield from leaves(part)
        case _:
            yield test


def unknowns(test: Test) -> Iterator[Unknown]:
    for leaf in leaves(test):
        match leaf:
            case Unknown():
                yield leaf
            case At(things) | Holds(things) | Among(things) | Placed(_, things) | Did(_, things):
                yield from unknowns(all_of(*things.tests)) if things else ()
