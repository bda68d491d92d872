"""Joins sentences that were written apart, so that what comes first never hides an order."""

import re
from dataclasses import replace
from random import Random

from parser.corpus.example import Example
from parser.corpus.generator import are_separate_orders
from robot_sim.language.canonical import canonical
from robot_sim.language.program import Program

_JOINTS = (" and ", " and ", ", then ", " and then ", ". ", ", and ", ". then ", ", after that ")
# A remark with one of these may quote, suppose or forbid what follows it.
_GOVERNING = re.compile(
    r"n't\b|\b(sa(y|ys|id|ying)|t[eo]l[ld]\w*|ask\w*|if|imagine|pretend|suppose|should|would|not?"
    r"|dont|never|wait|hang|hold|stop|why|how|who|what|maybe|wonder\w*|jok\w+|kidding)\b"
    r"|\b(to|the|a|and|you|in|on)$"
)


def can_lead(remark: str) -> bool:
    """An order that follows this remark is still an order."""
    return 1 < len(remark.split()) < 10 and not _GOVERNING.search(remark.lower())


def after_remark(remark: str, example: Example, rng: Random) -> Example:
    joint = rng.choice((". ", ". ", ". ", "! ", ", ", ", so ", ". anyway, "))
    return replace(example, text=remark.rstrip(".?! ") + joint + example.text)


def joined(first: Example, second: Example, rng: Random) -> Example | None:
    one, two = first.meaning, second.meaning
    if not isinstance(one, Program) or not isinstance(two, Program):
        return None
    actions = (*one.actions, *two.actions)
    if (
        one.is_question
        or two.is_question
        or not are_separate_orders((one.actions[-1], two.actions[0]))
    ):
        return None
    if one.kinds() & two.kinds() or len(first.text) + len(second.text) > 150:
        return None
    here, there = first.context, second.context
    # More of the second room could change what the first sentence's words name.
    room = here.room | (there.room & two.kinds())
    text = first.text.rstrip(".?! ") + rng.choice(_JOINTS) + second.text.lower()
    context = replace(here, room=room, kinds={**here.kinds, **there.kinds})
    return Example(text, canonical(Program(actions)), context, first.group)
