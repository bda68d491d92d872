"""Checks what the words say of a thing against the item that the plan takes."""

from collections.abc import Iterator, Sequence

from console.gate.check.pairing.context import Context
from console.gate.check.pairing.deeds import TREATMENTS, wholes_of
from console.gate.check.reading.phrases import Phrase
from console.gate.check.reading.tokens import Token
from console.gate.check.vocabulary import Tag
from console.gate.objections import Objection, ObjectionKind, Use
from robot_sim.language.program import Relation, State
from robot_sim.planning import positions
from robot_sim.world.kinds import key_of
from robot_sim.world.naming import capitalised, the, whereabouts
from robot_sim.world.state import HAND, Item

_UNSEEN_IN_A_LIST = (Tag.LOOK, Tag.SHADE, Tag.POSITION, Tag.SIDE, Tag.ROOM, Tag.OTHER, Tag.WHOLE)


def described_wrongly(
    phrase: Phrase, items: Sequence[Item], context: Context
) -> Iterator[Objection]:
    for token in phrase.adjectives:
        if token.use is not Use.UNUSED and (objection := _adjective(token, phrase, items, context)):
            yield objection
    for token in phrase.denied:
        verdicts = [context.holds(token, item) for item in items]
        if True in verdicts:
            message = f"You ruled out what is {token.text}."
            yield _against(context.quote([token]), message)
        elif None in verdicts and not (context.kinds_only and Tag.COLOR in token):
            yield uncheckable([token], items, context)
    if phrase.piece and not _is_so(State.SLICED, items, context):
        yield _state_left_out(phrase.piece, context)
    for token in phrase.parts:
        fixed = context.kinds_only and all(item.rect for item in items)
        opens = all(context.world.kind(item).opens for item in items)
        plain = Tag.PLAIN_PART in token and (opens or token.text != "lid")
        if not plain and not fixed:
            word, token.use = context.quote([token]), Use.UNUSED
            whole = the(context.world, items[0]) if items else "a thing"
            message = f"I can't tell “{word}” from the rest of {whole}."
            yield Objection(ObjectionKind.UNCHECKABLE, word, message)
    if phrase.held and not context.kinds_only and any(item.place != HAND for item in items):
        yield _against(context.quote([phrase.held]), "That is not what I'm holding.")


def _adjective(
    token: Token, phrase: Phrase, items: Sequence[Item], context: Context
) -> Objection | None:
    world = context.world
    if not items and not context.kinds_only and not token.has(Tag.COLOR, Tag.CONDITION, Tag.ROOM):
        return uncheckable([token], items, context)
    if Tag.STATE in token:
        state = State(token.tags[Tag.STATE])
        not_dirty = phrase.definite and not context.kinds_only and not any(i.dirty for i in items)
        is_so = _is_so(state, items, context) or (state is State.CLEAN and not_dirty)
        return None if is_so else _state_left_out(token, context)
    if token.has(Tag.COLOR, Tag.CONDITION):
        wrong = next((item for item in items if context.holds(token, item) is False), None)
        if not wrong:
            return None
        token.use = Use.UNUSED
        message = capitalised(f"{the(world, wrong)} is not {token.text}.")
        return _against(context.quote([token]), message)
    if context.kinds_only and (token.has(*_UNSEEN_IN_A_LIST) or _is_a_setting(token, items)):
        return None
    if Tag.SIDE in token:
        return _side(token, phrase, items, context)
    if Tag.ROOM in token:
        return other_room(token, context)
    if (
        Tag.OTHER in token
        and sum(i.kind in {items[0].kind, *context.kinds(phrase)} for i in world) == 1
    ):
        return None if phrase.is_reference else uncheckable([token], items, context)
    if token.has(Tag.OTHER, Tag.WHOLE) or (token.name and _goes_with(token, items, context)):
        return None
    return uncheckable([token], items, context)


def _is_a_setting(token: Token, items: Sequence[Item]) -> bool:
    """ "The microwave table" is told by where it stands."""
    return bool(token.name or Tag.SCENERY in token) and all(item.rect for item in items)


def _goes_with(token: Token, items: Sequence[Item], context: Context) -> bool:
    """ "The coffee cup" has coffee in it, and "the fridge egg" is in the fridge."""
    assert token.name
    name, world = token.name, context.world
    return all(
        (name.liquid is not None and item.liquid == name.liquid)
        or any(
            other.kind in name.kinds
            for other in (item, *world.holders(item), *world.contents(item.id))
        )
        for item in items
    )


def _is_so(state: State, items: Sequence[Item], context: Context) -> bool:
    treated = (deed for deed in context.deeds if deed.verb is TREATMENTS[state])
    made = {key for deed in treated for key in deed.wholes}
    places = (deed for deed in context.deeds if deed.place and state in deed.place.states)
    made |= {item.id for deed in places for item in deed.places}
    return all(state in item.states or wholes_of([item]) <= made for item in items)


def _state_left_out(token: Token, context: Context) -> Objection:
    word, token.use = context.quote([token]), Use.UNUSED
    return Objection(ObjectionKind.LEFT_OUT, word, f"I lost “{word}”: my plan has nothing for it.")


def _side(
    token: Token, phrase: Phrase, items: Sequence[Item], context: Context
) -> Objection | None:
    relation, world = Relation(token.tags[Tag.SIDE]), context.world
    # The planner's own choice takes in the rest of the description too.
    things = (
        t
        for d in context.deeds
        for t, i in ((d.thing, d.items), (d.place, d.places))
        if t and {*i} & {*items}
    )
    if any(thing.relation is relation for thing in things):
        return None
    kinds = context.kinds(phrase) | {item.kind for item in items}
    peers = context.looking_so(
        phrase, (i for i in world if i.kind in kinds and not world.is_discarded(i))
    )
    if relation is Relation.NEAREST:
        return uncheckable([token], items, context) if len(peers) > len(items) else None
    right = positions.related(world, peers, relation, (), len(items))
    wrong = next((item for item in items if item not in right), None)
    if not wrong:
        return None
    token.use, name = Use.UNUSED, world.kind(wrong).name
    message = f"The {name} that I would take is not the one {positions.WORDS[relation]}."
    return _against(context.quote([token]), f"{message} Say which by its colour or its place.")


def other_room(token: Token, context: Context) -> Objection | None:
    here = context.world.room.name
    same = {"lounge": "living room", "sitting room": "living room", "laboratory": "lab"}
    if context.kinds_only or key_of(same.get(token.text, token.text)).replace("_", "") in key_of(
        here
    ).replace("_", ""):
        return None
    word, token.use = context.quote([token]), Use.UNUSED
    return _against(word, f"I can't reach “{word}”: I have only this room, {here}.")


def uncheckable(tokens: Sequence[Token], items: Sequence[Item], context: Context) -> Objection:
    words, world = context.quote(tokens), context.world
    for token in tokens:
        token.use = Use.UNUSED
    if not items:
        return Objection(ObjectionKind.UNCHECKABLE, words, f"I can't check “{words}”.")
    item, kind = items[0], world.kind(items[0])
    peers = wholes_of(i for i in world if i.kind == item.kind and not world.is_discarded(i))
    where = whereabouts(world, item)
    if len(peers) == 1:
        known = f"There is one, {where}." if where else "There is only one."
    else:
        known = f"I would take {the(world, item)} {where}".strip() + "."
    message = f"I can't tell which {kind.name} is “{words}”. {known}"
    return Objection(ObjectionKind.UNCHECKABLE, words, message)


def _against(words: str, message: str) -> Objection:
    return Objection(ObjectionKind.DESCRIPTION, words, message, refuses=True)
