""" "Only the egg" and "not the bread" take things out of a command, and what is left is read back."""

import pytest

from tests.harness.doubles import Bench, LiteralParser

BOTH = "fry the egg and the bread"
BIN = "throw away the tomato and the potato"
KNOWN = {
    BOTH: "(do (using (heat egg) pan) (using (heat bread) pan)) @0.6",
    BIN: "(do (put tomato garbage_can) (put potato garbage_can))",
    "fry the egg": "(using (heat egg) pan)",
    "slice the apple and the bread": "(do (slice apple) (slice bread))",
    "throw away the apples": "(put (all apple) garbage_can) @0.6",
    "put the egg and the tomato in the bowl": "(do (put egg bowl) (put tomato bowl)) @0.1",
    "bring me the egg and the bread": "(do (give egg) (give bread))",
    "just the egg": "(amend_thing egg)",
    "only the tomato": "(amend_thing tomato)",
}


def after(*lines, **more):
    bench = Bench(parser=LiteralParser(KNOWN), checked=True, **more)
    bench.say(*lines)
    return bench


def cooked(bench):
    return {item.kind for item in bench.world if item.cooked} - {
        item.kind for item in bench.start if item.cooked
    }


def discarded(bench):
    return {item.id for item in bench.world if bench.world.is_discarded(item)}


@pytest.mark.parametrize(
    "words",
    [
        "no, only the egg",
        "just the egg, please",
        "the egg only",
        "not the bread",
        "yes, but not the bread",
        "leave out the bread",
        "leave the bread out",
        "actually forget about the bread",
        "not the bread, the egg",
        "the egg but not the bread",
        "everything but the bread",
        "skip the bread, just the egg",
        "Forget the bread, fry the egg",
    ],
)
def test_what_is_left_is_read_back_and_is_all_that_runs(words):
    bench = after(BOTH)
    assert bench.say(words).decision == "confirm"
    assert not cooked(bench)
    bench.say("yes")
    assert cooked(bench) == {"egg"}


def test_a_command_that_was_turned_down_can_be_narrowed():
    assert cooked(after(BOTH, "no", "just the egg", "yes")) == {"egg"}


def test_only_another_thing_takes_the_place_of_them_all():
    assert cooked(after(BOTH, "only the tomato", "yes")) == {"tomato"}


def test_only_after_a_run_is_about_that_thing_alone():
    words = after("bring me the egg and the bread").say("just the egg").readback
    assert "egg" in words
    assert "bread" not in words


def test_leaving_out_everything_cancels():
    assert after(BOTH).say("not the egg or the bread").decision == "cancel"


def test_one_of_a_kind_can_be_left_out():
    bench = after("throw away the apples", "not the red one", "yes")
    assert [bench.world[key].color for key in discarded(bench)] == ["green"]


def test_only_keeps_the_place():
    bench = after("put the egg and the tomato in the bowl", "only the egg", "yes")
    assert bench.world["egg"].place == "bowl"
    assert bench.world["tomato"].place == bench.start["tomato"].place


def test_the_thing_that_is_asked_about_can_be_left_out():
    bench = after("slice the apple and the bread")
    assert bench.say("forget the apple").decision == "confirm"
    bench.say("yes")
    assert {item.kind for item in bench.world if item.slice_of} == {"bread"}


def test_a_narrowed_timer_replaces_the_one_just_set():
    (timer,) = after(f"{BIN} in one minute", "no, just the potato").session.timers
    assert timer.order == "throw away the potato"


def test_only_narrows_a_plan_that_is_under_way():
    bench = after(BIN, timed=True)
    bench.wait(0.3)
    bench.say("only the potato")
    bench.wait(1)
    bench.say("yes")
    bench.wait(90)
    assert discarded(bench) == {"potato"}
