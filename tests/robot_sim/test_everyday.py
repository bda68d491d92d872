"""Appliances, groups, positions, putting back and routines."""

from dataclasses import replace
from pathlib import Path

import pytest

from robot_sim.language.program import Thing, single
from robot_sim.language.reader import read_program
from robot_sim.language.verbs import Verb
from robot_sim.planning.plan import AmbiguousError, ImpossibleError
from robot_sim.planning.planner import make_plan
from robot_sim.planning.undo import plan_undo
from robot_sim.world.scene import shipped_scenes
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.spots import spot_of
from robot_sim.world.state import FLOOR, OPERATOR
from tests.robot_sim.playing import after, losses, plan_of, run, side_effects

ROOMS = {name: load_scene(name).world for name in shipped_scenes()}


def kinds_in(world, place):
    return sorted(item.kind for item in world.contents(place))


def routine(world, wording):
    return next(each.program for each in world.room.routines if wording in each.spelled_out)


def test_a_whole_breakfast_is_made_and_cleared_up(kitchen):
    served = after(
        kitchen,
        "(pieces 4 (slice bread))",
        "(do (using (heat (count 2 (sliced bread))) toaster) (put them (clean plate)))",
        "(do (using (heat egg) pan) (put it plate))",
        "(do (put cup coffee_machine) (switch_on coffee_machine) (switch_off it))",
        "(do (give plate) (give cup))",
    )
    assert kinds_in(served, OPERATOR) == ["cup", "plate"]
    assert kinds_in(served, "plate") == ["bread", "bread", "egg"]
    assert all(item.cooked for item in served.contents("plate"))
    assert (served["cup"].liquid, served["cup"].warmth) == ("coffee", "hot")
    assert served["pan"].dirty
    tidy = after(served, routine(kitchen, "tidy up"))
    assert not any(item.dirty or item.on or item.open for item in tidy)
    assert (tidy["pan"].place, tidy["knife"].place) == ("cabinet", "drawer")


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("(using (heat egg) pan)", {"pan", "stove"}),
        ("(using (heat egg) pot)", {"pot", "stove", "sink"}),
        ("(using (heat (sliced bread)) toaster)", {"knife", "toaster"}),
        ("(using (slice tomato) butter_knife)", {"butter_knife"}),
        ("(using (wash counter) dish_sponge)", {"dish_sponge"}),
        ("(using (fill cup) coffee_machine)", {"coffee_machine"}),
    ],
)
def test_the_means_that_was_named_is_the_one_used(kitchen, text, means):
    plan = plan_of(kitchen, text)
    assert set(plan.acts[0].means) == means
    used = {getattr(step, name, None) for step in plan.steps for name in ("item", "place")}
    assert means <= used


@pytest.mark.parametrize("text", ["(using (slice potato) spoon)", "(using (give egg) pan)"])
def test_a_means_that_is_of_no_use_is_refused_and_never_left_out(kitchen, text):
    with pytest.raises(ImpossibleError, match="I can't"):
        plan_of(kitchen, text)


@pytest.mark.parametrize(
    ("room", "text", "lost"),
    [
        ("kitchen", "(put bread toaster)", ["cut bread"]),
        ("kitchen", "(fill mug)", ["spilled coffee"]),
        ("kitchen", "(using (fill mug) coffee_machine)", ["spilled coffee"]),
        ("kitchen", "(fill (with cup cell_phone))", ["soaked cell phone"]),
        ("kitchen", "(using (heat cell_phone) pan)", ["broken cell phone"]),
        ("kitchen", "(heat kettle)", []),
        ("kitchen", "(pour wine_bottle cup)", []),
        ("living_room", "(do (switch_on candle) (put it box))", ["broken box"]),
    ],
)
def test_a_loss_that_the_order_does_not_ask_for_is_a_side_effect(room, text, lost):
    assert side_effects(ROOMS[room], text) == lost


def test_the_kettle_is_filled_and_boiled_and_pours_one_cup_at_a_time(kitchen):
    world = after(kitchen, "(heat kettle)", "(pour kettle cup)")
    assert (world["cup"].liquid, world["cup"].warmth) == ("water", "hot")
    assert world["kettle"].servings == 3
    assert not world["stove"].on


@pytest.mark.parametrize(
    "text",
    [
        "(heat kettle)",
        "(using (fill cup) coffee_machine)",
        "(pour wine_bottle cup)",
        "(put mug (next_to anywhere garbage_can))",
        "(put_away (all anything))",
    ],
)
def test_undo_takes_back_water_coffee_and_spots(kitchen, text):
    changed = after(kitchen, text)
    assert run(plan_undo(kitchen, changed, changed), changed) == kitchen


def test_enough_slices_are_cut_for_the_count(kitchen):
    assert len(after(kitchen, "(give (count 5 (sliced bread)))").contents(OPERATOR)) == 5


def test_everything_on_a_place_but_one(kitchen):
    world = after(kitchen, "(put (except (all (from anything dining_table)) mug) counter)")
    assert kinds_in(world, "dining_table") == ["mug"]


