"""Which participant meets which trial, in which condition and in which order."""

from dataclasses import dataclass
from random import Random

from console.study.prompts import Material
from console.study.study_file import Condition


@dataclass(frozen=True)
class Step:
    condition: Condition
    trial: int  # counted from 1, among the practice trials or among the others
    practice: bool = False


def schedule(material: Material, number: int) -> list[Step]:
    """For the participant with that number, counted from 1. Nobody meets a trial twice.

    With three conditions, each three participants put every trial in every condition once, and
    each six take the conditions in all six orders.
    """
    study, count = material.study, len(material.study.conditions)
    cycle, rotation = divmod(number - 1, count)
    order = [(rotation + cycle + position) % count for position in range(count)]
    if cycle % 2 and count > 2:  # of two conditions, the reverse is only another shift
        order.reverse()
    sets, random = _matched_sets(material), Random(f"{study.seed} {number}")
    steps = []
    for index in order:
        condition, trials = study.conditions[index], sets[(index + rotation) % count]
        steps += [Step(condition, n, practice=True) for n in range(1, len(study.practice) + 1)]
        steps += [Step(condition, n) for n in _shuffled(trials, random)]
    return steps


def _matched_sets(material: Material) -> list[list[int]]:
    """One for each condition, alike in their wrong readings and in their confidences."""
    study, count = material.study, len(material.study.conditions)

    def stratum(n: int) -> tuple[bool, float]:
        right = material.trials[n - 1][Condition.GLOSS].choices[0].right
        return right, study.trials[n - 1].confidence

    ranked, random = sorted(range(1, len(study.trials) + 1), key=stratum), Random(study.seed)
    dealt = [
        n for at in range(0, len(ranked), count) for n in _shuffled(ranked[at : at + count], random)
    ]
    return [dealt[start::count] for start in range(count)]


def _shuffled(numbers: list[int], random: Random) -> list[int]:
    # Of a generator's methods, Python keeps only `random` the same from version to version.
    return sorted(numbers, key=lambda _: random.random())
