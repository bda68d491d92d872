from tests.harness.doubles import Bench, LiteralParser

STOVE = "(do (fill kettle) (put kettle stove) (switch_on stove))"
WORDS = {
    "turn off the stove": "(switch_off stove)",
    "turn off the sink": "(switch_off sink)",
    "turn on the sink": "(switch_on sink)",
}


def started(*lines, scene="kitchen", **options):
    bench = Bench(scene, parser=LiteralParser(WORDS), **options)
    for line in lines:
        bench.say(line)
        bench.session.wait()
    return bench


def later(bench, seconds):
    """The last decision."""
    bench.clock.now += seconds
    bench.session.wait()
    return [event for event in bench.log.events if event.type == "decided"][-1]


def test_a_heater_that_was_left_on_is_announced_and_switched_off_through_the_gate():
    bench = started(STOVE, heater_time=120)
    assert [timer.order for timer in bench.session.timers] == ["switch off the stove"]
    later(bench, 119)
    assert bench.world["stove"].on
    event = later(bench, 1)
    assert event.readback == "The stove has been on for two minutes. I'll switch off the stove."
    assert (event.source, event.rule, bench.world["stove"].on) == ("timer", "clear", False)
    assert bench.session.timers == ()


def test_every_flame_is_blown_out_in_time():
    bench = started("(switch_on (all candle))", scene="living_room")
    assert "has been lit for one hour" in later(bench, 3600).readback
    assert not any(item.on for item in bench.world)


def test_what_is_off_again_or_harmless_has_no_timer():
    assert started(STOVE, "(switch_off stove)", "(switch_on cell_phone)").session.timers == ()
    assert started("(wash plate)").session.timers == ()


def test_a_time_that_the_operator_gave_takes_the_place_of_the_policys():
    bench = started(STOVE, "turn off the stove in 30 minutes")
    later(bench, 1799)
    assert bench.world["stove"].on
    later(bench, 1)
    assert not bench.world["stove"].on


def test_a_tap_stops_before_it_overflows_whatever_time_was_given():
    bench = started("turn on the sink for 30 minutes")
    assert later(bench, 120).readback.startswith("The sink has been on for two minutes.")
    assert not bench.world["sink"].on


def test_a_tap_whose_timer_was_cancelled_is_stopped_at_the_brim():
    bench = started("(switch_on sink)")
    bench.session.cancel_timer(bench.session.timers[0].number)
    assert later(bench, 150).readback.startswith("Halted: the sink was about to overflow.")
    assert not bench.world["sink"].on


def test_a_pause_does_not_start_a_taps_time_afresh():
    bench = started("(switch_on sink)", timed=True)
    later(bench, 60)
    bench.say("(give bread)", "wait", "carry on")
    bench.session.wait()
    assert bench.session.timers[0].seconds < 60


def test_a_stop_says_nothing_of_the_timer_of_what_it_switched_off():
    bench = started(STOVE, "stop")
    assert (later(bench, 0).decision, bench.session.timers) == ("stop", ())
