"""Whether one task is what one request asks for."""

from dataclasses import dataclass, replace

from console.english.grammar.phrases import Link, Phrase
from console.english.grammar.requests import INTO, Request
from console.english.vocabulary import Act, LooseVerb, Tag
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.destinations import all_have, destination, is_put_down
from console.gate.check.pairing.tasks import Task
from robot_sim.language.program import ANYTHING, ME
from robot_sim.language.verbs import State, Verb
from robot_sim.planning.treatments import is_kettle
from robot_sim.world.kinds import Trait
from robot_sim.world.state import Item

# Besides a verb's own words, these ask for it whatever else is said.
_ALSO: dict[Verb, set[Act]] = {
    Verb.PICK: {LooseVerb.CARRY, Verb.EXAMINE},
    Verb.GIVE: {LooseVerb.WANT},
}
MOVING = frozenset(
    {Verb.PUT, LooseVerb.CARRY, LooseVerb.WANT, Verb.GIVE, Verb.PUT_BACK, Verb.PUT_AWAY}
)
_POURING = frozenset({Verb.POUR, LooseVerb.EMPTY})
_SERVING = frozenset({Verb.POUR, LooseVerb.MAKE, LooseVerb.WANT, Verb.GIVE})


@dataclass(frozen=True)
class Fit:
    """How the words line up with a task."""

    task: Task
    phrase: Phrase | None  # the words for its thing
    link: Link | None = None  # the words for its place
    place: Phrase | None = None  # the same, where they are the verb's object: "water the plant"
    source: Link | None = None  # "fill it with wine"


def fit(request: Request, task: Task, context: CheckContext) -> Fit | None:
    if task.verb is Verb.GO:
        return _going(request, task, context)
    if _is_about(request.phrase, task, context) and (found := _direct(request, task, context)):
        return found
    return _indirect(request, task, context) or _in_its_holder(request, task, context)


def _in_its_holder(request: Request, task: Task, context: CheckContext) -> Fit | None:
    """ "Put the spoon in the cup on the table" may move the cup, with the spoon in it."""
    inside = task.thing.containing
    if not inside or not context.names_head(request.phrase, inside):
        return None
    if all_have(task.places, Trait.BIN, context) and not context.kinds_only:
        return None  # "bin the egg in the bowl" spares the bowl
    for link in request.links:
        if link.relation in (*INTO, "using") and _is_about(link.phrase, task, context):
            others = tuple(other for other in request.links if other is not link)
            found = _direct(replace(request, phrase=link.phrase, links=others), task, context)
            return found and replace(found, source=link)
    return None


def _is_about(phrase: Phrase, task: Task, context: CheckContext) -> bool:
    if not task.items:  # its "all" fitted nothing
        return context.names_head(phrase, task.thing)
    return context.names_all(phrase, task.items, task.thing)


def _going(request: Request, task: Task, context: CheckContext) -> Fit | None:
    verb, own = request.clause.verb, request.phrase
    if request.acts and not request.acts & {Verb.GO, LooseVerb.WANT}:
        return None
    if task.thing.head == ME and not request.links and not own.tokens:
        coming = verb and verb.text.startswith("com")
        return Fit(task, None) if coming or request.clause.recipient else None
    if own.tokens:
        approaches = verb and (Tag.APPROACH in verb or verb.gerund)
        return Fit(task, own) if approaches and _is_about(own, task, context) else None
    link = next((link for link in request.links if _is_about(link.phrase, task, context)), None)
    return Fit(task, link.phrase, source=link) if link else None


def _direct(request: Request, task: Task, context: CheckContext) -> Fit | None:
    """The verb's object is the task's thing."""
    acts, phrase = request.acts, request.phrase
    if task.verb in (Verb.PUT, Verb.POUR):
        return _placing(request, task, context)
    link = destination(request, task, context) if not acts or acts & {*MOVING, Verb.PICK} else None
    if link and (task.verb in (Verb.GIVE, Verb.PUT_BACK, Verb.PUT_AWAY)):
        return Fit(task, phrase, link)
    if task.verb is Verb.PICK and Verb.GIVE in acts and Verb.PICK not in acts and not request.links:
        return None  # to bring is more than to pick up
    asked = acts & {task.verb, *_ALSO.get(task.verb, ())} or _asked_in_other_words(
        request, task, context
    )
    return Fit(task, phrase) if asked else None


def _asked_in_other_words(request: Request, task: Task, context: CheckContext) -> bool:
    acts, kind = request.acts, context.world.kind(task.items[0]) if task.items else None
    match task.verb:
        case Verb.GIVE | Verb.PICK:
            return not acts and not task.implied and not context.follows_up
        case Verb.HEAT:
            boils = Verb.SWITCH_ON in acts and kind is not None and is_kettle(kind)
            return boils or (LooseVerb.MAKE in acts and State.HOT in request.phrase.states)
        case Verb.SWITCH_ON:
            taps = kind is not None and Trait.TAP in kind and bool(acts & {Verb.FILL, Verb.OPEN})
            return taps or (Verb.HEAT in acts and kind is not None and is_kettle(kind))
        case Verb.SWITCH_OFF:
            return kind is not None and Trait.TAP in kind and Verb.CLOSE in acts
        case Verb.DROP:  # "put it on the floor", if that does it no harm
            floor = any(Tag.FLOOR in k.phrase.head and k.relation in INTO for k in request.links)
            return Verb.PUT in acts and floor and not context.steps.plan.losses
        case Verb.FILL:
            return Verb.SWITCH_ON in acts and kind is not None and Trait.TAP in kind
        case _:
            return False


