"""Cuts a sentence with "if" or "unless" into its test and its order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from console.dialogue.teaching.context import LessonContext
from console.english.frames import fitting, halves
from console.english.grammar.clauses import Mood
from console.english.reading import Reading
from console.english.vocabulary import Tag
from gloss.questions.answers import Finding
from robot_sim.planning.referents import Focus

_THERE_IS_NO = re.compile(r"^there(?: is|'s| are) ?n[o']?t (?:an?|any)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Conditional:
    test: Reading
    order: Reading
    wanted: bool  # what the test must come to
    trails: bool = False  # the test comes after the order

    @property
    def is_for_later(self) -> bool:
        """The test may be meant for a later time, or for a later step alone."""
        tokens = (token for token in self.test.sentence.tokens if token.text != "yet")
        if any(token.has(Tag.TIME, Tag.DURATION) for token in tokens):
            return True
        clauses = self.order.part(self.order.order).sentence.clauses
        orders = sum(bool(clause.verb) and clause.mood is Mood.ORDER for clause in clauses)
        return self.trails and (orders > 1 or self.order.words[-1:].is_one_of("next_step"))

    def about(self, finding: Finding, subject: Focus) -> Focus:
        """After "if any apples are green", "them" means those that were found to be so."""
        found = finding.about if finding.truth and self.wanted else ()
        names_none = not subject.things or self.test.words.opening("any_thing")
        are_some = names_none or {*found} < {*subject.things}
        return replace(subject, things=found) if found and are_some else subject


def conditionals(reading: Reading, context: LessonContext) -> Iterator[Conditional]:
    """Each way to read it as one."""
    for frames, wanted in (("if_so", True), ("unless_so", False)):
        for slots in fitting(reading, frames):
            if asked := slots.get("asked"):  # "is the drawer open? If so..."
                cuts = (cut for cut in halves(asked) if context.items(cut[0]))
                for thing, state in islice(cuts, 1):
                    test = asked.saying(f"{thing.text} is {state.text}")
                    yield Conditional(test, slots["steps"], wanted)
                continue
            trails = "test_steps" not in slots
            pairs = (
                [(slots["test"], slots["steps"])]
                if trails
                else sorted(halves(slots["test_steps"]), key=lambda c: _has_order(c[0], context))
            )
            for said, steps in pairs:
                test = _as_a_statement(said, slots.get("thing"))
                if trails and steps.words[-1:].is_one_of("regardless"):  # "even if it's dirty"
                    continue
                if len(test.words) > 1 and not test.words.opening("no_test"):  # "if you could..."
                    order = steps.part(steps.words.after("joining"))
                    yield Conditional(test, order, wanted, trails)


def _as_a_statement(test: Reading, subject: Reading | None) -> Reading:
    if subject:  # "should the fridge be open"
        return test.saying(f"{subject.text} is {test.text}")
    if start := test.words[:-1].opening("you_see"):
        thing = test.part(test.words[start:])
        if thing.words.opening("indefinite") and any(t.name for t in thing.sentence.tokens):
            return test.saying(f"there is {thing.text}")
    text = _THERE_IS_NO.sub("there is no", test.text)
    return test if text == test.text else test.saying(text)


def _has_order(reading: Reading, context: LessonContext) -> bool:
    """The "empty" of "the bowl is empty and the plate is clean" is none."""
    cuts = (cut for cut in halves(reading) if not cut[0].words[-1:].is_one_of("copula"))
    return any(context.is_order(rest) for _, rest in cuts)
