"""Puts a judgement into the form in which it is shown and logged."""

from console.dialogue.utterance import MAX_COMMAND, Utterance
from console.gate.policy import Policy
from console.session.events import Decided, Reading
from console.session.proposal import Judgement


def decided(utterance: Utterance, judgement: Judgement, policy: Policy) -> Decided:
    proposal, plan = judgement.proposal, judgement.plan
    program = str(proposal.program) if proposal else None
    confidence = proposal.confidence if proposal else 1.0 if plan else 0.0
    if not proposal and judgement.candidates:
        confidence = judgement.candidates[0].confidence
    about = (*plan.things, *(loss.item for loss in plan.losses)) if plan else judgement.items
    if not about and judgement.focus:
        about = judgement.focus.things
    text = utterance.text[:MAX_COMMAND] + "…" * (len(utterance.text) > MAX_COMMAND)
    return Decided(
        text=text.encode(errors="replace").decode(),
        source=utterance.source,
        decision=judgement.decision,
        rule=judgement.rule,
        readback=judgement.readback,
        threshold=policy.threshold_for(
            spoken=proposal.spoken if proposal else bool(utterance.hearing)
        ),
        program="(undo)" if plan and not proposal else program,
        confidence=confidence,
        candidates=tuple(
            Reading(str(c.meaning), c.confidence, c.tokens) for c in judgement.candidates
        ),
        doubt=judgement.doubt,
        steps=plan.steps if plan else (),
        losses=plan.losses if plan else (),
        affected=tuple(dict.fromkeys(about)),
        options=judgement.options,
        facts=judgement.facts,
        hearing=utterance.hearing,
    )
