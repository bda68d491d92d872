"""What was forbidden must not happen, and what was spared or is still wanted must not be lost."""

from collections.abc import Iterator

from console.english.grammar.clauses import Mood
from console.english.grammar.phrases import Phrase
from console.english.grammar.requests import Request
from console.english.vocabulary import LooseVerb
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.fulfilment import fit
from console.gate.check.pairing.matching import Matches
from console.gate.check.pairing.tasks import Task
from console.gate.objections import Objection, ObjectionKind
from robot_sim.language.verbs import Verb
from robot_sim.world.losses import LossKind
from robot_sim.world.naming import the

_BROKEN_BY_A_TOUCH = {LooseVerb.KEEP, LooseVerb.USE, Verb.OPEN, Verb.SWITCH_ON}


def not_ordered(request: Request, context: CheckContext) -> Iterator[Objection]:
    """For a request that is negated, or that somebody else is to carry out."""
    cause, phrase, losses = request.clause.cause, request.phrase, context.steps.plan.losses
    marked, tokens = context.marked, [*([cause] if cause else []), *request.clause.tokens]
    items = context.bound.get(phrase) or context.named_by(phrase)
    if request.mood is Mood.NEGATED:
        tasks = (task for task in context.tasks if task.needed)
        done = any(fit(request, d, context) and context.looking_so(phrase, d.items) for d in tasks)
        touched = {*items} & {*context.steps.visited}
        if done or (touched and request.acts & _BROKEN_BY_A_TOUCH):
            message = "You said {words}, and I would do just that. Tell me only what to do."
            yield marked.objection(ObjectionKind.NEGATION, tokens, message, refuses=True)
        elif not phrase.tokens or (touched and losses):
            message = "You said {words}, so I'm not sure that you want it done."
            yield marked.objection(ObjectionKind.NEGATION, tokens, message)
    elif request.mood is Mood.OTHERS:
        gone = {loss.item for loss in losses if loss.kind is LossKind.DISCARDED}
        if any(item.id in gone for item in items):
            yield marked.objection(
                ObjectionKind.HEDGE, tokens, "You said {words}, so you may still want it."
            )


def not_spared(matches: Matches, context: CheckContext) -> Iterator[Objection]:
    for clause in dict.fromkeys(request.clause for request in matches.requests):
        tasks = [
            f.task
            for request, fits in matches.fits.items()
            if request.clause is clause
            for f in fits
        ]
        for phrase in clause.spared:
            yield from _taken_anyway(phrase, tasks or context.tasks, context)


def _taken_anyway(phrase: Phrase, tasks: list[Task], context: CheckContext) -> Iterator[Objection]:
    if phrase.is_reference:  # "not the red one"
        used = [item for task in tasks for item in task.items if phrase.adjectives or phrase.links]
    else:
        used = [
            i for d in tasks for i in (*d.items, *d.places, *d.means) if context.names(phrase, i)
        ]
    used = context.looking_so(phrase, used)
    sure = all(
        context.holds(token, item) is not None for token in phrase.adjectives for item in used
    )
    vague = phrase.numeral or (phrase.is_reference and phrase.is_bare)  # "all but one"
    if used and sure and not phrase.links:
        taken = the(context.world, used[0])
        message = f"You ruled out {{words}}, and I would take {taken}. Name the one that you want."
        yield context.marked.objection(ObjectionKind.NEGATION, phrase.tokens, message, refuses=True)
    elif (used or vague) and not any(task.thing.excepting or task.thing.ids for task in tasks):
        message = "I can't be sure that this leaves out {words}."
        yield context.marked.objection(ObjectionKind.UNCHECKABLE, phrase.tokens, message)
