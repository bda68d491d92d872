"""Answers questions, and tells whether statements are true, given what was said and done before."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from console.dialogue.memory import Memory
from console.english.descriptions import others_named
from console.english.questions.reader import Asked, read_statement
from console.english.reading import Reading
from console.gate.command import Command
from console.gate.outcomes import Answer, focus_after
from console.gate.wording import why_not
from gloss.losses import loss_phrases
from gloss.questions.answers import CANNOT_TELL, Finding, answer
from gloss.questions.evaluation import Evaluator
from gloss.questions.history import deed_asked
from gloss.questions.programs import query_of
from gloss.questions.properties import property_of
from gloss.questions.query import Form, Has, Pronoun, Query, Test, leaves
from gloss.readback import read_back
from parser.meaning import Amendment, Meaning
from robot_sim.language.program import Program, Thing, single
from robot_sim.language.verbs import Verb
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, UnclearError
from robot_sim.planning.planner import make_plan
from robot_sim.planning.referents import Focus, resolve
from robot_sim.planning.safe_ways import with_hazards
from robot_sim.world.naming import described, listed
from robot_sim.world.state import Item, World

_NOT_DONE = "I haven't done that to anything."


def yields(asked: Asked, meaning: Meaning, *, is_waiting: bool) -> bool:
    """The grammar's reading is weak, and the words may be a reply or a question that the parser knows."""
    if asked.is_clipped:
        return is_waiting or isinstance(meaning, Amendment)
    if isinstance(meaning, Program) and asked.is_of_the_past:  # a program asks only of the present
        return meaning.actions[0].verb in (Verb.WHY, Verb.LAST_ACTION)
    if isinstance(meaning, Program):
        return meaning.is_question and not asked.is_whole and asked.query.form is not Form.WHETHER
    return not asked.is_whole and is_waiting


@dataclass(frozen=True)
class Answerer:
    world: World
    memory: Memory

    def check(self, reading: Reading) -> Finding | None:
        """For a statement such as "the bowl is dirty". None if the words are no statement.

        Its `truth` is None where that can't be told, and its `words` say what was found.
        """
        query = read_statement(reading, self.world)
        try:
            return self.finding(replace(query, facts_only=True)) if query else None
        except ImpossibleError as error:
            return Finding(why_not(error, reading))

    def answer(self, asked: Asked, reading: Reading, parsed: Command | None) -> Answer:
        """`parsed` is the parser's question. Raises ImpossibleError for an unclear pronoun."""
        try:
            finding = self._recalling(asked.query).finding(asked.query)
        except ImpossibleError:
            is_not_done = asked.query.form is Form.WHY_DONE and self.memory.record.is_whole
            if asked.is_whole and not is_not_done:
                raise
            finding = Finding(_NOT_DONE if asked.is_whole else CANNOT_TELL)  # whatever "it" is
        about = focus_after(asked.query.form, finding, self.world)
        about = replace(about, beside=others_named(reading.sentence, about.things, self.world))
        command = self._if_the_same(parsed, finding) if parsed and asked.is_whole else None
        may_protest = asked.query.form is Form.WHY_DONE
        return Answer(finding.words, command, about, is_clear=asked.is_whole and not may_protest)

    def suppose(self, order: str, program_of: Callable[[str], Program | None]) -> Answer:
        """What a dry run of the order would lose."""
        world, about = self.world, Focus(muddled=True)
        try:
            if (said := program_of(order)) is None:
                raise ImpossibleError("I don't know how to do that.")
            program = resolve(said, world, self.memory.focus).program
            plan = with_hazards(make_plan(program, world), world)
        except ImpossibleError as error:
            return Answer(f"Nothing would happen. {error}", None, about)
        except AmbiguousError as error:
            options = dict.fromkeys(described(world, world[key]) for key in error.options)
            return Answer(
                f"That depends on whether you mean {listed([*options], 'or')}.", None, about
            )
        lost = listed(loss_phrases(plan.losses, world.room.kinds))
        result = (
            f"that would mean {lost}, which can't be undone" if lost else "nothing would be lost"
        )
        dangers = dict.fromkeys(hazard.text for hazard in plan.hazards)
        result = "it would be dangerous" if dangers and not lost else result
        order = read_back(program, plan, world).order
        words = " ".join([f"If I were to {order}, {result}.", *dangers])
        return Answer(words, None, Focus(plan.things, plan.places, muddled=True))

    def _recalling(self, query: Query) -> "Answerer":
        """In "why did you throw it away?", "it" was thrown away, whatever was spoken of since."""
        did = deed_asked(query.claims[0]) if query.form is Form.WHY_DONE else None
        deeds = self._evaluator().deeds(did, query.claims[0].things, [*self.world]) if did else []
        spoken_of = {item.whole for item in self._present(self.memory.focus.things)}
        if not deeds or any(deed.item.whole in spoken_of for deed in deeds):
            return self
        keys = dict.fromkeys(deed.item.id for deed in deeds if deed.run == deeds[-1].run)
        return replace(self, memory=replace(self.memory, focus=Focus(tuple(keys))))

    def finding(self, query: Query) -> Finding:
        return answer(query, self._evaluator())

    def _evaluator(self) -> Evaluator:
        recent = frozenset(self.memory.focus.things)
        return Evaluator(self.world, self.memory.record, self._referents, recent)

    def _if_the_same(self, parsed: Command, finding: Finding) -> Command | None:
        """The parser's program is kept, for the log and for follow-ups, if it finds the same."""
        try:
            program = resolve(parsed.program, self.world, self.memory.focus).program
            theirs = answer(query_of(program, self.world), self._evaluator())
        except (ImpossibleError, AmbiguousError):
            return None
        is_same = {*theirs.about} == {*finding.about} and theirs.truth == finding.truth
        return replace(parsed, program=program) if is_same else None

    def _referents(self, pronoun: Pronoun, test: Test) -> Sequence[Item]:
        world, focus = self.world, self.memory.focus
        things, places = self._present(focus.things), self._present(focus.places)
        if pronoun is Pronoun.THERE:
            return self._place()
        if pronoun is not Pronoun.IT and len(things) == 1 and things[0].rect:
            things = (
                self._present(focus.earlier, within=things[0]) or things
            )  # after "what's in...?"
        if pronoun is Pronoun.LAST:
            return things
        if pronoun is Pronoun.THEM and len(things) == 1:  # after "is one of the apples red?"
            return [item for item in world if item.kind == things[0].kind]
        if pronoun is Pronoun.IT:  # "is it running?" is about the centrifuge, not the vials in it
            asked = [property_of(leaf) for leaf in leaves(test) if isinstance(leaf, Has)]
            for items in (things, places):
                if suited := [i for i in items if all(p.suits(world.kind(i)) for p in asked)]:
                    return suited
        if not (found := things or places or [*filter(None, [world.held])]):
            raise UnclearError(Thing("it"))
        return found

    def _place(self) -> list[Item]:
        try:
            asked = resolve(single(Verb.CONTENTS, Thing("it")), self.world, self.memory.focus)
        except AmbiguousError:
            raise UnclearError(Thing("it")) from None
        return self._present(tuple(asked.program.actions[0].args[0].ids or ()))

    def _present(self, keys: Sequence[str], within: Item | None = None) -> list[Item]:
        items = self.world.all_contents(within.id) if within else self.world
        return [item for item in items if item.id in keys or item.slice_of in keys]
