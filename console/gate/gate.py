"""Takes one request through the gate: plan it, check it against the words, and decide."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from console.gate import wording
from console.gate.check.word_check import Checked, WordCheck
from console.gate.command import Command, Undo
from console.gate.doubts import in_doubt
from console.gate.offers import MAX_OPTIONS, Offers
from console.gate.outcomes import (
    Answer,
    Cancel,
    ChooseReading,
    Confirm,
    Execute,
    Forbid,
    Outcome,
    Proposal,
    Refuse,
    asking,
    focus_after,
    prefaced,
    proposal_of,
)
from console.gate.policy import Mode, Policy, to_name
from console.gate.references import with_references_bound, with_taught_things_bound
from console.gate.rules import MOST_UNASKED, Decision, Facts, Rule, decide
from console.gate.sparing import all_without, involved, leaving_out
from console.gate.taught_rules import TaughtRules
from console.gate.timing import lasting, timer_for, timer_for_later, with_time
from gloss.checking import as_the_robot
from gloss.grammar import say
from gloss.questions.answers import answer
from gloss.questions.evaluation import Evaluator
from gloss.questions.programs import query_of
from gloss.readback import doubtful_word, either, read_back, warned, which_word
from parser.meaning import Candidate
from robot_sim.language.program import Program
from robot_sim.planning.plan import (
    AmbiguousError,
    ImpossibleError,
    NothingFoundError,
    NothingToDoError,
    Plan,
)
from robot_sim.planning.planner import make_plan
from robot_sim.planning.referents import resolve
from robot_sim.planning.rules import breaches
from robot_sim.planning.safe_ways import safest, with_hazards
from robot_sim.planning.undo import plan_undo
from robot_sim.world.naming import capitalised
from robot_sim.world.state import World

SELECTION_MASS = 0.85
_CLOSE_RIVAL = 0.15  # of the best candidate's confidence
Paraphraser = Callable[[Program, World], str | None]


@dataclass(frozen=True)
class Gate:
    """It changes nothing, so any thread may use it."""

    world: World
    policy: Policy
    check: WordCheck
    trained_kinds: frozenset[str] | None = None  # None where a parser has no list of kinds
    paraphraser: Paraphraser | None = None
    taught: TaughtRules = TaughtRules()  # noqa: RUF009 - frozen

    def judge(self, command: Command) -> Outcome:
        outcome = self._judge(self._bound(command))
        if command.delay is not None and isinstance(outcome, Execute | Confirm):
            return timer_for(command, outcome)
        if isinstance(outcome, Confirm) and self.policy.mode is Mode.SELECTION:
            return self._with_readings(outcome, command)
        if isinstance(outcome, Confirm) and self.policy.mode is Mode.CHOSEN:
            return self._with_other_word(command) or self._with_rival(outcome, command)
        return outcome

    def judge_undo(self, undo: Undo) -> Outcome:
        entry, kinds = undo.entry, self.world.room.kinds
        if entry is None:
            return Refuse(wording.nothing_to_undo(undo, kinds))
        try:
            plan = with_hazards(plan_undo(entry.before, entry.after, self.world), self.world)
        except ImpossibleError as error:
            return Refuse(f"I can't undo “{entry.order}”. {error}", undo)
        found = breaches((*self.policy.all_rules, *self.taught.rules), plan, self.world)
        facts = Facts.of(
            plan,
            1.0,
            found,
            surprise=plan.irreversible,
            corrected=undo.corrected or entry is not undo.history[-1],
            spoken=undo.spoken,
        )
        readback = warned(wording.undo_readback(undo, plan, kinds), plan, self.world)
        return self._decide(
            self.taught.reminded(Proposal(undo, plan, facts, readback, breaches=found), self.world)
        )

    def against(self, steps: Command) -> Refuse | None:
        """For the steps of a routine that is being taught. They needn't be possible just now."""
        outcome = self._judge(self._bound(steps))
        proposal = proposal_of(outcome)
        found = proposal.objections if proposal else getattr(outcome, "objections", ())
        why = f"{wording.objected(found)} So I haven't kept that routine."
        return Refuse(why, rule=Rule.MISMATCH) if found else None

    def or_guess(self, outcome: Outcome, guess: Command | None) -> Outcome:
        """Offers the guess in place of a refusal, or of a plan that differs from the words."""
        if not (isinstance(outcome, Refuse) or outcome.rule is Rule.MISMATCH):
            return outcome
        if not (guess and isinstance(offer := self.judge(guess), Confirm)):
            return in_doubt(outcome, self.world, self.policy.floor, self.judge)
        if guess.passed_over:
            reason = f"I'm passing over “{guess.passed_over}”."
            return asking(offer.proposal, offer.rule, reason=reason)
        return asking(offer.proposal, offer.rule, closing=f"Do you mean “{guess.title}”?")

    def offer(self, command: Command, rival: Candidate) -> Confirm | None:
        """A runner-up, if it can be carried out here. It is always read back."""
        if not isinstance(rival.meaning, Program) or rival.meaning.is_question:
            return None
        other = replace(command, program=rival.meaning, confidence=rival.confidence)
        outcome = self._judge(self._bound(replace(other, rivals=(), doubt=None, corrected=True)))
        return outcome if isinstance(outcome, Confirm) else None

    def _bound(self, command: Command) -> Command:
        if command.chosen:
            return command
        if self.check.enabled and not self.check.kinds_only:
            command = with_references_bound(command, self.world)
        return with_taught_things_bound(command, self.world)

    def _judge(self, command: Command) -> Outcome:
        """Binds the references, plans, checks the plan against the words, and applies the rules."""
        said = command.program
        try:
            if objections := self.check.before_planning(command, self.world):
                return Refuse(wording.objected(objections), command, Rule.MISMATCH, objections)
            resolved = resolve(said, self.world, command.focus)
            implied = command.implied | resolved.sure
            command = replace(command, program=resolved.program, implied=implied)
            if said.is_question:
                return self._answer(command)
            plan = make_plan(command.program, self.world)
            if not command.spared.isdisjoint(involved(plan, self.world)):
                return self._without_the_spared(command, plan)
            checked = self.check.of_plan(command, said, plan, self.world)
            if (left := checked.unsettled) and left.alike and self.policy.mode is not Mode.ACCEPT:
                raise AmbiguousError(left.alike, left.thing)
            if way := self.taught.way_round(command.program, plan, self.world):
                command, plan = replace(command, program=way.program), way.plan
            safe = safest(command.program, plan, self.world)
            plan = with_hazards(plan, self.world) if command.insists and safe.hazards else safe
            command, plan = lasting(command, plan, self.world)
        except ImpossibleError as error:
            if isinstance(error, NothingToDoError) and command.delay is not None:
                return timer_for_later(command, str(error), self.world)
            offers = self.policy.mode is not Mode.ACCEPT and command.confidence >= self.policy.floor
            if isinstance(error, NothingFoundError) and offers:
                return Offers(self.world, self._judge).instead(command, error)
            return Refuse(wording.why_not(error, command.reading), command)
        except AmbiguousError as error:
            return Offers(self.world, self._judge).among(command, error)
        proposal = with_time(self._proposal(command, plan, checked), self.world)
        return self._decide(self.taught.reminded(proposal, self.world, way))

    def _without_the_spared(self, command: Command, plan: Plan) -> Outcome:
        """What is left is read back."""
        world = self.world
        left_out = leaving_out(
            world.standing_for(sorted(command.spared & involved(plan, world))), world
        )
        actions = all_without(command.program, plan, world, command.spared)
        if not actions or (actions == command.program.actions and command.words is None):
            return Cancel(f"{left_out} That leaves nothing to do.")
        outcome = self._judge(
            replace(command, program=Program(actions), words=None, corrected=True)
        )
        return prefaced(outcome, left_out)

    def _proposal(self, command: Command, plan: Plan, checked: Checked) -> Proposal:
        program, kinds = command.program, self.world.room.kinds
        named = checked.named | command.implied
        unnamed = any(not {x.thing, x.name if x.liquid else ""} & named for x in plan.losses)
        taken_for_granted = checked.presupposed.intersection(plan.made)
        left_open = checked.unsettled or plan.side_effects or taken_for_granted
        lost = {item.whole for x in plan.losses if (item := self.world.origin_of(x.item))}
        about = {loss.thing for loss in plan.losses} | program.kinds().intersection(kinds)
        rules = self.policy.rules_for(command.texts)
        found = breaches((*rules, *self.taught.rules), plan, self.world)
        facts = Facts.of(
            plan,
            command.confidence,
            found,
            mismatch=bool(checked.objections),
            contradicted=any(objection.refuses for objection in checked.objections),
            surprise=unnamed or command.guessed or bool(left_open),
            valuable=any(kinds[loss.thing].is_valuable for loss in plan.losses),
            many=len(lost) > MOST_UNASKED,
            untrained=self.trained_kinds is not None and not about <= self.trained_kinds,
            corrected=command.corrected,
            spoken=command.spoken,
        )
        proposal = Proposal(
            command,
            plan,
            facts,
            read_back(program, plan, self.world),
            checked.objections,
            checked.words,
            gloss=say(program, kinds, as_operator=True),
            doubt=command.doubt and doubtful_word(command.doubt, program, kinds),
            breaches=found,
        )
        asks = decide(facts, self.policy)[0] is Decision.CONFIRM
        return self._worded_as_a_question(proposal, command) if asks else proposal

    def _worded_as_a_question(self, proposal: Proposal, command: Command) -> Proposal:
        readback = replace(proposal.readback, reason=wording.objected(proposal.objections))
        paraphraser = self.paraphraser if self.policy.paraphrase == "neural" else None
        if paraphraser and (neural := paraphraser(command.program, self.world)):
            readback = replace(readback, order=as_the_robot(neural), short="", plain="")
            return replace(proposal, readback=readback, gloss=neural)
        return replace(proposal, readback=readback)

    def _with_rival(self, first: Confirm, command: Command) -> Confirm:
        """Only a close rival that fits the words, and would end otherwise, is worth naming."""
        for rival in command.rivals:
            is_close = rival.confidence >= _CLOSE_RIVAL * command.confidence
            other = self.offer(command, rival) if is_close else None
            if not other or _is_held(other):
                continue
            differs = other.proposal.plan.steps != first.proposal.plan.steps
            if differs and (question := either(first.proposal.readback, other.proposal.readback)):
                return replace(first, message=question, rival=other)
        return first

    def _with_other_word(self, command: Command) -> Confirm | None:
        """Where two hearings differ in one word, and either could be done, it asks which it was."""
        words = command.words
        rival = words and next((rival for rival in words.rivals if rival.is_close), None)
        if not (words and rival):
            return None
        first, other = (
            self.offer(
                replace(command, words=replace(words, reading=reading, rivals=())),
                Candidate(meaning, command.confidence),
            )
            for reading, meaning in (
                (words.reading, command.program),
                (rival.reading, rival.meaning),
            )
        )
        if not (first and other) or any(_is_held(each) for each in (first, other)):
            return None
        if first.proposal.plan.steps == other.proposal.plan.steps:
            return None
        worded = which_word if len(words.rivals) == 1 else either  # or else more is in doubt
        question = worded(first.proposal.readback, other.proposal.readback)
        return replace(first, message=question, rival=other) if question else None

    def _decide(self, proposal: Proposal) -> Execute | Confirm | Forbid:
        decision, rule = decide(proposal.facts, self.policy)
        if decision is Decision.EXECUTE:
            return Execute(proposal.readback.statement(), rule, proposal)
        if decision is Decision.CONFIRM:
            items = self.world.standing_for(to_name(proposal.breaches))
            stakes = replace(proposal.readback.stakes, to_name=tuple(items))
            readback = replace(proposal.readback, stakes=stakes)
            return asking(replace(proposal, readback=readback), rule)
        return Forbid(wording.forbidden(proposal, rule, self.world), rule, proposal)

    def _answer(self, command: Command) -> Answer | Refuse:
        checked = self.check.of_question(command, self.world)
        if any(objection.refuses for objection in checked.objections):
            message = wording.objected(checked.objections)
            return Refuse(message, command, Rule.MISMATCH, checked.objections)
        # Words that the question grammar gave up on may ask something else than the program does.
        query = query_of(command.program, self.world)
        query = replace(query, facts_only=self.check.enabled and command.words is not None)
        found = answer(query, Evaluator(self.world))
        words, focus = found.words, focus_after(query.form, found, self.world)
        message = f"{wording.objected(checked.objections)} {words}".strip()
        return Answer(message, command, focus, checked.words, is_clear=not checked.objections)

    def _with_readings(self, first: Confirm, command: Command) -> Confirm | ChooseReading:
        """A list of feasible readings, until their confidences sum past `SELECTION_MASS`."""
        alone = replace(command, rivals=(), doubt=None)
        best = self._judge(self._bound(alone))
        readings, mass = [best if isinstance(best, Confirm) else first], command.confidence
        for rival in command.rivals:
            if mass > SELECTION_MASS or len(readings) == MAX_OPTIONS:
                break
            mass += rival.confidence
            other = self.offer(alone, rival)
            if other and all(other.proposal.plan != known.proposal.plan for known in readings):
                readings.append(other)
        if len(readings) == 1:
            return first
        options = tuple(capitalised(reading.message) for reading in readings)
        return ChooseReading(wording.which_reading(options), first.rule, tuple(readings), options)


def _is_held(reading: Confirm) -> bool:
    """For a reason that a choice between two readings wouldn't tell."""
    return bool(reading.proposal.objections) or reading.proposal.facts.ruled
