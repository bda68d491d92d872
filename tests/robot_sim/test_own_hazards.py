import re
from dataclasses import replace
from pathlib import Path

import pytest

from robot_sim.files import InputError
from robot_sim.world.conditions import check_hazards
from robot_sim.world.hazard_entry import shipped_hazards
from robot_sim.world.hazards import hazards_in
from robot_sim.world.scene import shipped_scenes
from robot_sim.world.scene_loader import load_scene
from tests.harness.doubles import Bench

ROOM = """
name = "Store"
size = [5, 4]
robot = [2.5, 2]
operator = [2.5, 3.6]
fixtures = [
  { kind = "desk", at = [0, 0] }, { kind = "shelf", at = [1.5, 0] },
  { kind = "microwave", at = [3, 0] },
]
things = [
  { kind = "bleach", place = "desk" }, { kind = "acid", place = "shelf" },
  { kind = "newspaper", place = "desk" },
]
kinds = { bleach = {}, acid = {} }
"""
PAGE = (Path(__file__).parents[2] / "docs" / "scenes.md").read_text("utf-8")
FUMES = re.search(r"```toml\n(\[hazards\..*?)```", PAGE, re.DOTALL)[1]


def scene(tmp_path, hazard=FUMES):
    (path := tmp_path / "store.toml").write_text(ROOM + hazard)
    return str(path)


def test_the_hazard_in_the_docs_is_held_and_made_safe_by_moving_a_thing(tmp_path):
    bench = Bench(scene(tmp_path))
    asked = bench.say("(put bleach (next_to anywhere acid))")
    assert asked.readback.startswith("The bleach could give off fumes beside the acid.")
    bench.say("yes")
    assert [hazard.name for hazard in hazards_in(bench.world)] == ["fumes"]
    assert bench.say("make it safe").decision == "execute"
    assert hazards_in(bench.world) == ()


def test_the_shipped_hazards_hold_in_any_scene(tmp_path):
    event = Bench(scene(tmp_path)).say("(put newspaper microwave)", "(switch_on microwave)")
    assert [hazard.name for hazard in event.hazards] == ["burns_in_microwave"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"bleach"',
            '"bleech"',
            r"hazards.fumes.thing: unknown word 'bleech'. Did you mean bleach",
        ),
        ('"beside"', '"under"', r"hazards.fumes.where\[1\]"),
        ("where", "wear", r"hazards.fumes.wear: unknown field; use thing, where, other"),
        ("{other}", "{place}", r"hazards.fumes.say: the only slots"),
        ('where = "beside"', "", r"hazards.fumes: give both 'where' and 'other'"),
    ],
)
def test_a_mistake_names_its_field(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        load_scene(scene(tmp_path, FUMES.replace(old, new)))


@pytest.mark.parametrize("name", shipped_scenes())
def test_a_shipped_scene_starts_safe_and_knows_the_words_of_the_shipped_hazards(name):
    world = load_scene(name).world
    assert hazards_in(world) == ()
    check_hazards(replace(world.room, own_hazards=dict(shipped_hazards())))


def test_a_hazard_may_depend_on_a_state_that_an_own_action_makes(tmp_path):
    capping = '[actions.cap]\nsay = "cap {thing}"\non = "acid"\nmakes = "capped"\n'
    bench = Bench(scene(tmp_path, capping + FUMES.replace("broken", "capped")))
    assert bench.say("(put bleach (next_to anywhere acid))").rule == "hazard"
    assert (
        bench.say("no", "(cap acid)", "yes", "(put bleach (next_to anywhere acid))").rule == "clear"
    )
