"""Whether the words for a place say where a task takes its thing."""

from console.english.grammar.phrases import Link
from console.english.grammar.requests import BESIDE, INTO, Request
from console.english.vocabulary import Tag
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.tasks import Task
from robot_sim.language.program import ANYWHERE, Relation, Thing
from robot_sim.language.verbs import Verb
from robot_sim.planning import selection
from robot_sim.world.kinds import Trait
from robot_sim.world.state import Item

_NEAR = {Relation.NEXT_TO, Relation.NEAREST}


def all_have(items: tuple[Item, ...], trait: Trait, context: CheckContext) -> bool:
    return bool(items) and all(trait in context.world.kind(item) for item in items)


def is_put_down(request: Request, task: Task, context: CheckContext) -> bool:
    if not request.acts & {Verb.PUT, Verb.DROP} or task.implied or not task.place:
        return False
    if context.kinds_only and not task.place.every:
        is_a_place = not any(context.world.kind(item).portable for item in task.places)
        return (is_a_place and not all_have(task.places, Trait.BIN, context)) and not any(
            link.relation in INTO and link.phrase.name and Tag.PART not in link.phrase.head
            for link in [link for link in request.links if link.relation != "with"][:1]
        )
    placed = any(k.relation != "from" and not k.describes for k in request.every_link)
    return task.place.head == ANYWHERE and not task.place.relation and not placed


def destination(request: Request, task: Task, context: CheckContext) -> Link | None:
    links = [link for link in request.every_link if not link.describes]
    links.sort(key=lambda link: link.phrase.is_reference and not link.phrase.antecedents)
    return next((link for link in links if arrives(link, task, context)), None)


def arrives(link: Link, task: Task, context: CheckContext) -> bool:
    if task.verb is Verb.GIVE:
        return link.phrase.pronoun in ("me", "here") and link.relation in ("to", "for", "at", "in")
    if link.relation in (*BESIDE, "with"):
        return _is_beside(link, task, context)
    kinds = (context.world.kind(item) for item in task.places)
    under_a_spout = link.relation == "under" and all(
        Trait.TAP in k or k.entry.dispenses for k in kinds
    )
    return (under_a_spout or link.relation in INTO) and _is_there(link, task, context)


def _is_there(link: Link, task: Task, context: CheckContext) -> bool:
    phrase, place = link.phrase, task.place
    if phrase.pronoun == "anywhere":
        return place is not None and place.head == ANYWHERE
    near = place.landmark if place and place.relation in _NEAR else None
    if near and link.relation in ("to", "at") and context.names_head(phrase, near):
        return True
    if place and (not task.items or selection.is_floor(context.world, place)):
        return context.names_head(phrase, place)
    if context.kinds_only and not (phrase.tokens or phrase.antecedents):
        return not all_have(task.places, Trait.BIN, context)
    return context.names_all(phrase, task.places, place)


def _is_beside(link: Link, task: Task, context: CheckContext) -> bool:
    place, relation = task.place, Relation("next_to" if link.relation == "with" else link.relation)
    if place and place.landmark:
        same = same_relation(place, relation)
        return same and context.names_head(link.phrase, place.landmark) and place.head == ANYWHERE
    return False


def same_relation(thing: Thing, relation: Relation) -> bool:
    return thing.relation is relation or {thing.relation, relation} <= _NEAR
