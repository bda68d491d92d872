"""Reads a routine that is taught: told in one sentence, named afterwards, or shown step by step."""

import re
from collections.abc import Iterator, Sequence

from console.dialogue.teaching.context import LessonContext, UnkeptError
from console.english.frames import breaks, fitting, halves
from console.english.reading import Reading
from console.gate.command import Command
from console.gate.outcomes import Refuse
from console.household.lessons import TaughtRoutine
from robot_sim.language.program import MAX_ACTIONS, PRONOUNS, Action, Program

_LONGEST_WORDING = 8  # words


def routine_in(
    reading: Reading, context: LessonContext
) -> tuple[TaughtRoutine, Command | None] | None:
    """With the command that gives its steps, where those were said just now. Raises UnkeptError."""
    memory = context.memory
    if memory.showing and memory.showing.actions and reading.says("shown"):
        return _routine(memory.showing.goal, memory.showing.actions), None
    for slots in fitting(reading, "naming_the_last"):
        is_a_thing = not memory.previous_ran and context.spoken_of()  # "call that Bob"
        names_one = reading.words.has("naming") and context.items(
            slots["say"].part(slots["say"].words[:1])
        )
        if is_a_thing or names_one:
            return None
        if not (memory.previous and memory.previous_ran) or memory.previous.program.is_question:
            raise UnkeptError("I haven't just done anything that I could remember.")
        return _routine(slots["say"].text, memory.previous.program.actions), None
    for say, steps in _wordings_and_steps(reading, context):
        intent = context.understand(steps)
        if isinstance(intent, Command) and not (intent.program.is_question or intent.follows):
            return _routine(say.text, intent.program.actions), intent
        why = f" {intent.message}" if isinstance(intent, Refuse) else ""
        raise UnkeptError(f"I can't do “{steps.text}”, so I haven't kept that routine.{why}")
    return None


def _wordings_and_steps(
    reading: Reading, context: LessonContext
) -> Iterator[tuple[Reading, Reading]]:
    for slots in fitting(reading, "routine_teaching"):
        pairs = (
            halves(slots["say_steps"]) if "say_steps" in slots else [(slots["say"], slots["steps"])]
        )
        for say, rest in pairs:
            steps = rest.part(rest.words.after("before_steps"))
            if rest.words.words[0] in ("that", "which"):  # "that opens it and lights a candle"
                steps = steps.saying(
                    re.sub(r"(^|and |then |, )(\w+?)(?:(?<=[hsx])es|s)\b", r"\1\2", steps.text)
                )
            if reading.words.words[0] == "to" and len(say.words) + 1 not in breaks(reading):
                continue
            say = say.part(say.words.before("after_a_wording") or say.words)  # noqa: PLW2901
            if (
                steps.words
                and len(say.words) <= _LONGEST_WORDING
                and not breaks(say)
                and not say.words.is_one_of("no_wording")
                and context.is_order(steps)
            ):
                yield say, steps


def _routine(say: str, actions: Sequence[Action]) -> TaughtRoutine:
    if len(actions) > MAX_ACTIONS:
        raise UnkeptError(f"A routine can have at most {MAX_ACTIONS} steps, so I haven't kept it.")
    if any(part.head in PRONOUNS for part in actions[0].parts()):
        raise UnkeptError(
            "Name the thing in the first step: another time, “it” would mean nothing."
        )
    wording = "".join(sign for sign in say if sign.isalnum() or sign in " '-").strip(" '")
    return TaughtRoutine(say=wording, program=str(Program(tuple(actions))))
