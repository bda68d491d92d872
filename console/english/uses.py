"""The part that each word plays in a sentence."""

from dataclasses import dataclass
from enum import StrEnum


class Use(StrEnum):
    ACTION = "action"
    THING = "thing"
    PLACE = "place"
    STATE = "state"
    NUMBER = "number"
    DESCRIPTION = "description"
    COURTESY = "courtesy"
    FILLER = "filler"
    UNUSED = "unused"


@dataclass(frozen=True)
class WordUse:
    """Characters `start:end` of the sentence."""

    start: int
    end: int
    use: Use
