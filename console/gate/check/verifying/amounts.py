"""Numbers: those that no program can hold, and those that the plan gets wrong."""

from collections.abc import Iterator, Sequence

from console.english.grammar.phrases import Phrase
from console.english.grammar.requests import Request
from console.english.tokens import Token
from console.english.vocabulary import Tag
from console.gate.check.marks import MarkedSentence
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.destinations import all_have
from console.gate.check.pairing.fulfilment import Fit
from console.gate.check.pairing.matching import is_mass, is_several
from console.gate.check.pairing.tasks import Task, wholes_of
from console.gate.check.verifying.messages import not_asked
from console.gate.objections import Objection, ObjectionKind
from robot_sim.language.program import MAX_COUNT, PRONOUNS, WILDCARDS
from robot_sim.language.verbs import State, Verb
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import the
from robot_sim.world.state import Item
from robot_sim.world.steps import SLICES


def unfit_numbers(marked: MarkedSentence) -> Iterator[Objection]:
    for request in marked.sentence.requests:
        for phrase in request.phrases:
            counts = phrase.head is not phrase.numeral or phrase in request.clause.things[:1]
            if phrase.numeral and counts:
                yield from _unfit(marked, phrase.numeral, 1, "things at once, or all of them")
        for token in request.clause.pieces:
            yield from _unfit(marked, token, 2, "pieces")


def _unfit(marked: MarkedSentence, token: Token, least: int, what: str) -> Iterator[Objection]:
    if token.number is None:
        return
    if token.number.denominator != 1:
        why = "I can only count whole things. Give a whole number, or ask for a slice."
    elif not least <= token.number <= MAX_COUNT:
        why = f"I can do from {least} to {MAX_COUNT} {what}."
    else:
        return
    yield marked.objection(
        ObjectionKind.NUMBER, [token], f"You said {{words}}. {why}", refuses=True
    )


def miscounted(request: Request, fits: Sequence[Fit], context: CheckContext) -> Iterator[Objection]:
    phrase = fits[0].phrase
    tasks = [found.task for found in fits if found.task.items and found.phrase is phrase]
    if phrase and tasks:
        first = tasks[0]  # the others may be about the holder that it went into
        alike = [d for d in tasks if d.implied == first.implied or d.thing.head == first.thing.head]
        if message := _wrong_count(phrase, alike, context):
            tokens = phrase.tokens or request.tokens
            yield context.marked.objection(
                ObjectionKind.NUMBER, tokens, message, refuses=bool(phrase.numeral)
            )
    for task in tasks:
        if task.verb is Verb.SLICE:
            yield from _pieces(request, task, context)
    yield from _too_few_poured_into(request, tasks, context)


def _too_few_poured_into(
    request: Request, tasks: list[Task], context: CheckContext
) -> Iterator[Objection]:
    """ "Into all the vials" is not into one."""
    places = {place.id for task in tasks if task.verb is Verb.POUR for place in task.places}
    for phrase in (link.phrase for link in request.links if link.phrase.plural):
        named = {item.id for item in context.named_by(phrase)}
        if len(places) == 1 < len(named) and places <= named and not phrase.indefinite:
            message = "You said {words}, but I would pour into only one."
            yield context.marked.objection(ObjectionKind.NUMBER, phrase.tokens, message)


def _wrong_count(phrase: Phrase, tasks: list[Task], context: CheckContext) -> str | None:
    if phrase.is_remainder and tasks[0].thing.ids:  # the dialogue has counted what is left
        return None
    wholes = len({key for task in tasks for key in task.wholes})
    cuts = tasks[0].verb is Verb.SLICE and not tasks[0].implied
    by_slice = bool(phrase.piece) or any(State.SLICED in task.thing.states for task in tasks)
    taken = len({key for task in tasks for key in task.keys}) if by_slice and not cuts else wholes
    part = [t.text for t in phrase.tokens[:2]] == ["some", "of"] and tasks[0].verb is not Verb.POUR
    if (part and not by_slice) or _is_vague(phrase, tasks, context):
        return "I can't tell how much {words} is." + f" I would take {taken}." * (taken > 1)
    if cuts and phrase.piece:  # "cut two slices of bread": the pieces are counted apart
        wrong = wholes > 1
    elif phrase.number is not None:
        wrong = taken != phrase.number
    elif full := _left_unwashed(phrase, tasks, context):
        name = the(context.world, full[0])
        return f"You said {{words}}, but I would leave {name} with its {full[0].liquid}."
    elif is_several(phrase):
        return (
            "You said {words}, but I would take only some."
            if _misses_some(phrase, tasks, context)
            else None
        )
    else:
        # The dialogue may take "it" for several things, but the parser may not.
        settled = phrase.is_reference and not phrase.antecedents and not context.counts_pronoun
        wrong = (taken if phrase.piece else wholes) > 1 and not (settled and tasks[0].thing.ids)
        wrong = wrong or (not settled and any(task.thing.count > 1 for task in tasks))
    return f"You said {{words}}, but I would take {taken}." if wrong else None