def _placing(request: Request, task: Task, context: CheckContext) -> Fit | None:
    acts, phrase, pours = request.acts, request.phrase, task.verb is Verb.POUR
    liquid = pours and bool(phrase.liquid or Tag.ANY_LIQUID in phrase.head)
    moves = not acts or bool(acts & (MOVING | {LooseVerb.DISCARD, Verb.DROP}))
    able = bool(acts & _POURING or (liquid and moves)) if pours else moves or Verb.POUR in acts
    if acts == {LooseVerb.DISCARD} and not all_have(
        task.places, Trait.DRAIN if pours else Trait.BIN, context
    ):
        return None
    if able and (link := destination(request, task, context)):
        return Fit(task, phrase, link)
    if pours:
        emptied = acts & _POURING or (liquid and LooseVerb.DISCARD in acts)
        if liquid and acts & _SERVING and _is_a_drink(request, task.places, context):
            return Fit(task, phrase)
        is_wasted = all_have(task.places, Trait.DRAIN, context) and not request.clause.recipient
        return Fit(task, phrase) if emptied and is_wasted else None
    if LooseVerb.DISCARD in acts and all_have(task.places, Trait.BIN, context):
        return Fit(task, phrase)
    if Verb.CHILL in acts and all_have(task.places, Trait.COOLER, context):
        return Fit(task, phrase)
    return Fit(task, phrase) if is_put_down(request, task, context) else None


def _is_a_drink(request: Request, vessels: tuple[Item, ...], context: CheckContext) -> bool:
    """ "Pour me some wine" and "make a coffee" leave the cup to the robot."""
    for_me = (
        request.clause.recipient
        or request.acts & {LooseVerb.MAKE, LooseVerb.WANT}
        or request.phrase.indefinite
    )
    cups = all("drinkware" in context.world.kind(item).groups for item in vessels)
    return bool(for_me and cups and vessels) and not any(k.relation in INTO for k in request.links)


def _indirect(request: Request, task: Task, context: CheckContext) -> Fit | None:
    """The verb's object is the task's place, its source or its liquid."""
    acts, phrase = request.acts, request.phrase
    match task.verb:
        case Verb.POUR if context.names_all(phrase, task.places, task.place):
            return _pouring_into(request, task, context)
        case Verb.FILL if phrase.liquid and phrase.liquid in poured_by(task, context):
            return _filling_with(request, task, context)
        case Verb.SWITCH_ON | Verb.SWITCH_OFF if phrase.liquid:  # "turn on the water"
            asked = acts & {task.verb, LooseVerb.MAKE}
            return Fit(task, None) if asked and phrase.liquid in poured_by(task, context) else None
        case Verb.HEAT if phrase.liquid == "water" and Verb.HEAT in acts:  # "boil some water"
            boils = task.items and all(is_kettle(context.world.kind(item)) for item in task.items)
            return Fit(task, None) if boils else None
        case Verb.PUT | Verb.PUT_AWAY:
            return _clearing(request, task, context) or _loading(request, task, context)
        case _:
            return None


def _clearing(request: Request, task: Task, context: CheckContext) -> Fit | None:
    """ "Empty the drawer onto the table" and "clear the bed" name where the things come from."""
    thing, acts = task.thing, request.acts
    everything = thing.head == ANYTHING and (thing.every or thing.ids)
    if not (everything and thing.source and context.names_head(request.phrase, thing.source)):
        return None
    if task.verb is Verb.PUT_AWAY:
        return Fit(task, None) if acts & {LooseVerb.EMPTY, Verb.PUT_AWAY} else None
    link = destination(request, task, context)
    return Fit(task, None, link) if link and LooseVerb.EMPTY in acts else None


def _loading(request: Request, task: Task, context: CheckContext) -> Fit | None:
    """ "Fill the box with the candles" names the place first."""
    if Verb.FILL not in request.acts or not context.names_all(request.phrase, task.places):
        return None
    links = (link for link in request.links if link.relation == "with" and not link.phrase.liquid)
    source = next((link for link in links if _is_about(link.phrase, task, context)), None)
    return Fit(task, source.phrase, place=request.phrase, source=source) if source else None


def _pouring_into(request: Request, task: Task, context: CheckContext) -> Fit | None:
    links = (link for link in request.links if link.relation in ("with", "from", "using"))
    source = next((link for link in links if _is_about(link.phrase, task, context)), None)
    if source and request.acts & {Verb.FILL, LooseVerb.WATER, *_SERVING}:
        return Fit(task, source.phrase, place=request.phrase, source=source)
    if Verb.POUR in request.acts and _is_a_drink(
        request, task.places, context
    ):  # "pour me a glass"
        return Fit(task, None, place=request.phrase) if context.settled_pronoun else None
    waters = LooseVerb.WATER in request.acts and all(item.liquid == "water" for item in task.items)
    return Fit(task, None, place=request.phrase) if waters else None


def _filling_with(request: Request, task: Task, context: CheckContext) -> Fit | None:
    if request.acts and not request.acts & {*_SERVING, *MOVING, Verb.SWITCH_ON}:
        return None
    if _is_a_drink(request, task.items, context):
        return Fit(task, request.phrase)
    links = (link for link in request.links if link.relation in INTO)
    link = next((link for link in links if _is_about(link.phrase, task, context)), None)
    return Fit(task, link.phrase, source=link) if link else None


def poured_by(task: Task, context: CheckContext) -> set[str | None]:
    """The liquids that a filling uses."""
    return {_gives(item, context) for item in task.means or task.items}


def _gives(item: Item, context: CheckContext) -> str | None:
    kind = context.world.kind(item)
    return kind.entry.dispenses or ("water" if Trait.TAP in kind else item.liquid)
