"""A question about the past is judged by how things were, and not by how they are now."""

import pytest

from tests.harness.doubles import Bench, LiteralParser

POUR, CHILL = "(pour wine_bottle cup)", ["(put tomato fridge)", "(put tomato counter)"]


@pytest.mark.parametrize(
    ("done", "question", "opening"),
    [
        (["(wash plate)"], "did you wash a dirty plate?", "Yes"),
        (["(wash cup)"], "did you wash any dirty dishes?", "No"),
        (["(put tomato garbage_can)"], "did you throw away anything on the counter?", "Yes"),
        (["(put tomato garbage_can)"], "did you throw away anything from the fridge?", "No"),
        (["(put tomato garbage_can)"], "how many things have we lost?", "One"),
        (["(give egg)"], "what did you take out of the fridge?", "I brought you the egg."),
        (["(heat egg)"], "did you cook anything in the microwave?", "Yes"),
        (["(heat egg)", "(put egg pan)"], "did you cook the egg in the pan?", "I can't tell"),
        (["(slice bread)"], "did you cut anything with the knife?", "I can't tell that. I sliced"),
        ([POUR], "did you pour the wine into the cup?", "Yes"),
        ([POUR], "did you pour the wine into the mug?", "No"),
        ([POUR], "did you put wine in the cup?", "Yes"),
        ([POUR], "did you empty the wine bottle?", "I poured the wine into the cup. The wine bottle has"),
        (["(pour mug sink)"], "did you empty the mug?", "Yes"),
        (["(give egg)"], "how many eggs did you take from the fridge?", "One"),
        (["(give egg)"], "is the egg out of the fridge?", "The egg is with you."),
        (CHILL, "has the fridge been opened?", "Yes"),
        (CHILL, "has the tomato been in the fridge?", "The tomato is on the counter."),
        (["(heat egg)"], "has the egg been cooked?", "Yes"),
    ],
)  # fmt: skip
def test_an_answer_about_the_past_is_true(done, question, opening):
    bench = Bench(threshold=0.5)
    for line in done:
        if bench.say(line).decision == "confirm":
            bench.say("yes")
    assert bench.say(question).readback.startswith(opening)


def test_a_watered_plant_is_not_said_to_be_dry():
    bench = Bench("living_room")
    assert bench.say("did you water the plant?").readback.startswith("No")
    bench.say("(pour watering_can house_plant)")
    assert bench.say("did you water the plant?").readback.startswith("Yes")
    assert bench.say("did you pour water on the plant?").readback.startswith("Yes")
    assert bench.say("is the plant dry?").readback.startswith("I can't tell")


def test_why_gives_the_true_reason_for_what_it_did_by_itself():
    bench = Bench()
    bench.say("(switch_on sink)")
    bench.wait(125)
    assert bench.say("why?").readback.startswith("Nobody asked me to")


def test_a_question_of_the_present_is_not_answered_in_place_of_one_about_the_past():
    question = "did you sneak anything into the fridge?"
    bench = Bench(parser=LiteralParser({question: "(contents fridge)"}), checked=True)
    assert bench.say(question).readback.startswith("I can't tell")


@pytest.mark.parametrize(
    "question", ["why did you turn off the tap?", "what did you just do?", "what have you done?"]
)
def test_it_does_not_say_that_it_was_asked_for_what_it_did_by_itself(question):
    bench = Bench()
    bench.say("(open drawer)", "(switch_on sink)")
    bench.wait(125)
    answer = bench.say(question).readback
    assert "I switched off the sink" in answer
    assert "asked to switch off" not in answer
    assert "; switch off" not in answer


def test_what_a_stop_switched_off_is_not_put_down_to_the_last_order():
    answer = Bench().say("(switch_on sink)", "stop", "reset", "why did you turn off the tap?")
    assert answer.readback == "I switched off the sink. The sink is off."
