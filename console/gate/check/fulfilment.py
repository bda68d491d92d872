"""Whether one deed is what one request asks for."""

from dataclasses import dataclass, replace

from console.gate.check.context import Context
from console.gate.check.deeds import Deed
from console.gate.check.phrases import Link, Phrase
from console.gate.check.requests import BESIDE, INTO, Request
from console.gate.check.vocabulary import Act, Tag
from robot_sim.language.program import ANYWHERE, ME, Relation, State, Verb
from robot_sim.planning.treatments import is_kettle
from robot_sim.world.kinds import Trait
from robot_sim.world.state import Item

# The acts that ask for a verb, whatever else is said.
PLAIN = {
    Verb.PICK: {Act.PICK, Act.CARRY, Act.EXAMINE},
    Verb.GIVE: {Act.GIVE, Act.WANT},
    Verb.DROP: {Act.DROP},
    Verb.SLICE: {Act.SLICE},
    Verb.HEAT: {Act.HEAT},
    Verb.CHILL: {Act.CHILL},
    Verb.WASH: {Act.WASH},
    Verb.FILL: {Act.FILL},
    Verb.OPEN: {Act.OPEN},
    Verb.CLOSE: {Act.CLOSE},
    Verb.SWITCH_ON: {Act.SWITCH_ON},
    Verb.SWITCH_OFF: {Act.SWITCH_OFF},
    Verb.EXAMINE: {Act.EXAMINE},
    Verb.PUT_BACK: {Act.PUT_BACK},
    Verb.PUT_AWAY: {Act.PUT_AWAY},
}
MOVING = frozenset({Act.PUT, Act.CARRY, Act.WANT, Act.GIVE, Act.PUT_BACK, Act.PUT_AWAY})
_POURING = frozenset({Act.POUR, Act.EMPTY})
_SERVING = frozenset({Act.POUR, Act.MAKE, Act.WANT, Act.GIVE})
_NEAR = {Relation.NEXT_TO, Relation.NEAREST}


@dataclass(frozen=True)
class Fit:
    """How the words line up with a deed."""

    deed: Deed
    phrase: Phrase | None  # the words for its thing
    link: Link | None = None  # the words for its place
    place: Phrase | None = None  # the same, where they are the verb's object: "water the plant"
    source: Link | None = None  # "fill it with wine"


def fit(request: Request, deed: Deed, context: Context) -> Fit | None:
    if deed.verb is Verb.GO:
        return _going(request, deed, context)
    if _is_about(request.phrase, deed, context) and (found := _direct(request, deed, context)):
        return found
    return _indirect(request, deed, context) or _in_its_holder(request, deed, context)


def _in_its_holder(request: Request, deed: Deed, context: Context) -> Fit | None:
    """ "Put the spoon in the cup on the table" may move the cup, with the spoon in it."""
    inside = deed.thing.containing
    if not inside or not context.names_head(request.phrase, inside):
        return None
    for link in request.links:
        if link.relation in (*INTO, "using") and _is_about(link.phrase, deed, context):
            others = [other for other in request.links if other is not link]
            found = _direct(replace(request, phrase=link.phrase, links=others), deed, context)
            return found and replace(found, source=link)
    return None


def _is_about(phrase: Phrase, deed: Deed, context: Context) -> bool:
    if not deed.items:  # its "all" fitted nothing
        return context.names_head(phrase, deed.thing)
    return context.names_all(phrase, deed.items, deed.thing)


def _going(request: Request, deed: Deed, context: Context) -> Fit | None:
    verb, own = request.clause.verb, request.phrase
    if request.acts and not request.acts & {Act.GO, Act.WANT}:
        return None
    if deed.thing.head == ME and not request.links and not own.tokens:
        coming = verb and verb.text.startswith("com")
        return Fit(deed, None) if coming or request.clause.recipient else None
    if own.tokens:
        approaches = verb and (Tag.APPROACH in verb or verb.gerund)
        return Fit(deed, own) if approaches and _is_about(own, deed, context) else None
    link = next((link for link in request.links if _is_about(link.phrase, deed, context)), None)
    return link and Fit(deed, link.phrase, source=link)


