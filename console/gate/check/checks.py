"""The three checks: before planning, of a plan, and of a question."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from console.gate.check.pairing import follow_ups, intermediate_steps
from console.gate.check.pairing.context import Context, Earlier
from console.gate.check.pairing.matching import Matches, match
from console.gate.check.pairing.tasks import TREATMENTS, PlanSteps, tasks_of
from console.gate.check.reading.sentence import read
from console.gate.check.reading.tokens import Token, tokens_of
from console.gate.check.verifying import comparison, unused_words
from console.gate.check.verifying.amounts import unfit_numbers
from console.gate.check.verifying.means import unasked_means
from console.gate.check.verifying.questions import question_objections
from console.gate.objections import Objection, WordUse
from robot_sim.language.program import Program, State
from robot_sim.planning.plan import Plan
from robot_sim.world.state import World


@dataclass(frozen=True)
class Checked:
    objections: tuple[Objection, ...]
    words: tuple[WordUse, ...]
    named: frozenset[str]  # the kinds and liquids that were called by a true name
    presupposed: frozenset[tuple[str, State]]  # "the cooked potato" takes it to be so already


def precheck(text: str, program: Program, world: World) -> tuple[Objection, ...]:
    """Numbers that no program can hold. The planner would misquote them."""
    if program.is_question:
        return ()
    return _once(unfit_numbers(read(text, world)))


def check(  # noqa: PLR0913
    text: str,
    program: Program,
    plan: Plan,
    world: World,
    *,
    said: object = None,
    earlier: Sequence[str] = (),
    focus: Sequence[str] = (),
    kinds_only: bool = False,
) -> Checked:
    """`said` is the parser's meaning, before pronouns and amendments were applied.

    `earlier` has the words of the turns that this one builds on, and `focus` the ids of what was last
    spoken of. With `kinds_only` the world is made from a list of kinds, so colours and positions
    count as accounted for.
    """
    before = Earlier([token for words in earlier for token in tokens_of(words, world)], focus)
    tasks = tasks_of(program, plan, world)
    context = Context(
        text, world, PlanSteps(plan, world), tasks, before, kinds_only, said or program
    )
    reading = read(text, world, correcting=context.follows_up)
    found = [*(() if context.follows_up else unused_words.question_mark(reading))]
    found += unused_words.unused(reading)
    found += unused_words.waits(reading, {task.verb for task in tasks})
    found += unused_words.dangling_times(reading)
    found += unused_words.before_a_loss(reading) if plan.losses else ()
    matches = match(reading.requests, context)
    intermediate_steps.match_steps(matches, context)
    follow_ups.complete(matches, context)
    found += comparison.objections(matches, context, gaps=bool(found))
    found += unasked_means(reading, context)
    named = _named([*reading.tokens, *before.tokens])
    return Checked(_once(found), reading.words, named, _presupposed(matches, context))


def check_question(text: str, program: Program, world: World) -> Checked:
    """A lighter check, since an answer moves nothing."""
    reading = read(text, world)
    found = _once(question_objections(reading, program, world))
    return Checked(found, reading.words, _named(reading.tokens), frozenset())


def _once(objections: Iterable[Objection]) -> tuple[Objection, ...]:
    return tuple(dict.fromkeys(objections))


def _named(tokens: Sequence[Token]) -> frozenset[str]:
    names = [token.name for token in tokens if token.name]
    liquids = {name.liquid for name in names if name.liquid}
    return frozenset(liquids.union(*(name.named for name in names)))


def _presupposed(matches: Matches, context: Context) -> frozenset[tuple[str, State]]:
    ordered = {
        (f.task.verb, i.kind) for fits in matches.fits.values() for f in fits for i in f.task.items
    }
    return frozenset(
        (item.kind, state)
        for phrase, items in context.bound.items()
        if phrase.definite and not phrase.indefinite
        for state in phrase.states
        for item in items
        if (TREATMENTS[state], item.kind) not in ordered
    )
