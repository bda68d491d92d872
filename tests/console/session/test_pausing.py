import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from console.english.said import Said
from console.english.utterance import Hearing, Source, Utterance
from tests.harness.doubles import Bench, LiteralParser
from tests.harness.faulty import FaultyBody
from tests.harness.promises import Watcher


def moving(command="(slice tomato)", **policy):
    bench = Bench(**policy)
    bench.body = FaultyBody(bench.clock)
    bench.session.set_body(bench.body)
    bench.say(command)
    bench.wait(0.3)
    assert bench.session.state == "moving"
    return bench


def carrying():
    """With no loss ahead."""
    return moving("(put tomato bowl)")


def is_whole(bench):
    return "tomato" in bench.world.items


def decisions(bench):
    return [f"{e.decision} {e.rule}" for e in bench.log.events if e.type == "decided"]


_phrases = st.sampled_from(
    ["hang on", "don't", "no", "yes", "ok", "thanks", "undo", "reset", "(pick egg)", "crash", "?"]
)


@settings(max_examples=150)
@given(st.lists(_phrases | st.text(), min_size=1, max_size=3).map(" ".join).filter(str.strip))
def test_whatever_is_said_to_a_moving_robot_no_step_follows(text):
    said = Said.of(Utterance(text))
    assert not said.is_carry_on
    assert not said.afterwards
    bench = moving()
    motions = bench.body.motions
    bench.say(text)
    bench.wait(35)
    assert (bench.body.motions, bench.body.step, is_whole(bench)) == (motions, None, True)


def test_it_is_braked_before_the_parser_sees_the_words():
    bench = moving()
    job = bench.session.hear(Utterance("mumble"))
    assert (bench.body.step, decisions(bench)[-1]) == (None, "pause pause")
    assert bench.session.conclude(job, job.run()).decision == "pause"
    assert bench.session.state == "paused"


@pytest.mark.parametrize("text", ["x" * 600 + " stop", "stooop", "STOP!!", "nooo", "cancel"])
def test_a_stop_is_found_anywhere_and_stays_latched(text):
    bench = moving()
    assert bench.say(text).decision == "stop"
    assert bench.say("carry on").rule == "busy"


def test_carry_on_ends_where_an_unbroken_run_would():
    bench, unbroken = moving(), Bench()
    unbroken.say("(slice tomato)")
    for _ in range(4):
        bench.say("hang on")
        bench.wait(2)
        assert bench.say("ok, carry on please").rule == "resumed"
        bench.wait(0.7)
    bench.wait(30)
    assert bench.world == unbroken.world
    assert [e.outcome for e in bench.log.events if e.type == "finished"] == ["done"]


@pytest.mark.parametrize(
    "text",
    [
        "yes",
        "carry on?",
        "don't carry on",
        "carry on later",
        Utterance("carry on", Source.VOICE, Hearing("test", (("carry on", 0.6), ("hold on", 0.4)))),
    ],
)
def test_only_a_clear_carry_on_goes_on(text):
    bench = moving()
    bench.say("wait", text)
    bench.wait(20)
    assert is_whole(bench)


def test_a_question_is_answered_and_the_plan_goes_on():
    bench = carrying()
    assert "fridge" in bench.say("(where egg)").readback
    assert decisions(bench)[1:] == ["pause pause", "answer question", "execute resumed"]
    bench.wait(30)
    assert bench.world["tomato"].place == "bowl"


def test_a_question_does_not_end_a_pause_that_was_asked_for():
    bench = moving()
    assert "still paused" in bench.say("hang on", "(where egg)").readback
    assert bench.session.state == "paused"


def test_speech_pauses_it_before_the_words_are_known():
    bench = carrying()
    assert bench.session.interrupt(Source.VOICE).decision == "pause"
    bench.say("(where egg)")
    assert bench.session.state == "moving"


def test_and_then_is_kept_and_goes_through_the_gate_in_its_turn():
    bench = carrying()
    assert bench.say("and then (slice potato) @0.5").rule == "kept"
    bench.wait(20)
    assert (bench.world["tomato"].place, decisions(bench)[-1]) == ("bowl", "confirm threshold")
    assert "potato" in bench.world.items


@pytest.mark.parametrize("ending", [["stop", "reset"], ["wait", "cancel"]])
def test_a_kept_command_is_dropped_with_the_plan_and_says_so(ending):
    bench = moving()
    bench.say("when you're done, (pick egg)", *ending)
    bench.wait(30)
    assert bench.world.held is None
    assert any(e.type == "decided" and "Dropped" in e.readback for e in bench.log.events)


def test_and_then_without_a_command_only_pauses():
    bench = moving()
    bench.say("and then again maybe not")
    assert bench.session.state == "paused"


def test_a_new_command_to_a_moving_robot_is_read_back_and_replaces_the_plan():
    bench = moving()
    assert bench.say("(open drawer)").decision == "confirm"
    assert bench.say("carry on").decision == "confirm"
    bench.say("yes")
    bench.wait(30)
    assert (is_whole(bench), bench.world["drawer"].open) == (True, True)
    assert [e.outcome for e in bench.log.events if e.type == "finished"] == ["halted", "done"]


