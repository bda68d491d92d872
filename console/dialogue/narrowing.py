"""Takes things out of a command that hasn't run, for "only the egg" and "not the bread"."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace

from console.dialogue.second_thoughts import just_set
from console.dialogue.teaching.context import LessonContext
from console.english.frames import breaks, fitting, halves
from console.english.reading import Reading
from console.english.said import Said
from console.english.vocabulary import Tag
from console.gate.binding import with_choices
from console.gate.command import Command
from console.gate.outcomes import ChooseThing, command_of, proposal_of
from robot_sim.language.program import Action, Program, Thing
from robot_sim.language.verbs import Verb
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, Plan
from robot_sim.planning.planner import make_plan
from robot_sim.world.state import World


@dataclass(frozen=True)
class _Scope:
    """The whole things that one action is done to, and those that it puts them in."""

    things: frozenset[str]
    places: frozenset[str]


def narrowed(said: Said, context: LessonContext) -> Command | None:
    """The command that is asked about, was just turned down or was just put off. It is read back."""
    memory, world = context.memory, context.world
    question, timer = memory.question, just_set(memory)
    may_be_turned_down = not (question or memory.previous_ran or memory.timers)
    command = command_of(question) if question else timer.command if timer else memory.previous
    proposal = proposal_of(question) if question else None
    if not (command and (question or timer or may_be_turned_down)) or command.program.is_question:
        return None
    if (proposal and proposal.resumes) or (command.then and command.then.command):
        return None
    if proposal:
        scopes = _planned(proposal.plan, world)
    else:
        scopes = [_described(action, world) for action in command.program.actions]
    if not (spared := _spared(said.reading, scopes, context, only_by_only=may_be_turned_down)):
        return None
    program = command.program
    if isinstance(question, ChooseThing):
        if not spared >= {world[key].whole for key in question.items}:
            return None  # it says which one
        program = with_choices(program, question.thing, [world[question.items[0]]], world)
    command = replace(command, delay=timer.seconds, replaces=timer) if timer else command
    # The words no longer describe the plan, so a readback takes the place of their check.
    return replace(
        command,
        program=program,
        words=None,
        said=" ".join(command.texts),
        rivals=(),
        doubt=None,
        spared=command.spared | spared,
        corrected=True,
        spoken=command.spoken or said.is_spoken,
    )


def order_in_its_place(
    reading: Reading, context: LessonContext
) -> tuple[Reading, frozenset[str]] | None:
    """The order in "forget the bread, fry the egg", and the things that it is to leave out."""
    if reading.is_asked or not reading.words.has("dropping"):
        return None
    for first, rest in halves(reading):
        order = rest.part(rest.words.after("joining", "only"))
        for slots in fitting(first, "dropping_first"):
            named = _named(slots["spared"], context)
            if named and context.is_order(order) and not order.words.has("pronouns"):
                return order, frozenset().union(*named)
    return None


def filled_with(words: Reading, program: Program, world: World) -> frozenset[str]:
    """The vessels that it would fill with a liquid that the words name, as "no coffee" does."""
    if not (liquids := {phrase.liquid for phrase in words.sentence.phrases if phrase.liquid}):
        return frozenset()
    try:
        plan = make_plan(program, world)
    except (ImpossibleError, AmbiguousError):
        return frozenset()
    filled: set[str] = set()
    for action, act in zip(program.actions, plan.acts, strict=True):
        drinks = {world.kind(item).entry.dispenses for item in world.standing_for(act.means)}
        if action.verb is Verb.FILL and liquids & (drinks - {None} or {"water"}):
            filled.update(act.things)
    return frozenset(filled)


def _spared(
    reading: Reading, scopes: list[_Scope], context: LessonContext, *, only_by_only: bool
) -> frozenset[str]:
    """Nothing, unless each thing that is named is in the command, and that is about several."""
    things: frozenset[str] = frozenset().union(*(scope.things for scope in scopes))
    for kept_words, spared_words in () if reading.is_asked else _lists(reading):
        kept, spared = (_among(each, things, context) for each in (kept_words, spared_words))
        if kept is None or spared is None or kept & spared or (only_by_only and not kept):
            continue
        if kept and (not spared or reading.words.has("only")):
            needed = (scope.places for scope in scopes if scope.things & kept)
            spared |= things.difference(kept, *needed)
        if len(things) > 1:
            return spared
    return frozenset()


def _lists(reading: Reading) -> Iterator[tuple[Reading | None, Reading | None]]:
    """The words for what is to be kept, and for what is to be left out."""
    for slots in fitting(reading, "narrowing"):
        kept, spared = slots.get("kept"), slots.get("spared")
        if spared and not kept and breaks(spared) and not spared.words.has("joining"):
            spared, kept = next(halves(spared))  # "not the bread, the egg"
        yield kept, spared and spared.saying(re.sub(r"(?i)\bn?or\b", "and", spared.text))


def _among(
    words: Reading | None, things: Set[str], context: LessonContext
) -> frozenset[str] | None:
    if words is None:
        return frozenset()
    named = [each & things for each in _named(words, context)]
    return frozenset().union(*named) if named and all(named) else None


def _named(words: Reading, context: LessonContext) -> list[frozenset[str]]:
    """For each thing of a list. "Two eggs", "a slice" and "that" don't say which whole things."""
    for phrase in context.known(words).sentence.phrases:
        says_which = phrase.name or phrase.says(Tag.COLOR)
        if not says_which or phrase.indefinite or phrase.number or phrase.piece:
            return []
    return [frozenset(item.whole for item in items) for items in context.items_of_each(words)]


def _planned(plan: Plan, world: World) -> list[_Scope]:
    def wholes(*args: tuple[str, ...]) -> frozenset[str]:
        return frozenset(i.whole for keys in args for key in keys if (i := world.origin_of(key)))

    return [_Scope(wholes(*bound[:1]), wholes(*bound[1:])) for bound in plan.bound]


def _described(action: Action, world: World) -> _Scope:
    """With no plan, all that its nouns may stand for."""

    def wholes(*args: Thing) -> frozenset[str]:
        return frozenset(
            item.whole
            for arg in args
            for item in (world.standing_for(sorted(arg.ids)) if arg.ids else world)
            if arg.ids
            or (item.kind in world.room.members(arg.head) and arg.color in (None, item.color))
        )

    return _Scope(wholes(*action.args[:1]), wholes(*action.args[1:]))
