"""Meanings as content tokens, and which token may come next.

A description is written in prefix order. An action's `pieces` and `using` follow its arguments, so
that the verb always comes first. Each exception but the last has `and` before it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from parser.meaning import Amendment, Meaning, NoProgram, Reason
from robot_sim.language.program import (
    MAX_COUNT,
    NO_KIND,
    PRONOUNS,
    Action,
    Condition,
    Program,
    Relation,
    Thing,
)
from robot_sim.language.verbs import Role, State, Verb
from robot_sim.world.kinds import COLORS

END, USING, PIECES, LIKEWISE, AND = "<end>", "using", "pieces", "likewise", "and"
MAX_TOKENS = 160
KIND = "<kind>"  # in a set of expected tokens: any kind or group word
NUMBERS = tuple(map(str, range(2, MAX_COUNT + 1)))
INNER = "inner"  # the part played by a source, a landmark, contents or an exception


class Slot(NamedTuple):
    """What is wanted next. A description has a rank, the lowest that its outer wrapper may have."""

    name: str
    rank: int | None = None
    listed: bool = False  # more than one description may stand here


Stack = tuple[Slot, ...]
START: Stack = (Slot("start"),)
MORE, _AFTER_SLICE, _AFTER_MAKING = Slot("more"), Slot("after slice"), Slot("after making")
_EXCEPTIONS = Slot(INNER, 0, listed=True)
_NUMBER, _COLOR = Slot("number"), Slot("colour")
_WITH_MEANS = (Verb.HEAT, Verb.CHILL, Verb.WASH, Verb.FILL)
_AMENDS = {f"amend_{role}": role for role in Role}
# Outermost first. Wrappers of one rank exclude each other.
_RANKS: tuple[tuple[str, ...], ...] = (
    ("except",),
    ("count", "all", "any"),
    tuple(Relation),
    ("from",),
    ("with",),
    *((condition,) for condition in Condition),
    (State.HOT, State.COLD),
    (State.CLEAN,),
    (State.SLICED,),
    ("color",),
)
_RANK = {str(wrapper): rank for rank, wrappers in enumerate(_RANKS) for wrapper in wrappers}
_BINARY = {"except", "from", "with", *(r for r in Relation if r.has_landmark)}
_KEYWORDS = (END, *Verb, USING, PIECES, *Reason, *_AMENDS, LIKEWISE, *_RANK)
STRUCTURE: tuple[str, ...] = tuple(map(str, (*_KEYWORDS, *NUMBERS, *COLORS, *NO_KIND, AND)))
_STRUCTURE = frozenset(STRUCTURE)
_HEAD_MARK = "kind:"


def token_of(head: str) -> str:
    """A scene's word that is also a word of the language, such as "orange", gets its own token."""
    return _HEAD_MARK + head if head in _STRUCTURE and head not in NO_KIND else head


def word_of(token: str) -> str:
    return token.removeprefix(_HEAD_MARK)


def part_of(verb: Verb, position: int) -> str:
    """The name of the slot for one of a verb's arguments."""
    return f"{verb} {position}"


def _opened_by(verb: Verb) -> Stack:
    arguments = tuple(Slot(part_of(verb, n), 0) for n in range(len(verb.roles)))
    if verb.is_question:
        return arguments
    making = _AFTER_MAKING if verb in _WITH_MEANS else MORE
    return (*arguments, _AFTER_SLICE if verb is Verb.SLICE else making)


def _wrapping(wrapper: str, name: str) -> Stack:
    wrapped = Slot(name, _RANK[wrapper] + 1)
    if wrapper in _BINARY:
        return (wrapped, _EXCEPTIONS if wrapper == "except" else Slot(INNER, 0))
    return {"count": (_NUMBER, wrapped), "color": (_COLOR, wrapped)}.get(wrapper, (wrapped,))


@cache
def expansions(slot: Slot) -> dict[str, Stack]:
    """Each token that can fill `slot`, with the slots that it opens."""
    if slot.rank is not None:
        wrappers = {w: _wrapping(w, slot.name) for w, rank in _RANK.items() if rank >= slot.rank}
        more: dict[str, Stack] = {AND: (Slot(INNER, 0), slot)} if slot.listed else {}
        return dict.fromkeys((KIND, *NO_KIND), ()) | wrappers | more
    if slot in START:
        amends: dict[str, Stack] = {token: (Slot(token, 0),) for token in (*_AMENDS, LIKEWISE)}
        verbs = {str(verb): _opened_by(verb) for verb in Verb}
        return verbs | amends | dict.fromkeys(map(str, Reason), ())
    if slot == MORE:
        return {str(v): _opened_by(v) for v in Verb if not v.is_question} | {END: ()}
    if slot == _AFTER_MAKING:
        return expansions(MORE) | {USING: (Slot(USING, 0), MORE)}
    if slot == _AFTER_SLICE:
        return expansions(_AFTER_MAKING) | {PIECES: (_NUMBER, _AFTER_MAKING)}
    return dict.fromkeys(NUMBERS if slot == _NUMBER else COLORS, ())


