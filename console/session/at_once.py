"""The gate's first rules, which need no parser: stop, busy, and input that is unfit on its face."""

from console.dialogue.asking_again import kept_open
from console.dialogue.insisting import insisted_on
from console.dialogue.interpreter import about_itself
from console.dialogue.memory import Memory
from console.dialogue.refusals import help_in
from console.dialogue.routines import device_to_stop, routine_for
from console.dialogue.second_thoughts import takes_back
from console.dialogue.small_talk import small_talk
from console.english.frames import fits
from console.english.replies import HALTING, Reply
from console.english.said import Said
from console.english.utterance import MAX_COMMAND
from console.gate.outcomes import Cancel, Outcome, Refuse, Remark, Stop
from console.gate.rules import Rule
from console.session.state import State
from robot_sim.language.verbs import Verb
from robot_sim.world.state import World


def is_stop(said: Said, state: State, world: World) -> bool:
    """While the robot is still, "stop the centrifuge" and "why did you stop?" are no stops."""
    reply, reading = said.reply, said.reading
    if state is State.MOVING:
        return reply in HALTING
    if reply is not Reply.STOP or state is State.THINKING or reading.is_too_long:
        return reply is Reply.STOP
    at_rest = state in (State.READY, State.WAITING)
    return not (reading.says("why") or (at_rest and device_to_stop(reading, world)))


def decide_at_once(  # noqa: PLR0911 - one return for each rule
    said: Said, state: State, world: World, memory: Memory
) -> Outcome | None:
    """None if the input has to be interpreted. A moving robot has been paused by now."""
    reply, reading = said.reply, said.reading
    if is_stop(said, state, world):
        return Stop("Halted. Say “reset” to go on.")
    if reply is Reply.RESET:
        return Remark("Ready. Nothing has been restarted.", Rule.RESET)
    if reading.says("why"):
        return about_itself(Verb.WHY, memory, world)
    if state is State.STOPPED:
        return Refuse("I'm halted. Say “reset” before a new command.", rule=Rule.BUSY)
    if said.utterance.fault:
        return Refuse(said.utterance.fault)
    if reading.is_too_long:
        return Refuse(f"That is over {MAX_COMMAND} characters. Please make it shorter.")
    if reply is Reply.CANCEL and state is not State.READY:
        return Cancel("Cancelled.")
    if reply is Reply.NO and state in (State.THINKING, State.PAUSED):
        return Cancel("Cancelled.")
    if memory.question:
        return kept_open(memory.question, reading)
    return (
        None
        if _is_for_the_dialogue(said, world, memory)
        else _with_nothing_asked(said, world, memory)
    )


def _is_for_the_dialogue(said: Said, world: World, memory: Memory) -> bool:
    """A routine, "do it anyway" or a word about a lesson might pass for small talk or a stray reply."""
    reading, household = said.reading, memory.household
    ends_showing = memory.showing and memory.showing.actions and reading.says("shown")
    forgets = household.lessons and fits(reading, "forget_last")
    is_known = ends_showing or forgets or takes_back(said, memory) or insisted_on(said, memory)
    return bool(is_known or routine_for(reading, world, household.routines))


def _with_nothing_asked(said: Said, world: World, memory: Memory) -> Outcome | None:
    reply, reading = said.reply, said.reading
    if reply is Reply.HELP:
        return Remark(help_in(world))
    if reply is Reply.AGAIN and not (reading.says("redo") and memory.previous_ran):
        return Remark(memory.last_words or "I haven't said anything yet.")
    if answer := small_talk(reading):
        return Remark(answer)
    if reply is Reply.CANCEL and memory.showing:
        return Cancel(f"I won't learn “{memory.showing.goal}”, then.", Rule.LESSON)
    if reply in (Reply.YES, Reply.NO, Reply.CANCEL):
        return Refuse("Nothing is waiting for an answer.")
    return None
