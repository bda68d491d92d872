"""The rule for "right", on which every certificate rests."""

import pytest

from parser.calibration.outcome import same_outcome, ways
from robot_sim.language.reader import read_program
from robot_sim.world.plain_world import plain_world

PLAIN = plain_world(
    {"apple", "bowl", "bread", "butter_knife", "egg", "knife", "potato", "desk_lamp"}
    | {"counter", "dining_table", "fridge", "garbage_can", "microwave", "sink"}
)


def is_right(found, label, world=PLAIN, **options):
    programs = read_program(found), read_program(label)
    assert all(ways(program, world) for program in programs)
    return same_outcome(programs[0], programs[1:], world, **options)


@pytest.mark.parametrize(
    ("found", "label"),
    [
        ("(do (heat potato) (put it sink))", "(put (hot potato) sink)"),
        ("(do (pick butter_knife) (slice bread))", "(slice bread)"),
        ("(pick (hot egg))", "(heat egg)"),
        ("(do (put egg microwave) (switch_on microwave))", "(heat egg)"),
        ("(do (open microwave) (put egg microwave))", "(put egg microwave)"),
        ("(do (go fridge) (open fridge) (put egg fridge) (close fridge))", "(put egg fridge)"),
        ("(do (put egg sink) (put apple sink))", "(do (put apple sink) (put egg sink))"),
        (
            "(do (put knife bowl) (put (with bowl knife) counter))",
            "(put (with bowl knife) counter)",
        ),
        ("(do (slice bread) (put (sliced bread) sink))", "(put (sliced bread) sink)"),
    ],
)
def test_another_way_to_the_same_room_is_right(found, label):
    assert is_right(found, label)


@pytest.mark.parametrize(
    ("found", "label"),
    [
        ("(slice apple)", "(slice bread)"),
        ("(slice apple)", "(slice (count 2 apple))"),
        ("(slice apple)", "(pick (sliced apple))"),
        ("(put egg microwave)", "(heat egg)"),
        ("(put (hot egg) sink)", "(heat egg)"),
        ("(heat egg)", "(put (hot egg) sink)"),
        ("(put (hot egg) counter)", "(put (hot egg) dining_table)"),
        ("(put apple garbage_can)", "(put (cold apple) garbage_can)"),
        ("(put apple garbage_can)", "(put (sliced apple) garbage_can)"),
        ("(do (slice apple) (put it sink))", "(put (sliced apple) sink)"),
        ("(put bowl counter)", "(put (with bowl knife) counter)"),
        ("(put (with bowl knife) counter)", "(put bowl counter)"),
        ("(slice bread)", "(do (slice bread) (put knife sink))"),
        ("(do (slice bread) (put knife sink))", "(slice bread)"),
        ("(do (slice bread) (pick egg))", "(slice bread)"),
        ("(do (slice bread) (open fridge))", "(slice bread)"),
        ("(do (open fridge) (put egg fridge))", "(do (open fridge) (put egg fridge) (close it))"),
        ("(pick bowl)", "(examine bowl desk_lamp)"),
        ("(pick knife)", "(pick butter_knife)"),
        ("(go sink)", "(go counter)"),
    ],
)
def test_a_part_that_is_added_dropped_or_changed_is_wrong(found, label):
    assert not is_right(found, label)


@pytest.mark.parametrize(
    ("found", "right"),
    [
        ("(put knife dining_table)", True),
        ("(put knife garbage_can)", False),
        ("(put knife microwave)", False),
        ("(pick knife)", False),
        ("(put knife bowl)", False),
        ("(put egg dining_table)", False),
    ],
)
def test_where_the_place_is_unsaid_any_harmless_one_is_right(found, right):
    assert is_right(found, "(put knife counter)", place_unsaid=True) == right


def test_what_is_carried_in_a_holder_goes_with_it_to_the_unsaid_place():
    label = "(put (with bowl knife) counter)"
    assert is_right("(put (with bowl knife) dining_table)", label, place_unsaid=True)
    assert not is_right("(put bowl dining_table)", label, place_unsaid=True)


def test_a_label_that_leaves_the_choice_open_takes_either_and_one_that_makes_it_does_not(kitchen):
    red, green = "(slice (color red apple))", "(slice (color green apple))"
    assert all(is_right(found, "(slice apple)", kitchen) for found in (red, green))
    assert not is_right(red, green, kitchen)
    assert not is_right("(slice apple)", green, kitchen)


@pytest.mark.parametrize(
    ("found", "label"),
    [
        ("(using (heat egg) microwave)", "(using (heat egg) pan)"),
        ("(using (slice tomato) knife)", "(using (slice tomato) butter_knife)"),
        ("(put cell_phone counter)", "(put cell_phone (next_to anywhere toaster))"),
        ("(slice bread)", "(pieces 5 (slice bread))"),
    ],
)
def test_a_means_a_spot_or_a_number_that_the_label_names_counts(kitchen, found, label):
    assert not is_right(found, label, kitchen)
