"""A correction, or "the potato as well", takes the rest of its words from earlier turns."""

from console.gate.check.pairing.context import Context
from console.gate.check.pairing.destinations import arrives
from console.gate.check.pairing.fulfilment import MOVING, PLAIN, Fit
from console.gate.check.pairing.matching import Matches
from console.gate.check.pairing.tasks import TREATMENTS, Task
from console.gate.check.reading.requests import Request
from console.gate.check.vocabulary import Act, Tag
from robot_sim.language.program import Verb

_ASKING = {
    **PLAIN,
    Verb.GO: {Act.GO},
    Verb.PUT: {*MOVING, Act.DISCARD, Act.DROP, Act.EMPTY},
    Verb.POUR: {*MOVING, Act.POUR, Act.EMPTY, Act.WATER, Act.FILL, Act.DISCARD},
}
_OPEN_ENDED = {Act.USE, Act.MAKE, Act.WANT}


def complete(matches: Matches, context: Context) -> None:
    """A request with no verb of its own names a part of what was asked for earlier."""
    if not context.follows_up:
        return
    for request in matches.orders:
        if not matches.is_met(request) and (not request.acts or request.acts & _OPEN_ENDED):
            _place(request, matches, context)
    for task in context.tasks:
        known = all(item.kind in context.earlier.kinds for item in task.items) or task.thing.ids
        if (
            task not in matches.asked
            and (known or not matches.orders)
            and _was_asked(task, context)
        ):
            matches.asked.add(task)


def _was_asked(task: Task, context: Context) -> bool:
    earlier = context.earlier
    if not earlier.acts:  # it was a follow-up itself, or a routine
        return True
    states = {TREATMENTS.get(t.tags.get(Tag.STATE, "")) for t in earlier.tokens}  # type: ignore[call-overload]
    return bool(earlier.acts & _ASKING[task.verb]) or task.verb in states or task.implied


def _place(request: Request, matches: Matches, context: Context) -> None:
    phrase = request.phrase
    for task in context.tasks:
        if not _was_asked(task, context):
            continue
        link = next((k for k in request.links if arrives(k, task, context)), None)
        if (phrase.tokens or link) and context.names_all(phrase, task.items, task.thing):
            if task.implied or request not in matches.fits or not phrase.number:
                matches.add(request, Fit(task, phrase if phrase.tokens else None, link), context)
        elif phrase.tokens:
            for items, thing in ((task.places, task.place), (task.means, task.action.means)):
                if named := [item for item in items if context.names(phrase, item, thing)]:
                    context.bind(phrase, named)
                    matches.met_by_steps.add(request)
        elif request.links:
            matches.add(request, Fit(task, phrase), context)