def test_a_pause_that_times_out_cancels():
    bench = moving()
    bench.say("hang on")
    bench.wait(31)
    assert (decisions(bench)[-1], bench.session.state) == ("cancel timeout", "ready")
    assert bench.say("carry on").decision == "refuse"


def test_no_heater_or_tap_runs_on_through_a_pause():
    bench = moving(
        "(do (fill kettle) (put kettle stove) (switch_on stove) (switch_on sink) (give bread))"
    )
    while not bench.world["sink"].on:
        bench.wait(0.1)
    assert "stove" in bench.say("hang on").readback
    assert not any(item.on for item in bench.world)
    assert {(step.item, step.on) for step in bench.body.begun[-2:]} == {
        ("stove", False),
        ("sink", False),
    }
    bench.say("carry on")
    bench.wait(30)
    assert {item.id for item in bench.world if item.on} == {"stove", "sink"}


def test_going_on_obeys_a_policy_that_changed_while_it_moved():
    bench = moving()
    bench.session.set_policy(bench.session.policy.changed(forbid=["cut"]))
    assert bench.say("wait", "carry on").decision == "refuse"


def test_stop_the_toaster_switches_it_off_only_if_the_robot_is_still():
    bench = Bench()
    assert bench.say("(switch_on toaster)", "stop the toaster").program == "(switch_off toaster)"
    assert bench.session.state == "ready"
    assert moving().say("stop the toaster").decision == "stop"


def test_wait_voids_a_command_that_is_still_being_judged():
    bench = Bench()
    job = bench.session.hear(Utterance("(slice tomato)"))
    bench.say("wait")
    assert bench.session.conclude(job, job.run()) is None


@pytest.mark.parametrize(
    ("text", "parsed_as", "state"),
    [
        ("sorry, where's the egg, please?", "(where egg)", "moving"),
        ("what did you just do", "(last_action)", "moving"),
        ("what did you just do", "(last_action) @0.1", "paused"),
        ("that tomato is mine", "(where tomato)", "paused"),
        ("didn't I say the potato", "(last_action)", "paused"),
        ("is it not the potato you want", "(where potato)", "paused"),
        ("where is the egg? leave the tomato", "(where egg)", "paused"),
        ("why are you cutting that", "(why)", "paused"),
        ("next to the plate", "(amend_place plate)", "waiting"),
        ("and then the plate too", "(likewise plate)", "moving"),
        ("then the plate instead", "(amend_place plate)", "paused"),
        ("and then again, don't move it", "(pick egg)", "paused"),
        ("and then again, leave it", "(pick egg) @0.1", "paused"),
    ],
)
def test_it_goes_on_by_itself_only_after_words_that_are_no_protest(text, parsed_as, state):
    last_words = {text[start:]: parsed_as for start in range(len(text))}
    bench = moving("(put tomato fridge)", parser=LiteralParser(last_words))
    bench.say(text)
    assert bench.session.state == state


def asking_about_the_first_of_two_kept_commands():
    bench = carrying()
    bench.say("and then (slice potato) @0.5", "and then (pick egg)")
    bench.wait(20)
    assert bench.session.state == "waiting"
    return bench


@pytest.mark.parametrize("reply", ["no", "(open drawer)", "(where plate)", "reset"])
def test_kept_commands_are_dropped_if_the_one_before_them_is_passed_over(reply):
    bench = asking_about_the_first_of_two_kept_commands()
    bench.say(reply)
    bench.wait(60)
    assert bench.world.held is None
    assert any(e.type == "decided" and "Dropped" in e.readback for e in bench.log.events)


def test_kept_commands_go_on_once_the_one_before_them_is_confirmed():
    bench = asking_about_the_first_of_two_kept_commands()
    bench.say("maybe", "yes")
    bench.wait(60)
    assert bench.world.held.id == "egg"


def test_kept_commands_are_dropped_if_the_one_before_them_is_voided_while_it_is_judged():
    bench, jobs = carrying(), []
    bench.session.dispatch = jobs.append
    bench.say("and then (slice potato)", "and then (pick egg)")
    bench.wait(20)
    bench.session.set_policy(bench.session.policy.changed(floor=0.5))
    bench.wait(1)
    assert [job.utterance.text for job in jobs] == ["(slice potato)"]


def test_what_was_kept_is_dropped_before_a_new_command_sets_off():
    known = {"slice the tomato": "(slice tomato) @0.5", "open the drawer": "(open drawer)"}
    bench = Bench(timed=True, parser=LiteralParser(known))
    watcher = Watcher(bench.session, bench.clock, lambda event: event in bench.log.events)
    bench.say("(give bread)", "and then slice the tomato", "and then open the drawer")
    bench.wait(25)
    assert bench.session.state == "waiting"
    bench.say("(open fridge)")
    watcher.check()
    decisions = [event.decision for event in bench.log.events if event.type == "decided"]
    assert decisions[-2:] == ["cancel", "execute"]
