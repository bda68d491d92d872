import pytest

from robot_sim.language.reader import read_program
from robot_sim.planning.plan import AmbiguousError, ImpossibleError
from robot_sim.planning.planner import make_plan
from robot_sim.world.scene_loader import load_scene
from robot_sim.world.state import HAND, OPERATOR
from tests.robot_sim.playing import after, losses, plan_of


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        ("(slice tomato)", ["cut tomato"]),
        ("(heat egg)", ["cooked egg"]),
        ("(put key_chain garbage_can)", ["discarded keys"]),
        ("(put (with bowl egg) garbage_can)", ["discarded bowl", "discarded egg"]),
        ("(pour mug sink)", ["spilled coffee"]),
        ("(pour wine_bottle mug)", ["spilled wine", "spilled coffee"]),
        ("(wash cell_phone)", ["soaked cell phone"]),
        ("(put cell_phone mug)", ["soaked cell phone"]),
        ("(do (put cell_phone sink) (switch_on sink))", ["soaked cell phone"]),
        ("(drop mug)", ["broken mug", "spilled coffee"]),
        ("(do (put potato microwave) (switch_on microwave))", ["cooked potato"]),
        ("(wash plate)", []),
        ("(heat mug)", []),
        ("(drop spoon)", []),
        ("(pour mug bowl)", []),
    ],
)
def test_losses_come_from_the_dry_run_and_not_the_verb(kitchen, text, lost):
    assert losses(kitchen, text) == lost


def test_it_fetches_the_knife_and_opens_the_fridge_and_leaves_both_as_they_were(kitchen):
    world = after(kitchen, "(pick plate)", "(put (hot (sliced potato)) fridge)")
    [piece] = [item for item in world.contents("fridge") if item.slice_of]
    assert piece.cooked
    assert (world["knife"], world["fridge"], world.held) == (
        kitchen["knife"],
        kitchen["fridge"],
        None,
    )


def test_a_goal_uses_a_thing_that_is_already_so(kitchen):
    assert losses(after(kitchen, "(slice bread)"), "(give (sliced bread))") == []


def test_a_sliced_thing_named_plainly_is_all_its_slices(kitchen):
    assert len(after(kitchen, "(slice bread)", "(give bread)").contents(OPERATOR)) == 3
    assert len(after(kitchen, "(give (count 2 (sliced bread)))").contents(OPERATOR)) == 2


def test_heating_one_thing_spares_what_else_was_in_the_microwave(kitchen):
    assert losses(after(kitchen, "(put egg microwave)"), "(heat potato)") == ["cooked potato"]


def test_an_exception_is_spared(kitchen):
    assert losses(kitchen, "(put (except (all apple) (color red apple)) garbage_can)") == [
        "discarded green apple"
    ]


def test_things_that_differ_are_asked_about_and_things_alike_are_not(kitchen):
    with pytest.raises(AmbiguousError):
        make_plan(read_program("(slice apple)"), kitchen)
    assert after(load_scene("bathroom").world, "(pick candle)").held.kind == "candle"


def test_the_held_one_is_meant(kitchen):
    world = after(kitchen, "(pick (color green apple))", "(put apple fridge)")
    assert [item.color for item in world.contents("fridge") if item.kind == "apple"] == ["green"]
    assert not world.contents(HAND)


@pytest.mark.parametrize(
    ("before", "text", "reason"),
    [
        ((), "(pick laptop)", "no laptop"),
        ((), "(pick (color blue apple))", "only green and red"),
        ((), "(slice mug)", "can't slice the mug"),
        ((), "(pick fridge)", "fixed in place"),
        ((), "(open counter)", "Try the fridge"),
        ((), "(put pan mug)", "no room"),
        ((), "(put (count 3 apple) fridge)", "only 2"),
        ((), "(pick (all apple))", "one thing at a time"),
        ((), "(pour bowl cup)", "nothing in the bowl"),
        ((), "(pour bowl sink)", "already empty"),
        ((), "(put (sliced egg) egg)", "in slices by then"),
        ((), "(close apple)", "can't open or close"),
        ((), "(chill fridge)", "fixed in place"),
        (("(put egg garbage_can)",), "(pour garbage_can bowl)", "thrown away stays"),
        ((), "(put egg fridge)", "nothing to do"),
        (("(put egg garbage_can)",), "(pick egg)", "thrown away stays"),
        (("(put (with pot bowl) counter)",), "(put pot bowl)", "inside itself"),
    ],
)
def test_what_is_impossible_is_explained(kitchen, before, text, reason):
    with pytest.raises(ImpossibleError, match=reason):
        make_plan(read_program(text), after(kitchen, *before))


def test_a_question_is_never_about_things_that_the_plan_has_yet_to_make(kitchen):
    with pytest.raises(ImpossibleError, match="which bread you mean by then"):
        after(kitchen, "(do (put (hot (sliced bread)) fridge) (give bread))")
    with pytest.raises(AmbiguousError) as asked:
        after(kitchen, "(do (slice (color red apple)) (give apple))")
    assert sorted(kitchen[key].color for key in asked.value.options) == ["green", "red"]


def test_it_says_when_there_is_too_little_to_go_round():
    with pytest.raises(ImpossibleError, match="enough buffer for only 1 of the 3"):
        plan_of(load_scene("lab").world, "(pour beaker (all sample_vial))")


def test_what_only_the_plan_would_throw_away_is_not_said_to_be_gone(kitchen):
    with pytest.raises(ImpossibleError, match="By then the egg would be in the garbage can"):
        plan_of(kitchen, "(do (put egg garbage_can) (give egg))")