def test_a_group_asks_which_unless_any_will_do(kitchen):
    program = read_program("(do (go sink) (give blade))")
    with pytest.raises(AmbiguousError) as asked:
        make_plan(program, kitchen)
    assert set(asked.value.options) == {"knife", "butter_knife"}
    assert asked.value.thing is program.actions[1].args[0]
    assert plan_of(kitchen, "(give (any blade))").things[0] in asked.value.options


def test_a_bound_description_takes_its_item_or_none(kitchen):
    program = single(Verb.GIVE, Thing("apple", ids=frozenset({"apple#2"})))
    assert make_plan(program, kitchen).bound == ((("apple#2",),),)
    with pytest.raises(ImpossibleError):
        make_plan(program, kitchen.changed([], gone=["apple#2"]))


def test_an_all_that_fits_nothing_is_skipped_in_a_list_and_said(kitchen):
    plan = plan_of(kitchen, "(do (wash (all (from anything sink))) (put_away them) (give mug))")
    assert [act.skipped for act in plan.acts] == [True, True, False]
    assert plan.notes == ("There is nothing in the sink. I'll skip that part.",)


@pytest.mark.parametrize(
    ("relation", "axis", "sign"),
    [("left_of", 0, -1), ("right_of", 0, 1), ("behind", 1, -1), ("in_front_of", 1, 1)],
)
def test_a_side_is_as_on_screen_and_picks_the_thing_again(kitchen, relation, axis, sign):
    world = after(kitchen, f"(put fork ({relation} anywhere plate))")
    assert world["fork"].place == "dining_table"
    assert sign * (world["fork"].at[axis] - spot_of(world, world["plate"])[axis]) > 0
    assert plan_of(world, f"(give ({relation} fork plate))").things == ("fork",)


def test_in_front_of_the_operator_is_towards_the_room(kitchen):
    world = after(kitchen, "(put fork (in_front_of anywhere me))")
    assert world["fork"].at[1] < kitchen.room.operator[1]


@pytest.mark.parametrize("room", ROOMS)
def test_beside_the_bin_is_never_in_it(room):
    thing = next(item for item in ROOMS[room] if not item.rect)
    text = f"(put (any {thing.kind}) (next_to anywhere garbage_can))"
    plan = plan_of(ROOMS[room], text)
    assert not plan.losses
    assert run(plan, ROOMS[room])[plan.things[0]].place == FLOOR


def test_back_is_where_it_was_and_away_is_where_it_is_kept(kitchen):
    moved = after(kitchen, "(pick knife)", "(slice tomato)", "(give knife)")
    assert after(after(kitchen, "(wash knife)", "(give knife)"), "(put_back knife)")["knife"] == (
        replace(kitchen["knife"], clean=True)
    )
    assert after(moved, "(put_away knife)")["knife"].place == "drawer"
    assert after(kitchen, "(put_back knife)")["knife"].place == "drawer"


def test_several_things_are_taken_out_onto_a_worktop():
    assert not after(ROOMS["lab"], "(pick (all sample_vial))").contents("fridge")


def test_candles_are_lit_one_by_one_and_a_laptop_has_a_lid():
    world = after(
        ROOMS["living_room"], "(switch_on candle)", "(switch_on candle)", "(close laptop)"
    )
    assert [item.on for item in world if item.kind == "candle"] == [True, True]
    assert not world["laptop"].open


def test_a_scenes_own_kind_wins_over_a_shipped_word(tmp_path: Path):
    (tmp_path / "bar.toml").write_text("""
        name = "R&D bar"
        size = [4, 4]
        robot = [2, 2]
        operator = [2, 3.6]
        fixtures = [{ kind = "desk", at = [0, 0], size = [2, 1] }]
        things = [
          { kind = "fruit", place = "desk" }, { kind = "apple", place = "desk" },
          { kind = "me", place = "desk" }, { kind = "cola", place = "desk" },
          { kind = "tonic", place = "desk" },
        ]
        kinds = { fruit = {}, me = {}, cola = { is_a = "Soda" }, tonic = { is_a = ["soda"] } }
    """)
    world = load_scene(str(tmp_path / "bar.toml")).world
    assert plan_of(world, "(give (all fruit))").things == ("fruit",)
    assert plan_of(world, "(give me)").things == ("me",)
    assert set(plan_of(world, "(give (all drink))").things) == {"cola", "tonic"}


@pytest.mark.parametrize("room", ROOMS)
def test_every_routine_works_from_the_start_and_after_the_one_before(room):
    start = used = ROOMS[room]
    assert len(start.room.routines) >= 5
    for each in (each for each in start.room.routines if "{" not in each.program):
        if "unload the centrifuge" not in each.spelled_out:
            assert plan_of(start, each.program).steps
        try:
            used = after(used, each.program)
        except ImpossibleError as error:
            assert str(error).startswith(("There is nothing", "No labware")), each.title  # noqa: PT017


def test_a_second_coffee_says_that_it_pours_the_old_one_away(kitchen):
    coffee = routine(kitchen, "make me a coffee")
    assert losses(kitchen, coffee) == []
    assert side_effects(after(kitchen, coffee), coffee) == ["spilled coffee"]
