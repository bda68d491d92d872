"""Random plans in every scene, one after another."""

from dataclasses import replace
from itertools import pairwise
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from console.testing.random_programs import feasible_plans
from robot_sim.planning.undo import plan_undo
from robot_sim.world.effects import apply
from robot_sim.world.scene import shipped_scenes
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.steps import Drive, Grasp, Release

WORLDS = [load_scene(name).world for name in shipped_scenes()]
stories = given(st.sampled_from(WORLDS), st.integers())


def run(plan, world):
    for step in plan.steps:
        world, _ = apply(world, step)
    return world


def story(world, seed):
    rng = Random(seed)
    for _ in range(8):
        _, plan = next(feasible_plans(rng, world))
        yield world, plan, (world := run(plan, world))


def but_for_washing(world):
    return world.changed(replace(item, clean=False) for item in world)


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
    liquids = [sorted(item.liquid for item in world if item.liquid) for world in (before, after)]
    return found | ({("spilled", "")} if liquids[0] != liquids[1] else set())


@settings(max_examples=400)
@stories
def test_undo_restores_the_world_of_every_reversible_plan(world, seed):
    for before, plan, after in story(world, seed):
        if not plan.irreversible and but_for_washing(before).items != but_for_washing(after).items:
            way_back = plan_undo(before, after, after)
            assert not way_back.irreversible
            assert but_for_washing(run(way_back, after)) == but_for_washing(before)


@settings(max_examples=400)
@stories
def test_every_real_loss_was_foretold_and_no_other(world, seed):
    for before, plan, after in story(world, seed):
        foretold = {
            (
                loss.kind,
                ""
                if loss.liquid
                else loss.item
                if loss.item in before.items
                else loss.item.partition("/")[0],
            )
            for loss in plan.losses
            if not (loss.liquid and loss.kind == "discarded")
        }
        assert harm(before, after) == foretold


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
