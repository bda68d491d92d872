"""Binds the words that point at things, such as "that apple" and "the rest", to the very items.

A parser need only give the noun or the pronoun. Which items and how many comes from the reading.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from console.english.grammar.clauses import Mood
from console.english.grammar.phrases import Phrase
from console.english.grammar.sentence import Sentence
from console.english.vocabulary import Tag
from console.gate.binding import exactly, with_part
from console.gate.command import Command
from robot_sim.language.program import ANYTHING, PRONOUNS, Action, Condition, Program, Thing
from robot_sim.language.verbs import Role, State, Verb
from robot_sim.planning.selection import preferring
from robot_sim.planning.treatments import is_kettle
from robot_sim.world.kinds import Trait
from robot_sim.world.state import OPERATOR, Item, World

_SWITCHED = {Condition.TURNED_ON, Condition.TURNED_OFF}


def with_references_bound(command: Command, world: World) -> Command:
    if command.words is None or command.follows:
        return command
    sentence = command.words.reading.sentence
    for thing, phrase in _pairs(command.program, sentence, world):
        so = replace(thing, own_states=thing.own_states | phrase.own_states)  # no parser has them
        so = _as_switched(so, phrase)
        command = _bound(_with(command, thing, so), so, phrase, world)
        if phrase.liquid:
            command = _as_pouring(command, so, phrase, world)
    command = _with_the_flame(command, sentence, world)
    command = _without_a_pot(_with_the_other(command, sentence, world), sentence, world)
    program = _with_own_states(command.program, sentence)
    return replace(command, program=_with_all_slices(program, sentence))


def _as_switched(thing: Thing, phrase: Phrase) -> Thing:
    """ "The unlit candle" and "the candle that isn't lit" select by the switch alone."""
    said = {Condition(t.tags[Tag.CONDITION]) for t in phrase.adjectives if Tag.CONDITION in t}
    denied = {Condition(t.tags[Tag.CONDITION]) for t in phrase.denied if Tag.CONDITION in t}
    if len(said | denied) != 1 or not said | denied <= _SWITCHED:
        return thing
    return replace(thing, conditions=frozenset(said or _SWITCHED - denied))


def _as_pouring(command: Command, thing: Thing, phrase: Phrase, world: World) -> Command:
    """ "Put the wine in the cup" pours. Any loss by that is read back."""

    def pours(action: Action) -> bool:
        if action.verb is not Verb.PUT or action.args[0] is not thing or thing.states:
            return False
        kinds, place = world.room.members(thing.head), world.room.kinds.get(action.args[1].head)
        has_it = any(item.kind in kinds and item.liquid == phrase.liquid for item in world)
        return has_it and place is not None and Trait.VESSEL in place

    said = command.program.actions
    if (phrase.name and phrase.name.named) or not any(map(pours, said)):
        return command
    actions = tuple(replace(action, verb=Verb.POUR) if pours(action) else action for action in said)
    return replace(command, program=Program(actions), guessed=True)


def _with_the_flame(command: Command, sentence: Sentence, world: World) -> Command:
    """After a candle is put on the bathtub, "light it" is about the candle."""
    verb = sentence.requests[0].clause.verb if sentence.requests else None
    things = world.standing_for(command.focus.things)
    if verb and Tag.KINDLING in verb and any(Trait.FLAME in world.kind(i) for i in things):
        return replace(command, focus=replace(command.focus, places=()))
    return command


def _with_the_other(command: Command, sentence: Sentence, world: World) -> Command:
    """ "The other pen" is other than the last pen, whatever was spoken of since."""
    names = [phrase.name for phrase in sentence.phrases if phrase.name and phrase.says(Tag.OTHER)]
    focus, first = command.focus, command.program.actions[0].args[:1]
    if not (names and first and first[0].head == "other"):
        return command
    recent = world.standing_for((*focus.things[::-1], *focus.earlier))
    last = next((item for item in recent if item.kind in names[0].kinds), None)
    if last is None or last is recent[0]:
        return command
    return replace(command, focus=replace(focus, things=(last.id,), muddled=True))


def _without_a_pot(command: Command, sentence: Sentence, world: World) -> Command:
    """A parser that can't see what "it" is boils it in a pot, even if it is the kettle."""
    kettles = {key for key, kind in world.room.kinds.items() if is_kettle(kind)}
    named = {kind for token in sentence.tokens if token.name for kind in token.name.kinds}
    about = {item.kind for item in world.standing_for(command.focus.things)}
    actions = []
    for action in command.program.actions:
        if action.args and action.args[0].head not in PRONOUNS:
            about = {action.args[0].head}
        is_needless = action.verb is Verb.HEAT and about and about <= kettles
        has_a_pot = action.means == Thing("pot") and "pot" not in named
        actions.append(replace(action, means=None) if is_needless and has_a_pot else action)
    return replace(command, program=Program(tuple(actions)))


