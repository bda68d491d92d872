import pytest

from robot_sim.language.reader import read_program
from robot_sim.planning.plan import ImpossibleError
from robot_sim.planning.planner import make_plan
from robot_sim.world.state import FLOOR
from tests.harness.doubles import Bench, LiteralParser


def bench_for(known, scene="living_room"):
    return Bench(scene, parser=LiteralParser(known), checked=True)


def only(world, kind):
    (item,) = (item for item in world if item.kind == kind)
    return item


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("put the vase on the floor", "(put vase floor)"),
        ("set the vase down on the ground", "(put vase floor)"),
        ("put the vase on the floor next to the shelf", "(put vase (next_to floor shelf))"),
    ],
)
def test_a_fragile_thing_is_set_on_the_floor_whole_and_unasked(text, program):
    bench = bench_for({text: program})
    decided, vase = bench.say(text), only(bench.world, "vase")
    assert (decided.decision, vase.place, vase.broken) == ("execute", FLOOR, False)
    assert "on the floor" in decided.readback


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("put the vase on the sofa", "(put vase floor)"),
        ("put the vase down", "(put vase floor)"),
        ("put the vase on the floor", "(put vase sofa)"),
        ("put the vase on the floor", "(drop vase)"),
        ("pick the vase up off the floor", "(pick (from vase floor))"),
    ],
)
def test_the_floor_is_used_only_where_the_words_and_the_room_agree(text, program):
    bench = bench_for({text: program})
    assert bench.say(text).decision != "execute"
    assert bench.world == bench.start


def test_what_lies_on_the_floor_is_found_there():
    bench = bench_for(
        {
            "put the red pillow on the floor": "(put (color red pillow) floor)",
            "what's on the floor?": "(contents floor)",
            "is the red pillow on the floor?": "(is (color red pillow) (from it floor))",
            "is the watch on the floor?": "(is watch (from it floor))",
            "how many things are on the floor?": "(how_many (from anything floor))",
            "pick the pillow up off the floor": "(pick (from pillow floor))",
        }
    )
    assert "nothing" in bench.say("what's on the floor?").readback.lower()
    bench.say("put the red pillow on the floor")
    answer = bench.say("what's on the floor?").readback
    assert ("pillow" in answer, "sofa" in answer) == (True, False)
    assert bench.say("is the red pillow on the floor?").readback.startswith("Yes")
    assert bench.say("is the watch on the floor?").readback.startswith("No")
    assert bench.say("how many things are on the floor?").readback.startswith("One")
    assert bench.say("pick the pillow up off the floor").decision == "execute"
    assert bench.world.held.color == "red"


@pytest.mark.parametrize(
    "program", ["(pick floor)", "(go floor)", "(pour mug floor)", "(wash floor)"]
)
def test_nothing_else_is_done_to_the_floor(kitchen, program):
    with pytest.raises(ImpossibleError, match="only put things on the floor"):
        make_plan(read_program(program), kitchen)


CLEARING = "move everything on the table to the counter except the mug and the keys"


def test_each_of_several_exceptions_stays():
    program = "(put (except (all (from anything dining_table)) mug key_chain) counter)"
    bench = bench_for({CLEARING: program}, "kitchen")
    decided = bench.say(CLEARING)
    if decided.decision == "confirm":
        bench.say("yes")
    left = {item.kind for item in bench.world.contents(only(bench.world, "dining_table").id)}
    assert (decided.program, left) == (program, {"mug", "key_chain"})
    assert decided.rule != "mismatch"


def test_a_program_that_drops_one_of_the_exceptions_is_refused():
    program = "(put (except (all (from anything dining_table)) mug) counter)"
    bench = bench_for({CLEARING: program}, "kitchen")
    assert bench.say(CLEARING).decision == "refuse"


def test_an_exception_that_is_said_later_joins_the_first():
    bench = Bench(threshold=1.0)
    bench.say("(put (except (all (from anything dining_table)) mug) garbage_can)")
    decided = bench.say("(amend_thing (except them key_chain))")
    assert "mug key_chain)" in decided.program