def _direct(request: Request, deed: Deed, context: Context) -> Fit | None:
    """The verb's object is the deed's thing."""
    acts, phrase = request.acts, request.phrase
    if deed.verb in (Verb.PUT, Verb.POUR):
        return _placing(request, deed, context)
    link = _destination(request, deed, context) if not acts or acts & {*MOVING, Act.PICK} else None
    if link and (deed.verb in (Verb.GIVE, Verb.PUT_BACK, Verb.PUT_AWAY)):
        return Fit(deed, phrase, link)
    if deed.verb is Verb.PICK and Act.GIVE in acts and Act.PICK not in acts and not request.links:
        return None  # to bring is more than to pick up
    asked = acts & PLAIN[deed.verb] or _asked_in_other_words(request, deed, context)
    return Fit(deed, phrase) if asked else None


def _asked_in_other_words(request: Request, deed: Deed, context: Context) -> bool:
    acts, kind = request.acts, context.world.kind(deed.items[0]) if deed.items else None
    match deed.verb:
        case Verb.GIVE | Verb.PICK:
            return not acts and not deed.implied and not context.follows_up
        case Verb.HEAT:
            boils = Act.SWITCH_ON in acts and kind is not None and is_kettle(kind)
            return boils or (Act.MAKE in acts and State.HOT in request.phrase.states)
        case Verb.SWITCH_ON:
            taps = kind is not None and Trait.TAP in kind and bool(acts & {Act.FILL, Act.OPEN})
            return taps or (Act.HEAT in acts and kind is not None and is_kettle(kind))
        case Verb.SWITCH_OFF:
            return kind is not None and Trait.TAP in kind and Act.CLOSE in acts
        case Verb.FILL:
            return Act.SWITCH_ON in acts and kind is not None and Trait.TAP in kind
        case _:
            return False


def _placing(request: Request, deed: Deed, context: Context) -> Fit | None:
    acts, phrase, pours = request.acts, request.phrase, deed.verb is Verb.POUR
    liquid = pours and (phrase.name and phrase.name.liquid or Tag.ANY_LIQUID in phrase.head)
    moves = not acts or bool(acts & (MOVING | {Act.DISCARD, Act.DROP}))
    able = bool(acts & _POURING or (liquid and moves)) if pours else moves or Act.POUR in acts
    if acts == {Act.DISCARD} and not _all_have(
        deed.places, Trait.DRAIN if pours else Trait.BIN, context
    ):
        return None
    if able and (link := _destination(request, deed, context)):
        return Fit(deed, phrase, link)
    if pours:
        emptied = acts & _POURING or (liquid and Act.DISCARD in acts)
        if liquid and acts & _SERVING and _is_a_drink(request, deed.places, context):
            return Fit(deed, phrase)
        return (
            Fit(deed, phrase) if emptied and _all_have(deed.places, Trait.DRAIN, context) else None
        )
    if Act.DISCARD in acts and _all_have(deed.places, Trait.BIN, context):
        return Fit(deed, phrase)
    if Act.CHILL in acts and _all_have(deed.places, Trait.COOLER, context):
        return Fit(deed, phrase)
    return Fit(deed, phrase) if _is_put_down(request, deed, context) else None


def _is_a_drink(request: Request, vessels: tuple[Item, ...], context: Context) -> bool:
    """ "Pour me some wine" and "make a coffee" leave the cup to the robot."""
    for_me = (
        request.clause.recipient or request.acts & {Act.MAKE, Act.WANT} or request.phrase.indefinite
    )
    cups = all("drinkware" in context.world.kind(item).groups for item in vessels)
    return bool(for_me and cups and vessels) and not any(k.relation in INTO for k in request.links)


def _all_have(items: tuple[Item, ...], trait: Trait, context: Context) -> bool:
    return bool(items) and all(trait in context.world.kind(item) for item in items)


def _is_put_down(request: Request, deed: Deed, context: Context) -> bool:
    if not request.acts & {Act.PUT, Act.DROP} or deed.implied or not deed.place:
        return False
    if context.kinds_only:
        return not _all_have(deed.places, Trait.BIN, context) and not any(
            link.relation in INTO and link.phrase.name and Tag.PART not in link.phrase.head
            for link in request.links[:1]
        )
    placed = any(k.relation != "from" and not k.describes for k in request.every_link)
    return deed.place.head == ANYWHERE and not deed.place.relation and not placed


