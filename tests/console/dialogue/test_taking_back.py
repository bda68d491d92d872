"""A timer or a lesson can be taken back, corrected and added to, and a doubt about one is kept."""

import pytest

from robot_sim.world.state import OPERATOR
from tests.harness.doubles import Bench, LiteralParser

BIN = "throw away the tomato"
KNOWN = {
    BIN: "(put tomato garbage_can)",
    "throw away the potato": "(put potato garbage_can)",
    "throw away the green apple": "(put (color green apple) garbage_can)",
    "throw away the red apple": "(put (color red apple) garbage_can)",
    "throw away all the apples except the green apple": (
        "(put (except (all apple) (color green apple)) garbage_can)"
    ),
    "throw away a pen": "(put (any pen) garbage_can)",
    "throw away the cup": "(put cup garbage_can)",
    "bring me the tomato": "(give tomato)",
    "bring me the mug": "(give mug)",
    "no, the potato": "(amend_thing potato)",
    "the potato too": "(likewise potato)",
    "put the egg in the microwave": "(put egg microwave)",
    "take it out": "(pick it)",
    "put the egg in the microwave, wait a second, take it out": "(heat egg)",
    "open the drawer and open the cabinet": "(do (open drawer) (open cabinet))",
    "close the drawer": "(close drawer)",
    "put the egg in the microwave, wait, take it out": "(heat egg)",
    "throw away the tomato and the potato": "(do (put tomato garbage_can) (put potato garbage_can))",
}  # fmt: skip


def after(*lines, scene="kitchen"):
    bench = Bench(scene, parser=LiteralParser(KNOWN), checked=True)
    for line in lines:
        bench.say(line)
    return bench


def lost_in_time(bench, seconds=70):
    bench.clock.now += seconds
    bench.session.tick()
    return {item.kind for item in bench.world if bench.world.is_discarded(item)}


@pytest.mark.parametrize(
    "words", ["no", "actually don't", "never mind", "cancel that", "undo", "I changed my mind"]
)
def test_a_no_cancels_the_timer_that_was_just_set(words):
    bench = after("bring me the mug", f"{BIN} in one minute", "thanks")
    assert bench.say(words).readback.startswith("Cancelled. I won't throw away the tomato")
    assert not bench.session.timers
    assert bench.world["mug"].place == OPERATOR


@pytest.mark.parametrize(
    "since",
    [
        ["wait"],
        ["forget about the tomato"],
        ["bring me the tomato"],
        ["bring me the mug", "no"],
        ["bring me the mug", "don't throw it away"],
        ["the tomato is Anna's"],
    ],
)
def test_a_timer_asks_before_a_loss_that_may_have_been_thought_better_of(since):
    bench = after(f"{BIN} in one minute", *since)
    assert not lost_in_time(bench)
    bench.say("yes")
    assert lost_in_time(bench, 0) == {"tomato"}


def test_other_talk_leaves_a_timer_settled():
    others = "ok", "bring me the mug", "where is the tomato?", "how long is left?"
    assert lost_in_time(after(f"{BIN} in one minute", *others)) == {"tomato"}


@pytest.mark.parametrize(
    ("words", "timers"),
    [
        ("no, the potato", [(60, "throw away the potato")]),
        ("the potato too", [(60, BIN), (60, "throw away the potato")]),
        ("make that five minutes", [(300, BIN)]),
        ("no, in half an hour", [(1800, BIN)]),
    ],
)
def test_a_timer_is_corrected_or_added_to(words, timers):
    bench = after(f"{BIN} in one minute", words)
    assert [(timer.seconds, timer.order) for timer in bench.session.timers] == timers
    assert not lost_in_time(bench, 0)


def test_a_time_after_a_comma_puts_off_only_what_follows():
    bench = after("open the drawer and open the cabinet, after one minute close the drawer")
    assert bench.world["cabinet"].open
    assert [timer.order for timer in bench.session.timers] == ["close the drawer"]


def test_a_wait_at_a_microwave_that_nobody_switches_on_is_not_taken_for_a_timer():
    bench = after("put the egg in the microwave, wait a second, take it out")
    assert bench.world == bench.start


