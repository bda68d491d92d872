"""A condition lets nothing be lost of which it doesn't hold."""

import pytest

from tests.harness.doubles import Bench, LiteralParser

KNOWN = {
    "throw them away": "(put them garbage_can)",
    "throw it away": "(put it garbage_can)",
    "throw away the apples": "(put (all apple) garbage_can)",
    "throw away the bowl": "(put bowl garbage_can)",
    "wash them": "(wash them)",
    "wash it": "(wash it)",
    "wash the bowl": "(wash bowl)",
    "wash the bowl, then throw it away": "(do (wash bowl) (put it garbage_can))",
    "wash the bowl and throw away the cup": "(do (wash bowl) (put cup garbage_can))",
    "throw away the bowl and the cup": "(do (put bowl garbage_can) (put cup garbage_can))",
    "put the red apple in the bowl": "(put (color red apple) bowl)",
    "slice the tomato": "(slice tomato)",
}


def after(*lines, **more):
    bench = Bench(parser=LiteralParser(KNOWN), checked=True, **more)
    return bench, bench.say(*lines)


def discarded(bench):
    return {(i.kind, i.color) for i in bench.world if bench.world.is_discarded(i)}


@pytest.mark.parametrize(
    ("test", "color"),
    [
        ("any apples are green", "green"),
        ("any of the apples are green", "green"),
        ("you see any apples that are green", "green"),
        ("there are any apples in the bowl", "red"),
    ],
)
def test_them_is_what_the_test_was_found_to_hold_of(test, color):
    bench, event = after("put the red apple in the bowl", f"if {test}, throw them away")
    assert event.decision == "confirm"
    bench.say("yes")
    assert discarded(bench) == {("apple", color)}


def test_it_is_the_thing_that_was_found_and_not_its_container():
    lines = ("put the red apple in the bowl", "if there's anything in the bowl, throw it away")
    assert discarded(after(*lines, "yes")[0]) == {("apple", "red")}


def test_only_what_was_found_dirty_is_washed():
    _, event = after("if any dishes are dirty, wash them")
    assert event.readback.endswith("I'll wash the bowl and the plate.")


@pytest.mark.parametrize(
    "words",
    [
        "throw away the apples unless they're red",
        "unless the apples are red, throw them away",
        "throw away the bowl and the cup if it is dirty",
    ],
)
def test_a_test_that_may_be_of_only_some_of_the_things_is_read_back(words):
    assert after(words)[1].decision == "confirm"


@pytest.mark.parametrize(
    "words",
    [
        "wash the bowl, then throw it away if it is dirty",
        "wash the bowl and throw away the cup if it is dirty",
        "slice the tomato, and if the bowl is clean throw it away",
        "unless the bowl is dirty in five minutes, throw it away",
    ],
)
def test_a_test_for_a_later_step_or_time_is_not_made_now(words):
    bench, event = after(words)
    assert event.decision == "refuse"
    assert "I look only once" in event.readback
    assert bench.world == bench.start


def test_a_loss_that_is_put_off_under_a_condition_is_read_back_when_due():
    bench, _ = after("throw away the bowl in five seconds unless it's clean")
    bench.wait(6)
    assert bench.session.state == "waiting"
    assert not discarded(bench)


def test_a_kept_command_makes_its_test_in_its_turn():
    lines = ("wash the bowl", "and then if the bowl is clean, slice the tomato")
    bench, event = after(*lines, timed=True)
    assert event.rule == "kept"
    bench.wait(60)
    assert any(item.slice_of for item in bench.world)


@pytest.mark.parametrize(
    ("words", "decision"),
    [
        ("if you see a dirty plate, wash it", "execute"),
        ("if there isn't an egg in the fridge, slice the tomato", "answer"),
        ("if there isn't an egg in the bowl, slice the tomato", "execute"),
        ("if the bowl isn't clean yet, wash it", "execute"),
    ],
)
def test_everyday_tests_are_made(words, decision):
    assert after(words)[1].decision == decision


def test_even_if_is_no_condition():
    assert after("slice the tomato even if it's dirty")[1].decision != "answer"
