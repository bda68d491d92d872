"""What comes of an utterance that teaches, asks about a lesson, or takes one back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pydantic import ValidationError

from console.dialogue.answers import CheckSteps
from console.dialogue.memory import Memory
from console.dialogue.teaching.context import LessonContext, UnkeptError
from console.dialogue.teaching.facts import word_in
from console.dialogue.teaching.recall import recalled, to_forget
from console.dialogue.teaching.routines import routine_in
from console.dialogue.teaching.statements import statements_in
from console.english.frames import breaks, fitting
from console.english.reading import Reading
from console.gate.outcomes import ConfirmLesson, Refuse, Remark, Teach
from console.household.checks import problem_with
from console.household.lessons import Fact, Lesson, TaughtRoutine, TaughtRule, Word
from console.household.wording import stated, stated_together
from gloss.rules import deed
from robot_sim.planning.referents import Focus
from robot_sim.world.naming import capitalised, listed
from robot_sim.world.state import World

SHOW_ME = "Show me: give me the steps, then say “that's all”."
_MOST_READ_BACK = 4  # lessons to forget


Taught = Teach | ConfirmLesson | CheckSteps | Remark | Refuse


def lesson_in(reading: Reading, context: LessonContext) -> Taught | None:
    """A rule or a fact takes effect at once. A word, a routine and forgetting each need a yes."""
    try:
        if answer := recalled(reading, context):
            return Remark(answer)
        if (lessons := to_forget(reading, context)) is not None:
            return forgetting(lessons, context)
        is_asked = reading.is_asked or reading.is_only_a_question  # speech has no question mark
        for rest in () if is_asked else _without_preamble(reading, context):
            if word := word_in(rest, context):
                return offer(word, context.world, context.memory)
            if found := routine_in(rest, context):
                question = offer(found[0], context.world, context.memory)
                return CheckSteps(question, found[1]) if found[1] else question
        for slots in () if is_asked else fitting(reading, "offering_to_show"):
            if not breaks(slots["goal"]):
                return Refuse(SHOW_ME, about=Focus(muddled=True), goal=slots["goal"].text)
        statements = statements_in(reading, context)
    except UnkeptError as error:
        return Refuse(str(error), about=Focus(muddled=True))
    except ValidationError:
        return Refuse("I can't keep that: it is too long, or has signs that I can't store.")
    return replace(_noted(statements, context), words=reading) if statements else None


def _without_preamble(reading: Reading, context: LessonContext) -> Iterator[Reading]:
    """The words, and then what follows a first sentence such as "Let me teach you something."."""
    yield reading
    if end := re.search(r"[.!:] ", reading.text):
        first = reading.saying(reading.text[: end.start()])
        if not (first.is_negated or context.named_in(first)):
            yield reading.saying(reading.text[end.end() :])


def offer(lesson: Word | TaughtRoutine, world: World, memory: Memory) -> ConfirmLesson:
    """Raises UnkeptError."""
    if problem := problem_with(lesson, world):
        raise UnkeptError(f"{capitalised(problem)}, so I haven't kept it.")
    earlier = next((e for e in memory.household.lessons if e.matter == lesson.matter), None)
    instead = f" So far {stated(earlier, world)}." if earlier else ""
    kept = Teach(f"I'll remember that {_how_long([lesson], memory)}.", (lesson,))
    words = capitalised(stated(lesson, world))
    return ConfirmLesson(f"{words}.{instead} Shall I remember that?", kept)


def _noted(lessons: Sequence[TaughtRule | Fact], context: LessonContext) -> Teach:
    world = context.world
    facts = stated_together([lesson for lesson in lessons if isinstance(lesson, Fact)], world)
    deeds = [deed(lesson, world) for lesson in lessons if isinstance(lesson, TaughtRule)]
    never = f"I won't {listed(list(dict.fromkeys(deeds)), 'or')} without asking you"
    said = [f"noted: {listed(facts)}"] * bool(facts) + [never] * bool(deeds)
    message = (
        ". ".join(map(capitalised, said)) + f". That holds {_how_long(lessons, context.memory)}."
    )
    rules = [each for each in lessons if isinstance(each, TaughtRule) and each.names_things]
    about = [item.id for item in world if any(rule.is_about(item, world) for rule in rules)]
    about += [lesson.item for lesson in lessons if isinstance(lesson, Fact)]
    return Teach(message, tuple(lessons), about=Focus(tuple(dict.fromkeys(about))))


def _how_long(lessons: Sequence[Lesson], memory: Memory) -> str:
    if not memory.has_file:
        return "until the scene starts afresh or the session ends"
    return "from now on" if lessons[0].lasting else "until the scene starts afresh"


def forgetting(lessons: Sequence[Lesson], context: LessonContext) -> ConfirmLesson | Refuse:
    if not lessons:
        return Refuse("I have been taught nothing like that. What the policy says, I can't forget.")
    each = [f"“{stated(lesson, context.world)}”" for lesson in lessons]
    what = listed(each) if len(each) <= _MOST_READ_BACK else f"all {len(each)} of those lessons"
    return ConfirmLesson(f"Forget {what}?", Teach("It is forgotten.", forgotten=tuple(lessons)))
