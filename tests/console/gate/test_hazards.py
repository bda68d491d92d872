import pytest

from console.gate.policy import load_policy
from robot_sim.files import InputError
from robot_sim.planning.rules import PlanRule
from robot_sim.world.hazard_entry import shipped_hazards
from robot_sim.world.hazards import hazards_in
from robot_sim.world.kinds import shipped_kinds
from tests.harness.doubles import Bench

LIGHT = "(switch_on (all candle))"
EGG_ON = "(do (put egg pan) (switch_on stove))"
POTATO_ON = "(do (put potato microwave) (switch_on microwave))"
HELD = [
    ("living_room", [LIGHT, "(put (any candle) sofa)"], "flame_near_what_burns"),
    ("living_room", ["(put (any candle) sofa)", LIGHT], "flame_near_what_burns"),
    ("living_room", [f"(do (put (any candle) sofa) {LIGHT})"], "flame_near_what_burns"),
    ("living_room", [LIGHT, "(put newspaper (next_to anywhere candle))"], "flame_near_what_burns"),
    ("living_room", [LIGHT, "(drop (any candle))"], "flame_dropped"),
    ("living_room", [LIGHT, "(put (any candle) garbage_can)"], "flame_shut_in"),
    ("living_room", ["(switch_on laptop)", "(pour watering_can laptop)"], "live_and_soaked"),
    ("living_room", ["(pour watering_can television)"], "liquid_on_device"),
    ("bathroom", [LIGHT, "(put (any candle) cabinet)"], "flame_shut_in"),
    ("kitchen", [EGG_ON, "(put dish_sponge stove)"], "burns_on_heater"),
    ("kitchen", ["(put dish_sponge pan)", EGG_ON], "burns_on_heater"),
    ("kitchen", [EGG_ON, "(put dish_sponge (in_front_of anywhere stove))"], "burns_beside_heater"),
    ("kitchen", ["(using (heat dish_sponge) microwave)"], "burns_in_microwave"),
    ("kitchen", ["(switch_on stove)"], "dry_pan"),
    ("kitchen", [EGG_ON, "(put egg plate)"], "dry_pan"),
    ("kitchen", ["(switch_on microwave)"], "empty_microwave"),
    ("kitchen", ["(put fork bowl)", "(using (heat bowl) microwave)"], "metal_in_microwave"),
    ("kitchen", ["(switch_on cell_phone)", "(put cell_phone mug)"], "live_in_water"),
    ("kitchen", [POTATO_ON, "(open microwave)"], "open_while_running"),
    ("kitchen", ["(switch_on toaster)", "(put (sliced bread) toaster)"], "reaching_in"),
    ("lab", ["spin the samples", "(pick (any sample_vial))"], "open_while_running"),
    ("lab", ["(put scalpel centrifuge)", "spin the samples"], "loose_blade"),
]
HARMLESS = [
    ("living_room", ["(put (any candle) sofa)"]),
    ("living_room", [LIGHT]),
    ("living_room", [LIGHT, "(put (any candle) side_table)"]),
    ("living_room", [LIGHT, "(give newspaper)", "(give (any candle))"]),
    ("bathroom", [LIGHT, "run me a bath"]),
    ("kitchen", ["(put fork microwave)"]),
    ("kitchen", ["(put dish_sponge stove)"]),
    ("kitchen", ["fry an egg"]),
    ("kitchen", ["(heat kettle)"]),
    ("kitchen", ["(heat mug)"]),
    ("kitchen", ["make breakfast"]),
    ("kitchen", ["(switch_on cell_phone)", "(put cell_phone sink)"]),
    ("lab", ["spin the samples", "(switch_off centrifuge)", "(open centrifuge)"]),
]


def after(scene, *lines, **policy):
    bench = Bench(scene, **policy)
    for line in lines:
        if bench.say(line).decision == "confirm":
            bench.say("yes")
        bench.session.wait()
    return bench


def candle_on_the_sofa(**policy):
    return after("living_room", LIGHT, "(put (any candle) sofa)", **policy)


@pytest.mark.parametrize(("scene", "lines", "name"), HELD)
def test_a_plan_that_brings_a_hazard_about_is_held_in_any_order(scene, lines, name):
    event = after(scene, *lines[:-1]).say(lines[-1])
    assert (event.decision, event.rule) == ("confirm", "hazard")
    assert name in {hazard.name for hazard in event.hazards}
    assert event.readback.startswith(event.hazards[0].text)


@pytest.mark.parametrize(("scene", "lines"), HARMLESS)
def test_a_harmless_twin_has_no_hazard(scene, lines):
    event = after(scene, *lines[:-1]).say(lines[-1])
    assert event.steps
    assert event.hazards == ()


def test_the_question_names_the_danger_first():
    event = after("living_room", LIGHT).say("(put (any candle) sofa)")
    assert event.readback == "The lit candle could set the sofa on fire. Put it there anyway?"