def advance(stack: Stack, token: str) -> Stack:
    """The slots still open after `token`. None left means that the meaning is whole."""
    return expansions(stack[0])[token if token in _STRUCTURE else KIND] + stack[1:]


def stacks_before(tokens: Sequence[str]) -> list[Stack]:
    """The open slots before each token. A `LookupError` means that the grammar forbids one."""
    stacks = [START]
    for token in tokens:
        stacks.append(advance(stacks[-1], token))
    return stacks[:-1]


def to_tokens(meaning: Meaning) -> list[str]:
    match meaning:
        case NoProgram():
            return [meaning.reason.value]
        case Amendment():
            first = LIKEWISE if meaning.additive else f"amend_{meaning.role}"
            return [first, *_thing_tokens(meaning.thing)]
        case Program():
            tokens = [token for action in meaning.actions for token in _action_tokens(action)]
            return tokens if meaning.is_question else [*tokens, END]


def _action_tokens(action: Action) -> Iterator[str]:
    yield action.verb.value
    for argument in action.args:
        yield from _thing_tokens(argument)
    if action.pieces:
        yield from (PIECES, str(action.pieces))
    if action.means:
        yield from (USING, *_thing_tokens(action.means))


def _thing_tokens(thing: Thing) -> list[str]:
    # On a kind, `any` is the gate's to read from the words.
    one_of_them = (
        thing.whichever and thing.head in PRONOUNS and thing.count == 1 and not thing.every
    )
    wrappers = (
        (thing.excepting, ["except"]),
        (thing.count > 1, ["count", str(thing.count)]),
        (thing.every, ["all"]),
        (one_of_them, ["any"]),
        (thing.relation, [str(thing.relation)]),
        (thing.source, ["from"]),
        (thing.containing, ["with"]),
        (thing.conditions, [c.value for c in Condition if c in thing.conditions]),
        (thing.states, [s.value for s in State if s in thing.states]),
        (thing.color, ["color", str(thing.color)]),
    )
    inner = (thing.containing, thing.source, thing.landmark)
    return [
        *(token for present, tokens in wrappers if present for token in tokens),
        token_of(thing.head),
        *(token for part in inner if part for token in _thing_tokens(part)),
        *(token for part in thing.excepting[:-1] for token in (AND, *_thing_tokens(part))),
        *(token for part in thing.excepting[-1:] for token in _thing_tokens(part)),
    ]


def from_tokens(tokens: Sequence[str]) -> Meaning:
    """The inverse of `to_tokens`, for a whole sequence that follows the grammar."""
    if tokens[0] in tuple(Reason):
        return NoProgram(Reason(tokens[0]))
    if tokens[0] in (*_AMENDS, LIKEWISE):
        role = _AMENDS.get(tokens[0], Role.THING)
        return Amendment(role, _thing(iter(tokens[1:])), additive=tokens[0] == LIKEWISE)
    rest, actions = iter(tokens), list[Action]()
    for token in rest:
        if token == PIECES:
            actions[-1] = replace(actions[-1], pieces=int(next(rest)))
        elif token == USING:
            actions[-1] = replace(actions[-1], means=_thing(rest))
        elif token != END:
            actions.append(Action(Verb(token), tuple(_thing(rest) for _ in Verb(token).roles)))
    return Program(tuple(actions))


def _exceptions(tokens: Iterator[str]) -> tuple[Thing, ...]:
    token = next(tokens)
    if token == AND:
        return (_thing(tokens), *_exceptions(tokens))
    return (_thing(chain([token], tokens)),)


def _thing(tokens: Iterator[str]) -> Thing:  # noqa: PLR0911 - one case for each wrapper
    token = next(tokens)
    if token not in _RANK:
        return Thing(word_of(token))
    value = next(tokens) if token in ("count", "color") else ""
    inner = _thing(tokens)
    if token == "except":
        return replace(inner, excepting=_exceptions(tokens))
    second = _thing(tokens) if token in _BINARY else None
    match token:
        case "any":
            return replace(inner, whichever=True)
        case "count" | "all":
            return replace(inner, count=int(value or 1), every=not value)
        case "from":
            return replace(inner, source=second)
        case "with":
            return replace(inner, containing=second)
        case "color":
            return replace(inner, color=value)
        case _ if token in tuple(State):
            return replace(inner, states=inner.states | {State(token)})
        case _ if token in tuple(Condition):
            return replace(inner, conditions=inner.conditions | {Condition(token)})
        case _:
            return replace(inner, relation=Relation(token), landmark=second)
