"""Simulated participants of a study, who err at known rates. They say nothing about people."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from console.study.prompts import Prompt
from console.study.sitting import Sitting
from console.study.study_file import Condition


@dataclass(frozen=True)
class Habits:
    wrong_accepted: float = 0.0
    right_accepted: float = 1.0
    seconds: float = 2.0

    def reply(self, prompt: Prompt, random: Random) -> tuple[int | None, str | None]:
        """One who turns the first reading down picks a right one, or else says the command again."""
        first, *others = prompt.choices
        if random.random() < (self.right_accepted if first.right else self.wrong_accepted):
            return 1, None
        picked = next((n for n, choice in enumerate(others, 2) if choice.right), None)
        return picked, prompt.said if prompt.can_rewrite and not picked else None


def take_part(
    sitting: Sitting, habits: Mapping[Condition, Habits], random: Random, steps: int | None = None
) -> None:
    if not sitting.has_consented:
        sitting.consent()
    for step in sitting.left[:steps]:
        habit = habits.get(step.condition, Habits())
        picked, rewritten = habit.reply(sitting.prompt, random)
        sitting.answer(picked, habit.seconds * random.lognormvariate(0, 0.3), rewritten)
