"""Works out what an input should lead to. It changes nothing, so any thread may run it."""

import re
from dataclasses import dataclass, replace

from console.dialogue.choices import chosen_by_words, chosen_number
from console.dialogue.corrections import amended
from console.dialogue.hearing import parse_heard
from console.dialogue.refusals import explain
from console.dialogue.replies import Reply, has_negation, opens_as_reply
from console.dialogue.utterance import Utterance
from console.gate.policy import Mode
from console.gate.rules import Decision, Rule
from console.session.proposal import Judgement, Proposal, refusal
from console.session.weighing import Scales
from parser import cues
from parser.meaning import Amendment, Context, DetailedParser, NoProgram, Parse, Reason
from robot_sim.language.program import Program
from robot_sim.planning import selection
from robot_sim.world.state import World

_CLEAR_HEARING, _SURE_ANSWER, _LEAST_OFFERED = 0.7, 0.9, 0.02
_PLAUSIBLE = 0.2  # the runner-up's share of the doubt that is left after a no


@dataclass(frozen=True)
class Judge:
    parser: DetailedParser
    scales: Scales
    context: Context
    waiting: Judgement | None = None  # the question that this input may answer
    previous: Proposal | None = None

    def judge(self, utterance: Utterance, reply: Reply | None = None) -> Judgement:
        if self.waiting and (answered := self._answer(self.waiting, utterance, reply)):
            return answered
        parse = self.parse(utterance)
        return replace(self.understood(utterance, parse), candidates=parse.candidates)

    def parse(self, utterance: Utterance) -> Parse:
        context = replace(self.context, sampling=self.scales.policy.search == "nucleus")
        if utterance.hearing:
            return parse_heard(self.parser, utterance.hearing, context, whole=not self.waiting)
        return self.parser.parse(utterance.text, context)

    def understood(self, utterance: Utterance, parse: Parse) -> Judgement:
        match parse.best.meaning:
            case NoProgram() as refused:
                return self._no_program(utterance, refused)
            case Amendment() as amendment:
                return self._amend(amendment, utterance, parse)
            case program:
                corrected = bool(self.waiting) and opens_as_reply(utterance.text)
                return self.scales.judge(
                    replace(self._proposal(program, utterance, parse), corrected=corrected)
                )

    def _answer(
        self, waiting: Judgement, utterance: Utterance, reply: Reply | None
    ) -> Judgement | None:
        number = chosen_number(utterance.text, len(waiting.options)) if waiting.options else None
        if waiting.items and number is None:
            number = chosen_by_words(utterance.text, waiting.options)
        if number is not None and not _is_heard_clearly(utterance):
            return _again(waiting)
        if number is not None:
            return self._chosen(waiting, number, utterance)
        if reply is Reply.YES and not waiting.options:
            return self._confirmed(waiting)
        if reply is Reply.NO:
            return self._declined(waiting)
        return _again(waiting) if reply else None

    def _chosen(self, waiting: Judgement, number: int, utterance: Utterance) -> Judgement:
        if waiting.choices:
            return _going_ahead(waiting.choices[number])
        assert waiting.proposal
        item = self.scales.world[waiting.items[number]]
        proposal = replace(
            waiting.proposal,
            program=_colored(
                waiting.proposal.program, item.kind, item.color, waiting, self.scales.world
            ),
            pins=(*waiting.proposal.pins, frozenset({item.id})),
            named=waiting.proposal.named | {item.kind},
            spoken=waiting.proposal.spoken or bool(utterance.hearing),
        )
        return self.scales.judge(proposal)

    def _confirmed(self, waiting: Judgement) -> Judgement:
        proposal = waiting.proposal
        if (
            self.scales.policy.mode is not Mode.REPARSED
            or not proposal
            or waiting.rule is Rule.REPARSED
        ):
            return _going_ahead(waiting)
        parse = self.parser.parse(waiting.gloss, self.context)
        if parse.best.meaning == proposal.program:
            return _going_ahead(waiting)
        other = self.scales.offer(proposal, parse.best) or waiting
        words = f"On a second reading I must ask again. {other.readback}"
        return replace(
            other, rule=Rule.REPARSED, readback=words, facts=None, candidates=parse.candidates
        )

    def _declined(self, waiting: Judgement) -> Judgement:
        proposal = waiting.proposal
        if proposal and not waiting.options:
            for rival in proposal.rivals:
                plausible = rival.confidence >= max(
                    _PLAUSIBLE * (1 - proposal.confidence), _LEAST_OFFERED
                )
                offer = self.scales.offer(proposal, rival) if plausible else None
                if offer and offer.plan != waiting.plan:
                    return offer
        return Judgement(Decision.CANCEL, Rule.DECLINED, "Cancelled. Please put it in other words.")

    def _no_program(self, utterance: Utterance, refused: NoProgram) -> Judgement:
        if self.waiting and refused.reason in (Reason.NEGATED, Reason.NOT_A_COMMAND):
            if refused.reason is Reason.NEGATED or has_negation(utterance.text):
                return Judgement(Decision.CANCEL, Rule.DECLINED, "Cancelled.")
            return _again(self.waiting)
        return refusal(explain(refused, self.scales.world))

    def _amend(self, amendment: Amendment, utterance: Utterance, parse: Parse) -> Judgement:
        world, waiting = self.scales.world, self.waiting
        if waiting and waiting.items and not (amendment.thing.every or amendment.thing.count > 1):
            fitting = [
                n
                for n, key in enumerate(waiting.items)
                if selection.is_so(world, world[key], amendment.thing)
            ]
            if len(fitting) == 1 and parse.best.confidence > _SURE_ANSWER:
                return self._chosen(waiting, fitting[0], utterance)
        earlier = waiting.proposal if waiting else self.previous
        program = earlier and amended(earlier.program, amendment, world.room.kinds)
        if not earlier or not program:
            return refusal("That is only part of a command. Please give me the whole of it.")
        new = self._proposal(program, utterance, parse)
        return self.scales.judge(
            replace(new, named=new.named | earlier.named, rivals=(), doubt=None, corrected=True)
        )

    def _proposal(self, program: Program, utterance: Utterance, parse: Parse) -> Proposal:
        text = utterance.text
        liquids = {
            name
            for name in self.context.liquids
            if re.search(rf"\b{re.escape(name)}\b", text, re.IGNORECASE)
        }
        return Proposal(
            program=program,
            confidence=parse.best.confidence,
            named=frozenset(liquids.union(*(mention.named for mention in parse.mentions))),
            presupposed=frozenset(cues.presupposed(text, parse.mentions)),
            hedged=cues.is_hedged(text),
            rivals=parse.candidates[1:],
            doubt=parse.best.doubtful_token,
            spoken=bool(utterance.hearing),
        )


def _going_ahead(confirmed: Judgement) -> Judgement:
    """The very plan that was read back."""
    return replace(
        confirmed,
        decision=Decision.EXECUTE,
        rule=Rule.CONFIRMED,
        readback=confirmed.statement,
        facts=None,
    )


def _again(waiting: Judgement) -> Judgement:
    """The same question; the gate weighs nothing anew."""
    return replace(waiting, facts=None)


def _is_heard_clearly(utterance: Utterance) -> bool:
    return not utterance.hearing or utterance.hearing.clarity >= _CLEAR_HEARING


def _colored(program: Program, kind: str, color: str, waiting: Judgement, world: World) -> Program:
    """The program with the chosen thing's colour, where that alone says which was meant."""
    parts = [part for part in program.parts() if part.head == kind]
    telling = sum(world[key].color == color for key in waiting.items) == 1
    if len(parts) != 1 or parts[0].count > 1 or not telling:
        return program
    return program.rewrite(lambda part: replace(part, color=color) if part.head == kind else part)
