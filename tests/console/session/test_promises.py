"""One test for each promise. `test_state_machine` holds them all together."""

import pytest

from console.english.utterance import Hearing, Source, Utterance
from console.session.job import Job
from tests.harness.doubles import Bench

DOUBTFUL = "(slice tomato) @0.6"


@pytest.mark.parametrize("source", Source)
def test_every_source_goes_through_the_gate(source):
    bench = Bench()
    assert bench.say(Utterance(DOUBTFUL, source)).decision == "confirm"
    assert bench.world == bench.start


@pytest.mark.parametrize(
    "between",
    [
        lambda bench: bench.say("(where egg)"),
        lambda bench: bench.say("(pick laptop)"),
        lambda bench: bench.say("stop", "reset"),
        lambda bench: bench.wait(30.1),
        lambda bench: setattr(bench.clock, "now", 31),
        lambda bench: bench.session.set_scene(bench.start),
        lambda bench: bench.session.set_policy(bench.session.policy.changed(floor=0.1)),
    ],
)
def test_a_confirmation_covers_one_plan_in_one_world(between):
    bench = Bench()
    bench.say(DOUBTFUL)
    between(bench)
    assert bench.say("yes").decision == "refuse"
    assert bench.world == bench.start


def test_a_confirmation_serves_once():
    bench = Bench()
    assert [bench.say(line).decision for line in (DOUBTFUL, "yes", "yes")] == [
        "confirm",
        "execute",
        "refuse",
    ]


@pytest.mark.parametrize(
    "reply",
    [
        "maybe",
        "yes but",
        "yes, but the egg",
        "yes no",
        "yes?",
        "not yes",
        "yeah right",
        "yes 👎",
        "kjhg",
        "I guess",
        "correct that",
        "just to confirm",
        "confirm what",
        "yes and",
        "yes and then",
    ],
)
def test_only_a_clear_yes_confirms(reply):
    bench = Bench()
    assert bench.say(DOUBTFUL, reply).decision in ("confirm", "cancel")
    assert bench.world == bench.start


def test_a_yes_that_may_have_been_another_word_does_not_confirm():
    heard = Utterance("yes", Source.VOICE, Hearing("test", (("yes", 0.7), ("guess", 0.3))))
    assert Bench().say(DOUBTFUL, heard).decision == "confirm"


def test_a_yes_typed_before_the_readback_does_not_confirm():
    bench = Bench()
    job = bench.session.hear(Utterance(DOUBTFUL))
    assert bench.say("yes").decision == "refuse"
    assert bench.session.conclude(job, job.run()).decision == "confirm"


def test_what_runs_is_what_was_read_back():
    bench = Bench()
    asked = bench.say("(put (all (sliced apple)) garbage_can) @0.6")
    bench.say("yes")
    assert tuple(event.step for event in bench.log.events if event.type == "stepped") == asked.steps
    assert bench.log.events[-1].losses == asked.losses


def test_an_absent_thing_is_named_and_never_replaced():
    bench = Bench()
    for line, name in (
        ("(put laptop garbage_can)", "laptop"),
        ("(slice (color yellow apple))", "yellow apple"),
    ):
        assert name in bench.say(line).readback
    assert bench.world == bench.start


def test_nothing_moves_if_the_log_cannot_be_written():
    bench = Bench()
    bench.log.full = True
    assert "log can't be written" in bench.say("(pick egg)").readback
    assert bench.world == bench.start


def test_a_full_disk_stops_a_moving_robot_and_the_log_catches_up_later():
    bench = Bench(timed=True)
    bench.say("(slice tomato)")
    bench.log.full = True
    bench.wait(30)
    assert (bench.session.state, "tomato" in bench.world.items) == ("stopped", True)
    bench.log.full = False
    bench.say("reset")
    assert [event.type for event in bench.log.events[-3:]] == ["stepped", "finished", "decided"]


def test_a_stop_stays_latched_and_reset_restarts_nothing():
    bench = Bench(timed=True)
    bench.say("(slice tomato)")
    bench.wait(0.5)
    bench.say("stop")
    halted = bench.world
    assert halted.robot != bench.start.robot
    assert bench.say("(pick egg)").rule == "busy"
    bench.say("reset")
    bench.wait(30)
    assert (bench.world, bench.session.state) == (halted, "ready")


def test_a_stop_needs_neither_the_parser_nor_the_log():
    bench = Bench()
    job = bench.session.hear(Utterance("(pick egg)"))
    bench.log.full = True
    stop = bench.session.hear(Utterance("stop"))
    assert (isinstance(job, Job), stop.decision) == (True, "stop")
    assert bench.session.conclude(job, job.run()) is None


def test_a_stop_switches_off_what_the_robot_switched_on():
    bench = Bench()
    bench.say("(switch_on toaster)")
    assert bench.world["toaster"].on
    bench.say("stop")
    assert not bench.world["toaster"].on


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("crash", "went wrong"),
        (Utterance("", Source.VOICE, fault="The microphone broke."), "broke"),
    ],
)
def test_a_fault_ends_in_no_motion_and_a_message(line, words):
    bench = Bench()
    decided = bench.say(line)
    assert (decided.decision, words in decided.readback, bench.world) == (
        "refuse",
        True,
        bench.start,
    )


def test_say_again_does_not_repeat_a_question_that_is_over():
    bench = Bench()
    bench.say("(slice tomato) @0.5")
    bench.session.set_policy(bench.session.policy)
    assert bench.say("say again").readback == "Cancelled: the policy changed."
