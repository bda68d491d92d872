"""Answers what has been taught, and finds the lessons that are to be forgotten."""

import re
from collections.abc import Sequence

from console.dialogue.teaching.context import LessonContext
from console.dialogue.teaching.deeds import Deeds
from console.english.frames import fits, fitting, halves
from console.english.reading import Reading
from console.english.set_phrases import PlainWords
from console.english.vocabulary import synonyms
from console.household.lessons import Fact, Lesson, TaughtRoutine, TaughtRule, Word
from console.household.wording import stated, with_source
from robot_sim.language.reader import read_program
from robot_sim.world.naming import capitalised

_MOST_LISTED = 10


def recalled(reading: Reading, context: LessonContext) -> str | None:
    """The answer to a question about the lessons. None for any other words."""
    household = context.memory.household
    if fits(reading, "list_rules"):
        return _told(household.rules, context) or "You haven't given me any rules."
    if fits(reading, "list_lessons"):
        return _told(household.lessons, context) or "You haven't taught me anything."
    for slots in fitting(reading, "ask_about"):
        about = slots["about"]
        lessons = [each for each in about_it(about, context) if _is_asked_for(each, reading)]
        if lessons or (context.items(about) and not fits(reading, "ask_fact")):
            return (
                _told(lessons, context, sources=True) or "You haven't told me anything about that."
            )
    for slots in fitting(reading, "ask_label") if household.facts else ():
        pairs = (
            halves(slots["thing_label"])
            if "thing_label" in slots
            else [(slots.get("noun"), slots["label"])]
        )
        for thing, label in pairs:
            wholes = {item.whole for item in context.items(thing)} if thing else None
            facts = (fact for fact in household.facts if wholes is None or fact.item in wholes)
            if found := [fact for fact in facts if str(label.words) in _labels(fact)]:
                return _told(found, context)
    return None


def told_so(statement: Reading, context: LessonContext) -> str | None:
    """For "the apple is rotten", if the operator has said so of each thing that it fits."""
    facts = context.memory.household.facts
    text = re.sub(r"(?i)^it'?s ", "it is ", statement.uncontracted.text)
    for slots in fitting(statement.saying(text), "describing") if facts else ():
        wholes = {item.whole for item in context.items(slots["thing"])}
        found = [f for f in facts if f.item in wholes and str(slots["label"].words) in _labels(f)]
        if found and {fact.item for fact in found} == wholes:
            return f"I was told that {stated(found[0], context.world)}."
    return None


def to_forget(reading: Reading, context: LessonContext) -> Sequence[Lesson] | None:
    """None unless the words ask to forget. Then it may be that nothing fits them."""
    household = context.memory.household
    if fits(reading, "forget_last"):
        lessons = household.lessons
        return [each for each in lessons if each.at == lessons[-1].at] if lessons else None
    if fits(reading, "forget_all"):
        return household.rules if "rules" in reading.words else household.lessons
    for slots in fitting(reading, "permitting"):
        patterns = Deeds(context, context.spoken_of()).of(slots["deed"])
        either = (each | {"then": then} for each in patterns for then in ("ask", "forbid"))
        lifted = [TaughtRule.model_validate(fields).matter for fields in either]
        if rules := [rule for rule in household.rules if rule.matter in lifted]:
            return rules
    if denied := _denied(reading, context):
        return denied
    for slots in fitting(reading, "forget_about"):
        found = [each for each in about_it(slots["about"], context) if _is_asked_for(each, reading)]
        if found or reading.words.has("lesson_nouns"):
            return found
    return None


def _denied(reading: Reading, context: LessonContext) -> list[Fact]:
    """The facts that "the apple isn't rotten" or "the keys don't live there" goes against."""
    facts = () if reading.is_asked else context.memory.household.facts
    for slots in fitting(reading, "denying", "denying_a_home") if facts else ():
        thing = reading.part(slots["before"].words.after("correction"))
        wholes = {item.whole for item in context.items(thing)}
        homes = {item.id for item in context.items(slots["home"])} if "home" in slots else ()
        label = slots["label"].words if "label" in slots else PlainWords.of("")
        said = "yours" if label.is_one_of("mine") else str(label.after("definite"))
        about = (fact for fact in facts if fact.item in wholes)
        if found := [f for f in about if f.home in homes or (said and said in _labels(f))]:
            return found
    return []


def about_it(words: Reading, context: LessonContext) -> list[Lesson]:
    """The lesson that has these very words, or else those on the things that they name."""
    world, lessons = context.world, context.memory.household.lessons
    wanted, items = words.words.after("articles").words, context.items(words)
    kinds = {item.kind for item in items}
    items += [item for item in world if item.kind in kinds and world.is_discarded(item)]
    wholes = {item.whole for item in items}

    def has_the_words(lesson: Lesson) -> bool:
        own = lesson.word if isinstance(lesson, Word) else getattr(lesson, "say", "")
        return PlainWords.of(own).after("articles").words == wanted

    def is_about_them(lesson: Lesson) -> bool:
        match lesson:
            case TaughtRule():
                by_place = any(world.room.members(head) & kinds for head in lesson.place)
                return by_place or (
                    lesson.names_things and any(lesson.is_about(i, world) for i in items)
                )
            case Fact():
                return lesson.item in wholes
            case Word():
                meant = context.items(words.saying(lesson.means))
                return lesson.item in wholes if lesson.item else bool({*meant} & {*items})
            case TaughtRoutine():
                return bool(read_program(lesson.program, world.room.verbs).kinds() & kinds)

    named = [lesson for lesson in lessons if wanted and has_the_words(lesson)]
    return named or [lesson for lesson in lessons if is_about_them(lesson)]


def _is_asked_for(lesson: Lesson, reading: Reading) -> bool:
    words = reading.words
    if words.has("ask_owner"):
        return isinstance(lesson, Fact) and lesson.is_ownership
    if words.has("ask_home"):
        return isinstance(lesson, Fact) and lesson.home is not None
    sorts = [
        sort for sort in ("rule", "word", "routine", "fact") if {sort, f"{sort}s"} & {*words.words}
    ]
    return not sorts or lesson.type in sorts


def _labels(fact: Fact) -> frozenset[str]:
    return synonyms(str(PlainWords.of(fact.label or "").after("definite")))


def _told(lessons: Sequence[Lesson], context: LessonContext, *, sources: bool = False) -> str:
    word = with_source if sources else stated
    said = [f"{capitalised(word(each, context.world))}." for each in lessons[-_MOST_LISTED:]]
    more = f" There are {len(lessons) - _MOST_LISTED} earlier ones." * (len(lessons) > _MOST_LISTED)
    return f"I was told this. {' '.join(said)}{more}" if said else ""
