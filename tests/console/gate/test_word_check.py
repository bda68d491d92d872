"""The check of words, with a parser that is sure of a reading that leaves something out."""

import pytest

from parser.protocol import ExternalParser
from tests.harness.doubles import Bench, LiteralParser, SureParser

BIN, RED = "garbage_can", "(color red apple)"


def decided(text, program, scene="kitchen"):
    return Bench(scene, parser=ExternalParser(SureParser(program)), threshold=0.5).say(text)


@pytest.mark.parametrize(
    ("text", "program", "kind"),
    [
        ("slice the tomato zorbly", "(slice tomato)", "unknown word"),
        ("lose the bread", f"(put bread {BIN})", "unknown word"),
        ("open the cabinet, the microwave and the drawer", "(do (open cabinet) (open drawer))", "left out"),
        ("wash the potato and put it in the pot", "(put potato pot)", "left out"),
        ("put the potato on the plate", "(put (sliced potato) plate)", "not asked for"),
        ("put the potato on the plate", "(put potato (clean plate))", "not asked for"),
        ("cut a slice of apple", f"(do (slice {RED}) (slice (color green apple)))", "not asked for"),
        ("pop the egg in the microwave, cook it, take it out", "(heat (clean egg))", "not asked for"),
        ("warm the potato", "(using (heat potato) pan)", "not asked for"),
        ("put the bread on the table", f"(put bread {BIN})", "not asked for"),
        ("put the bread beside the bin", f"(put bread {BIN})", "not asked for"),
        ("fetch a knife to cut the bread", "(slice bread)", "left out"),
        ("shut the fridge", "(open fridge)", "opposite"),
        ("chill the potato", "(heat potato)", "opposite"),
        ("don't cook the potato, wash it", "(heat potato)", "negation"),
        ("toaster on now, I suppose?", "(switch_on toaster)", "question"),
        ("bin the bread tomorrow", f"(put bread {BIN})", "time"),
        ("cook the potato at noon", "(heat potato)", "time"),
        ("maybe bin the bread", f"(put bread {BIN})", "hedge"),
        ("get ready to cook the egg", "(heat egg)", "hedge"),
        ("slice the green apple", "(slice (color red apple))", "description"),
        ("bin the potato that's in the bowl", f"(put potato {BIN})", "description"),
        ("bin the spare fork", f"(put fork {BIN})", "can't be checked"),
        ("bin Sam's bread", f"(put bread {BIN})", "can't be checked"),
        ("fry the potato in the pan", "(using (heat potato) microwave)", "means"),
        ("slice one apple", "(slice (all apple))", "number"),
        ("slice the bread after you cook the egg", "(do (slice bread) (heat egg))", "order"),
    ],
)  # fmt: skip
def test_a_reading_that_differs_from_the_words_is_held(text, program, kind):
    event = decided(text, program)
    assert (event.rule, event.decision in ("confirm", "refuse")) == ("mismatch", True)
    assert kind in [objection.kind for objection in event.objections]


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("would you mind slicing the bread for me?", "(slice bread)"),
        ("um, chuck the potato that's on the counter in the bin, thanks", f"(put potato {BIN})"),
        ("open the cabinet, fridge and drawer", "(do (open cabinet) (open fridge) (open drawer))"),
        ("fetch me a knife to cut the bread", "(give knife)"),
        ("fry the potato in the pan", "(using (heat potato) pan)"),
        ("slice the bread after you cook the egg", "(do (heat egg) (slice bread))"),
        ("warm the potato", "(using (heat potato) microwave)"),
        ("slice both apples", "(slice (all apple))"),
        ("put the bread beside the bin", f"(put bread (next_to anywhere {BIN}))"),
    ],
)  # fmt: skip
def test_a_reading_that_does_what_was_said_runs(text, program):
    event = decided(text, program)
    assert (event.decision, list(event.objections)) == ("execute", [])


def test_to_give_a_plant_water_is_to_water_it():
    program = "(pour watering_can house_plant)"
    assert not decided("give the plant a drink", program, "living_room").objections
    assert decided("give the plant a drink", "(give watering_can)", "living_room").objections


