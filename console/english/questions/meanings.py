"""What each entry of the question grammar means, given the meanings of its parts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gloss.questions.query import (
    ANY_THING,
    NO_TEST,
    SPOKEN_OF,
    Among,
    At,
    Claim,
    Did,
    Form,
    Has,
    Holds,
    Joined,
    Not,
    Quantifier,
    Query,
    Test,
    There,
    Things,
    all_of,
    conjuncts,
    leaves,
)
from robot_sim.world.effects import WATER
from robot_sim.world.kinds import Trait
from robot_sim.world.state import World


@dataclass(frozen=True)
class Subject:
    things: tuple[Things, ...]
    either: bool = False


Meaning = Subject | Test | Query | str
_SWITCHED = frozenset({Has("on"), Has("off"), Did("switch_on"), Did("switch_off")})
_LASTING = ("cooked", "heated", "sliced", "broken", "damaged", "discarded")
_FIXED: dict[str, Test] = {
    "there": There(),
    "else": Not(SPOKEN_OF),
    "dirty": Has("dirty"),
    "held": Has("held"),
    "with_you": Has("with_you"),
    "kept": Has("kept"),
    "done_to": Did("touch"),
}


@dataclass(frozen=True)
class Parts:
    """The meanings of an entry's parts, by their sort."""

    subjects: list[Subject]
    tests: list[Test]
    queries: list[Query]
    texts: list[str]

    @classmethod
    def of(cls, meanings: Sequence[Meaning]) -> "Parts":
        return cls(
            [each for each in meanings if isinstance(each, Subject)],
            [each for each in meanings if not isinstance(each, Subject | Query | str)],
            [each for each in meanings if isinstance(each, Query)],
            [each for each in meanings if isinstance(each, str)],
        )

    @property
    def things(self) -> list[Things]:
        return [things for subject in self.subjects for things in subject.things]


def meaning_of(table: str, key: str, parts: Parts, world: World) -> Meaning | None:
    """None where the parts don't go together."""
    match table:
        case "question":
            return _question(key, parts, world)
        case "asked" | "rest_asked" | "we_have" | "statement" | "plain" | "clipped" | "deed":
            return _joined(parts.queries, key) if parts.queries else _claims(key, parts, world)
        case "subject":
            return _subject(key, parts)
        case "things" | "taken":
            things = parts.things[0]
            if key == "served":  # "a cup of coffee" may be a mug
                drink = parts.things[1]
                if not drink.liquid:
                    return None
                things = replace(drink, quantifier=things.quantifier, loose=True)
            return Subject((replace(things, tests=(*things.tests, *parts.tests)),))
        case "amount":
            return _amount(key, parts.things[0])
        case _:
            return _test(key, parts)


def some(things: Things) -> Things:
    """As after "is there", where "bread" is any bread."""
    return replace(things, quantifier=Quantifier.SOME)


def _none(things: Things) -> Things:
    return replace(some(things), least=0, most=0)


def _amount(key: str, things: Things) -> Subject:
    number = things.least
    bounds = {
        "at_most": (0, number),
        "at_least": (number, None),
        "more": (number + 1, None),
        "fewer": (0, number - 1),
        "exactly": (number, number),
        "none": (0, 0),
    }
    if key not in bounds:
        return Subject((things,))
    least, most = bounds[key]
    return Subject((replace(some(things), least=least, most=most, plural=False),))


def _subject(key: str, parts: Parts) -> Subject | None:
    last = parts.subjects[-1]
    if key == "none":
        return Subject(tuple(map(_none, parts.things)))
    if len(last.things) > 1 and last.either != (key == "any"):
        return None  # "a and b or c" may be grouped in two ways
    first, *rest = parts.things
    if first.most == 0 and rest:  # "no eggs or apples"
        return Subject(tuple(map(_none, parts.things))) if key == "any" else None
    if first.quantifier is not Quantifier.THE:  # "any tap or light"
        rest = [replace(t, quantifier=first.quantifier) if _is_bare(t) else t for t in rest]
    return Subject((first, *rest), key == "any")


def _is_bare(things: Things) -> bool:
    return things.quantifier is Quantifier.THE and things.bare


def _test(key: str, parts: Parts) -> Test | None:
    tests, things = _with_place(parts), parts.things
    match key:
        case "any" | "none":
            if isinstance(tests[1], Joined) and not tests[1].either and tests[1].tests:
                return None
            either = Joined(tuple(tests), either=True)
            return either if key == "any" else Not(either)
        case "not":
            return Not(all_of(*tests)) if all_of(*tests) != NO_TEST else Has("discarded")
        case "holds" if things:
            each = tuple(Holds(one) for one in things)
            return each[0] if len(each) == 1 else Joined(each, parts.subjects[0].either)
        case "except":
            return all_of(*(Not(Among(one)) for one in things))
        case "among":
            return Among(things[0])
        case _:
            return _FIXED.get(key) or all_of(*tests)


