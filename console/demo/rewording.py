"""Finds the step that an audience's own words stand for."""

from collections.abc import Sequence
from dataclasses import dataclass

from console.demo.rehearsal import mismatch
from console.demo.script import DemoStep, OtherOutcome
from console.gate.rules import Decision
from console.session.events import Decided


@dataclass(frozen=True)
class Reworded:
    played: int  # steps, with this one
    caption: str


def reworded(steps: Sequence[DemoStep], played: int, own: Decided) -> Reworded | None:
    """The next step, or the one after it if the words ran without the next one's question."""
    for number, step in enumerate(steps[played : played + 2], played + 1):
        if not step.is_only_a_line:
            break
        outcomes: tuple[DemoStep | OtherOutcome, ...] = (step, *step.also)
        for outcome in outcomes:
            if mismatch(outcome, own) is None:
                return Reworded(number, outcome.caption or step.caption)
        if (step.expect, own.decision) != (Decision.CONFIRM, Decision.EXECUTE):
            break
    return None


def changes_the_scene(own: Decided) -> bool:
    """After such words, the script's captions may be false until the scene is put back."""
    return own.decision in (Decision.EXECUTE, Decision.STOP) or bool(own.learnt)
