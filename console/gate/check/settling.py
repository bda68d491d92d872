"""Whether the words settle each loss: which thing, how many, and the harm.

Each test here is a closed list of what settles it. Anything else leaves the loss to be confirmed.
"""

from dataclasses import dataclass, replace

from console.english.grammar.clauses import Mood
from console.english.grammar.phrases import Phrase
from console.english.grammar.requests import INTO, Request
from console.english.uses import Use
from console.english.vocabulary import LooseVerb, Tag, always_harms
from console.gate.check.contents import names_the_contents
from console.gate.check.pairing.context import CheckContext
from console.gate.check.pairing.destinations import all_have
from console.gate.check.pairing.fulfilment import Fit
from console.gate.check.pairing.matching import Matches
from console.gate.check.pairing.tasks import Task
from console.gate.command import Command
from robot_sim.language.program import Thing
from robot_sim.language.verbs import State, Verb
from robot_sim.planning import selection
from robot_sim.planning.plan import ImpossibleError
from robot_sim.world.kinds import Trait
from robot_sim.world.losses import Loss, LossKind
from robot_sim.world.state import Item

_CAUSED_BY = {
    LossKind.CUT: Verb.SLICE, LossKind.COOKED: Verb.HEAT, LossKind.DISCARDED: Verb.PUT,
    LossKind.SPILLED: Verb.POUR, LossKind.BROKEN: Verb.DROP,
}  # fmt: skip
_OF_ONE_THING = ("it was", "they were", "it doesnt work", "it isnt", "it wont", "this", "that one")
_AWAY = frozenset({"away", "out", "off"})
_JUST_LOST = 3  # how far back, in things spoken of, a lost namesake still counts


@dataclass(frozen=True)
class Unsettled:
    """Where the words mean one of several alike things, it has those and the part that they fit."""

    thing: Thing | None = None
    alike: tuple[str, ...] = ()


def unsettled(matches: Matches, context: CheckContext, command: Command) -> Unsettled | None:
    """None if every loss is settled."""
    found = [*filter(None, (_of(x, matches, context, command) for x in context.steps.plan.losses))]
    return next((each for each in found if each.alike), found[0] if found else None)


def _of(loss: Loss, matches: Matches, context: CheckContext, command: Command) -> Unsettled | None:
    item = context.world.origin_of(loss.item)
    verb = loss.action or _CAUSED_BY.get(loss.kind)
    tasks = [task for task in context.tasks if task.verb == verb and item in task.items]
    if item is None or not tasks:
        return Unsettled()
    tokens = context.marked.sentence.tokens
    if any(token.has(Tag.SUGGESTING, Tag.SARCASM) for token in tokens):
        return Unsettled()
    is_kept = any(token.has(Tag.STILL_WANTED, Tag.FOR_A_WHILE) for token in tokens)
    if is_kept and loss.kind not in (LossKind.CUT, LossKind.COOKED):
        return Unsettled()
    task = tasks[-1]
    fits = [(r, fit) for r, fits in matches.fits.items() for fit in fits if fit.task is task]
    # With no request of its own it is implied by a description, as in "bring me a cooked egg".
    phrases = [fit.phrase for _, fit in fits if fit.phrase] or [
        phrase
        for phrase, items in context.bound.items()
        if item in items and not phrase.antecedents
    ]
    which = _Which(loss, task, item, context, command)
    if doubt := which.of(phrases[0]) if phrases else Unsettled():
        return doubt
    return None if all(_names_the_harm(r, fit, context) for r, fit in fits) else Unsettled()


def _names_the_harm(request: Request, fit: Fit, context: CheckContext) -> bool:
    clause, verb = request.clause, fit.task.verb
    by_verb = clause.verb is not None and always_harms(clause.verb.lemma, clause.particle_words)
    if verb is Verb.PUT:
        place = fit.link.phrase if fit.link and fit.link.relation in INTO else None
        if place and (name := place.name) and all(p.kind in name.named for p in fit.task.places):
            assert fit.link
            return Tag.ENTERING in fit.link.token
        is_elsewhere = place or any(link.token.text.startswith("off") for link in request.links)
        return by_verb and LooseVerb.DISCARD in request.acts and not is_elsewhere
    if clause.verb and Tag.LETTING in clause.verb:  # "let the egg warm up" needs no heater
        return False
    if verb in (Verb.SLICE, Verb.HEAT) and (clause.result or verb not in request.acts):
        return verb is Verb.SLICE or bool(clause.result) or _speaks_of_heat(context)
    if verb is Verb.POUR and request.acts == {Verb.POUR}:
        # "Pour the coffee" may be to serve it, and "tip the coffee down the sink" is not.
        drains = request.phrase.liquid and all_have(fit.task.places, Trait.DRAIN, context)
        # Nor does "pour it back" or "pour it over" say where to.
        is_away = clause.particles and {*clause.particle_words} <= _AWAY
        by_verb = bool(fit.link or fit.place or is_away) and (by_verb or bool(drains))
    return (by_verb or verb.is_own) and (
        verb is not Verb.POUR or not _may_move_it(request, fit, context)
    )


