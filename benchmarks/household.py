"""How much longer a decision takes with 200 lessons than with none."""

from itertools import islice, product

from benchmarks.timing import seconds, show
from console.configuration import Setup
from console.dialogue.memory import Memory
from console.english.utterance import Utterance
from console.household.lessons import Fact, Household, Lesson, TaughtRoutine, TaughtRule, Word
from console.session.pipeline import Pipeline
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.state import World

_COMMANDS = (
    "bring me the egg", "slice the tomato", "put the fork in the sink", "heat the potato",
    "where are my keys?", "throw away the lettuce", "wash the plate and put it in the cabinet",
    "open the drawer", "put the red apple in the fridge", "clear the table",
)  # fmt: skip
_ROUNDS = 5


def lessons(world: World) -> list[Lesson]:
    things = [item for item in world if not item.rect]
    patterns = (
        {"loss": "discarded"},
        {"step": "drop"},
        {"loss": "soaked"},
        {"step": "pour"},
        {"leaves": "on"},
    )
    rules = (
        TaughtRule.model_validate({"then": "forbid", "thing": i.kind, **p})
        for p, i in product(patterns, things)
    )
    facts = (
        Fact.model_validate({"item": i.id, "is": x})
        for x, i in product(("old", "new", "spare"), things)
    )
    return [
        *islice(rules, 80),
        *islice(facts, 40),
        *(Word(word=f"name{n}", means="the mug") for n in range(40)),
        *(TaughtRoutine(say=f"chore{n}", program="(wash fork)") for n in range(40)),
    ]


def main() -> None:
    setup = Setup()
    world, pipeline = load_scene("kitchen").world, Pipeline(setup.parser, setup.policy)
    memories = Memory(), Memory(household=Household(tuple(lessons(world))))
    best = [dict.fromkeys(_COMMANDS, float("inf")) for _ in memories]
    for _, text, (memory, times) in product(
        range(_ROUNDS), _COMMANDS, zip(memories, best, strict=True)
    ):
        took = seconds(lambda: pipeline.judge(Utterance(text), world, memory))  # noqa: B023 - called at once
        times[text] = min(times[text], took)
    none, many = (sum(times.values()) / len(times) for times in best)
    show("A decision with no lessons", 1000 * none, "ms")
    show(f"With {len(memories[1].household.lessons)} lessons", many / none, "x", "1.2")


if __name__ == "__main__":
    main()