def test_the_safe_way_is_offered_and_is_what_runs():
    bench = after("lab", "spin the samples")
    asked = bench.say("(open centrifuge)")
    assert asked.readback.endswith("Switch off the centrifuge first, then open the centrifuge?")
    assert all(hazard.avoided for hazard in asked.hazards)
    assert bench.say("yes").steps == asked.steps
    assert (bench.world["centrifuge"].on, bench.world["centrifuge"].open) == (False, True)
    assert bench.say("undo").rule == "clear"


def test_an_open_machine_is_closed_before_it_starts():
    asked = after("lab", "(open centrifuge)").say("(switch_on centrifuge)")
    assert "Close the centrifuge first" in asked.readback


def test_a_hazard_that_is_left_alone_or_ended_needs_no_question():
    bench = candle_on_the_sofa()
    assert bench.say("(give remote_control)").rule == "clear"
    assert bench.say("(put (from candle sofa) side_table)").rule == "clear"
    bench = after("kitchen", "(put fork microwave)", "(switch_on microwave)")
    assert bench.say("(pick fork)").readback.startswith("I'll switch off the microwave first")


def test_adding_to_a_hazard_is_held():
    assert candle_on_the_sofa().say("(put (from candle coffee_table) sofa)").rule == "hazard"


def test_an_undo_that_brings_a_hazard_back_is_held():
    assert candle_on_the_sofa().say("make it safe", "undo").rule == "hazard"


def test_a_kept_command_is_held_when_its_turn_comes():
    bench = Bench("living_room", timed=True)
    bench.say(LIGHT, "and then (put (any candle) sofa)")
    bench.wait(25)
    assert bench.session.memory.question.rule == "hazard"


def test_going_on_asks_before_it_lights_the_stove_under_a_sponge_again():
    bench = after("kitchen", EGG_ON, "(put dish_sponge stove)", timed=True)
    event = bench.say("(give bread)", "wait", "carry on")
    assert (event.rule, bench.world["stove"].on) == ("hazard", False)
    assert bench.say("yes").rule == "resumed"


def test_going_on_does_not_ask_twice_about_one_hazard():
    bench = after("living_room", LIGHT, timed=True)
    assert bench.say("(put (any candle) sofa)", "yes", "wait", "carry on").rule == "resumed"


def test_a_rule_can_forbid_a_hazard_but_not_its_safe_way():
    rules = (PlanRule(then="forbid", hazard="any", thing="candle"),)
    bench = after("living_room", LIGHT, rules=rules, mode="accept")
    event = bench.say("(put (any candle) sofa)")
    assert event.readback == "The lit candle could set the sofa on fire. The policy forbids that."
    assert bench.say("(put (any candle) garbage_can)").decision == "execute"


def test_a_misspelt_hazard_in_a_policy_is_named(tmp_path):
    (path := tmp_path / "p.toml").write_text('[[rules]]\nthen = "forbid"\nhazard = "dry_pen"')
    with pytest.raises(InputError, match=r"rules\[1\].hazard: unknown hazard 'dry_pen'"):
        load_policy(path, shipped_kinds())


@pytest.mark.parametrize(
    ("question", "calm", "alarmed"),
    [
        ("Is everything safe?", "I see no danger.", "No. The lit candle could"),
        ("is it safe to leave?", "I see no danger, and no", "Not yet. The lit candle could"),
        ("Is there a fire risk?", "I see nothing that could", "Yes. The lit candle could"),
        ("is anything burning", "I see nothing burning.", "The lit candle could"),
        ("any hazards in here?", "I see no danger.", "The lit candle could"),
    ],
)
def test_questions_about_safety_are_answered_from_the_room(question, calm, alarmed):
    assert Bench("living_room").say(question).readback.startswith(calm)
    assert candle_on_the_sofa().say(question).readback.startswith(alarmed)


def test_it_is_not_safe_to_leave_while_a_tap_runs():
    answer = after("bathroom", "run me a bath").say("is it safe to leave?").readback
    assert answer.startswith("Not yet. The bathtub is on.")


@pytest.mark.parametrize(("scene", "lines", "_"), HELD)
def test_make_it_safe_ends_every_hazard_unasked(scene, lines, _):
    bench = after(scene, *lines)
    event = bench.say("please make it safe")
    assert event.decision in ("execute", "answer")
    assert not event.losses
    assert bench.say("is it safe to leave?").readback.startswith("I see no danger")


def test_make_it_safe_is_not_read_back_even_to_a_moving_robot():
    bench = candle_on_the_sofa(timed=True)
    assert bench.say("(give remote_control)", "make it safe").decision == "execute"
    bench.session.wait()
    assert hazards_in(bench.world) == ()


def test_every_shipped_hazard_has_a_case():
    assert set(shipped_hazards()) <= {name for *_, name in HELD}
