"""The objections to a plan, from the pairing of its tasks with the requests."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from console.english.grammar.clauses import Clause, Mood
from console.english.grammar.requests import Request
from console.english.uses import Use
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.matching import Matches
from console.gate.check.pairing.tasks import Task
from console.gate.check.verifying.amounts import miscounted
from console.gate.check.verifying.descriptions import described_wrongly
from console.gate.check.verifying.exclusions import not_ordered, not_spared
from console.gate.check.verifying.links import linked_wrongly
from console.gate.check.verifying.means import unasked_drinks
from console.gate.check.verifying.messages import not_asked
from console.gate.check.verifying.narrowing import narrowed
from console.gate.objections import Objection, ObjectionKind
from gloss.grammar import say
from robot_sim.language.program import Action, Program
from robot_sim.language.verbs import Verb


def objections(matches: Matches, context: CheckContext, *, gaps: bool) -> Iterator[Objection]:
    """`gaps`: some words have already been objected to."""
    unasked = [task for task in context.tasks if task.needed and task not in matches.asked]
    for request in matches.requests:
        if request.mood is Mood.ORDER and not matches.is_met(request):
            yield from _unmet(request, unasked, context, gaps=gaps)
        else:
            yield from _of_request(request, matches, context)
    yield from not_spared(matches, context)
    for phrase, items in context.bound.items():
        yield from described_wrongly(phrase, items, context)
    for link in (link for request in matches.fits for link in request.links):
        if link.phrase not in context.bound and not context.kinds_only:  # "with hot water"
            yield from described_wrongly(link.phrase, (), context)
    for task in unasked:
        yield not_asked(f"you ask me to {_said(task, context)}")
    yield from unasked_drinks(matches.requests, context)
    yield from narrowed(matches, context)
    yield from _out_of_order(matches, context)


def _of_request(request: Request, matches: Matches, context: CheckContext) -> Iterator[Objection]:
    fits = matches.fits.get(request, [])
    if matches.is_met(request) or (request.mood is Mood.REMARK and request.phrase in context.bound):
        yield from linked_wrongly(request, fits, context)
        yield from miscounted(request, fits, context) if fits else ()
    else:
        yield from not_ordered(request, context)


def _unmet(
    request: Request, unasked: list[Task], context: CheckContext, *, gaps: bool
) -> Iterator[Objection]:
    """Where the plan does something else with the same thing, one objection tells of both sides."""
    marked, phrase = context.marked, request.phrase
    about = (d for d in unasked if not d.implied and context.names_all(phrase, d.items, d.thing))
    if not (task := next(about, None)):
        yield marked.left_out(request.tokens)
        return
    unasked.remove(task)
    context.bind(phrase, task.items)
    tokens = [
        token for token in request.clause.tokens if marked.uses[token] in (Use.ACTION, Use.PLACE)
    ]
    if request.acts - {Verb.PICK} == {task.verb.record.opposite}:
        message = "You said {words}, and I came up with the opposite. Please put it another way."
        yield marked.objection(
            ObjectionKind.OPPOSITE, tokens or phrase.tokens, message, refuses=True
        )
    elif tokens and (not gaps or request.links):
        message = f"I'm not sure that {{words}} asks me to {_said(task, context)}."
        yield marked.objection(ObjectionKind.NOT_ASKED, tokens, message)
    elif not gaps:
        yield not_asked(f"you ask me to {_said(task, context)}")


def _said(task: Task, context: CheckContext) -> str:
    thing = replace(task.thing, states=frozenset(), containing=None) if task.implied else task.thing
    action = Action(task.verb, (thing, task.place) if task.place else (thing,))
    return say(Program((action,)), context.world.room.kinds)


def _out_of_order(matches: Matches, context: CheckContext) -> Iterator[Objection]:
    """The planner may order the treatments of one thing as it likes, unless the words insist."""
    insists = any(request.clause.marker for request in matches.orders)
    starts: dict[tuple[Clause, int], int] = {}
    words: dict[tuple[Clause, int], str] = {}
    verbs = {found.task.verb for fits in matches.fits.values() for found in fits}
    if verbs >= {Verb.HEAT, Verb.SLICE} and not context.kinds_only:  # a whole is cooked, or a slice
        insists = insists or verbs.isdisjoint({Verb.WASH, Verb.CHILL})
    for request in matches.orders:
        for task in (found.task for found in matches.fits.get(request, ())):
            position = context.tasks.index(task) if insists else task.index
            part = request.clause, request.phrase.turn
            starts[part] = min(position, starts.get(part, position))
            words.setdefault(part, context.marked.sentence.quote(request.tokens))
    for earlier, later in pairwise(starts):
        if starts[later] < starts[earlier]:
            one, other = words[earlier], words[later]
            message = f"You wanted “{one}” before “{other}”, and I have them the other way round."
            yield Objection(ObjectionKind.ORDER, one, message)
            return
