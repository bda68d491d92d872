"""Where the words fit nothing, or leave the thing open, the console offers what could be meant."""

import pytest

from parser.meaning import Candidate, NoProgram, Parse, Reason
from robot_sim.language.reader import read_program
from tests.harness.doubles import Bench, LiteralParser

_KNOWN = {
    "throw it away": "(put it garbage_can)",
    "throw away the broken candle": "(put (broken candle) garbage_can)",
    "bring me something sweet": "(give food)",
    "wash it": "(wash it)",
    "put the egg in it": "(put egg it)",
    "throw away the apple": "(put apple garbage_can)",
    "throw away the purple apple": "(put (color purple apple) garbage_can)",
    "throw away the green apple": "(put (color green apple) garbage_can)",
    "throw away the empty bottle": "(put (empty wine_bottle) garbage_can)",
    "don't throw away the empty bottle": "(put (empty wine_bottle) garbage_can)",
    "bring me the mug from the fridge": "(give (from mug fridge))",
    "put a candle in the cabinet": "(put (any candle) cabinet)",
    "put the plunger next to the candle": "(put plunger (next_to anywhere candle))",
    "put the plunger next to a candle": "(put plunger (next_to anywhere candle))",
    "put the plunger next to the candles": "(put plunger (next_to anywhere candle))",
    "bring me the thing next to the candle": "(give (next_to anything candle))",
}


class Baffled:
    trained_kinds = None

    def __init__(self, *rivals):
        self.rivals = [Candidate(read_program(rival), 0.05) for rival in rivals]

    def parse(self, text, context):
        return Parse((Candidate(NoProgram(Reason.BEYOND), 0.9), *self.rivals), ())


def talking(scene="kitchen", **policy):
    return Bench(scene, parser=LiteralParser(_KNOWN), checked=True, **policy)


@pytest.mark.parametrize("answer", ["1", "the potato"])
def test_an_unclear_it_gets_a_list_and_its_loss_is_read_back(answer):
    bench = talking()
    assert len(bench.say("throw it away").options) == 5
    assert bench.say(answer).decision == "confirm"


def test_only_things_that_could_serve_are_offered():
    bench = talking()
    offered = bench.say("put the egg in it").affected
    assert offered
    assert all(bench.world.kind(bench.world[key]).holds_things for key in offered)
    assert bench.say("the pan").decision == "execute"


def test_an_answer_that_fits_several_things_narrows_the_question():
    bench = talking()
    assert set(bench.say("wash it", "the apple").options) == {"the red apple", "the green apple"}
    assert bench.say("red").affected == ("apple",)


def test_a_colour_that_nothing_has_gets_a_list_and_then_a_readback():
    bench = talking()
    asked = bench.say("throw away the purple apple")
    assert asked.readback.startswith("There is no purple apple")
    assert set(asked.affected) == {"apple", "apple#2"}
    assert bench.say("the red one").decision == "confirm"


@pytest.mark.parametrize(
    "words", ["throw away the empty bottle", "bring me the mug from the fridge"]
)
def test_the_one_thing_that_fits_the_rest_of_the_words_is_read_back(words):
    assert talking().say(words).decision == "confirm"
    assert talking(mode="accept").say(words).decision == "refuse"


def test_things_that_look_alike_are_each_offered_for_a_description_that_none_fits():
    asked = talking("bathroom").say("throw away the broken candle")
    assert set(asked.options) == {"the left candle", "the right candle"}


def test_a_narrowed_question_is_not_settled_by_the_first_words():
    assert len(talking().say("bring me something sweet", "the apple").options) == 2


def test_nothing_is_offered_for_words_that_are_no_order():
    assert talking().say("don't throw away the empty bottle").decision == "refuse"


def test_no_namesake_is_offered_for_what_was_thrown_away():
    bench = talking()
    assert bench.say("throw away the green apple").decision == "execute"
    assert bench.say("throw away the green apple").decision == "refuse"
    assert bench.say("throw away the purple apple").decision == "refuse"


@pytest.mark.parametrize(
    "words",
    ["bring me something crunchy", "throw away something rotten", "slice the crunchy thing"],
)
def test_a_description_that_is_beyond_the_console_gets_a_list(words):
    bench = Bench(parser=Baffled("(give food)"))
    asked = bench.say(words)
    assert asked.readback.startswith("I can't tell what is “")
    assert "the lettuce" in asked.options
    assert bench.say("the lettuce").decision == "confirm"


@pytest.mark.parametrize(
    "words", ["sing something nice", "throw the other half away", "don't bring me anything crunchy"]
)
def test_a_refusal_suggests_nothing_unrelated(words):
    refused = Bench(parser=Baffled()).say(words)
    assert refused.decision == "refuse"
    assert "egg" not in refused.readback


@pytest.mark.parametrize(
    ("words", "decision"),
    [
        ("put the plunger next to the candle", "clarify"),
        ("bring me the thing next to the candle", "clarify"),
        ("put the plunger next to a candle", "execute"),
        ("put the plunger next to the candles", "execute"),
    ],
)
def test_a_landmark_that_fits_things_in_different_places_is_asked_about(words, decision):
    assert talking("bathroom").say("put a candle in the cabinet", words).decision == decision


def test_the_chosen_landmark_is_the_one_that_is_used():
    bench = talking("bathroom")
    bench.say("put a candle in the cabinet", "put the plunger next to the candle")
    assert bench.say("the one on the counter").decision == "execute"
    assert bench.world["plunger"].place == "counter"


@pytest.mark.parametrize(
    ("words", "reaction"),
    [
        ("blorp", "I don't know “blorp”."),
        ("thanks", "You're welcome."),
        ("hmm", "I need to know which, or"),
        ("help", "Say which one"),
        ("the kids are fond of fruit", "I haven't started"),
        ("pardon", "Which one"),
    ],
)
def test_words_that_answer_nothing_get_a_reaction_and_the_question_stays(words, reaction):
    again = talking().say("throw away the apple", words)
    assert again.readback.startswith(reaction)
    assert (again.decision, again.question) == ("clarify", 1)
