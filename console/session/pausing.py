"""What an input does to a plan that is paused."""

from collections.abc import Sequence
from dataclasses import replace

from console.dialogue.retractions import kept_alone, retracted
from console.dialogue.small_talk import small_talk
from console.english.replies import Reply
from console.english.said import Said
from console.gate.command import Command
from console.gate.outcomes import (
    Answer,
    AskAgain,
    CancelTimers,
    Confirm,
    Keep,
    Outcome,
    Pause,
    Question,
    Refuse,
    Remark,
    SetTimer,
    Teach,
)
from console.gate.resuming import PausedPlan
from console.gate.sparing import involved
from console.session.events import Stepped
from console.session.pipeline import Judgement
from parser.meaning import NoProgram, Reason
from robot_sim.language.program import Program
from robot_sim.language.verbs import Verb
from robot_sim.world.naming import listed, the
from robot_sim.world.state import Item, World
from robot_sim.world.steps import Switch

HOW_TO_GO_ON = "Say “carry on” or “cancel”, or give me a new command."


def pause_for(steps: Sequence[Stepped], world: World, fault: str | None) -> Pause:
    """`steps` are what braking did."""
    parts = fault, "Paused.", switched_off(steps, world), HOW_TO_GO_ON
    return Pause(" ".join(filter(None, parts)))


def switched_off(steps: Sequence[Stepped], world: World) -> str | None:
    switches = (each.step for each in steps if isinstance(each.step, Switch))
    off = [the(world, world[switch.item]) for switch in switches if not switch.on]
    return f"I switched off {listed(off)}." if off else None


def only_pauses(said: Said) -> bool:
    """It has no more to it than that the robot should stand still."""
    reading = said.reading
    if said.utterance.fault or not reading.text.strip() or reading.is_too_long:
        return True
    is_noise = said.reply in (Reply.YES, Reply.UNSURE, Reply.RESET) or small_talk(reading)
    return bool(is_noise or reading.says("hold_on")) and not said.is_carry_on


def resumes(question: Question | None) -> bool:
    return isinstance(question, Confirm) and question.proposal.resumes


def unclear_carry_on(question: Question, said: Said) -> Outcome | None:
    """With one plan paused and another read back, "carry on" could mean either."""
    if resumes(question):
        return None
    if said.is_carry_on and (said.reply is not Reply.YES or "carry" in said.reading.words):
        return AskAgain(question, "To go on with the paused plan, say “no” first.")
    return None


def taken_back(said: Said, paused: PausedPlan, world: World, *, has_kept: bool) -> list[Item]:
    """The things that the words take out of the paused plan, or out of any kept commands."""
    request, plan = paused.proposal.request, paused.proposal.plan
    if not isinstance(request, Command):
        return []
    doing = set() if has_kept else {action.verb for action in request.program.actions}
    at_stake = {loss.item.partition("/")[0] for loss in paused.ahead}
    items = retracted(said.reading, world, doing, at_stake)
    things, kept = paused.began_in.standing_for(plan.things), kept_alone(said.reading, world)
    if any(item.whole in kept for item in things):
        items = [item for item in things if item.whole not in kept]
    return [item for item in items if has_kept or item.whole in involved(plan, paused.began_in)]


def is_remark(judgement: Judgement) -> bool:
    """Such as "don't cut it" or "I need that": no command, no question, and no fault."""
    meaning = judgement.parse.best.meaning if judgement.parse else None
    remarks = (Reason.NEGATED, Reason.NOT_A_COMMAND)
    unanswered = isinstance(judgement.outcome, Refuse | Remark)
    return unanswered and isinstance(meaning, NoProgram) and meaning.reason in remarks


def lets_it_go_on(said: Said, judgement: Judgement, floor: float) -> bool:
    """A clear question, once it is answered, or a clear command that is kept for later.

    The words have to show it too, since a parser may take a protest for either.
    """
    outcome, parse = judgement.outcome, judgement.parse
    if isinstance(outcome, Keep):
        return outcome.is_clear
    if parse is None or parse.best.confidence < floor or not said.reading.is_only_a_question:
        return False
    if isinstance(outcome, Answer):
        return outcome.is_clear
    meaning = parse.best.meaning  # a "why?" to a moving robot is more often than not a protest
    is_last_action = isinstance(meaning, Program) and meaning.actions[0].verb is Verb.LAST_ACTION
    return isinstance(outcome, Remark) and is_last_action


def still_paused(outcome: Outcome) -> Outcome:
    """Says so, after an outcome that leaves the robot standing with its plan."""
    if isinstance(outcome, Refuse | Remark | Answer | Keep | Teach | SetTimer | CancelTimers):
        return replace(outcome, message=f"{outcome.message} I'm still paused.")
    return outcome
