"""Promise 10, over random worlds. The oracles read the items' fields and share no code with gloss."""

import operator
import re
from random import Random

import pytest

from console.dialogue.memory import Memory
from console.english.utterance import Utterance
from console.gate.policy import Policy
from console.session.pipeline import Pipeline
from gloss.questions.record import Record
from gloss.readback import read_back
from robot_sim.language.program import Action, Program, Thing
from robot_sim.language.verbs import Verb
from robot_sim.planning.plan import AmbiguousError, ImpossibleError
from robot_sim.planning.planner import make_plan
from robot_sim.world.effects import apply
from robot_sim.world.kinds import Trait
from robot_sim.world.scene import shipped_scenes
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.steps import Grasp, Release
from tests.harness.doubles import LiteralParser
from tests.harness.random_programs import feasible_plans

NUMBERS = "none one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
COMPARISONS = {
    "more than": operator.gt, "fewer than": operator.lt, "at least": operator.ge,
    "at most": operator.le, "exactly": operator.eq, "only": operator.eq,
}  # fmt: skip
LIES = ("(is (all anything) (clean it))", "(exists anything)", "(how_many anything)", "(go me)")


class Liar(LiteralParser):
    def parse(self, text, context):
        return super().parse(LIES[len(text) % len(LIES)], context)


class Story:
    """A scene after some random plans, with what was grasped and binned on the way."""

    def __init__(self, scene, rng, plans=7):
        self.world, self.record, self.grasped = load_scene(scene).world, Record(), set()
        for _ in range(plans):
            for step in next(feasible_plans(rng, self.world))[1].steps:
                before, (self.world, losses) = self.world, apply(self.world, step)
                self.record = self.record.after(step, losses, before, self.world)
                if isinstance(step, Grasp):
                    self.grasped |= {i.id for i in before if step.item in self.chain(i, before)}

    def chain(self, item, world=None):
        """Its id, and those of all that it is in."""
        world = world or self.world
        holder = world.items.get(item.place)
        return [item.id, *(self.chain(holder, world) if holder else ())]

    def is_binned(self, item):
        return any(self.world[key].kind == "garbage_can" for key in self.chain(item)[1:])

    def of(self, kind):
        return [item for item in self.world if item.kind == kind.key]

    def kinds(self):
        """Those whose name means them alone, and of which nothing is sliced."""
        present = {self.world.kind(item) for item in self.world}
        names = [name for kind in present for name in (*kind.names, *kind.entry.near)]
        plain = (k for k in present if names.count(k.name) == 1 and k.name == k.one)
        whole = (k for k in plain if not any(item.slice_of for item in self.of(k)))
        return sorted(whole, key=lambda kind: kind.key)

    def predicate(self, rng, kind):
        """Words, and the test that they stand for."""
        options = {"dirty": lambda i: i.dirty, "broken": lambda i: i.broken}
        if Trait.DEVICE in kind:
            options |= {"switched on": lambda i: i.on, "off": lambda i: not i.on}
        if kind.opens:
            options |= {"open": lambda i: i.open, "shut": lambda i: not i.open}
        if Trait.FOOD in kind:
            options |= {"cooked": lambda i: i.cooked, "raw": lambda i: not i.cooked}
        near = {self.world[key].kind for i in self.of(kind) for key in self.chain(i)[1:]}
        places = [k for k in self.kinds() if k.holds_things and k.key != "garbage_can"]
        for place in (rng.choice(places), *(k for k in places if k.key in near)):
            keys = {item.id for item in self.of(place) if not self.is_binned(item)}
            if kind.portable and keys:
                where = f"{place.preposition} the {place.name}"
                options[where] = lambda i, keys=keys: bool(keys & {*self.chain(i)[1:]})
        return rng.choice(sorted(options.items(), key=lambda option: option[0]))

    def questions(self, rng):
        """Each with its true answer: a bool or a count."""
        kind = rng.choice(self.kinds())
        items = [item for item in self.of(kind) if not self.is_binned(item)]
        (words, test), (more, other) = (self.predicate(rng, kind) for _ in range(2))
        count, number = sum(map(test, items)), rng.randint(2, 3)
        comparison, compare = rng.choice(sorted(COMPARISONS.items()))
        amount = f"{comparison} {NUMBERS[number]} {kind.plural}"
        yield f"how many {kind.plural} are {words}?", count
        yield f"are {amount} {words}?", compare(count, number)
        yield f"are there {amount}?", compare(len(items), number)
        yield f"is any {kind.name} {words} or {more}?", any(test(i) or other(i) for i in items)
        yield f"is there a {kind.name} that isn't {words}?", not all(map(test, items))
        if len(items) == len(self.of(kind)):
            yield f"are all the {kind.plural} {words}?", all(map(test, items))
        if len(self.of(kind)) == 1:
            yield from self.about_one(rng, kind, (words, test), (more, other))

    def about_one(self, rng, kind, first, second):
        (item,), (words, test), (more, other) = self.of(kind), first, second
        yield f"did you throw the {kind.name} away?", self.is_binned(item)
        yield f"have you moved the {kind.name}?", item.id in self.grasped
        yield f"is the {kind.name} {words} and not {more}?", test(item) and not other(item)
        partner = rng.choice([k for k in self.kinds() if len(self.of(k)) == 1])
        both = item.dirty, self.of(partner)[0].dirty
        yield f"are the {kind.name} and the {partner.name} dirty?", all(both)
        yield f"is the {kind.name} or the {partner.name} dirty?", any(both)


@pytest.mark.parametrize("scene", shipped_scenes())
def test_a_yes_a_no_or_a_count_is_given_and_is_true_whatever_the_parser_says(scene):
    rng, pipeline = Random(scene), Pipeline(Liar(), Policy())
    for _ in range(2):
        story = Story(scene, rng)
        for question, truth in (each for _ in range(5) for each in story.questions(rng)):
            memory = Memory(record=story.record)
            said = pipeline.judge(Utterance(question), story.world, memory).outcome.message
            expected = ("no", "yes")[truth] if isinstance(truth, bool) else NUMBERS[truth]
            assert re.split("[,.]", said.lower())[0] == expected, (question, said)


def number_of(word):
    return int(word) if word.isdigit() else NUMBERS.index(word)


@pytest.mark.parametrize("scene", shipped_scenes())
def test_a_readback_counts_the_things_that_the_dry_run_moves(scene):
    rng, counted = Random(scene), 0
    for _ in range(15):
        story = Story(scene, rng, plans=1)
        kinds = sorted({item.kind for item in story.world if not item.rect})
        several = [key for key in kinds if sum(i.kind == key for i in story.world) > 1]
        things = [Thing(rng.choice(several), every=True)]
        things += [Thing(rng.choice(kinds), whichever=True)] * rng.randint(0, 1)
        program = Program(tuple(Action(Verb.PUT, (t, Thing("garbage_can"))) for t in things))
        try:
            plan = make_plan(program, story.world)
        except (ImpossibleError, AmbiguousError):
            continue
        binned = (s for s in plan.steps if isinstance(s, Release) and s.place == "garbage_can")
        moved = [story.world[step.item] for step in binned]
        said = read_back(program, plan, story.world).question()
        for word, unit in re.findall(r"That is (\w+) (things:|in all|slices?\.)", said):
            counted += 1
            each = {item.whole if unit == "in all" else item.id for item in moved}
            assert number_of(word) == len(each), said
        lost = said.rpartition("Throwing")[2]
        assert all(story.world.kind(i).name.split()[0][:-1] in said for i in moved), said
        assert ("it away" in lost) <= (len(plan.losses) == 1), said
    assert counted