def with_taught_things_bound(command: Command, world: World) -> Command:
    """ "Dave's watch" reached the parser as "the watch", and means that very one."""
    items = world.standing_for(command.words.reading.items) if command.words else []
    parts = [part for part in command.program.parts() if part.head != ANYTHING] if items else []

    def meant_by(thing: Thing) -> list[Item]:
        kinds = world.room.members(thing.head)
        return [item for item in items if item.kind in kinds and thing.color in (None, item.color)]

    for thing in filter(meant_by, parts):
        meant = meant_by(thing)
        rivals = [part for part in parts if part != thing and {*meant_by(part)} & {*meant}]
        # In "all the pens but Dave's pen", the words that say more are about other pens.
        is_another = thing.excepting or thing.relation or any(part.color for part in rivals)
        if not (rivals and is_another and not thing.color):
            command = _with(command, thing, replace(thing, ids=_ids(meant)))
            command = replace(command, chosen=command.chosen | {item.id for item in meant})
        if rivals and not any(part.color for part in (thing, *rivals)):
            command = replace(command, guessed=True)
    return command


def _with_own_states(program: Program, sentence: Sentence) -> Program:
    """For places and landmarks, as in "into the labelled flask"."""
    for phrase in (link.phrase for request in sentence.requests for link in request.links):
        kinds = phrase.name.kinds if phrase.name and phrase.own_states else frozenset()
        named = [part for part in program.parts() if part.head in kinds]
        if named:
            program = with_part(
                program, named[-1], replace(named[-1], own_states=phrase.own_states)
            )
    return program


def _pairs(program: Program, sentence: Sentence, world: World) -> Iterator[tuple[Thing, Phrase]]:
    """The first thing of each noun or pronoun in the program, with the first words for it."""
    phrases = [r.phrase for r in sentence.requests if r.phrase.tokens and not r.phrase.antecedents]
    ordered = [r.phrase for r in sentence.requests if r.mood is Mood.ORDER]
    phrases.sort(key=lambda phrase: phrase not in ordered and not program.is_question)
    for number, action in enumerate(program.actions):
        thing = action.args[0] if action.args else None
        if thing is None or thing.ids is not None or (number and thing.head in PRONOUNS):
            continue
        for phrase in phrases:
            if _may_stand_for(phrase, thing, world):
                phrases.remove(phrase)
                yield thing, phrase
                break


def _may_stand_for(phrase: Phrase, thing: Thing, world: World) -> bool:
    if thing.head == ANYTHING:
        return phrase.is_remainder and not (phrase.name or thing.source)
    if phrase.name:
        return bool(phrase.name.kinds & world.room.members(thing.head))
    return phrase.is_reference and thing.head in PRONOUNS


def _bound(command: Command, thing: Thing, phrase: Phrase, world: World) -> Command:
    focus = command.focus
    spoken_of = world.standing_for(focus.things)
    found = _remainder(thing, command, world) if phrase.is_remainder else []
    if phrase.pronoun == "one" and phrase.definite and thing.head != "other":
        found = found or _already_so(thing, spoken_of, world)
    if found:
        return _with(command, thing, exactly(found, thing, world))
    if Tag.MASS in phrase.head and phrase.definite and thing == Thing(thing.head):  # "the fruit"
        return replace(_with(command, thing, replace(thing, every=True)), guessed=True)
    if phrase.name:
        items = _named(thing, phrase, command, world)
        return _with(command, thing, replace(thing, ids=_ids(items))) if items else command
    if thing.head == "other":
        return command
    counted = phrase.number or (phrase.pronoun == "one" and phrase.is_bare and not phrase.definite)
    if counted and spoken_of and all(item.slice_of for item in spoken_of):  # "throw one away"
        some = Thing("it", states=thing.states | {State.SLICED}, count=int(phrase.number or 1))
        return _with(command, thing, some)
    if len(spoken_of) == 1 < thing.count and phrase.indefinite and not thing.states:  # "two more"
        more = [i for i in world if i.kind == spoken_of[0].kind and i not in spoken_of]
        more_of_it = replace(thing, head=spoken_of[0].kind, ids=_ids(more) or None)
        return replace(_with(command, thing, more_of_it), guessed=True)
    if phrase.pronoun == "them" or phrase.says(Tag.BOTH):
        return _with_several(command, thing, spoken_of, world)
    return command


