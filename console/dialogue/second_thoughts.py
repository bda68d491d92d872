"""Words that take back, correct or add to the timer or the lesson that was just agreed to."""

from dataclasses import replace

from console.dialogue.interpreter import Intent
from console.dialogue.memory import Memory
from console.dialogue.teaching.context import LessonContext
from console.dialogue.teaching.teacher import Taught, forgetting, lesson_in
from console.dialogue.timers import cancelling, past_the_limits
from console.english.frames import fits
from console.english.reading import Reading
from console.english.replies import Reply
from console.english.said import Said
from console.english.times import timing_of
from console.gate.command import Command, Timer
from console.gate.outcomes import Answer, Outcome, Pause, Refuse, SetTimer, Teach
from console.household.lessons import Fact
from console.household.wording import stated
from robot_sim.world.naming import listed


def takes_back(said: Said, memory: Memory) -> bool:
    is_a_no = said.reply in (Reply.NO, Reply.CANCEL) or said.is_order_to_undo
    return memory.agreed is not None and (is_a_no or fits(said.reading, "forget_last"))


def second_thought(said: Said, context: LessonContext) -> Intent | None:
    agreed, timer = context.memory.agreed, just_set(context.memory)
    if takes_back(said, context.memory):
        if isinstance(agreed, Teach):
            return forgetting(agreed.learnt, context)
        return cancelling([timer] if timer else [])
    if isinstance(agreed, Teach):
        return _of_another_thing(said.reading, agreed, context)
    return _at_another_time(said.reading, timer) if timer else None


def after_a_timer(command: Command, reading: Reading, memory: Memory) -> Command:
    """ "No, the potato" and "the potato too" are for the time that was just given."""
    if not (timer := just_set(memory)) or command.delay is not None:
        return command
    if command.follows:
        replaces = None if command.follows.additive else timer
        return replace(command, delay=timer.seconds, replaces=replaces)
    # "No, slice the potato" may be for now or for then.
    return replace(command, corrected=True) if reading.words.opening("correction") else command


def may_object(said: Said, outcome: Outcome) -> bool:
    """The words may go against something that was said before, and the console can't tell what."""
    reading = said.reading
    if said.reply is Reply.YES or (isinstance(outcome, Answer) and outcome.is_clear):
        return False
    corrects = reading.is_negated or bool(reading.words.opening("correction", "hold_on"))
    return corrects or isinstance(outcome, Refuse | Pause)


def just_set(memory: Memory) -> Timer | None:
    command = memory.agreed.command if isinstance(memory.agreed, SetTimer) else None
    return next((timer for timer in memory.timers if timer.command is command), None)


def _at_another_time(reading: Reading, timer: Timer) -> Command | Refuse | None:
    """ "Make that five minutes"."""
    rest = reading.words.without_ends("meaning_another", "polite")
    length = reading.part(rest.after("delaying")).text
    timing = timing_of(reading.saying(f"in {length}")) if len(rest) < len(reading.words) else None
    if timing is None or timing.order.words:
        return None
    later = replace(timer.command, delay=timing.seconds, replaces=timer)
    return past_the_limits(timing.seconds, 0) or later


def _of_another_thing(reading: Reading, last: Teach, context: LessonContext) -> Taught | None:
    """ "Or the potato" and "I meant the potato". A rule is never lifted by a correction."""
    words = reading.words
    rest = reading.part(words.without_ends("meaning_another", "meaning_more", "polite"))
    if last.words is None or not 0 < len(rest.words) < len(words) or reading.is_asked:
        return None
    if words.has("retracting") or reading.is_only_a_question:  # "never mind the potato"
        return None
    corrects = words.has("meaning_another") and not words.has("meaning_more")
    facts = tuple(lesson for lesson in last.learnt if isinstance(lesson, Fact))
    if context.items(rest):
        again = _said_of(rest, last.words, context)
    else:
        again = rest if corrects and facts else None
    found = again and lesson_in(again, context)
    if not (isinstance(found, Teach) and corrects):
        return found if isinstance(found, Teach | Refuse) else None
    if len(facts) < len(last.learnt):
        return replace(found, message=f"{found.message} The last rule still holds too.")
    told = [lesson for lesson in found.learnt if isinstance(lesson, Fact)]
    wrong = tuple(fact for fact in facts if fact.matter not in {each.matter for each in told})
    if not (told and wrong):
        return found
    gone = listed([f"“{stated(fact, context.world)}”" for fact in wrong])
    return replace(found, message=f"I've forgotten {gone}. {found.message}", forgotten=wrong)


def _said_of(thing: Reading, lesson: Reading, context: LessonContext) -> Reading | None:
    """The lesson's words, with `thing` in place of what they name in the same role."""
    is_a_place = all(item.rect for item in context.items(thing))
    for phrase in (phrase for phrase in lesson.sentence.phrases if phrase.tokens):
        start, end = phrase.tokens[0].start, phrase.tokens[-1].end
        named = context.items(lesson.saying(lesson.text[start:end]))
        if named and all(item.rect for item in named) == is_a_place:
            noun = lesson.sentence.quote([phrase.head]) if phrase.name else "one"
            said = f"{thing.text[:-3]}{noun}" if thing.text.endswith(" one") else thing.text
            return lesson.saying(f"{lesson.text[:start]}{said}{lesson.text[end:]}")
    return None
