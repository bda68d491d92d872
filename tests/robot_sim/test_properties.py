"""Random plans in every scene, one after another."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from gloss.questions.answers import answer_program
from gloss.readback import read_back
from gloss.steps import say_steps
from robot_sim.planning.plan import AmbiguousError, ImpossibleError
from robot_sim.planning.planner import make_plan
from robot_sim.planning.undo import plan_undo
from robot_sim.world.effects import apply
from robot_sim.world.scene import shipped_scenes
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.steps import Drive, Grasp, Release
from tests.harness.random_programs import feasible_plans, random_program, random_question
from tests.robot_sim.playing import run
from tests.strategies import programs

WORLDS = [load_scene(name).world for name in shipped_scenes()]
stories = given(st.sampled_from(WORLDS), st.integers())


def story(world, seed):
    rng = Random(seed)
    for _ in range(8):
        _, plan = next(feasible_plans(rng, world))
        yield world, plan, (world := run(plan, world))


def but_for_washing(world):
    return world.changed(
        replace(item, clean=False, dirty=False, spilled=None, spilled_at=None) for item in world
    )


def waters_a_plant(plan):
    """That loses nothing, though the water doesn't come back."""
    return any(step.step == "pour" and "plant" in step.place for step in plan.steps)


def harm(before, after):
    """What was lost, told from the two worlds alone."""
    found = {("cut", key) for key in before.items if key not in after.items}
    for item in after:
        old = before.items.get(item.id) or before[item.slice_of]
        changed = {
            kind
            for kind in ("cooked", "soaked", "broken")
            if getattr(item, kind) > getattr(old, kind)
        }
        changed |= (
            {"discarded"} if after.is_discarded(item) and not before.is_discarded(old) else set()
        )
        found |= {(kind, old.id) for kind in changed}
    return found


def real_losses(plan, world):
    lost = []
    for step in plan.steps:
        world, losses = apply(world, step)
        lost += losses
    return tuple(lost)


def servings(world):
    return Counter(item.liquid for item in world if item.liquid for _ in range(item.servings))


@settings(max_examples=120)
@stories
def test_undo_restores_the_world_of_every_reversible_plan(world, seed):
    for before, plan, after in story(world, seed):
        is_reversible = not (plan.irreversible or waters_a_plant(plan))
        if is_reversible and but_for_washing(before).items != but_for_washing(after).items:
            way_back = plan_undo(before, after, after)
            assert not way_back.irreversible
            restored = but_for_washing(run(way_back, after))
            assert restored == but_for_washing(before) or "won't reheat" in way_back.notes[0]


@settings(max_examples=120)
@stories
def test_every_real_loss_was_foretold_and_no_other(world, seed):
    for before, plan, after in story(world, seed):
        foretold = {
            (loss.kind, loss.item if loss.item in before.items else loss.item.partition("/")[0])
            for loss in plan.losses
            if not loss.liquid
        }
        assert harm(before, after) == foretold
        assert real_losses(plan, before) == plan.losses
        spilled = {loss.name for loss in plan.losses if loss.liquid}
        gone = set(servings(before) - servings(after))
        assert gone <= spilled | ({"water"} if waters_a_plant(plan) else set())
        assert spilled - {"water", "coffee", "mixture"} <= gone or "discarded" in {
            k for k, _ in foretold
        }


def answer_or_plan(program, world):
    with suppress(ImpossibleError, AmbiguousError):
        if program.is_question:
            assert answer_program(program, world).words.endswith(".")
        else:
            plan = make_plan(program, world)
            assert "?" in read_back(program, plan, world).question()
            assert len(say_steps(plan.steps, world)) == len(plan.steps) > 0


@settings(max_examples=60)
@stories
def test_a_program_about_the_room_gets_a_plan_an_answer_or_a_reason(world, seed):
    rng = Random(seed)
    for now, _, _ in story(world, seed):
        answer_or_plan(random_program(rng, now), now)
        answer_or_plan(random_question(rng, now), now)


@given(st.sampled_from(WORLDS), programs)
def test_so_does_any_program_at_all(world, program):
    answer_or_plan(program, world)


@settings(max_examples=50)
@stories
def test_the_robot_drives_round_furniture_and_never_reaches_through_a_door(world, seed):
    for now, plan, _ in story(world, seed):
        current = now
        for step in plan.steps:
            if isinstance(step, Drive):
                assert step.route[0] == current.robot
                assert all(current.floor().is_clear(a, b) for a, b in pairwise(step.route))
            if isinstance(step, Grasp | Release):
                assert (current.held is None) == isinstance(step, Grasp)
                target = current.items.get(step.item if isinstance(step, Grasp) else step.place)
                doors = (
                    [
                        i
                        for i in (target, *current.holders(target))
                        if "door" in current.kind(i).traits
                    ]
                    if target
                    else []
                )
                assert all(door.open for door in doors)
            current, _ = apply(current, step)
