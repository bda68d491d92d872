"""A goal that has a name, such as "make me a coffee", with the program that meets it."""

import re
from dataclasses import dataclass
from functools import cached_property

from robot_sim.language import templates

SLOT = re.compile(r"\{([a-z][a-z0-9_]*)\}")
ANY_THING, NUMBER = "thing", "number"  # the types of slot that are no kind or group word


@dataclass(frozen=True)
class Routine:
    wordings: tuple[str, ...]  # each is a template, or is meant just as it stands
    program: str  # with the same slots as the wordings

    @cached_property
    def spelled_out(self) -> tuple[str, ...]:
        return spelled_out(self.wordings)

    @property
    def title(self) -> str:
        return self.spelled_out[0]


def spelled_out(wordings: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(
        each
        for wording in wordings
        for each in (templates.expanded(wording) if is_template(wording) else [wording])
    )


def is_template(wording: str) -> bool:
    """Round brackets alone, as in "make tea (green)", offer no choice."""
    return "|" in wording or "[" in wording


def slot_type(slot: str) -> str:
    """A second slot of one type ends in "_2"."""
    return re.sub(r"_\d$", "", slot)
