"""A correction, or "the potato as well", takes the rest of its words from earlier turns."""

from console.english.grammar.requests import Request
from console.english.vocabulary import LooseVerb
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.destinations import arrives
from console.gate.check.pairing.fulfilment import Fit
from console.gate.check.pairing.matching import Matches
from parser.meaning import Amendment
from robot_sim.language.program import NO_KIND
from robot_sim.language.verbs import MADE_BY

_OPEN_ENDED = {LooseVerb.USE, LooseVerb.MAKE, LooseVerb.WANT}


def complete(matches: Matches, context: CheckContext) -> None:
    """The parser gave only one part. The rest comes from the command before, and needs no words."""
    if not isinstance(context.said, Amendment):
        return
    for request in matches.orders:
        if not matches.is_met(request) and (not request.acts or request.acts & _OPEN_ENDED):
            _place(request, matches, context)
    part, phrases = context.said.thing, [p for r in matches.requests for p in r.phrases]
    if part.head in NO_KIND or any(p.name and context.names_head(p, part) for p in phrases):
        made_up = {MADE_BY[s] for s in part.states if not any(s in p.states for p in phrases)}
        matches.asked.update(task for task in context.tasks if task.verb not in made_up)


def _place(request: Request, matches: Matches, context: CheckContext) -> None:
    phrase = request.phrase
    for task in context.tasks:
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
