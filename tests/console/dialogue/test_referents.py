import pytest

from tests.harness.doubles import Bench


@pytest.mark.parametrize(
    ("scene", "lines"),
    [
        ("bathroom", ["(put candle garbage_can)", "(put it garbage_can)"]),
        ("kitchen", ["(do (put (color red apple) garbage_can) (slice it))"]),
    ],
)
def test_it_is_never_another_of_the_kind(scene, lines):
    assert "thrown away stays" in Bench(scene).say(*lines).readback


@pytest.mark.parametrize(
    ("lines", "place", "there"),
    [
        (
            ["(pick (color red apple))", "(do (wash it) (put (all apple) sink))"],
            "sink",
            ["apple", "apple#2"],
        ),
        (["(do (put bowl dining_table) (put egg it))"], "bowl", ["egg"]),
        (["(do (wash tomato) (wash potato) (put them sink))"], "sink", ["tomato", "potato"]),
        (["(pick (color red apple))", "(put (except (all apple) it) sink)"], "sink", ["apple#2"]),
        (["(where apple)", "(put (except them (color red it)) sink)"], "sink", ["apple#2"]),
        (
            ["(pick tomato)", "(put tomato sink)", "(heat potato)", "undo", "yes"],
            "@hand",
            ["tomato"],
        ),
    ],
)
def test_what_was_meant_ends_up_there(lines, place, there):
    bench = Bench()
    bench.say(*lines)
    assert [item.id for item in bench.world.contents(place)] == there


def test_it_does_not_widen_to_several():
    assert Bench().say("(where apple)", "(slice it)").decision == "clarify"


def test_after_a_stop_it_is_no_longer_sure():
    assert (
        Bench().say("(slice tomato) @0.5", "stop", "reset", "(put it garbage_can)").rule
        == "surprise"
    )


def test_a_new_command_is_no_answer_to_which_one():
    lines = ("(slice (color red apple))", "(put apple garbage_can)", "slice the apple")
    assert Bench().say(*lines).decision != "execute"


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        (["(put (with bowl (all apple)) fridge)"], "two in all"),
        (["(put (all (sliced tomato)) bowl)"], "three in all"),
        (["(slice tomato)", "(give tomato)"], "three slices"),
    ],
)
def test_the_readback_gives_the_true_count(lines, count):
    assert count in Bench().say(*lines).readback


def test_an_undo_that_is_blocked_lets_the_next_go_further_back():
    bench = Bench()
    bench.say("(open drawer)", "(put tomato sink)", "(slice tomato)", "undo", "undo", "yes")
    assert not bench.world["drawer"].open


@pytest.mark.parametrize(
    ("lines", "readback"),
    [
        (("(give (sliced tomato))", "(give (sliced it))"), "bring you a slice of tomato"),
        (("(give (sliced tomato))", "(give it)"), "already with you"),
        (("(put (sliced bread) plate)", "(put (count 2 (sliced it)) plate)"), "two slices"),
        (("(contents fridge)", "(give them)"), "the egg and the lettuce"),
        (("(give (sliced (color red apple)))", "(give other)"), "the green apple"),
        (("(put egg plate)", "(give it)"), "bring you the plate"),
        (("(do (put egg plate) (give it))",), "bring you the plate"),
        (("(put fork plate)", "(give it)"), "bring you the fork"),
        (("(pour wine_bottle cup)", "(give it)"), "bring you the cup"),
        (("(do (pour wine_bottle cup) (give it))",), "bring you the cup"),
        (("(pour mug sink)", "(give it)"), "bring you the mug"),
        (("(give salt_shaker)", "(give other)"), "the pepper shaker"),
        (("(give egg)", "(contents it)"), "In the fridge"),
    ],
)
def test_a_follow_up_reaches_other_slices_contents_and_where_a_thing_came_from(lines, readback):
    assert readback in Bench().say(*lines).readback


def test_a_slice_is_never_of_a_thing_that_cannot_be_cut():
    asked = Bench().say("(give mug)", "(give (sliced it))")
    assert (asked.decision, "the bread" in asked.options) == ("clarify", True)
    toasting = Bench().say("(give mug)", "(put (count 2 (sliced it)) toaster)")
    assert (toasting.decision, toasting.program) == (
        "confirm",
        "(put (count 2 (sliced bread)) toaster)",
    )


@pytest.mark.parametrize(("side", "pick"), [("leftmost", min), ("rightmost", max)])
def test_the_one_on_a_side_is_picked_from_all_that_were_spoken_of(side, pick):
    bench = Bench("living_room")
    bench.say("(how_many candle)", f"(switch_on ({side} it))")
    candles = [item for item in bench.world if item.kind == "candle"]
    assert [item for item in candles if item.on] == [pick(candles, key=bench.world.position)]


def test_whether_it_is_on_is_asked_of_the_device_and_not_of_what_went_into_it():
    answer = Bench().say("(put mug microwave)", "(is it (turned_on it))")
    assert answer.readback == "No, the microwave is off."


def test_to_get_a_thing_out_needs_no_place_to_have_been_spoken_of():
    assert Bench().say("(pick (from egg it))").program == "(pick egg)"
