"""Puts a judgement into the form in which it is shown and logged."""

from dataclasses import replace

from console.english.utterance import MAX_COMMAND, Utterance
from console.gate.command import Command
from console.gate.outcomes import (
    Answer,
    AskAgain,
    ChooseReading,
    ChooseThing,
    Confirm,
    Outcome,
    Proposal,
    Refuse,
    Teach,
    proposal_of,
)
from console.gate.policy import Policy
from console.gate.rules import Rule
from console.gate.taught_rules import taught_among
from console.session.events import Decided, LoggedCandidate
from console.session.pipeline import Judgement
from robot_sim.world.naming import capitalised

_NOT_WEIGHED = (Rule.CONFIRMED, Rule.REPARSED, Rule.RESUMED)


def decided(utterance: Utterance, judgement: Judgement, policy: Policy) -> Decided:
    outcome, command, parsed = judgement.outcome, judgement.command, judgement.parsed
    candidates = parsed.parse.candidates if parsed else ()
    # Of several transcripts, the one that was understood is the text.
    text = parsed.words.reading.as_said if parsed and utterance.hearing else utterance.text
    text = text[:MAX_COMMAND] + "…" * (len(text) > MAX_COMMAND)
    spoken = command.spoken if command else bool(utterance.hearing)
    event = Decided(
        text=_encodable(text),
        source=utterance.source,
        decision=outcome.decision,
        rule=outcome.rule,
        readback=_encodable(outcome.message),
        threshold=policy.threshold_for(spoken=spoken),
        program=str(command.program) if command else None,
        confidence=command.confidence if command else candidates[0].confidence if parsed else 0.0,
        candidates=tuple(
            LoggedCandidate(str(c.meaning), c.confidence, c.tokens) for c in candidates
        ),
        hearing=utterance.hearing,
        exception=judgement.exception or utterance.exception,
    )
    if proposal := proposal_of(outcome):
        event = _with_plan(event, proposal, outcome)
    event = _with_particulars(event, outcome.question if isinstance(outcome, AskAgain) else outcome)
    # The marks are spans of the command's own words, and not of a reply to its readback.
    own_words = (
        command is not None and command.words is not None and command.words.reading.text == text
    )
    return event if own_words else replace(event, words=())


def _with_plan(event: Decided, proposal: Proposal, outcome: Outcome) -> Decided:
    plan = proposal.plan
    weighed = not isinstance(outcome, AskAgain) and outcome.rule not in _NOT_WEIGHED
    texts = proposal.request.texts if weighed and isinstance(proposal.request, Command) else ()
    return replace(
        event,
        said=() if texts == (event.text,) else tuple(map(_encodable, texts)),
        to_name=tuple(item.id for item in proposal.readback.stakes.to_name),
        program=event.program or "(undo)",
        confidence=proposal.facts.confidence,
        doubt=proposal.doubt,
        steps=plan.steps,
        losses=plan.losses,
        hazards=plan.hazards,
        affected=tuple(dict.fromkeys((*plan.things, *(loss.item for loss in plan.losses)))),
        facts=proposal.facts if weighed else None,
        objections=proposal.objections,
        words=proposal.words,
        overrides=tuple(taught_among(proposal.breaches)),
        obeys=tuple(taught_among(proposal.obeyed)),
    )


def _with_particulars(event: Decided, outcome: Outcome) -> Decided:
    match outcome:
        case ChooseThing():
            return replace(event, options=outcome.options, affected=outcome.items)
        case ChooseReading():
            return replace(event, options=outcome.options, doubt=None)
        case Confirm(rival=Confirm() as rival):
            readbacks = outcome.proposal.readback, rival.proposal.readback
            options = tuple(capitalised(each.as_a_choice()) for each in readbacks)
            affected = tuple(dict.fromkeys((*event.affected, *rival.proposal.plan.things)))
            return replace(event, options=options, affected=affected)
        case Answer():
            return replace(event, affected=outcome.about.things, words=outcome.words)
        case Teach():
            return replace(event, learnt=outcome.learnt, forgotten=outcome.forgotten)
        case Refuse():
            return replace(event, objections=outcome.objections)
        case _:
            return event


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