def _destination(request: Request, deed: Deed, context: Context) -> Link | None:
    links = [link for link in request.every_link if not link.describes]
    links.sort(key=lambda link: link.phrase.is_reference and not link.phrase.antecedents)
    return next((link for link in links if arrives(link, deed, context)), None)


def arrives(link: Link, deed: Deed, context: Context) -> bool:
    """The link says where the deed takes its thing."""
    phrase, place = link.phrase, deed.place
    if deed.verb is Verb.GIVE:
        return phrase.pronoun in ("me", "here") and link.relation in ("to", "for", "at", "in")
    if link.relation in (*BESIDE, "with"):
        return _is_beside(link, deed, context)
    if link.relation == "under":
        kinds = [context.world.kind(item) for item in deed.places]
        if not all(Trait.TAP in kind or kind.entry.dispenses for kind in kinds):
            return False
    elif link.relation not in INTO:
        return False
    if phrase.pronoun == "anywhere":
        return place is not None and place.head == ANYWHERE
    if place and place.landmark and link.relation in ("to", "at"):
        if place.relation in _NEAR and context.names_head(phrase, place.landmark):
            return True
    if not deed.items and place:
        return context.names_head(phrase, place)
    if not phrase.tokens and not phrase.antecedents and context.kinds_only:
        return not _all_have(deed.places, Trait.BIN, context)
    return context.names_all(phrase, deed.places, place)


def _is_beside(link: Link, deed: Deed, context: Context) -> bool:
    place, relation = deed.place, Relation("next_to" if link.relation == "with" else link.relation)
    if place and place.landmark:
        same = place.relation is relation or {place.relation, relation} <= _NEAR
        return same and context.names_head(link.phrase, place.landmark) and place.head == ANYWHERE
    return False


def _indirect(request: Request, deed: Deed, context: Context) -> Fit | None:
    """The verb's object is the deed's place, its source or its liquid."""
    acts, phrase = request.acts, request.phrase
    liquid = phrase.name.liquid if phrase.name else None
    if deed.verb is Verb.POUR and context.names_all(phrase, deed.places, deed.place):
        links = (link for link in request.links if link.relation in ("with", "from", "using"))
        source = next((k for k in links if _is_about(k.phrase, deed, context)), None)
        if source and acts & {Act.FILL, Act.POUR, Act.WATER, Act.GIVE, Act.WANT}:
            return Fit(deed, source.phrase, place=phrase, source=source)
        if Act.WATER in acts and all(item.liquid == "water" for item in deed.items):
            return Fit(deed, None, place=phrase)
    if (
        deed.verb is Verb.FILL
        and liquid
        and (not acts or acts & {*_SERVING, *MOVING, Act.SWITCH_ON})
    ):
        if liquid in poured_by(deed, context) and _is_a_drink(request, deed.items, context):
            return Fit(deed, phrase)
        link = next((k for k in request.links if _is_about(k.phrase, deed, context)), None)
        if link and link.relation in INTO and liquid in poured_by(deed, context):
            return Fit(deed, link.phrase, source=link)
    if (
        deed.verb in (Verb.SWITCH_ON, Verb.SWITCH_OFF)
        and liquid
        and acts & PLAIN[deed.verb] | (acts & {Act.MAKE})
    ):
        if liquid in {_gives(item, context) for item in deed.items}:
            return Fit(deed, None)
    if deed.verb is Verb.PUT and deed.thing.source and (Act.EMPTY in acts or _clears(request)):
        link = _destination(request, deed, context)
        if link and context.names_head(phrase, deed.thing.source) and deed.thing.head == "anything":
            return Fit(deed, None, link)
    return None


def _clears(request: Request) -> bool:
    return request.clause.verb is not None and request.clause.verb.text in ("clear", "unload")


def poured_by(deed: Deed, context: Context) -> set[str | None]:
    """The liquids that a filling uses."""
    return {_gives(item, context) for item in deed.means or deed.items}


def _gives(item: Item, context: Context) -> str | None:
    kind = context.world.kind(item)
    return kind.entry.dispenses or ("water" if Trait.TAP in kind else item.liquid)
