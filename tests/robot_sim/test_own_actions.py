from dataclasses import replace

import pytest

from parser.corpus.rows import Row, line_of
from robot_sim.bodies.physical.simulation import Simulation
from robot_sim.files import InputError
from robot_sim.language.reader import ProgramError, read_program
from robot_sim.planning.plan import ImpossibleError
from robot_sim.planning.planner import make_plan
from robot_sim.world.scene import scene_path
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.steps import Work
from tests.harness.physical_trial import carry_out, discrepancies
from tests.robot_sim.playing import plan_of, run

GRATE = {"say": "grate {thing}", "on": "sliceable", "makes": "grated"}


@pytest.fixture
def kitchen_with(tmp_path):
    def load(name="grate", egg="", **fields):
        lines = (f"{key} = {value!r}" for key, value in (GRATE | fields).items() if value)
        text = scene_path("kitchen").read_text().replace('kind = "egg",', f'kind = "egg", {egg}')
        (tmp_path / "own.toml").write_text("\n".join([text, f"[actions.{name}]", *lines]))
        return load_scene(str(tmp_path / "own.toml")).world

    return load


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"on": "potatoe"}, r"grate\.on: .*Did you mean potato"),
        ({"on": None}, r"grate\.on: "),
        ({"say": "grate it"}, r"grate\.say: .*\{thing\}"),
        ({"say": "{thing} grated"}, r"grate\.say: .*verb first"),
        ({"say": "(grate {thing}"}, r"grate\.say: "),
        ({"say": "grate {thing} {"}, r"grate\.say: "),
        ({"say": "peel {thing}"}, r"grate\.say: .*also starts actions\.peel"),
        ({"at": "knife"}, r"grate\.at: .*use 'with'"),
        ({"with": "stove"}, r"grate\.with: .*use 'at'"),
        ({"with": "knife", "at": "stove"}, r"grate\.with: give either"),
        ({"makes": None}, r"grate\.makes: give either"),
        ({"makes": "hot"}, r"grate\.makes: .*already"),
        ({"makes": "unpeeled"}, r"grate\.makes: .*undoes = \"peeled\""),
        ({"blocks": "eat"}, r"grate\.blocks: unknown step"),
        ({"loss": "yes"}, r"grate\.loss: unknown field; use say, on, at, with"),
        ({"name": "wash"}, r"actions\.wash: .*part of the language"),
        ({"egg": 'states = "peeled",'}, r"things\[1\]\.states: .*use cracked, grated"),
    ],
)
def test_a_mistake_is_named_by_its_field(kitchen_with, fields, problem):
    with pytest.raises(InputError, match=problem):
        kitchen_with(**fields)


def test_taking_off_a_state_that_nothing_gives_back_is_a_loss(kitchen_with):
    world = kitchen_with(egg='states = "sealed",', makes=None, undoes="sealed")
    assert [loss.kind for loss in plan_of(world, "(grate egg)").losses] == ["changed"]


def test_a_state_is_a_loss_only_on_the_kinds_that_nothing_takes_it_off(kitchen_with):
    world = kitchen_with(on="potato", makes=None, undoes="peeled")
    assert not plan_of(world, "(peel potato)").losses
    assert plan_of(world, "(peel tomato)").losses


def test_a_state_can_block_another_own_action(kitchen_with):
    with pytest.raises(ImpossibleError, match="The potato is grated"):
        plan_of(kitchen_with(blocks="peel"), "(do (grate potato) (peel it))")


def test_a_thing_goes_to_its_fixture_and_back():
    lab = load_scene("lab").world
    plan = plan_of(lab, "(sterilise scalpel)")
    assert Work("scalpel", "sterilise", "autoclave") in plan.steps
    assert run(plan, lab)["scalpel"] == replace(lab["scalpel"], own_states=("sterilised",))


def test_an_action_needs_its_tool(kitchen):
    with pytest.raises(ImpossibleError, match="I have no knife"):
        plan_of(kitchen, "(do (put knife garbage_can) (peel potato))")


def test_an_own_verb_is_read_only_for_its_scene(kitchen):
    text = "(peel (all (state unpeeled apple)))"
    assert str(read_program(text, kitchen.room.verbs)) == text
    with pytest.raises(ProgramError, match="expected a verb"):
        read_program(text)


def test_a_corpus_row_holds_the_own_actions_of_its_world(kitchen):
    line = line_of(Row(text="peel it", program="(peel potato)", world=kitchen))
    row = Row.model_validate_json(line)
    assert make_plan(row.program, row.world).losses
    with pytest.raises(ValueError, match="program: expected a verb, found 'peel'"):
        Row(text="peel it", program="(peel potato)")


def test_watering_the_plant_is_a_spill_only_under_the_rules_of_older_logs():
    world = load_scene("living_room").world
    assert not plan_of(world, "(fill house_plant)").losses
    older = replace(world, room=replace(world.room, rules=2))
    assert [loss.kind for loss in plan_of(older, "(fill house_plant)").losses] == ["spilled"]


@pytest.mark.parametrize(
    ("scene", "program"),
    [
        ("kitchen", "(do (peel potato) (crack egg) (pick tomato) (peel it))"),
        ("bedroom", "(do (open safe) (pick book) (lock safe))"),
        ("lab", "(do (label (any sample_vial)) (sterilise flask))"),
    ],
)
def test_the_simulated_robot_goes_there_and_does_the_work(scene, program):
    world = load_scene(scene).world
    simulation = Simulation(world)
    world = carry_out(plan_of(world, program), world, simulation)
    assert list(discrepancies(simulation, world)) == []