@pytest.mark.parametrize(
    ("text", "program"),
    [("shut the fridge", "(open fridge)"), ("don't cook the potato, wash it", "(heat potato)")],
)
def test_a_plan_that_goes_against_the_words_is_not_even_offered(text, program):
    assert decided(text, program).decision == "refuse"


def test_an_objection_quotes_the_words_and_offers_the_way_on():
    event = decided("throw away the old potato", f"(put potato {BIN})")
    assert event.decision == "confirm"
    assert event.readback.startswith("Throw away the potato? I can't tell which potato is “old”.")


def test_the_words_that_were_not_used_are_marked():
    text = "please slice the tomato zorbly"
    uses = {text[word.start : word.end]: word.use for word in decided(text, "(slice tomato)").words}
    assert [uses[word] for word in ("please", "slice", "tomato", "zorbly")] == [
        "courtesy", "action", "thing", "unused",
    ]  # fmt: skip


@pytest.mark.parametrize("number", ["150", "2.5"])
def test_a_number_that_no_program_can_hold_is_refused_and_quoted(number):
    event = decided(f"put {number} apples in the fridge", "(put (all apple) fridge)")
    assert (event.decision, number in event.readback) == ("refuse", True)


def test_a_word_that_fits_several_kinds_asks_which():
    event = decided("hand me the shaker", "(give salt_shaker)")
    assert event.decision == "clarify"
    assert "pepper" in event.readback


def test_a_shared_name_asks_which_only_among_those_that_could_be_meant():
    assert decided("turn on the tap", "(switch_on sink)", "bathroom").decision == "clarify"
    assert decided("turn on the sink tap", "(switch_on sink)", "bathroom").decision == "execute"
    known = {"run the sink": "(switch_on sink)", "turn off the tap": "(switch_off sink)"}
    bench = Bench("bathroom", parser=LiteralParser(known), checked=True)
    assert bench.say(*known).decision == "execute"


def test_a_bare_something_is_not_left_to_the_robot():
    asked = decided("bring me something from the fridge", "(give (from anything fridge))")
    assert asked.decision == "clarify"


def test_whether_we_are_out_of_a_thing_is_answered_as_it_was_asked():
    assert decided("are we out of eggs?", "(exists egg)").readback.startswith("No. There is a")
    assert decided("have we got any eggs?", "(exists egg)").readback.startswith("Yes. There is a")


def test_a_choice_between_two_states_is_answered_with_the_state():
    answer = decided("is the fridge open or shut?", "(is fridge (opened it))")
    assert answer.readback.endswith("The fridge is closed.")


def test_it_all_may_be_all_that_is_on_but_not_all_that_there_is():
    known = {
        "start the toaster": "(switch_on toaster)",
        "turn it all off": "(switch_off (all anything))",
        "put it all in the sink": "(put (all (from anything counter)) sink)",
    }
    bench = Bench(parser=LiteralParser(known), checked=True)
    assert [bench.say(text).rule for text in known] == ["clear", "clear", "mismatch"]


def test_a_word_that_also_fits_what_the_robot_holds_asks_which():
    known = {"take the butter knife": "(pick butter_knife)", "bin the knife": f"(put knife {BIN})"}
    asked = Bench(parser=LiteralParser(known), checked=True).say(*known)
    assert (asked.decision, "the butter knife" in asked.options) == ("clarify", True)


@pytest.mark.parametrize("place", ["bowl", "pan", "microwave"])
def test_a_means_that_already_holds_some_of_the_things_may_be_meant_to_pick_them(place):
    placing, cooking = f"put the red apple in the {place}", f"cook the apples in the {place}"
    known = {placing: f"(put {RED} {place})", cooking: f"(using (heat (all apple)) {place})"}
    assert Bench(parser=LiteralParser(known), checked=True).say(cooking).decision == "execute"
    held = Bench(parser=LiteralParser(known), checked=True).say(placing, cooking)
    assert (held.rule, "the green apple" in held.readback) == ("mismatch", True)
    assert "also take the green apple" in held.objections[0].message


def test_pouring_into_all_of_them_is_not_pouring_into_one():
    text = "pour the buffer into all the vials"
    parser = LiteralParser({text: "(pour beaker sample_vial)"})
    event = Bench("lab", parser=parser, checked=True).say(text)
    assert event.readback.startswith("You said “all the vials”, but I would pour into only one.")