def _left_unwashed(phrase: Phrase, tasks: list[Task], context: CheckContext) -> list[Item]:
    """ "All the glassware" can spare what is clean, but a vessel that is in use may be meant too."""
    is_plain = phrase.name and not phrase.links and not any(t.thing.excepting for t in tasks)
    if not (tasks[0].verb is Verb.WASH and phrase.says(Tag.EVERY) and is_plain):
        return []
    washed = {item for task in tasks for item in task.items}
    named = (item for item in context.named_by(phrase) if not context.world.is_discarded(item))
    return [item for item in named if item.liquid and item not in washed]


def _is_vague(phrase: Phrase, tasks: list[Task], context: CheckContext) -> bool:
    """ "Some" will do for fetching apples or filling a cup, but not for what is thrown away."""
    if phrase.number is not None:
        return False
    some = any(token.text == "some" for token in phrase.determiners)
    places = tasks[0].places
    wasted = all_have(places, Trait.BIN, context) or all_have(places, Trait.TAP, context)
    amount = phrase.plural or phrase.liquid is not None
    return phrase.says(Tag.VAGUE) or (
        some and amount and wasted and bool(context.steps.plan.losses)
    )


def _misses_some(phrase: Phrase, tasks: list[Task], context: CheckContext) -> bool:
    things = [task.thing for task in tasks]
    if phrase.pronoun == "everything":
        return not all(t.ids or (t.every and t.head in (*WILDCARDS, *PRONOUNS)) for t in things)
    if any(thing.excepting or thing.relation for thing in things):
        return False  # those are checked as descriptions
    world, places = context.world, {place for task in tasks for place in task.places}
    links = (
        k for k in phrase.links if k.relation in ("in", "on", "from") and k.phrase in context.bound
    )
    sources = [link.phrase for link in links if context.bound[link.phrase][0] not in places]
    carried = (task for task in context.tasks if task.implied and task.verb is Verb.PUT)
    taken = {key for task in (*tasks, *carried) for key in task.wholes}
    return any(
        not wholes_of([item]) <= taken
        and not world.is_discarded(item)
        and world.items.get(item.place) not in places
        and all(any(context.names(source, h) for h in world.holders(item)) for source in sources)
        for item in _meant(phrase, tasks, context)
    )


def _meant(phrase: Phrase, tasks: list[Task], context: CheckContext) -> list[Item]:
    """All that a plural can't leave out."""
    if phrase.is_reference:
        covered = phrase.covers if phrase.pronoun == "them" else []
        whole = [other for other in covered if _is_whole_lot(other, context) and not other.links]
        return [
            *(item for other in covered for item in context.bound.get(other, ())),
            *(item for other in whole if other.name for item in context.named_by(other)),
        ]
    if all(task.thing.every for task in tasks):  # "the dishes" are more than all the plates
        heads = frozenset().union(*(context.world.room.members(task.thing.head) for task in tasks))
        named = phrase.name.named if phrase.name and not context.kinds_only else frozenset()
        return [item for item in context.named_by(phrase) if item.kind in named - heads]
    enough = sum(len(task.keys) for task in tasks) > 1 or is_mass(phrase) or phrase.indefinite
    return context.named_by(phrase) if _is_whole_lot(phrase, context) or not enough else []


def _is_whole_lot(phrase: Phrase, context: CheckContext) -> bool:
    """ "All pens", "the pens" and "the food" are, and "two of the pens" is not."""
    definite = phrase.definite and not phrase.indefinite and phrase.number is None
    return phrase.says(Tag.EVERY) or (definite and is_several(phrase) and not context.kinds_only)


def _pieces(request: Request, task: Task, context: CheckContext) -> Iterator[Objection]:
    clause, phrase, planned = request.clause, request.phrase, task.action.pieces or SLICES
    tokens = [*clause.pieces, *([clause.verb] if clause.verb and Tag.PIECES in clause.verb else [])]
    if len(tokens) == len(clause.things) > 1 and phrase in clause.things:
        tokens = [tokens[clause.things.index(phrase)]]
    counts = [phrase.numeral] if phrase.piece and phrase.numeral else []
    for token in (*tokens, *(counts if task.action.verb is Verb.SLICE else ())):
        if planned != (int(token.tags[Tag.PIECES]) if Tag.PIECES in token else token.number):
            message = f"You said {{words}}, but I would cut it into {planned} pieces."
            yield context.marked.objection(ObjectionKind.NUMBER, [token], message)
    if task.action.pieces and not (tokens or counts or context.follows_up):
        yield not_asked(f"you ask for {planned} pieces")
