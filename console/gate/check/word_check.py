"""The three checks of a command's words: before planning, against a plan, and against a question."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from console.english.reading import Reading
from console.english.tokens import Token
from console.english.uses import WordUse
from console.gate.check.contents import put_in_whole
from console.gate.check.kinds import ask_which_kind, ask_which_source
from console.gate.check.marks import MarkedSentence
from console.gate.check.pairing import follow_ups, intermediate_steps
from console.gate.check.pairing.context import CheckContext, Earlier
from console.gate.check.pairing.matching import Matches, match
from console.gate.check.pairing.tasks import PlanSteps, tasks_of
from console.gate.check.settling import Unsettled, unsettled
from console.gate.check.verifying import comparison, unused_words
from console.gate.check.verifying.amounts import unfit_numbers
from console.gate.check.verifying.means import unasked_means
from console.gate.check.verifying.questions import question_objections
from console.gate.command import Command
from console.gate.objections import Objection, ObjectionKind
from robot_sim.language.program import Program
from robot_sim.language.verbs import MADE_BY, State
from robot_sim.planning.plan import Plan
from robot_sim.world.state import World


@dataclass(frozen=True)
class Checked:
    objections: tuple[Objection, ...] = ()
    words: tuple[WordUse, ...] = ()
    named: frozenset[str] = frozenset()  # the kinds and liquids that were called by a true name
    presupposed: frozenset[tuple[str, State]] = frozenset()  # as "the cooked potato" does
    unsettled: Unsettled | None = None  # the words leave a loss open


@dataclass(frozen=True)
class WordCheck:
    enabled: bool = True  # off only in studies that measure what the check is worth
    kinds_only: bool = False  # the world comes from a list of kinds: no colours and no positions

    def before_planning(self, command: Command, world: World) -> tuple[Objection, ...]:
        """Numbers that no program can hold, which the planner would misquote.

        Raises AmbiguousError where a word fits several kinds and the parser just took one.
        """
        if not (self.enabled and command.words) or command.program.is_question:
            return ()
        sentence = command.words.reading.sentence
        objections = _once(unfit_numbers(MarkedSentence(sentence)))
        if not (objections or self.kinds_only or command.follows):
            ask_which_kind(sentence, command, world)
            ask_which_source(sentence, command, world)
        return objections

    def of_question(self, command: Command, world: World) -> Checked:
        """For a question that only the parser has understood."""
        if not (self.enabled and command.words):
            return Checked()
        marked = MarkedSentence(command.words.reading.sentence)
        return Checked(_once(question_objections(marked, command.program, world)), marked.words)

    def of_plan(self, command: Command, parsed: Program, plan: Plan, world: World) -> Checked:
        """`parsed` is the program before its pronouns were settled."""
        if (words := command.words) is None:
            return Checked()
        if not self.enabled:
            return Checked(named=frozenset().union(*map(world.room.members, parsed.kinds())))
        tokens = [token for earlier in words.earlier for token in earlier.sentence.tokens]
        earlier, steps = Earlier(tokens, command.focus.things), PlanSteps(plan, world)
        tasks, said = tasks_of(command.program, plan, world), command.follows or parsed

        def check(reading: Reading) -> Checked:
            marked = MarkedSentence(reading.as_follow_up if command.follows else reading.sentence)
            context = CheckContext(marked, world, steps, tasks, earlier, self.kinds_only, said)
            return _compare(context, command)

        result = check(words.reading)
        weighty = (r.reading for r in words.rivals if plan.losses or r.is_close)
        rival = next((reading.text for reading in weighty if check(reading).objections), None)
        if rival is None:
            return result
        doubt = Objection(ObjectionKind.MISHEARD, rival, f"You may have said “{rival}”.")
        return replace(result, objections=(*result.objections, doubt))


def _compare(context: CheckContext, command: Command) -> Checked:
    marked = context.marked
    found = [*(() if context.follows_up else unused_words.question_mark(marked))]
    found += unused_words.unused(marked)
    found += unused_words.waits(marked, {task.verb for task in context.tasks})
    found += unused_words.dangling_times(marked)
    found += unused_words.before_a_loss(marked) if context.steps.plan.losses else ()
    matches = match(marked.sentence.requests, context)
    intermediate_steps.match_steps(matches, context)
    follow_ups.complete(matches, context)
    _take_in_the_chosen(matches, context, command.chosen)
    found += comparison.objections(matches, context, gaps=bool(found))
    found += unasked_means(context)
    found += put_in_whole(matches, context)
    named = _named([*marked.sentence.tokens, *context.earlier.tokens])
    presupposed, left_open = _presupposed(matches, context), unsettled(matches, context, command)
    return Checked(_once(found), marked.words, named, presupposed, left_open)


def _take_in_the_chosen(matches: Matches, context: CheckContext, chosen: frozenset[str]) -> None:
    """After "which one?", "both" asks for the same to be done to each."""
    picked = [task for task in context.tasks if task.items and task.wholes <= chosen]
    asked = [(task.verb, task.places) for task in picked if task in matches.asked]
    matches.asked.update(task for task in picked if (task.verb, task.places) in asked)


def _once(objections: Iterable[Objection]) -> tuple[Objection, ...]:
    return tuple(dict.fromkeys(objections))


def _named(tokens: Sequence[Token]) -> frozenset[str]:
    names = [token.name for token in tokens if token.name]
    liquids = {name.liquid for name in names if name.liquid}
    return frozenset(liquids.union(*(name.named for name in names)))


def _presupposed(matches: Matches, context: CheckContext) -> frozenset[tuple[str, State]]:
    ordered = {
        (f.task.verb, i.kind) for fits in matches.fits.values() for f in fits for i in f.task.items
    }
    return frozenset(
        (item.kind, state)
        for phrase, items in context.bound.items()
        if phrase.definite and not phrase.indefinite
        for state in phrase.states
        for item in items
        if (MADE_BY[state], item.kind) not in ordered
    )
