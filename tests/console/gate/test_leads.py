"""A question names a likely rival, and nothing that tells nothing."""

import pytest

from robot_sim.world.naming import described
from tests.harness.doubles import Bench


@pytest.mark.parametrize(
    ("readings", "opening"),
    [
        ("(slice tomato) @0.5 | (slice potato) @0.4", "Slice the tomato, or slice the potato?"),
        ("(slice tomato) @0.5 | (slice fork) @0.4", "Slice the tomato?"),
        ("(slice tomato) @0.5 | (slice it) @0.4", "Slice the tomato?"),
        ("(slice tomato) @0.5 | (slice (from tomato counter)) @0.4", "Slice the tomato?"),
    ],
)
def test_only_a_rival_that_would_end_otherwise_is_named(readings, opening):
    assert Bench().say(readings).readback.startswith(opening)


def test_all_of_one_thing_is_read_back_as_that_thing():
    readback = (
        Bench().say("(put (color green apple) bowl)", "(slice (all (from apple bowl)))").readback
    )
    assert readback.startswith("I'll slice the apple from the bowl. I mean the green apple.")


def test_alike_things_on_an_option_are_named_once():
    bench = Bench("living_room")
    bench.say("(put (all candle) coffee_table)")
    option = described(bench.world, bench.world["coffee_table"])
    assert option.count("candle") == option.count("the candles") == 1