def _with_place(parts: Parts) -> list[Test]:
    """The place after "put" belongs to the deed."""
    match parts.tests:
        case [Did(verb, None), At(place)]:
            return [Did(verb, place)]
        case _:
            return parts.tests


def _claims(key: str, parts: Parts, world: World) -> Query | None:
    test = all_of(*_with_place(parts), _FIXED.get(key, NO_TEST))
    subject = parts.subjects[0]
    if key in ("only", "only_so"):
        return _only(subject, parts.things[-1] if key == "only" else ANY_THING, test)
    claims = []
    for said in subject.things:
        things = said
        if key == "none_of":
            things = _none(said)
        elif key == "some" and (said.bare or said.plural or said.pronoun or said.least != 1):
            things = some(said)
        elif key == "all" and said.quantifier is Quantifier.THE:
            things = replace(said, quantifier=Quantifier.ALL)
        if things.unknown and things.quantifier is not Quantifier.SOME:
            return None
        claims.append(_claim(things, test, world))
    is_denied = key != "none_of" and any(things.most == 0 for things in subject.things)
    may_be_over = key == "been" and not all(map(_lasts, leaves(test)))
    return Query(Form.WHETHER, tuple(claims), subject.either, facts_only=is_denied or may_be_over)


def _lasts(test: Test) -> bool:
    """What "has been" so is so still."""
    return isinstance(test, Has) and (test.own is not None or test.property in _LASTING)


def _claim(things: Things, test: Test, world: World) -> Claim:
    if things.liquid == WATER and _SWITCHED.intersection(leaves(all_of(*things.tests, test))):
        taps = frozenset(key for key, kind in world.room.kinds.items() if Trait.TAP in kind)
        things = replace(things, kinds=taps, liquid=None, noun="tap")
    if things.liquid and any(isinstance(leaf, Did) for leaf in leaves(test)):
        things = some(things)  # in whichever vessel it was by then
    if things.quantifier is Quantifier.SOME:  # "is there an egg there?" asks no more than "here"
        return Claim(things, all_of(*(t for t in conjuncts(test) if t != There())))
    return Claim(things, _FIXED["kept"] if test == NO_TEST else test)


def _only(subject: Subject, among: Things, test: Test) -> Query | None:
    """They are so, and nothing else is."""
    if subject.either:
        return None
    described = all_of(*among.tests, test)
    is_one = NO_TEST if among.is_anything else Among(replace(among, tests=()))
    they = [Claim(things, all_of(described, is_one)) for things in subject.things]
    they = [c if c.test != NO_TEST else replace(c, test=_FIXED["kept"]) for c in they]
    others = all_of(test, *(Not(Among(things)) for things in subject.things))
    return Query(Form.WHETHER, (*they, Claim(_none(among), others)))


def _joined(queries: Sequence[Query], key: str) -> Query | None:
    if len(queries) == 1:
        return queries[0]
    either = key in ("or", "either")
    if any(len(query.claims) > 1 and query.either != either for query in queries):
        return None
    claims = tuple(claim for query in queries for claim in query.claims)
    facts_only = key == "either" or any(query.facts_only for query in queries)
    return Query(Form.WHETHER, claims, either, facts_only)


def _question(key: str, parts: Parts, world: World) -> Query | None:
    if parts.queries:
        query = _joined(parts.queries, key)
        if query and key == "why_done":
            return replace(query, form=Form.WHY_DONE)
        return query and replace(query, facts_only=query.facts_only or key == "negative")
    if any(things.unknown for things in parts.things) and key not in ("how_many", "how_much"):
        return None
    if key in ("which", "how_many") and [type(test) for test in parts.tests] == [Did, At]:
        did, source = parts.tests  # "what did you take from the fridge?"
        claims = (_claim(replace(t, tests=(*t.tests, source)), did, world) for t in parts.things)
        return Query(Form(key), tuple(claims))
    test = all_of(*parts.tests, _FIXED.get(key, NO_TEST))
    each = tuple(
        _claim(things, test, world) if things.quantifier is Quantifier.SOME else Claim(things, test)
        for things in parts.things
    )
    return Query(Form.WHICH if key == "done_to" else Form(key), each, order="".join(parts.texts))
