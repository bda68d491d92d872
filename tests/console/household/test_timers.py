import pytest

from console.english.reading import read
from console.english.times import timing_of
from tests.harness.doubles import Bench, LiteralParser

KNOWN = {
    "open the drawer": "(open drawer)",
    "slice the tomato": "(slice tomato)",
    "heat the potato": "(heat potato)",
    "turn the stove off": "(switch_off stove)",
}


def after(*lines, **policy):
    bench = Bench(parser=LiteralParser(KNOWN), **policy)
    bench.say(*lines)
    return bench


def wait(bench, seconds):
    bench.clock.now += seconds
    bench.session.tick()
    return [event for event in bench.log.events if event.type == "decided"][-1]


@pytest.mark.parametrize(
    ("time", "seconds"),
    [
        ("in five minutes", 300),
        ("in half an hour", 1800),
        ("in an hour and a half", 5400),
        ("after 2 minutes and 30 seconds", 150),
        ("twenty five seconds from now", 25),
        ("in 90s", 90),
        ("in a few minutes", None),
        ("every five minutes", None),
    ],
)
def test_only_an_exact_time_is_read(time, seconds):
    timing = timing_of(read(f"open the drawer {time}"))
    assert (timing and (timing.seconds, timing.order.text)) == (
        seconds and (seconds, "open the drawer")
    )


def test_a_timer_fires_when_it_is_due_and_can_be_asked_about():
    bench = after("open the drawer in five minutes")
    wait(bench, 240)
    assert bench.say("how long is left?").readback == "In one minute I'll open the drawer."
    assert not bench.world["drawer"].open
    assert wait(bench, 60).source == "timer"
    assert bench.world["drawer"].open


def test_an_order_that_lasts_is_ended_by_a_timer():
    bench = after("heat the potato for two minutes", "yes")
    assert bench.world["microwave"].on
    wait(bench, 120)
    assert not bench.world["microwave"].on
    assert bench.world["potato"].cooked


def test_the_it_of_a_timer_is_the_very_thing_that_was_taken():
    known = {"light a candle": "(switch_on (any candle))", "put it out": "(switch_off it)"}
    bench = Bench("living_room", parser=LiteralParser(known))
    bench.say("light a candle and put it out in one minute")
    assert wait(bench, 60).decision == "execute"
    assert not any(item.on for item in bench.world if item.kind == "candle")


def test_a_timer_may_be_set_for_what_has_nothing_to_do_yet():
    assert len(after("turn the stove off in five minutes").session.timers) == 1


def test_a_timer_meets_the_rules_of_its_time_and_lapses_if_nobody_answers():
    bench = after("slice the tomato in one minute", "never cut the tomato")
    assert wait(bench, 60).rule == "taught"
    assert "the timer to slice the tomato has lapsed" in wait(bench, 600).readback
    assert bench.world == bench.start


@pytest.mark.parametrize("lines", [["stop", "reset"], ["cancel the timer"]])
def test_a_cancelled_timer_never_fires(lines):
    bench = after("open the drawer in ten seconds", *lines)
    wait(bench, 20)
    assert bench.world == bench.start


def test_times_and_timers_have_limits():
    assert "24 hours" in after("thanks").say("open the drawer in 25 hours").readback
    bench = after(*["open the drawer in an hour"] * 10)
    assert "at most 10 timers" in bench.say("open the drawer in an hour").readback
