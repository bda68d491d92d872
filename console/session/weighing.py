"""Takes one proposal through the gate: plan it, find its losses, decide, and word the readback."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from console.dialogue.choices import MAX_OPTIONS
from console.gate.policy import Mode, Policy
from console.gate.rules import Decision, Facts, Rule, decide
from console.session.proposal import Judgement, Proposal, refusal
from gloss.answers import answer
from gloss.checking import as_the_robot
from gloss.grammar import say
from gloss.losses import loss_phrases
from gloss.readback import Readback, doubtful_word, lead, read_back
from parser.meaning import Candidate
from robot_sim.language.program import Program, Verb
from robot_sim.planning.plan import AmbiguousError, ImpossibleError, Plan
from robot_sim.planning.planner import make_plan
from robot_sim.planning.referents import Focus, resolve
from robot_sim.world.naming import capitalised, described, listed
from robot_sim.world.state import World

CLOSE_RIVAL = 0.15  # of the best candidate's confidence
SELECTION_MASS = 0.85
Paraphraser = Callable[[Program, World], str | None]


@dataclass(frozen=True)
class Scales:
    world: World
    policy: Policy
    trained_kinds: frozenset[str]
    focus: Focus = Focus()  # noqa: RUF009 - frozen
    paraphraser: Paraphraser | None = None

    def judge(self, proposal: Proposal) -> Judgement:
        judgement = self._weigh(proposal)
        if judgement.decision is Decision.CONFIRM and self.policy.mode is Mode.SELECTION:
            return self._with_choices(judgement, proposal)
        return judgement

    def gate(self, plan: Plan, facts: Facts, readback: Readback) -> Judgement:
        decision, rule = decide(facts, self.policy)
        words = readback.statement() if decision is Decision.EXECUTE else readback.question()
        if rule is Rule.UNFIT:
            banned = [
                x
                for x in plan.losses
                if x.kind in self.policy.forbid or x.thing in self.policy.protect
            ]
            words = f"The policy forbids {listed(loss_phrases(banned, self.world.room.kinds))}."
        elif decision is Decision.REFUSE:
            words = f"I'm not sure enough that you want me to {readback.order}. Please put it another way."
        focus = Focus(plan.things, plan.places)
        return Judgement(
            decision,
            rule,
            words,
            plan=plan,
            facts=facts,
            statement=readback.statement(),
            focus=focus,
        )

    def _weigh(self, proposal: Proposal) -> Judgement:
        try:
            resolved = resolve(proposal.program, self.world, self.focus)
            pins, named = (*resolved.pins, *proposal.pins), proposal.named | resolved.sure
            proposal = replace(proposal, program=resolved.program, pins=pins, named=named)
            if proposal.program.is_question:
                return self._answer(proposal)
            plan = make_plan(proposal.program, self.world, proposal.pins)
        except ImpossibleError as error:
            return refusal(str(error), proposal)
        except AmbiguousError as error:
            return self._clarify(proposal, error.options[:MAX_OPTIONS])
        facts, program, kinds = self._facts(proposal, plan), proposal.program, self.world.room.kinds
        readback = read_back(program, plan, self.world)
        gloss = say(program, kinds, as_operator=True)
        if decide(facts, self.policy)[0] is Decision.CONFIRM:
            readback = replace(
                readback, lead=lead(program, _close_rival(proposal), proposal.doubt, kinds)
            )
            if (
                self.policy.paraphrase == "neural"
                and self.paraphraser
                and (neural := self.paraphraser(program, self.world))
            ):
                gloss, details = neural, read_back(program, plan, self.world, terse=False).details
                readback = replace(readback, order=as_the_robot(neural), details=details)
        doubt = proposal.doubt and doubtful_word(proposal.doubt, program, kinds)
        return replace(
            self.gate(plan, facts, readback), proposal=proposal, doubt=doubt, gloss=gloss
        )

    def _facts(self, proposal: Proposal, plan: Plan) -> Facts:
        victims = {loss.thing for loss in plan.losses}
        unnamed = any(
            not {loss.thing, loss.name if loss.liquid else ""} & proposal.named
            for loss in plan.losses
        )
        return Facts.of(
            plan,
            proposal.confidence,
            surprise=unnamed
            or proposal.hedged
            or bool(plan.side_effects)
            or bool(proposal.presupposed.intersection(plan.made)),
            untrained=not (victims | proposal.program.kinds()) <= self.trained_kinds,
            corrected=proposal.corrected,
            spoken=proposal.spoken,
        )

    def _answer(self, proposal: Proposal) -> Judgement:
        words, about = answer(proposal.program, self.world, proposal.pins)
        asks_contents = proposal.program.actions[0].verb is Verb.CONTENTS
        inside = tuple(item.id for key in about for item in self.world.contents(key))
        focus = (
            Focus(inside if len(inside) == 1 else about, about, muddled=True)
            if asks_contents
            else Focus(about)
        )
        return Judgement(Decision.ANSWER, Rule.QUESTION, words, proposal, focus=focus)

    def _clarify(self, proposal: Proposal, items: tuple[str, ...]) -> Judgement:
        options = tuple(described(self.world, self.world[key]) for key in items)
        words = f"Which one: {listed(options, 'or')}?"
        return Judgement(
            Decision.CLARIFY, Rule.AMBIGUOUS, words, proposal, options=options, items=items
        )

    def _with_choices(self, first: Judgement, proposal: Proposal) -> Judgement:
        """A list of feasible readings, until their confidences sum past `SELECTION_MASS`."""
        plain = replace(proposal, rivals=(), doubt=None)
        choices, mass = [self._weigh(plain)], proposal.confidence
        for rival in proposal.rivals:
            if mass > SELECTION_MASS or len(choices) == MAX_OPTIONS:
                break
            mass += rival.confidence
            if other := self.offer(plain, rival):
                choices += (
                    [other] if other.readback not in [choice.readback for choice in choices] else []
                )
        if len(choices) == 1:
            return first
        options = tuple(capitalised(choice.readback) for choice in choices)
        numbered = " ".join(f"{number}: {option}" for number, option in enumerate(options, 1))
        words = f"Which did you mean? {numbered} Give the number, or put it another way."
        return replace(first, readback=words, options=options, choices=tuple(choices), doubt=None)

    def offer(self, proposal: Proposal, rival: Candidate) -> Judgement | None:
        """A runner-up, if it can be carried out here. It is always read back."""
        if not isinstance(rival.meaning, Program):
            return None
        other = replace(proposal, program=rival.meaning, confidence=rival.confidence)
        judgement = self._weigh(replace(other, rivals=(), doubt=None, corrected=True))
        return judgement if judgement.decision is Decision.CONFIRM else None


def _close_rival(proposal: Proposal) -> Program | None:
    close = (
        r.meaning for r in proposal.rivals if r.confidence >= CLOSE_RIVAL * proposal.confidence
    )
    return next((meaning for meaning in close if isinstance(meaning, Program)), None)
