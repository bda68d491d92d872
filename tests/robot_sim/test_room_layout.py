import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from robot_sim.bodies.physical import shapes
from robot_sim.bodies.physical.parts import on_plan
from robot_sim.bodies.physical.rendering.camera import Shot
from robot_sim.bodies.physical.rendering.meshes import merged
from robot_sim.bodies.physical.scenery import Highlights, Scenery
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.bodies.physical.things import shape_of
from robot_sim.files import InputError
from robot_sim.world.kinds import Kind, KindEntry, shipped_kinds
from robot_sim.world.scene import shipped_scenes
from robot_sim.world.scene_loader import load_scene

SHED = """name = "Shed"
size = [5, 4]
robot = [2.5, 2.5]
operator = [4.4, 3.5]
fixtures = [{{ kind = "rig", at = [0.6, 0], size = [1.2, 0.8] }}]
things = [{{ kind = "widget", place = "rig" }}]
[kinds]
rig = {{ {} }}
widget = {{ {} }}
"""


def shed(tmp_path, rig='traits = ["fixture", "surface"]', widget=""):
    (tmp_path / "shed.toml").write_text(SHED.format(rig, widget))
    return load_scene(str(tmp_path / "shed.toml")).world


def test_each_shipped_kind_has_a_shape_of_its_own():
    plain = [key for key, kind in shipped_kinds().items() if shapes.shape_name(kind) != key]
    assert plain == []


@pytest.mark.parametrize(
    ("key", "entry", "shape"),
    [
        ("reagent_bottle", {}, "bottle"),
        ("cleaver", {"traits": ["blade"]}, "blade"),
        ("pager", {"traits": ["electronic"]}, "gadget"),
        ("cold_store", {"traits": ["fixture", "hollow", "door", "cooler"]}, "fridge"),
        ("hatch_table", {"traits": ["fixture", "hollow", "door"]}, "cabinet"),
        ("cleaver", {"traits": ["blade"], "shape": "Spatula"}, "spatula"),
    ],
)
def test_an_own_kind_gets_a_shape_by_choice_name_or_traits(key, entry, shape):
    assert shapes.shape_name(Kind(key, KindEntry(**entry), own=True)) == shape


def test_an_own_kind_has_the_size_that_it_asks_for(tmp_path):
    world = shed(tmp_path, 'traits = ["fixture", "surface"], height = 1.3', "length = 0.4")
    assert Simulation(world).pose_of(world["widget"]).at[2] == pytest.approx(1.3)
    assert 2 * max(shape_of(world, world["widget"]).half) == pytest.approx(0.4)


def test_a_shape_that_cannot_suit_its_kind_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"kinds\.rig\.shape.*use cabinet"):
        shed(tmp_path, 'traits = ["fixture", "hollow", "door"], shape = "table"')


def test_each_shape_of_fixture_can_be_built_and_drawn(tmp_path):
    for name, entry in {e["style"]: (n, e) for n, e in shapes.table("fixtures").items()}.values():
        traits = '"hollow", "door"' if "door" in entry else '"surface"'
        world = shed(tmp_path, f'traits = ["fixture", {traits}], shape = "{name}"')
        furniture = Simulation(world).furniture["rig"]
        assert (furniture.style, furniture.box[1, 2] > 0.3) == (entry["style"], True)


@pytest.mark.parametrize("scene", shipped_scenes())
def test_things_lie_at_their_spots_and_apart(scene):
    world = load_scene(scene).world
    simulation, things = Simulation(world), [item for item in world if item.at]
    lying = {item.id: simulation.pose_of(item) for item in things}
    for item in things:
        furniture = simulation.furniture[item.place]
        size = furniture.size
        if furniture.fixture.area == ((-size.w, size.w), (-size.d, size.d)):
            assert on_plan(lying[item.id].at) == pytest.approx(item.at)
        assert furniture.rect.contains(on_plan(lying[item.id].at))
    for pair in combinations(things, 2):
        needed = sum(shape_of(world, item).radius * lying[item.id].scale for item in pair)
        assert math.dist(*(lying[item.id].at for item in pair)) > 0.8 * needed, pair


def drawn(world):
    scenery = Scenery(Simulation(world))
    picture = scenery.picture(Shot((3, -2, 1), 9), Highlights(), "idle", night=False)
    return merged(picture.resting).vertices


def test_every_state_that_matters_changes_what_is_drawn(kitchen):
    changes = {
        "mug": [{"broken": True}, {"liquid": None}, {"dirty": True}, {"warmth": "hot"}],
        "cell_phone": [{"soaked": True}, {"broken": True}, {"on": True}],
        "wine_bottle": [{"spilled": "wine", "spilled_at": (1.5, 2.0)}],
        "potato": [{"cooked": True}, {"slice_of": "potato"}],
        "counter": [{"dirty": False}],
        "fridge": [{"open": True}],
        "sink": [{"on": True}],
        "stove": [{"on": True}],
    }
    before = drawn(kitchen)
    assert np.array_equal(before, drawn(kitchen))
    for key, each in changes.items():
        for change in each:
            after = drawn(kitchen.changed([replace(kitchen[key], **change)]))
            assert not np.array_equal(before, after), (key, change)
