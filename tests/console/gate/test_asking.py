"""A question is brief and names the harm first, and what is grave takes more than a bare yes."""

import pytest

from console.english.utterance import Source, Utterance
from tests.harness.doubles import Bench, LiteralParser

EVERYTHING = "(put (all anything) garbage_can)"
PHONE = "(drop cell_phone)"
PAIR = "(put lettuce garbage_can) @0.5 | (give lettuce) @0.4"
LONG = (
    "(do (slice tomato) (put fork cabinet) (put spoon fridge) (put pan dining_table)"
    " (wash mug) (put egg garbage_can) (drop cell_phone))"
)


def typed(bench, *lines, source=Source.KEYBOARD):
    return [bench.session.submit(Utterance(line, source)) for line in lines][-1]


@pytest.mark.parametrize(
    ("program", "question"),
    [
        (PHONE, "This will break the cell phone. Drop it on the floor?"),
        (EVERYTHING, "Throw away 26 things, including the keys and the cell phone?"),
        ("(put mug garbage_can)", "Throw away the mug and the coffee?"),
        (
            "(pour mug cell_phone)",
            "This will soak the cell phone and spill the coffee. Empty the mug onto the cell phone?",
        ),
        (PAIR, "Throw away the lettuce, or bring you the lettuce?"),
    ],
)
def test_the_harm_comes_first_and_is_said_once(program, question):
    assert Bench().say(program).readback == question


def test_a_long_plan_is_asked_briefly_and_listed_on_request():
    bench = Bench()
    asked = bench.say(LONG).readback
    assert asked.startswith("This will break the cell phone")
    assert len(asked.split()) <= 25
    listed = bench.say("list them")
    assert all(name in listed.readback for name in ("tomato", "spoon", "coffee", "egg"))
    assert (listed.decision, bench.say("yes").decision) == ("confirm", "execute")


def test_what_a_count_stands_for_is_listed_on_request():
    assert "the spatula" in Bench().say(EVERYTHING, "which ones?").readback


def test_a_refusal_counts_what_it_would_take_long_to_list():
    refusal = Bench(forbid=["discarded"]).say(EVERYTHING).readback
    assert refusal.startswith("The policy forbids throwing away 26 things, including")


def test_one_reason_is_given_in_the_operators_terms():
    words = "maybe slice the tomato and the thingamajig"
    asked = Bench(parser=LiteralParser({words: "(slice tomato)"}), checked=True).say(words)
    assert sum(each.message in asked.readback for each in asked.objections) == 1
    assert len(asked.objections) > 1
    assert asked.readback.startswith("Slice the tomato?")


@pytest.mark.parametrize(
    ("answer", "program"),
    [
        ("bring it to me", "(give lettuce)"),
        ("the second one", "(give lettuce)"),
        ("throw it away", "(put lettuce garbage_can)"),
    ],
)
def test_one_of_two_readings_is_picked_by_its_words_or_its_number(answer, program):
    picked = typed(Bench(), PAIR, answer)
    assert (picked.decision, picked.program) == ("execute", program)


@pytest.mark.parametrize("answer", ["yes", "the lettuce", "don't throw it away", "throw it away?"])
def test_a_person_has_to_pick_one_of_two_readings(answer):
    bench = Bench()
    assert (typed(bench, PAIR, answer).decision != "execute", bench.world) == (True, bench.start)


def test_a_persons_no_turns_down_both_readings_and_a_scripts_yes_takes_the_first():
    assert typed(Bench(), PAIR, "no").decision == "cancel"
    assert Bench().say(PAIR, "yes").program == "(put lettuce garbage_can)"


def test_a_loss_that_was_turned_down_is_not_offered_again():
    readings = "(slice tomato) @0.5 | (do (slice tomato) (give fork)) @0.4"
    assert Bench().say(readings, "no").decision == "cancel"


@pytest.mark.parametrize(
    ("scene", "program", "hint", "answer"),
    [
        ("kitchen", PHONE, "yes, the cell phone", "the phone"),
        ("kitchen", PHONE, "yes, the cell phone", "yes, break my phone please"),
        ("kitchen", EVERYTHING, "yes, 26", "yes, all twenty six things"),
        ("living_room", "(do (switch_on (any candle)) (put it sofa))", "yes, the candle", "candle"),
    ],
)
def test_a_person_confirms_what_is_grave_by_naming_it(scene, program, hint, answer):
    for words in (hint, answer):
        bench = Bench(scene)
        held = typed(bench, program, "yes")
        assert (held.readback, bench.world) == (f"To go ahead, say “{hint}”.", bench.start)
        assert typed(bench, words).rule == "confirmed"


@pytest.mark.parametrize(
    "answer",
    ["yes, the mug", "my phone", "the phone!", "the phone?", "no, the phone", "not the phone", "1"],
)
def test_another_name_or_a_protest_confirms_nothing(answer):
    bench = Bench()
    typed(bench, PHONE, answer)
    assert bench.world == bench.start


@pytest.mark.parametrize("source", [Source.SCRIPT, Source.DEMO, Source.BUTTON])
def test_a_script_a_demo_and_the_button_confirm_with_yes(source):
    assert typed(Bench(), PHONE, "yes", source=source).rule == "confirmed"


def test_a_bare_yes_does_for_a_slight_loss_or_where_the_policy_allows_it():
    assert typed(Bench(), "(slice tomato) @0.5", "yes").rule == "confirmed"
    assert typed(Bench(confirm_by_name=False), PHONE, "yes").rule == "confirmed"


@pytest.mark.parametrize("mode", ["chosen", "selection"])
def test_a_number_is_no_way_round_naming_the_thing(mode):
    bench = Bench(mode=mode)
    picked = typed(bench, "(put key_chain garbage_can) @0.5 | (give key_chain) @0.4", "1")
    assert (picked.decision, picked.readback) == ("confirm", "Throw away the keys?")
    assert typed(bench, "yes, the keys").rule == "confirmed"


@pytest.mark.parametrize(("program", "state"), [(PHONE, "ready"), (EVERYTHING, "waiting")])
def test_the_time_to_answer_grows_with_what_there_is_to_read(program, state):
    bench = Bench(timeout=30)
    bench.say(program)
    bench.wait(45)
    assert bench.session.state == state
    bench.wait(16)
    assert bench.session.state == "ready"
