"""Requests that need no task of their own, because the plan meets them on its way.

"Open the fridge, take the egg, put it in the microwave and turn it on" is one heating.
"""

from collections.abc import Callable, Iterator

from console.english.grammar.requests import Request
from console.english.vocabulary import Act, LooseVerb, Tag
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.fulfilment import MOVING, fit
from console.gate.check.pairing.implications import (
    APPLIED,
    into_means,
    is_described,
    is_device,
    spelled_out,
)
from console.gate.check.pairing.matching import Matches
from console.gate.check.pairing.tasks import Task
from robot_sim.language.verbs import Verb
from robot_sim.world.state import Item
from robot_sim.world.steps import Door, Switch


def match_steps(matches: Matches, context: CheckContext) -> None:
    for task in context.tasks:
        if task not in matches.asked:
            spelled_out(task, matches, context)
    for request in matches.orders:
        if not matches.is_met(request) and _Steps(request, matches, context).include_it():
            matches.met_by_steps.add(request)
    for task in reversed(context.tasks):
        if task not in matches.asked and is_described(task, matches, context):
            matches.asked.add(task)


class _Steps:
    """Whether the plan does what a request asks in the course of something else."""

    def __init__(self, request: Request, matches: Matches, context: CheckContext) -> None:
        self._request, self._matches, self._context = request, matches, context
        self._phrase, self._later = request.phrase, matches.after(request)

    def include_it(self) -> bool:
        tests: dict[Act, Callable[[], bool]] = {
            Verb.GO: self._goes,
            Verb.PICK: self._takes,
            Verb.PUT_AWAY: self._takes_away,
            Verb.PUT_BACK: self._takes_away,
            LooseVerb.USE: self._uses,
            Verb.PUT: self._puts,
            LooseVerb.CARRY: self._carries,
            Verb.OPEN: lambda: self._sets(Door, True),
            Verb.CLOSE: lambda: self._sets(Door, False),
            Verb.SWITCH_ON: lambda: self._sets(Switch, True),
            Verb.SWITCH_OFF: lambda: self._sets(Switch, False),
            Verb.FILL: self._rinses,
            LooseVerb.EMPTY: self._rinses,
            Verb.POUR: self._rinses,
            LooseVerb.KEEP: self._keeps,
            LooseVerb.WANT: self._only_explains,
            LooseVerb.MAKE: lambda: (
                bool(self._phrase.states) and self._phrase in self._context.bound
            ),
        }
        acts = self._request.acts
        if not acts:  # "the egg: throw it away"
            return self._phrase in self._context.bound
        said_twice = self._repeats() or self._restates()
        return said_twice or any(test() for act, test in tests.items() if act in acts)

    def _tasks(self) -> Iterator[Task]:
        context = self._context
        return (d for d in context.tasks if context.names_all(self._phrase, d.items, d.thing))

    def _bind(self, items: list[Item] | tuple[Item, ...]) -> bool:
        if items and self._phrase not in self._context.bound:
            self._context.bind(self._phrase, self._context.looking_so(self._phrase, items) or items)
        return bool(items)

    def _repeats(self) -> bool:
        """ "Microwave it to warm it up" says one thing twice."""
        treats = self._request.acts & {Verb.HEAT, Verb.CHILL, Verb.WASH, Verb.SLICE}
        same = (fits for other, fits in self._matches.fits.items() if other.acts & treats)
        tasks = {found.task for fits in same for found in fits}
        fresh = (
            self._phrase.says(Tag.OTHER) or self._phrase.indefinite or self._phrase.pronoun == "one"
        )
        return not fresh and any(self._bind(task.items) for task in self._tasks() if task in tasks)

    def _restates(self) -> bool:
        """ "Come and stand by me" and "water off, close the tap" each ask for one thing."""
        request, orders = self._request, self._matches.orders
        at, phrase = orders.index(request), self._phrase
        if phrase.says(Tag.OTHER) or phrase.indefinite or phrase.pronoun == "one":
            return False
        beside = (o for o in orders[max(at - 1, 0) : at + 2] if o.clause is not request.clause)
        for task in (found.task for other in beside for found in self._matches.fits.get(other, ())):
            if found := fit(request, task, self._context):
                self._matches.add(request, found, self._context)
                return True
        return False

    def _goes(self) -> bool:
        request, context = self._request, self._context
        phrases = [p for p in (self._phrase, *(k.phrase for k in request.links)) if p.tokens]
        if context.kinds_only:
            return len(self._matches.orders) > 1 and (
                not self._phrase.tokens or not self._is_portable()
            )
        if request.clause.extras or not self._later:
            return False
        if phrases and phrases[0].pronoun in ("here", "me"):
            return any(task.verb is Verb.GIVE for task in context.tasks)
        visited = [i for i in context.steps.visited if phrases and context.names(phrases[0], i)]
        if visited:
            context.bind(phrases[0], context.looking_so(phrases[0], visited) or visited)
        return not phrases or bool(visited)

    def _is_portable(self) -> bool:
        kinds = self._context.world.room.kinds
        return any(kinds[key].portable for key in self._context.kinds(self._phrase) if key in kinds)

    def _takes(self) -> bool:
        context, phrase = self._context, self._phrase
        # In "take the knife and a slice to the table", the knife is more than a tool.
        if any(other.clause is not self._request.clause for other in self._later) and self._uses():
            return True
        if self._later and phrase in context.bound and not phrase.is_reference:
            return True
        holders = [
            i for d in context.tasks if d.implied for i in d.places if context.names(phrase, i)
        ]
        if self._later and holders:
            return self._bind(holders)
        for task in self._tasks():
            goes_on = any(
                f.task is task for r in self._later for f in self._matches.fits.get(r, ())
            )
            ends_so = all(context.steps.ends_holding(item) for item in task.items)
            if goes_on or ends_so or (task.verb is Verb.CHILL and context.kinds_only):
                return self._bind(task.items)
        return False

    def _takes_away(self) -> bool:
        """ "Take it away and wash it"."""
        verb = self._request.clause.verb
        return verb is not None and verb.text == "take" and bool(self._later) and self._takes()

    def _uses(self) -> bool:
        context = self._context
        tools = [t for d in context.tasks for t in (*d.means, *d.places * (d.verb is Verb.EXAMINE))]
        return self._bind([tool for tool in tools if context.names(self._phrase, tool)])

    def _puts(self) -> bool:
        """Into the appliance that treats it, or onto the table on which it is cut."""
        for task in self._tasks():
            is_asked = task in self._matches.asked and task.verb in APPLIED
            unplaced = self._context.kinds_only and self._later  # "on the shelf", of the fridge
            if self._comes_after(task):
                continue
            if is_asked and (unplaced or into_means(self._request, task, self._context)):
                return self._bind(task.items)
        return False

    def _comes_after(self, task: Task) -> bool:
        """In "wash the cup and fill it", the filling is no part of the washing."""
        matches, request = self._matches, self._request
        if self._context.kinds_only or request.clause.cause:  # "by putting it in the microwave"
            return False
        explained = any(Verb.SWITCH_ON in other.acts for other in self._later)
        return not explained and any(
            found.task is task and not other.acts & MOVING
            for other in matches.before(request)
            for found in matches.fits.get(other, ())
        )

    def _carries(self) -> bool:
        context, links = self._context, self._request.links
        if not self._later or not any(link.relation == "to" for link in links):
            return False
        there = context.kinds_only or any(
            context.names(link.phrase, item) for link in links for item in context.steps.visited
        )
        return there and self._takes()

    def _sets(self, kind: type[Door] | type[Switch], wanted: bool) -> bool:
        context = self._context
        for item in context.world:
            if not is_device(self._phrase, item, context):
                continue
            settings = context.steps.settings(item, kind)
            if wanted in settings and (
                settings[-1] == wanted or self._later or self._is_means(item)
            ):
                return (
                    self._bind([item])
                    if self._phrase.name and not self._phrase.name.liquid
                    else True
                )
        # There, everything lies on the floor, and so no door is in the way.
        handled = any(other.acts - {Verb.OPEN, Verb.CLOSE, Verb.GO} for other in self._matches.fits)
        return context.kinds_only and kind is Door and handled

    def _is_means(self, item: Item) -> bool:
        applied = (task for task in self._context.tasks if task.verb in APPLIED)
        using = (task for task in applied if item in task.means and not self._comes_after(task))
        return Verb.SWITCH_ON in self._request.acts and any(using)

    def _only_explains(self) -> bool:
        """ "I need the mug, wash it" and "open it, I need them" want no more than the other order."""
        spoken_of = self._phrase.is_reference or self._phrase in self._context.bound
        return spoken_of and bool(self._matches.fits) and not self._request.links

    def _rinses(self) -> bool:
        washed = (task for task in self._tasks() if task.verb is Verb.WASH)
        asked = (t for t in washed if t in self._matches.asked and not self._comes_after(t))
        return any(self._bind(task.items) for task in asked)

    def _keeps(self) -> bool:
        """ "Leave the mug" is met by leaving it, and "leave it there" by not moving it again."""
        request, context = self._request, self._context
        if Verb.PUT in request.acts and any(link.phrase.name for link in request.links):
            return False
        if request.phrase.is_reference and not request.phrase.adjectives:
            return bool(request.clause.waits or request.links)
        touched = {item.id for task in context.tasks for item in task.items}
        return not any(item.id in touched for item in context.named_by(self._phrase))
