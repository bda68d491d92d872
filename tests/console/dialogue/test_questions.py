"""Questions go through the real dialogue, with a parser that lies or understands nothing."""

import pytest

from console.dialogue.memory import Memory
from console.dialogue.questions import Answerer
from console.english.questions.reader import read_question
from console.english.reading import read
from gloss.questions import record
from tests.harness.doubles import Bench, LiteralParser


def after(*programs, scene="kitchen", known=None):
    bench = Bench(scene, parser=LiteralParser(known), threshold=0.5)
    for program in programs:
        if bench.say(program).decision == "confirm":
            bench.say("yes")
        bench.session.tick()
    return bench


def checked(text, program):
    return Bench(parser=LiteralParser({text: program}), checked=True).say(text)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("is the egg the only thing in the fridge?", "No, the lettuce is in the fridge."),
        ("which apple isn't red?", "The green apple is green."),
        ("is there tea in the mug?", "No. There is no tea here."),
        ("does the mug have coffee in it", "Yes, the mug has coffee in it."),
        ("how much wine is left?", "The wine bottle has four cups of wine in it."),
        ("is the phone wet?", "No, the cell phone is dry."),
        ("is the egg on the fridge?", "No, the egg is in the fridge."),
        ("is the fridge open or shut?", "The fridge is closed."),
        ("isn't the stove off?", "The stove is off."),
        ("is the gas on?", "No, the stove is off."),
        ("can you tell me if the fridge is closed?", "Yes, the fridge is closed."),
        ("what's in this room?", "In the fridge: a cold egg and a cold head of lettuce. On the"),
        ("starting my shift, what's the status?", "Nothing is switched on. Nothing is open."),
    ],
)
def test_a_question_is_answered_as_it_was_asked(question, words):
    assert Bench().say(question).readback.startswith(words)


@pytest.mark.parametrize(
    "question",
    [
        "is the fridge locked?", "are the apples ripe?", "is the fresh egg in the fridge?",
        "what's under the table?", "whose mug is that?", "is the lettuce off?",
        "is there a leak?", "is the egg in the bedroom?", "is there sugar in the mug?",
    ],
)  # fmt: skip
def test_it_cannot_tell_what_is_not_modelled(question):
    assert checked(question, "(is fridge (closed it))").readback.startswith("I can't tell")


def test_a_question_that_only_the_parser_reads_gets_facts_and_no_verdict():
    answer = checked("I can't remember if I turned the stove off", "(is stove (turned_on it))")
    assert answer.readback == "The stove is off."


def test_the_program_is_logged_only_if_it_asks_the_same():
    assert checked("where are my keys?", "(where key_chain)").program == "(where key_chain)"
    assert checked("where are my keys?", "(where egg)").program is None


@pytest.mark.parametrize(
    "text", ["is the tomato sliced", "did you slice the tomato?", "toaster on?"]
)
def test_a_question_is_never_taken_for_a_command(text):
    assert checked(text, "(slice tomato)").decision == "answer"


@pytest.mark.parametrize(
    "text",
    [
        "can you open the fridge?", "is it possible to slice the tomato?", "what about the potato?",
        "is there any way you could wash the bowl?", "have the egg cooked", "do the dishes",
        "we have eggs", "don't slice the tomato", "don't you touch my keys",
        "why don't you put it on the stove?",
    ],
)  # fmt: skip
def test_a_polite_command_is_never_taken_for_a_question(kitchen, text):
    assert read_question(read(text, kitchen), kitchen) is None


def test_the_tap_is_any_tap():
    bench = after("(switch_on bathtub)", scene="bathroom")
    assert bench.say("is the water running?").readback.startswith("Yes, the bathtub is on.")
    assert bench.say("is the tap off?").readback.startswith("No, the bathtub is on.")


def test_a_sliced_apple_is_one_apple():
    bench = after("(slice (color red apple))")
    assert bench.say("how many apples are there?").readback.startswith("Two, counting one in")
    assert bench.say("how many slices are there?").readback.startswith("Three.")


def test_an_answer_sets_what_it_and_else_mean():
    bench = Bench()
    assert bench.say("where is the egg?", "is it cold?").readback == "Yes, the egg is cold."
    assert bench.say("what else is in there?").readback == "The lettuce is in the fridge."
    assert bench.say("(give it)").readback == "I'll bring you the lettuce."


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("did you touch my keys?", "Yes, I threw away the keys."),
        ("did you move my phone?", "No, I haven't moved the cell phone."),
        ("what did you cook?", "I cooked the potato."),
        ("did you pour the coffee away?", "Yes, I poured away the coffee."),
        ("where did you put the tomato?", "I put the tomato in the fridge."),
        ("did you open the fridge?", "Yes, I opened the fridge. The fridge is closed."),
        ("what have we lost so far?", "I threw away the keys, poured away the coffee and cooked"),
        ("why did you open the fridge?", "I opened the fridge when I was asked to put the tomato"),
    ],
)
def test_history_is_what_really_happened(question, words):
    done = "(put key_chain garbage_can)", "(pour mug sink)", "(heat potato)", "(put tomato fridge)"
    assert after(*done).say(question).readback.startswith(words)


def test_a_halted_plan_is_told_as_far_as_it_got():
    bench = Bench(timed=True)
    bench.say("(slice tomato)")
    while not bench.world.held:
        bench.wait(0.1)
    bench.say("stop", "reset")
    assert bench.say("did you slice the tomato?").readback.startswith("No")
    assert bench.say("what did you just do?").readback.endswith("the end. I picked up the knife.")


def test_it_does_not_deny_what_its_record_no_longer_holds(monkeypatch):
    monkeypatch.setattr(record, "MAX_DEEDS", 2)
    answer = after("(give key_chain)", "(give mug)").say("did you touch the keys?").readback
    assert answer.startswith("I can't tell")
    assert answer.endswith("My record doesn't reach back to the start.")


def test_what_if_tells_the_losses_and_moves_nothing():
    bench = after(known={"drop the mug": "(drop mug)"})
    answer = bench.say("what would happen if you dropped the mug?")
    bench.session.tick()
    assert "breaking the mug and spilling the coffee" in answer.readback
    assert (answer.decision, bench.world) == ("answer", bench.start)


@pytest.mark.parametrize(
    ("statement", "truth", "words"),
    [
        ("the bowl is dirty", True, "The bowl is dirty."),
        ("the bowl isn't dirty", False, "The bowl is dirty."),
        ("there is an egg in the fridge", True, "There is a cold egg in the fridge."),
        ("there are no eggs", False, "There is a cold egg in the fridge."),
        ("the stove is on or the fridge is shut", True, "The fridge is closed. The stove is off."),
        ("the tomato is ripe", None, "I can't tell what is “ripe”. The tomato is on the counter."),
    ],
)
def test_a_statement_is_true_false_or_beyond_telling(kitchen, statement, truth, words):
    found = Answerer(kitchen, Memory()).check(read(statement, kitchen))
    assert (found.truth, found.words) == (truth, words)


def test_an_order_is_no_statement(kitchen):
    assert Answerer(kitchen, Memory()).check(read("wash the bowl", kitchen)) is None
