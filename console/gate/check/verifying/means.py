"""Checks that the tools, appliances and liquids that were named are the ones used."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from console.english.grammar.phrases import Link
from console.english.grammar.requests import Request
from console.english.tokens import Token
from console.english.vocabulary import Tag
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.fulfilment import poured_by
from console.gate.check.pairing.tasks import Task
from console.gate.check.verifying.messages import not_asked
from console.gate.objections import Objection, ObjectionKind
from robot_sim.language.program import Program
from robot_sim.language.verbs import MADE_BY, Verb
from robot_sim.planning.plan import AmbiguousError, ImpossibleError
from robot_sim.planning.planner import make_plan
from robot_sim.world.effects import WATER
from robot_sim.world.kinds import Trait
from robot_sim.world.naming import listed, the
from robot_sim.world.state import Item

TREATING = (*MADE_BY.values(), Verb.FILL)
_BY_MEANS = ("with", "using", "in", "into", "on", "under", "at", "to", "from")


def tools_named(link: Link, tasks: Sequence[Task], context: CheckContext) -> list[Item]:
    """Those that the tasks use and the link names. "With water" names the tap."""
    lamps = [lamp for task in tasks if task.verb is Verb.EXAMINE for lamp in task.places]
    if link.describes or not (link.relation in _BY_MEANS or (lamps and link.relation == "next_to")):
        return []
    phrase, tools = link.phrase, [*lamps, *(tool for task in tasks for tool in task.means)]
    giving = (d for d in tasks if d.verb in TREATING and phrase.liquid in poured_by(d, context))
    taps = [tool for task in giving for tool in task.means or task.items] if phrase.liquid else []
    return [tool for tool in tools if context.names(phrase, tool)] or taps


def stand_in(
    link: Link, tool: Item, tasks: Sequence[Task], context: CheckContext
) -> Objection | None:
    """A microwave may be what was meant by "the oven", or it may not."""
    name, heating = link.phrase.name, next((d for d in tasks if d.verb is Verb.HEAT), None)
    if context.kinds_only or not name or not heating or name.liquid or tool.kind in name.named:
        return None
    return _other_means(link.tokens, heating, context)


def unused_means(link: Link, tasks: Sequence[Task], context: CheckContext) -> Objection | None:
    """For a link that names nothing that is used or held."""
    task = next((task for task in tasks if task.verb in TREATING), None)
    if not task or link.describes:
        return None
    cooks = context.having(link.phrase, Trait.HEATER) or context.having(
        link.phrase, Trait.OVENPROOF
    )
    cooked_in = task.verb is Verb.HEAT and cooks and link.relation in ("in", "on")
    return (
        _other_means(link.tokens, task, context)
        if cooked_in or link.relation in ("using", "with")
        else None
    )


def implied_means(request: Request, task: Task, context: CheckContext) -> Iterator[Objection]:
    """To fry takes a pan, and to toast a toaster, unless another means was named."""
    named = any(
        {*context.bound.get(link.phrase, ())} & {*task.means} for link in request.every_link
    )
    if task.verb is not Verb.HEAT or not task.means or named:
        return
    used = {item.kind for item in (*task.means, *task.items)}
    if any(item.liquid or Trait.BOILER in context.world.kind(item) for item in task.items):
        used.add("pot")  # a liquid boils in anything
    adjectives = request.phrase.adjectives if task.needed and not context.kinds_only else []
    for token in (request.clause.verb, request.clause.result, *adjectives):
        if token and Tag.MEANS in token and token.tags[Tag.MEANS] not in used:
            yield _other_means([token], task, context)


def unasked_drinks(requests: Sequence[Request], context: CheckContext) -> Iterator[Objection]:
    """To fill a cup is to fill it with water, unless the words name something else."""
    phrases = [phrase for request in requests for phrase in request.phrases if phrase.name]
    for task in context.tasks:
        drinks = poured_by(task, context) - {WATER, None} if task.verb is Verb.FILL else ()
        for drink in () if context.follows_up else drinks:
            if not any(p.liquid == drink or context.names_all(p, task.means) for p in phrases):
                yield not_asked(f"you ask for {drink}")


def unasked_means(context: CheckContext) -> Iterator[Objection]:
    """ "Heat the potato" doesn't ask for a pan. The means that would be used anyway may be named."""
    tokens = [*context.marked.sentence.tokens, *context.earlier.tokens]
    links = (link for request in context.marked.sentence.requests for link in request.links)
    by_pronoun = any(k.phrase.is_reference and k.relation in _BY_MEANS for k in links)
    if context.follows_up or by_pronoun or any(t.has(Tag.MEANS, Tag.TOAST) for t in tokens):
        return
    actions = {task.index: task.action for task in context.tasks}
    for index, action in actions.items():
        if not action.means or action.verb is Verb.FILL:
            continue
        tools = [tool for task in context.tasks if task.index == index for tool in task.means]
        kinds = {tool.kind for tool in tools}
        if not any(t.name and (t.name.kinds & kinds or t.name.liquid == WATER) for t in tokens):
            usual = Program(tuple((actions | {index: replace(action, means=None)}).values()))
            if not _has_the_same_plan(usual, context):
                yield not_asked(f"you ask for {listed([the(context.world, t) for t in tools])}")


def _has_the_same_plan(program: Program, context: CheckContext) -> bool:
    try:
        return make_plan(program, context.world).steps == context.steps.plan.steps
    except (ImpossibleError, AmbiguousError):
        return False


def _other_means(tokens: Sequence[Token], task: Task, context: CheckContext) -> Objection:
    tools = listed([the(context.world, tool) for tool in task.means])
    instead = f"I would use {tools}" if tools else "I would do it another way"
    return context.marked.objection(
        ObjectionKind.MEANS, tokens, f"You said {{words}}, but {instead}."
    )