def _speaks_of_heat(context: CheckContext) -> bool:
    """By a state, or by running the heater. To put a thing in the microwave and wait is neither."""
    sentence = context.marked.sentence
    acts = {act for request in sentence.requests for act in request.acts}
    is_asked_for = any(State.HOT in phrase.states for phrase in sentence.phrases)
    return is_asked_for or bool(acts & {Verb.HEAT, Verb.SWITCH_ON, LooseVerb.MAKE})


def _may_move_it(request: Request, fit: Fit, context: CheckContext) -> bool:
    """ "Get rid of the wine" may be about its bottle as well."""
    own = any(context.world.kind(item).name == item.liquid for item in fit.task.items)
    return LooseVerb.DISCARD in request.acts and (own or not request.phrase.liquid)


@dataclass(frozen=True)
class _Which:
    """Whether a phrase settles which things, and how many, a loss falls on."""

    loss: Loss
    task: Task
    item: Item
    context: CheckContext
    command: Command

    def of(self, phrase: Phrase) -> Unsettled | None:
        if self.item.id in self.command.chosen or self.item.whole in self.command.chosen:
            return None
        if phrase.parts or phrase.is_remainder or phrase.says(Tag.VAGUE) or self._is_a_part(phrase):
            return Unsettled()
        if phrase.antecedents and phrase.pronoun not in ("one", "ones"):
            roots = [root for root in phrase.roots if self._could_be_lost(root)]
            ours = [root for root in roots if self.context.names(root, self.item)]
            several = phrase.plural or not phrase.tokens
            return self.of(ours[-1]) if ours and (several or len(roots) == 1) else Unsettled()
        return (
            self._of_noun(phrase) if phrase.name or phrase.pronoun == "one" else self._of_it(phrase)
        )

    def _is_a_part(self, phrase: Phrase) -> bool:
        """ "Some bread" and "a sheet of toilet paper" are, and "a roll of toilet paper" is not."""
        is_some = any(token.text == "some" for token in phrase.determiners)
        if is_some and self.loss.kind is not LossKind.CUT:  # to cut some is to cut the whole
            return True
        names = " ".join(self.context.world.kind(self.item).names).split()
        units = (token.text.split()[0] for token in phrase.tokens if Tag.UNIT in token)
        return any(unit not in names and unit.removesuffix("s") not in names for unit in units)

    def _could_be_lost(self, phrase: Phrase) -> bool:
        kinds = self.context.world.room.kinds
        if self.loss.kind in (LossKind.CUT, LossKind.COOKED):
            return self.context.having(phrase, Trait.FOOD) or self.context.names(phrase, self.item)
        named = [kinds[key] for key in self.context.kinds(phrase) if key in kinds]
        return not named or any(kind.portable for kind in named)

    def _of_it(self, phrase: Phrase) -> Unsettled | None:
        """A pronoun needs one candidate in the turn before, or else in the robot's hand."""
        world, focus = self.context.world, self.command.focus
        candidates = world.standing_for(focus.things)
        others = (i for i in world.standing_for((*focus.places, *focus.beside)) if not i.rect)
        is_food = phrase.piece or self.loss.kind in (LossKind.CUT, LossKind.COOKED)
        candidates += [item for item in others if not is_food or Trait.FOOD in world.kind(item)]
        candidates += [world.held] if world.held and world.held not in candidates else []
        is_one, taken = len({item.whole for item in candidates}) == 1, self._taken(phrase)
        if phrase.piece and phrase.indefinite:  # "cook a slice"
            settled = is_one and self.item in candidates
        else:
            is_plain = phrase.pronoun in ("it", "them") and not (phrase.adjectives or phrase.number)
            settled = is_plain and taken == {*candidates} and (is_one or phrase.plural)
        return None if settled and not focus.muddled else Unsettled()

    def _of_noun(self, phrase: Phrase) -> Unsettled | None:
        world, name = self.context.world, phrase.name
        liquid = (
            self.item.liquid if self.loss.liquid and phrase.liquid == self.item.liquid else None
        )
        kinds = name.named if name else {self.item.kind}
        if not (liquid or self.item.kind in kinds):
            return Unsettled()
        if self.context.kinds_only:  # there, several alike things stand for one
            return None
        if not liquid and names_the_contents(phrase, world.kind(self.item)):
            return Unsettled()
        if doubt := self._of_a_plural(phrase):
            return doubt
        named = [item for item in world if item.kind in kinds or (liquid and item.liquid == liquid)]
        fitting = self._described(phrase, named)
        present = [item for item in fitting if not world.is_discarded(item)]
        others = {*present} - self._taken(phrase)
        ordered = any(
            phrase in r.phrases
            for r in self.context.marked.sentence.requests
            if r.mood is Mood.ORDER
        )
        if phrase.indefinite and name and ordered and not (others and self._finds_fault()):
            counted = phrase.number is not None or not phrase.plural
            usable = [item for item in present if not self._is_lost_already(item)]
            return None if counted and (not others or self._are_alike(usable)) else Unsettled()
        is_one_of_several = others and not phrase.plural and self.task.thing.ids is None
        if is_one_of_several and self._are_alike(present) and not self.item.slice_of:
            return Unsettled(self.task.thing, tuple(item.id for item in present))
        is_plain = bool(name or phrase.adjectives or phrase.links)
        return (
            Unsettled()
            if others or not is_plain or self._has_lost_namesake(phrase, fitting)
            else None
        )

    def _of_a_plural(self, phrase: Phrase) -> Unsettled | None:
        """With one box here, "the boxes" must take in what is called a box only loosely."""
        world, name = self.context.world, phrase.name
        if not (name and name.plural) or phrase.piece or world.kind(self.item).is_plural:
            return None
        present = [i for i in world if i.kind in name.kinds and not world.is_discarded(i)]
        named = {item.whole for item in present if item.kind in name.named}
        if len(named) > 1 or all(item.kind in name.named for item in present):
            return None
        is_one = phrase.number == 1 and self.task.thing.ids is None
        return Unsettled(self.task.thing, tuple(i.id for i in present)) if is_one else Unsettled()

    def _finds_fault(self) -> bool:
        """In "bin a pen, it leaks" and "a pen is dead, bin it", one pen is meant and not any."""
        remarks = (t for t in self.context.marked.sentence.tokens if t.use is Use.FILLER)
        return any(
            token.has(Tag.COMPLAINT, Tag.CONDITION, Tag.FAULT)
            or (Tag.REASON in token and token.text.startswith(_OF_ONE_THING))
            for token in remarks
            if not token.link and Tag.PARTICLES not in token
        )

    def _described(self, phrase: Phrase, items: list[Item]) -> list[Item]:
        """The check has made sure that the program's description is that of the words."""
        world, thing = self.context.world, replace(self.task.thing, head="it", ids=None)
        thing = replace(thing, color=thing.color if phrase.says(Tag.COLOR) else None)
        try:
            items = selection.among(world, self.context.looking_so(phrase, items), thing)
        except ImpossibleError:  # its landmark is gone, so it narrows nothing
            return items
        wanted = Thing("it", states=phrase.states, containing=thing.containing)
        return selection.preferring(items, lambda item: not selection.unmet(world, item, wanted))

    def _taken(self, phrase: Phrase) -> set[Item]:
        return {*self.context.bound.get(phrase, ()), *self.task.items}

    def _are_alike(self, items: list[Item]) -> bool:
        return len(selection.unlike(self.context.world, items)) <= 1

    def _is_lost_already(self, item: Item) -> bool:
        cut = self.loss.kind is LossKind.CUT and item.slice_of is not None
        return cut or (self.loss.kind is LossKind.COOKED and item.cooked)

    def _has_lost_namesake(self, phrase: Phrase, fitting: list[Item]) -> bool:
        """ "Throw away the apple", just after the other one was thrown away, may mean that one."""
        focus, world = self.command.focus, self.context.world
        recent = world.standing_for((*focus.things, *focus.earlier[:_JUST_LOST]))
        is_another = phrase.says(Tag.OTHER) or phrase.says(Tag.EVERY)
        return not is_another and any(world.is_discarded(i) and i in fitting for i in recent)
