"""Someone else's parser, body or listener, through the public API."""

import threading
from contextlib import closing

import pytest

from console.api import BodyError, InputError, Setup, open_session, steps
from console.log.reader import LogReader
from console.review.timeline.reading import read_timeline
from tests.harness.doubles import Bench
from tests.harness.faulty import FAULTS, FaultyBody


class FixedParser:
    def __init__(self, *readings):
        self.readings = readings

    def parse(self, text, world):
        return self.readings


class RecordingBody:
    def __init__(self):
        self.begun = []

    def begin(self, step, world):
        self.begun.append(step)

    def is_finished(self):
        return True

    def halt(self):
        return ()


def session_with(tmp_path, parser, body=None, **options):
    return open_session(Setup(**options), tmp_path / "log.sqlite", parser=parser, body=body)


def finished(events):
    return [event for event in events if event.type == "finished"]


def test_a_parser_without_a_certificate_asks_about_every_loss(tmp_path):
    body = RecordingBody()
    with session_with(tmp_path, FixedParser(("(slice tomato)", 1.0)), body) as session:
        asked = session.submit("slice the tomato")
        assert (asked.rule, body.begun) == ("threshold", [])
        session.submit("yes")
        session.wait()
    assert tuple(body.begun) == asked.steps


@pytest.mark.parametrize(
    "readings",
    [[("(slice", 0.9)], [("(pick egg)", 7)], [("(pick egg)", float("nan"))], [3], [(5, 0.9)], []],
)
def test_a_parser_that_breaks_the_protocol_moves_nothing(tmp_path, readings):
    with session_with(tmp_path, FixedParser(*readings)) as session:
        assert session.submit("pick up the egg").decision == "refuse"


def test_a_part_without_the_methods_is_named(tmp_path):
    with pytest.raises(InputError, match="body has no method begin"):
        session_with(tmp_path, None, object()).__enter__()


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_the_body_ends_the_plan_with_a_message(fault):
    bench = Bench()
    bench.session.set_body(body := FaultyBody(bench.clock))
    bench.say("(slice tomato)")
    body.fault = fault
    if fault == "halt":
        assert "failed to brake" in bench.say("stop").readback
        assert any(e.type == "decided" and e.decision == "stop" for e in bench.log.events)
    bench.wait(70)
    (end,) = finished(bench.log.events)
    assert (end.outcome, bool(end.problem), bench.session.state) == ("failed", True, "stopped")
    assert body.motions <= 2


def test_what_the_body_really_did_is_what_is_logged(tmp_path):
    class Clumsy(RecordingBody):
        def report(self):
            step = self.begun[-1]
            return [steps.Drop(step.item) if isinstance(step, steps.Release) else step]

    events = []
    with session_with(tmp_path, FixedParser(("(put plate sink)", 1)), Clumsy()) as session:
        session.subscribe(events.append)
        session.submit("put the plate in the sink")
        session.wait()
    (end,) = finished(events)
    assert (end.outcome, [loss.kind for loss in end.losses]) == ("failed", ["broken"])
    assert "did not do as foretold" in end.problem


def test_a_body_that_hangs_times_out_and_is_halted_again_when_it_wakes(tmp_path):
    wake, halts = threading.Event(), threading.Semaphore(0)

    class Hanging(RecordingBody):
        def begin(self, step, world):
            wake.wait()

        def halt(self):
            halts.release()
            return ()

    (tmp_path / "policy.toml").write_text("step_timeout = 0.1")
    events, parser = [], FixedParser(("(pick egg)", 1))
    with session_with(tmp_path, parser, Hanging(), policy_file=tmp_path / "policy.toml") as session:
        session.subscribe(events.append)
        session.submit("pick up the egg")
        session.wait()
        assert "more than 0.1 seconds" in finished(events)[0].problem
        wake.set()
        assert [halts.acquire(timeout=10) for _ in range(2)] == [True, True]


def test_the_switching_off_of_a_stop_reaches_the_body():
    bench = Bench(body=(body := RecordingBody()))
    bench.say("(switch_on stove)", "yes", "stop")
    assert body.begun[-1] == steps.Switch("stove", on=False, remote=True)


@pytest.mark.parametrize("text", ["stop", "hang on"])
def test_a_listener_can_halt_a_plan_before_its_first_step(text):
    bench, seen = Bench(body=(body := RecordingBody())), []

    def object_to_it(event):
        if event.type == "decided" and event.decision == "execute":
            bench.say(text)

    bench.session.subscribe(object_to_it)
    bench.session.subscribe(seen.append)
    bench.say("(slice tomato)")
    assert body.begun == []
    assert seen == bench.log.events[2:]


@pytest.mark.parametrize("event_type", ["decided", "stepped"])
def test_a_listener_that_raises_halts_the_plan(event_type):
    bench = Bench()
    bench.session.subscribe(lambda event: 1 / (event.type != event_type))
    bench.say("(slice tomato)")
    (end,) = finished(bench.log.events)
    assert end.problem == "I halted, because a listener failed."
    assert "ZeroDivisionError" in end.exception
    assert "tomato" in bench.world.items


def test_each_stop_tries_again_to_brake_a_body_that_failed_to():
    bench = Bench()
    bench.session.set_body(body := FaultyBody(bench.clock))
    bench.say("(slice tomato)")
    body.fault = "halt"
    assert "may still be moving" in bench.say("stop", "stop").readback
    body.fault = None
    assert ("may still be moving" in bench.say("stop").readback, body.step) == (False, None)


def test_a_listener_that_always_raises_halts_a_plan_that_another_listener_starts():
    bench = Bench(body=(body := RecordingBody()))
    bench.session.subscribe(lambda _: 1 / 0)
    bench.session.subscribe(
        lambda e: e.type == "decided" and e.text == "hello" and bench.say("(slice tomato)")
    )
    bench.say("hello")
    assert body.begun == []


@pytest.mark.parametrize("program", ["(pick egg)", "(where egg)", None])
def test_text_that_is_no_unicode_is_logged_like_any_other(tmp_path, program):
    with session_with(tmp_path, FixedParser((program, 1)), operator="j\udcf6rg") as session:
        assert session.submit("pick up the \udcff egg").text == "pick up the ? egg"
    with closing(LogReader(tmp_path / "log.sqlite")) as log:
        assert [entry.operator for entry in read_timeline(log)][:1] == ["j?rg"]


def test_a_fault_whose_message_is_no_unicode_is_logged(tmp_path):
    class Garbled(RecordingBody):
        def is_finished(self):
            raise BodyError("no file \udcff")

    with session_with(tmp_path, FixedParser(("(pick egg)", 1)), Garbled()) as session:
        session.submit("pick up the egg")
        session.wait()
        assert (session.state, session.log_failure) == ("stopped", None)
