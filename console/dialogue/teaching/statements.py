"""Finds the rules and facts in an utterance, which may give its reasons for them too."""

from collections.abc import Sequence
from dataclasses import replace

from console.dialogue.teaching.context import LessonContext, UnkeptError
from console.dialogue.teaching.deeds import Deeds
from console.dialogue.teaching.facts import facts_in
from console.dialogue.teaching.rules import RULE_FRAMES, rules_in
from console.english.frames import bare, fits, starts_of_parts
from console.english.reading import Reading
from console.english.vocabulary import Tag
from console.household.lessons import Fact, TaughtRule
from robot_sim.planning.referents import Focus

_MOST_PARTS = 10
_HALF = "I can't keep a rule with “{}” in it, so I haven't kept any of it."
_NO_RULE = "I can't keep “{}” as a rule, so it won't hold back a later order."


def statements_in(reading: Reading, context: LessonContext) -> list[TaughtRule | Fact]:
    """Nothing, for words that also give an order. Raises UnkeptError rather than keep half a rule."""
    words, lasting = reading.words, reading.words.has("for_good")
    edges = [*starts_of_parts(reading), len(words)]
    is_asked = (
        reading.is_asked and reading.text.rstrip().endswith("?") and not words[-1:].is_one_of("tag")
    )
    if len(edges) > _MOST_PARTS + 1 or is_asked or reading.is_only_a_question:
        return []
    lessons: list[TaughtRule | Fact] = []
    others: list[Reading] = []
    start = 0
    while start < len(edges) - 1:
        for end in range(len(edges) - 1, start, -1):  # the longest run of parts that is a lesson
            beside = (reading.part(words[: edges[start]]), reading.part(words[edges[end] :]))
            run = reading.part(words[edges[start] : edges[end]].after("joining"))
            if found := _lessons(run, beside, context, lasting=lasting):
                lessons += found
                break
        else:
            others.append(reading.part(words[edges[start] : edges[end]]))
        start = end
    if not (lessons or lasting):
        return []
    return lessons if _are_reasons(others, lessons, reading, context, lasting=lasting) else []


def _lessons(
    run: Reading, beside: Sequence[Reading], context: LessonContext, *, lasting: bool
) -> Sequence[TaughtRule | Fact]:
    if not bare(run).words:
        return []
    it = context.spoken_of() if not context.memory.focus.muddled else []
    looks_beside = run.words.has("pronouns") or fits(run, *RULE_FRAMES)
    named = next(filter(None, map(context.named_in, beside if looks_beside else ())), [])
    it = named if named and run.words.has("pronouns") else it
    focus = Focus(tuple(item.id for item in it))
    context = replace(context, memory=replace(context.memory, focus=focus))
    return rules_in(run, Deeds(context, it, named), lasting=lasting) or facts_in(
        run, context, lasting=lasting
    )


def _are_reasons(
    others: Sequence[Reading],
    lessons: Sequence[TaughtRule | Fact],
    reading: Reading,
    context: LessonContext,
    *,
    lasting: bool,
) -> bool:
    """The parts that are no lesson may say why, and nothing more."""
    has_rule = any(isinstance(lesson, TaughtRule) for lesson in lessons)
    lasting = lasting and not reading.words.has("habit")
    for part in (bare(each.part(each.words.after("joining"))) for each in others):
        if not part.words or (has_rule and part.words.is_one_of("never_that")):
            continue
        is_rule = fits(part, *RULE_FRAMES) and part.words.words[0] != "is"
        if is_rule and (has_rule or (lasting and not reading.words.has("cancel"))):
            raise UnkeptError(_NO_RULE.format(part.text))
        if has_rule and (lasting if _orders(part, context) else _narrows(part)):
            raise UnkeptError(_HALF.format(part.text))
        if is_rule or _orders(part, context, wishes=not has_rule) or _narrows(part):
            return False
    return True


def _orders(part: Reading, context: LessonContext, *, wishes: bool = False) -> bool:
    """ "I need it" is a reason for a rule, but after a fact it asks for the thing."""
    if part.words.opening("wish") and not part.words.opening("making_it"):
        return wishes
    return context.is_order(part) or any(c.stated for c in part.sentence.clauses)


def _narrows(part: Reading) -> bool:
    """It is an exception, or more of a list, and not a sentence that gives a reason."""
    tokens = [token for token in part.sentence.tokens if not token.has(Tag.DEFINITE, Tag.AND)]
    is_a_list = all(
        t.name or t.is_unknown or t.has(Tag.COLOR, Tag.SCENERY) or t.text == "or" for t in tokens
    )
    is_a_list = is_a_list and not part.words.opening("new_part")
    is_a_list = is_a_list and (
        len(tokens) == 1 or tokens[-1].name is not None or "or" in part.words
    )
    return is_a_list or bool(part.words.opening("qualifying")) or part.words.has("excepting")
