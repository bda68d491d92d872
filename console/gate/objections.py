"""What the check of words finds: where the plan and the words differ."""

from dataclasses import dataclass
from enum import StrEnum


class ObjectionKind(StrEnum):
    UNKNOWN_WORD = "unknown word"
    LEFT_OUT = "left out"  # something that was said doesn't reach the plan
    NOT_ASKED = "not asked for"  # a part of the plan has no words that ask for it
    OPPOSITE = "opposite"
    NEGATION = "negation"
    QUESTION = "question"
    TIME = "time"
    HEDGE = "hedge"
    DESCRIPTION = "description"  # the plan takes a thing that isn't as it was described
    UNCHECKABLE = "can't be checked"
    MEANS = "means"
    NUMBER = "number"
    ORDER = "order"
    MISHEARD = "misheard"  # another transcript of the same speech doesn't fit the plan


@dataclass(frozen=True)
class Objection:
    kind: ObjectionKind
    words: str  # as they were said; empty where the trouble is that nothing was
    message: str  # whole sentences for the operator
    refuses: bool = False  # the plan goes against the words, so it isn't even offered
