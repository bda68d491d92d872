"""Pairs requests with tasks. What is left over on either side is for others to object to."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from console.english.grammar.clauses import Mood
from console.english.grammar.phrases import Phrase
from console.english.grammar.requests import Request
from console.english.vocabulary import LooseVerb, Tag
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.fulfilment import Fit, fit
from console.gate.check.pairing.tasks import Task
from robot_sim.language.verbs import Verb


@dataclass
class Matches:
    requests: Sequence[Request]
    fits: dict[Request, list[Fit]] = field(default_factory=dict)
    asked: set[Task] = field(default_factory=set)
    met_by_steps: set[Request] = field(default_factory=set)  # done in the course of another task

    @property
    def orders(self) -> list[Request]:
        return [request for request in self.requests if request.mood is Mood.ORDER]

    def is_met(self, request: Request) -> bool:
        return request in self.fits or request in self.met_by_steps

    def after(self, request: Request) -> list[Request]:
        later = self.requests[self.requests.index(request) + 1 :]
        return [other for other in later if other.mood is Mood.ORDER]

    def before(self, request: Request) -> Sequence[Request]:
        return self.requests[: self.requests.index(request)]

    def add(self, request: Request, found: Fit, context: CheckContext) -> None:
        self.fits.setdefault(request, []).append(found)
        self.asked.add(found.task)
        if found.phrase:
            context.bind(found.phrase, found.task.items)
        place = found.place or (found.link.phrase if found.link else None)
        if place and context.names_all(place, found.task.places, found.task.place):
            context.bind(place, found.task.places)


def match(requests: Sequence[Request], context: CheckContext) -> Matches:
    matches = Matches(requests)
    for request in requests:
        if request.mood is Mood.ORDER and not _only_leads_on(request, matches):
            _pair(request, matches, context)
    for request in requests:
        if request.mood is Mood.PURPOSE:
            _pair_purpose(request, matches, context)
        elif request.mood is Mood.ORDER and request not in matches.fits:
            _pair(request, matches, context)
    for task in context.tasks:  # one request may both fill a holder and move it
        if task.thing.containing and task not in matches.asked:
            found = [(r, fitting) for r in matches.orders if (fitting := fit(r, task, context))]
            if found:
                matches.add(*found[-1], context)
    return matches


def _only_leads_on(request: Request, matches: Matches) -> bool:
    """In "get the mug and bring it here", the bringing is the second verb's to claim."""
    later = (root for other in matches.after(request) for root in other.phrase.antecedents)
    placed = any(link.relation in ("to", "into") for link in request.links)
    takes = (
        bool(request.acts & {Verb.PICK, LooseVerb.WANT})
        and not placed
        and not request.clause.recipient
    )
    return (takes or not request.acts) and request.phrase in later


def _pair(request: Request, matches: Matches, context: CheckContext) -> None:
    free = (task for task in context.tasks if task not in matches.asked)
    found = [fitting for task in free if (fitting := fit(request, task, context))]
    if not found:
        return
    phrase = request.phrase
    start = max(
        (f.task.index for r in matches.before(request) for f in matches.fits.get(r, ())), default=0
    )
    found.sort(
        key=lambda f: (
            not _looks_right(phrase, f.task, context),
            not f.task.needed,
            f.task.index < start,
        )
    )
    taken: set[str] = set()
    for fitting in found if is_several(phrase) else found[:1]:
        alike = fitting.task.verb is found[0].task.verb and (
            not taken or _looks_right(phrase, fitting.task, context)
        )
        enough = phrase.number is not None and len(taken) >= phrase.number
        if alike and not enough and not taken & {*fitting.task.keys}:
            matches.add(request, fitting, context)
            taken.update(fitting.task.keys)


def is_several(phrase: Phrase) -> bool:
    if phrase.number is not None:
        return phrase.number > 1
    if not phrase.tokens:
        return (
            any(is_several(other) for other in phrase.antecedents) or len(phrase.antecedents) != 1
        )
    return phrase.plural or phrase.says(Tag.EVERY) or phrase.says(Tag.VAGUE) or is_mass(phrase)


def is_mass(phrase: Phrase) -> bool:
    """ "The fruit" may be one piece or all of it, and so may the "it" that follows."""
    if phrase.pronoun == "it":
        return any(is_several(other) for other in phrase.antecedents)
    return (Tag.MASS in phrase.head and not phrase.indefinite) or phrase.pronoun == "anything"


def _looks_right(phrase: Phrase, task: Task, context: CheckContext) -> bool:
    return len(context.looking_so(phrase, task.items)) == len(task.items)


def _pair_purpose(request: Request, matches: Matches, context: CheckContext) -> None:
    """A purpose counts as asked for only where the order before it sets it going."""
    before = [other for other in matches.before(request) if other.mood is Mood.ORDER]
    for task in context.tasks:
        started = before and task not in matches.asked and _starts(before[-1], task, context)
        if started and (found := fit(request, task, context)):
            matches.add(request, found, context)
            return


def _starts(request: Request, task: Task, context: CheckContext) -> bool:
    """It sets the task going, as "put it in the fridge" does in "put it in the fridge to chill"."""
    if Verb.SWITCH_ON not in request.acts:
        return any(context.names(k.phrase, tool) for k in request.links for tool in task.means)
    inside = context.kinds_only or all(
        {*task.means} & {*context.world.holders(item)} for item in task.items
    )
    tools = task.places if task.verb is Verb.EXAMINE else task.means * inside
    return any(context.names(request.phrase, tool) for tool in tools)
