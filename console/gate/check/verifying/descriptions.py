"""Checks what the words say of a thing against the item that the plan takes."""

from collections.abc import Iterator, Sequence

from console.english.grammar.phrases import Phrase
from console.english.tokens import Token
from console.english.uses import Use
from console.english.vocabulary import Tag, phrases
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.tasks import wholes_of
from console.gate.check.verifying.messages import other_room, uncheckable
from console.gate.objections import Objection, ObjectionKind
from robot_sim.language.program import Relation
from robot_sim.language.verbs import MADE_BY, State
from robot_sim.planning import positions
from robot_sim.world.naming import capitalised, the
from robot_sim.world.state import HAND, Item

_NOT_IN_A_LIST = (Tag.LOOK, Tag.SHADE, Tag.POSITION, Tag.SIDE, Tag.ROOM, Tag.OTHER, Tag.WHOLE)


def described_wrongly(
    phrase: Phrase, items: Sequence[Item], context: CheckContext
) -> Iterator[Objection]:
    marked = context.marked
    for token in phrase.adjectives:
        if marked.uses[token] is not Use.UNUSED and (
            found := _adjective(token, phrase, items, context)
        ):
            yield found
    for token in phrase.denied:
        truths = [context.holds(token, item) for item in items]
        if True in truths:
            yield marked.untrue([token], "You ruled out {words}. Name the one that you want.")
        elif None in truths and not (context.kinds_only and Tag.COLOR in token):
            yield uncheckable([token], items, context)
    yield from _room_in_name(phrase, items, context)
    if phrase.piece and not _is_so(State.SLICED, items, context):
        yield marked.left_out([phrase.piece])
    for token in phrase.parts:
        if not _is_as_good_as_the_whole(token, items, context):
            whole = the(context.world, items[0]) if items else "a thing"
            message = f"I can't tell {{words}} from the rest of {whole}."
            yield marked.objection(ObjectionKind.UNCHECKABLE, [token], message)
    if phrase.held and not context.kinds_only and any(item.place != HAND for item in items):
        yield marked.untrue([phrase.held], "That is not what I'm holding. Name the thing.")


def _room_in_name(
    phrase: Phrase, items: Sequence[Item], context: CheckContext
) -> Iterator[Objection]:
    """ "The kitchen tap" is a name of the sink, but not of the one in the bathroom."""
    head, first = phrase.head, phrase.head.text.split(" ")[0]
    fixed = bool(items) and all(item.rect and not context.world.kind(item).own for item in items)
    if fixed and head.name and first in phrases(Tag.ROOM) and not context.kinds_only:
        room = Token(head.start, head.start + len(first), first)
        yield from filter(None, [other_room(context.marked, room, context.world)])


def _is_as_good_as_the_whole(part: Token, items: Sequence[Item], context: CheckContext) -> bool:
    opens = all(context.world.kind(item).opens for item in items)
    plain = Tag.PLAIN_PART in part and (opens or part.text != "lid")
    bound = any(task.thing.ids and {*task.items} & {*items} for task in context.tasks)
    remains = Tag.REMAINDER in part and (bound or all(i.slice_of or i.liquid for i in items))
    return plain or remains or (context.kinds_only and all(item.rect for item in items))


def _adjective(
    token: Token, phrase: Phrase, items: Sequence[Item], context: CheckContext
) -> Objection | None:
    if token.has(Tag.COLOR, Tag.CONDITION, Tag.OWN_STATE):
        wrong = next((item for item in items if context.holds(token, item) is False), None)
        name = capitalised(the(context.world, wrong)) if wrong else ""
        message = f"{name} is not {{words}}. Name it another way."
        return context.marked.untrue([token], message) if wrong else None
    if Tag.STATE in token and items:
        state = State(token.tags[Tag.STATE])
        not_dirty = phrase.definite and not context.kinds_only and not any(i.dirty for i in items)
        is_so = _is_so(state, items, context) or (state is State.CLEAN and not_dirty)
        return None if is_so else context.marked.left_out([token])
    if context.kinds_only and (token.has(*_NOT_IN_A_LIST) or _is_a_setting(token, items)):
        return None
    if Tag.ROOM in token:
        return other_room(context.marked, token, context.world)
    if Tag.SIDE in token and items:
        return _side(token, phrase, items, context)
    return (
        None
        if items and _is_true(token, phrase, items, context)
        else uncheckable([token], items, context)
    )


def _is_a_setting(token: Token, items: Sequence[Item]) -> bool:
    """ "The microwave table" is told by where it stands."""
    return bool(token.name or Tag.SCENERY in token) and all(item.rect for item in items)


def _is_true(token: Token, phrase: Phrase, items: Sequence[Item], context: CheckContext) -> bool:
    """ "The other mug" needs two, "the coffee cup" has coffee in it, and "the fridge egg" is there."""
    world, name = context.world, token.name
    if Tag.OTHER in token:
        kinds = {items[0].kind, *context.kinds(phrase)}
        several = phrase.is_reference or sum(item.kind in kinds for item in world) > 1
        return several and not _is_the_same_again(phrase, items, context)
    if not name:
        return Tag.WHOLE in token
    return all(
        (name.liquid is not None and item.liquid == name.liquid)
        or any(i.kind in name.kinds for i in (item, *world.holders(item), *world.contents(item.id)))
        for item in items
    )


def _is_the_same_again(phrase: Phrase, items: Sequence[Item], context: CheckContext) -> bool:
    """ "The other" is never the one that was just spoken of."""
    before = [
        item
        for other, bound in context.bound.items()
        if other.tokens and other.head.start < phrase.head.start
        for item in bound
        if item.kind == items[0].kind
    ]
    if any(item.slice_of for item in items) or phrase.piece:
        return False
    if before:
        return bool({*before} & {*items})
    return len(context.earlier.focus) == 1 and any(i.id in context.earlier.focus for i in items)


def _is_so(state: State, items: Sequence[Item], context: CheckContext) -> bool:
    treated = (task for task in context.tasks if task.verb is MADE_BY[state])
    places = (task for task in context.tasks if task.place and state in task.place.states)
    made = {key for task in treated for key in task.wholes} | {
        i.id for d in places for i in d.places
    }
    return all(state in item.states or wholes_of([item]) <= made for item in items)


def _side(
    token: Token, phrase: Phrase, items: Sequence[Item], context: CheckContext
) -> Objection | None:
    relation, world = Relation(token.tags[Tag.SIDE]), context.world
    described = (p for task in context.tasks for p in task.descriptions if p[0].ids is None)
    if any(thing.relation is relation and {*found} & {*items} for thing, found in described):
        return None  # the planner's own choice takes in the rest of the description too
    kinds = context.kinds(phrase) | {item.kind for item in items}
    peers = context.looking_so(
        phrase, (i for i in world if i.kind in kinds and not world.is_discarded(i))
    )
    if relation is Relation.NEAREST:
        return uncheckable([token], items, context) if len(peers) > len(items) else None
    if {*items} <= {*positions.related(world, peers, relation, (), len(items))}:
        return None
    name = world.kind(items[0]).name
    message = f"The {name} that I would take is not the one {positions.WORDS[relation]}."
    return context.marked.untrue([token], f"{message} Say which by its colour or its place.")