@pytest.mark.parametrize(
    "words", ["no it isn't", "undo", "scratch that", "the tomato isn't rotten after all"]
)
def test_a_fact_that_is_denied_is_offered_to_be_forgotten(words):
    bench = after("bring me the mug", "the tomato is rotten")
    assert bench.say(words).readback == "Forget “the tomato is rotten”?"


@pytest.mark.parametrize(
    "words", ["no, the potato is", "sorry, I meant the potato", "no wait, the potato is rotten"]
)
def test_a_corrected_fact_takes_the_place_of_the_first(words):
    bench = after("the tomato is rotten", words, "throw away the rotten one")
    assert lost_in_time(bench) == {"potato"}
    assert len(bench.session.household.facts) == 1


def test_a_loss_by_a_fact_that_may_have_been_denied_is_read_back():
    told, order = "the green apple is rotten", "throw away the rotten apple"
    assert after(told).say(order).decision == "execute"
    assert after(told, "bring me the mug", "the green apple is fine").say(order).rule == "surprise"
    assert after(told, "what nonsense I talk").say(order).rule == "surprise"
    assert after(told, "what nonsense I talk", told).say(order).decision == "execute"


@pytest.mark.parametrize(
    "words", ["or the potato", "same goes for the potato", "the potato too", "I mean the potato"]
)
def test_a_rule_is_carried_over_to_another_thing_and_still_holds_for_the_first(words):
    bench = after(f"never {BIN}", words)
    assert bench.say("throw away the potato").rule == "taught"
    assert bench.say("no", BIN).rule == "taught"


@pytest.mark.parametrize("opening", ["no I meant", "no wait", "no sorry", "no just"])
def test_a_correction_without_commas_is_no_rule(opening):
    assert not after("bring me the mug", f"{opening} the potato").session.household.rules


@pytest.mark.parametrize(
    "order",
    ["throw away the apple that isn't rotten", "throw away all the apples except the rotten one"],
)
def test_a_fact_can_rule_a_thing_out(order):
    world = after("the green apple is rotten", order).world
    assert [item.color for item in world if world.is_discarded(item)] == ["red"]


def test_any_one_is_not_settled_among_things_that_a_fact_tells_apart():
    assert after("the left pen is Dave's", scene="bedroom").say("throw away a pen").losses
    assert not lost_in_time(after("the left pen is Dave's", "throw away a pen", scene="bedroom"))
    assert lost_in_time(after("throw away a pen", scene="bedroom")) == {"pen"}


@pytest.mark.parametrize(
    ("lines", "lost"),
    [
        ([f"{BIN} unless it's on the counter"], set()),
        ([f"{BIN} if it's on the counter"], {"tomato"}),
        ([f"if the bowl is empty and the plate is dirty, {BIN}"], {"tomato"}),
        (["where is the mug?", "if it's empty throw away the cup"], set()),
    ],
)
def test_a_condition_is_about_the_thing_that_was_meant(lines, lost):
    assert lost_in_time(after(*lines)) == lost


def test_one_of_several_things_with_a_label_is_read_back():
    facts = "the tomato is bad", "the potato is bad"
    assert after(*facts).say("throw away the bad one").decision == "confirm"
    assert after(*facts).say("throw away the bad ones").decision == "execute"


def test_what_is_said_of_one_of_several_is_not_kept_of_them_all():
    assert not after("one of the apples is rotten").session.household.facts
    assert len(after("both apples are rotten").session.household.facts) == 2


def test_a_word_may_stand_for_a_verb_with_its_particle():
    bench = after("when I say yeet I mean throw away", "yes", "yeet the tomato")
    assert lost_in_time(bench) == {"tomato"}


def test_waiting_at_the_microwave_does_not_settle_that_a_thing_is_cooked():
    assert after().say("put the egg in the microwave, wait, take it out").rule == "surprise"


def test_an_order_that_corrects_a_timer_is_not_run_at_once():
    bench = Bench(parser=LiteralParser({**KNOWN, f"no, {BIN}": KNOWN[BIN]}), checked=True)
    assert bench.say("throw away the potato in one minute", f"no, {BIN}").decision == "confirm"


def test_the_one_that_is_added_to_a_rule_is_of_the_same_kind():
    said = after("never throw away the red apple").say("or the green one").readback
    assert said.startswith("I won't throw away the green apple without")
