"""Short exchanges that invite a wrong guess, with a parser that is sure of whatever it is given."""

import pytest

from tests.harness.doubles import Bench, LiteralParser

KNOWN = {
    "slice the bread": "(slice bread)",
    "give me a slice": "(give (sliced it))",
    "throw one away": "(put it garbage_can)",
    "put a candle in the bathtub": "(put (any candle) bathtub)",
    "put a vial in the centrifuge": "(put (any sample_vial) centrifuge)",
    "light a candle": "(switch_on (any candle))",
    "turn on the bathtub": "(switch_on bathtub)",
}


def binned(thing):
    return f"(put {thing} garbage_can)"


def talk(scene, lines, program):
    """The session, and what came of the last line."""
    *before, last = lines.split(" / ")
    bench = Bench(scene, parser=LiteralParser({last: program} | KNOWN), checked=True)
    return bench, bench.say(*before, last)


@pytest.mark.parametrize(
    "text",
    [
        "bin the kettle, it leaks",
        "bin the kettle it still stinks",
        "the kettle has stopped working. Throw it away",
        "the kettle leaks, bin it",
        "Yep, hideous. Bin the kettle",
        "whatever, bin the kettle",
        "never mind, just throw the kettle away",
        "we're moving out today. Bin the kettle",
        "bin the kettle, we no longer need it",
    ],
)
def test_a_listed_reason_lets_a_settled_loss_run(text):
    assert talk("kitchen", text, binned("kettle"))[1].decision == "execute"


@pytest.mark.parametrize(
    "text",
    [
        "bin the kettle if it leaks",
        "bin the kettle unless it leaks",
        "bin the kettle when it leaks",
        "bin the kettle once it leaks",
        "bin the kettle that leaks",
        "bin the kettle, it never leaks",
        "bin the kettle, I think it leaks",
        "bin the kettle, it leaks, actually no",
        "bin the kettle, it leaks but I still use it",
        "bin the kettle, the other one leaks",
        "bin the kettle, the mug leaks",
        "bin the kettle, it is his",
        "bin the kettle after we're moving out",
        "bin the kettle, we're moving out tomorrow",
    ],
)
def test_a_remark_that_could_change_the_order_holds_it(text):
    assert talk("kitchen", text, binned("kettle"))[1].decision != "execute"


@pytest.mark.parametrize(
    ("scene", "text", "program", "decision"),
    [
        ("bathroom", "throw away a tissue", binned("(any tissue_box)"), "confirm"),
        ("bathroom", "throw away the tissue", binned("tissue_box"), "clarify"),
        ("bathroom", "throw away the tissue box", binned("tissue_box"), "execute"),
        ("living_room", "throw away the remote", binned("remote_control"), "execute"),
        ("living_room", "throw out one of the boxes", binned("box"), "clarify"),
        ("living_room", "throw out the box", binned("box"), "execute"),
        ("bedroom", "throw away a pen, it leaks", binned("(any pen)"), "clarify"),
        ("bedroom", "throw away the pens that leak", binned("(all pen)"), "confirm"),
        ("bedroom", "the pens that leak go in the bin", binned("(all pen)"), "confirm"),
        ("bedroom", "throw away the pens that are leaking", binned("(all pen)"), "confirm"),
        ("bedroom", "throw away a pen, it's dead", binned("(any pen)"), "clarify"),
        ("bedroom", "throw away a pen, either will do", binned("(any pen)"), "execute"),
        ("kitchen", "add salt to the pan", "(put salt_shaker pan)", "confirm"),
        ("kitchen", "put the salt on the table", "(put salt_shaker dining_table)", "execute"),
        ("kitchen", "tip the wine down the drain", "(pour wine_bottle sink)", "execute"),
    ],
)
def test_only_a_name_for_the_very_thing_runs_unasked(scene, text, program, decision):
    assert talk(scene, text, program)[1].decision == decision


@pytest.mark.parametrize(
    ("text", "program", "verb"),
    [
        ("put the wine in the cup", "(put wine_bottle cup)", "(pour "),
        ("put the wine in the fridge", "(put wine_bottle fridge)", "(put "),
        ("put the wine bottle in the pot", "(put wine_bottle pot)", "(put "),
    ],
)
def test_to_put_a_liquid_in_a_vessel_is_to_pour_it(text, program, verb):
    assert talk("kitchen", text, program)[1].program.startswith(verb)


def test_to_light_it_is_to_light_the_candle_and_not_what_it_stands_in():
    _, decided = talk("bathroom", "put a candle in the bathtub / light it", "(switch_on it)")
    assert decided.program == "(switch_on candle)"


@pytest.mark.parametrize(
    ("words", "is_lit"),
    [("the lit candle", True), ("the unlit candle", False), ("the candle that isn't lit", False)],
)
def test_lit_and_unlit_pick_a_candle_whatever_the_parser_made_of_them(words, is_lit):
    bench, _ = talk("bathroom", f"light a candle / pick up {words}", "(pick (raw candle))")
    assert bench.world.held.on is is_lit


def test_the_water_is_that_of_the_tap_that_runs():
    _, decided = talk("bathroom", "turn on the bathtub / turn off the water", "(switch_off sink)")
    assert decided.program == "(switch_off bathtub)"


@pytest.mark.parametrize(
    ("reply", "place"),
    [("the slice with you", "@operator"), ("the one on the counter", "counter")],
)
def test_a_reply_may_say_which_slice_and_that_is_read_back(reply, place):
    bench, _ = talk("kitchen", "slice the bread / give me a slice / throw one away", "")
    decided = bench.say(reply)
    assert decided.decision == "confirm"
    assert [bench.world[loss.item].place for loss in decided.losses] == [place]


def test_an_order_after_a_question_is_not_dropped_in_silence():
    text = "check that the fridge is closed and put the tomato in it"
    assert talk("kitchen", text, "(put tomato fridge)")[1].decision == "confirm"
    _, answer = talk("kitchen", text, "(is fridge (closed it))")
    assert answer.readback.startswith("I did nothing about “put the tomato in it”.")


def test_no_runner_up_is_offered_whose_loss_differs_from_the_words():
    rivals = f"(wash cloth) @0.4 | {binned('cloth')} @0.3"
    bench, decided = talk("bathroom", "chuck the cloth in the wash", rivals)
    assert (decided.decision, bench.say("no").decision) == ("confirm", "cancel")


def test_the_other_two_are_those_that_were_not_just_moved():
    lines = "put a vial in the centrifuge / put the other two in the incubator"
    bench, _ = talk("lab", lines, "(put (count 2 it) incubator)")
    places = sorted(item.place for item in bench.world if item.kind == "sample_vial")
    assert places == ["centrifuge", "incubator", "incubator"]
