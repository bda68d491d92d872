"""How often a study's 95% intervals hold the truth, for simulated participants who differ.

Run it with `python -m benchmarks.study_intervals`.
"""

from collections import defaultdict
from random import Random
from statistics import mean

from scipy.stats import binom

from console.gate.policy import Mode
from console.study.figures import WRONG_ACCEPTED, answer_table, published_table
from console.study.prompts import Material, prepare
from console.study.records import Answer
from console.study.schedule import schedule
from console.study.scoring import SYSTEMS, Run, Scored
from console.study.study_file import SHIPPED_STUDY, Condition, read_study
from robot_sim.world.scene_loader import load_scene
from tests.harness.participants import Habits

STUDIES, SIZES = 100, (9, 18)
WRONG, RIGHT = 0.35, 0.9  # the shares accepted; each participant's first is within 0.2 of this


def simulated(material: Material, size: int, random: Random) -> list[Scored]:
    """The answers in one condition."""
    scored = []
    for number in range(1, size + 1):
        habits = Habits(WRONG + random.uniform(-0.2, 0.2), RIGHT)
        for step in schedule(material, number):
            if step.condition is Condition.GLOSS and not step.practice:
                prompt = material.trials[step.trial - 1][step.condition]
                picked, _ = habits.reply(prompt, random)
                answer = Answer(
                    **vars(step), text="", choices=prompt.choices, picked=picked,
                    rewritten=None, seconds=1, resumed=False, time="",
                )  # fmt: skip
                run = Run("", prompt.choices[0].right) if picked else None
                scored.append(Scored(str(number), answer, dict.fromkeys(SYSTEMS, run)))
    return scored


def by_majority(rate: float, judges: int) -> float:
    votes = binom(judges, rate)
    return float(votes.sf(judges / 2) + votes.pmf(judges / 2) / 2)


def main() -> None:
    study = read_study(SHIPPED_STUDY)
    material = prepare(study, load_scene(study.scene).world, SHIPPED_STUDY)
    for size in SIZES:
        wrong, right = (by_majority(rate, size // 3) for rate in (WRONG, RIGHT))
        truths = {
            WRONG_ACCEPTED: WRONG,
            "risk, singly": WRONG / (WRONG + RIGHT),
            "risk, majority": wrong / (wrong + right),
        }
        found = defaultdict(list)
        for seed in range(STUDIES):
            scored = simulated(material, size, Random(seed))
            (answers,) = answer_table(scored, study.conditions)
            found[WRONG_ACCEPTED].append(answers.measures[WRONG_ACCEPTED])
            for line in published_table(scored, study):
                if line.system == Mode.CHOSEN:
                    found[f"risk, {line.judges}"].append(line.measures["risk"])
        for name, truth in truths.items():
            held = sum(each.interval[0] <= truth <= each.interval[1] for each in found[name])
            average = mean(each.value for each in found[name])
            print(
                f"{size} simulated, {name}: true {truth:.3f}, mean {average:.3f}, held {held} of {STUDIES}"
            )


if __name__ == "__main__":
    main()