def _named(thing: Thing, phrase: Phrase, command: Command, world: World) -> list[Item]:
    """The items that a noun has come to mean. None, where the noun is to speak for itself."""
    focus, kinds = command.focus, world.room.members(thing.head)

    def among(keys: Sequence[str]) -> list[Item]:
        items = world.standing_for(keys)
        return [item for item in items if item.kind in kinds and thing.color in (None, item.color)]

    fitting = among(list(world.items))
    if len({item.whole for item in fitting}) < 2 or (phrase.links and thing.source):
        return []
    if phrase.says(Tag.WHOLE) and not phrase.definite:  # "a whole apple"
        return [item for item in fitting if not item.slice_of]
    last = among(focus.things)
    if phrase.is_pointing and not (thing.relation or phrase.says(Tag.OTHER)):  # "that apple"
        items = last or among(focus.earlier[:1])
        return items if phrase.plural == (len({item.whole for item in items}) > 1) else []
    is_plain = thing == Thing(thing.head) and phrase.definite and phrase.is_bare
    is_one = len({item.whole for item in last}) == 1 and not any(map(world.is_discarded, last))
    is_clear = is_plain and is_one and not (phrase.plural or phrase.indefinite or focus.muddled)
    return last if is_clear and not command.program.is_question and not last[0].slice_of else []


def _already_so(thing: Thing, spoken_of: list[Item], world: World) -> list[Item]:
    """ "The cooked one" is that one, where it isn't what was just spoken of."""
    kinds, states = {item.kind for item in spoken_of}, thing.states - {State.SLICED}
    so = [i for i in world if i.kind in kinds and states <= i.states and not world.is_discarded(i)]
    return so if states and len(so) == 1 and so[0] not in spoken_of else []


def _remainder(thing: Thing, command: Command, world: World) -> list[Item]:
    """What is left of a kind, once those that were just dealt with are taken away."""
    focus = command.focus
    last = world.standing_for(focus.things) or world.standing_for(focus.earlier[:1])
    unnamed = thing.head in (ANYTHING, *PRONOUNS)
    kinds = {item.kind for item in last[-1:]} if unnamed else world.room.members(thing.head)
    items = [i for i in world if i.kind in kinds and thing.color in (None, i.color)]
    wholes = {item.slice_of for item in last if item.slice_of and item in items}
    items = preferring(items, lambda item: item.slice_of in wholes)
    if len(items) < 2 or len({item.kind for item in items}) > 1:
        return []
    dealt_with = {*focus.things, *focus.together}
    left = [item for item in items if not world.is_discarded(item) and item.id not in dealt_with]
    left = preferring(left, lambda item: world.base(item).place != OPERATOR)
    return preferring(left, lambda item: item.id not in focus.earlier)


def _with_several(command: Command, thing: Thing, spoken_of: list[Item], world: World) -> Command:
    """After one thing, "them" takes in those that were handled with it, or else the one before."""
    focus = command.focus
    if len(spoken_of) != 1 or spoken_of[0].rect or world.kind(spoken_of[0]).is_plural:
        return command
    together = focus.together if len(focus.together) > 1 else (*focus.earlier[:1], *focus.things)
    if len(together := tuple(dict.fromkeys(together))) < 2:
        return command
    return replace(
        _with(command, thing, replace(thing, head="them")),
        focus=replace(focus, things=together),
        guessed=True,
        corrected=command.corrected or len(focus.together) < 2,
    )


def _with_all_slices(program: Program, sentence: Sentence) -> Program:
    """ "Slice it and put it in the bowl" is about all of it, unless the words speak of a slice."""
    slices = any(Verb.SLICE in request.acts for request in sentence.requests)
    if not slices or any(State.SLICED in phrase.states for phrase in sentence.phrases):
        return program
    actions: list[Action] = []
    for action in program.actions:
        thing = action.args[0] if action.verb.roles[:1] == (Role.THING,) else Thing("")
        if State.SLICED not in thing.states or action.verb is Verb.SLICE:
            actions.append(action)
            continue
        if not any(earlier.verb is Verb.SLICE for earlier in actions[-1:]):
            actions.append(Action(Verb.SLICE, (replace(thing, states=frozenset()),)))
        every_slice = Thing("it", states=thing.states - {State.SLICED})
        actions.append(replace(action, args=(every_slice, *action.args[1:])))
    return Program(tuple(actions))


def _with(command: Command, old: Thing, new: Thing) -> Command:
    return replace(command, program=with_part(command.program, old, new))


def _ids(items: Sequence[Item]) -> frozenset[str]:
    return frozenset(item.whole for item in items)
