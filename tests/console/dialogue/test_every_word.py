"""A word that changes what is meant is never dropped, wherever in a conversation it stands."""

import pytest

from tests.harness.doubles import Bench, LiteralParser

BIN_BREAD, POUR = "(put bread garbage_can)", "(pour mug sink)"


def last(program, words):
    return Bench(parser=LiteralParser({words: program}), checked=True).say(words)


@pytest.mark.parametrize(
    ("program", "words"),
    [
        (POUR, "pour the coffee back"),
        (POUR, "tip the coffee back"),
        (POUR, "pour the coffee over"),
        (BIN_BREAD, "yeah right, throw away the bread"),
        (BIN_BREAD, "oh great, throw away the bread"),
        (BIN_BREAD, "you might as well throw away the bread"),
        (BIN_BREAD, "why don't you throw away the bread while you're at it"),
    ],
)
def test_a_loss_that_may_not_be_meant_is_read_back(program, words):
    event = last(program, words)
    assert (event.decision, event.learnt) == ("confirm", ())


def test_pouring_away_still_runs():
    assert last(POUR, "pour the coffee away").decision == "execute"


@pytest.mark.parametrize(
    "words", ["the green one and the tomato", "half the green one", "the green one, sliced"]
)
def test_an_answer_that_says_more_than_which_chooses_nothing(words):
    known = {"bring me the apple": "(give apple)", words: "(amend_thing (color green it))"}
    event = Bench(parser=LiteralParser(known), checked=True).say("bring me the apple", words)
    assert event.decision == "clarify"
    assert "says more than which one" in event.readback


@pytest.mark.parametrize(("part", "is_made"), [("coffee", "egg"), ("egg", "coffee")])
def test_a_routine_is_done_without_the_part_that_is_not_wanted(part, is_made):
    bench = Bench(checked=True)
    bench.say(f"make breakfast but no {part}", "yes")
    made = {item.kind for item in bench.world if item.cooked}
    made |= {item.liquid for item in bench.world if item.kind == "cup" and item.liquid}
    assert made == {"bread", is_made}


def test_a_routine_is_not_offered_for_a_time_of_day():
    assert Bench(checked=True).say("at 6pm make me a coffee").decision == "refuse"


def test_what_an_own_action_leaves_out_is_named():
    event = Bench(checked=True).say("peel all the apples except the red one")
    assert "except the red apple" in event.readback


def test_what_holds_only_of_the_things_spoken_of_is_not_said_of_the_room():
    known = {"throw away the one": "(put it garbage_can)"}
    bench = Bench("lab", parser=LiteralParser(known), checked=True)
    bench.say("label two of the samples", "how many samples are labelled?")
    assert "No sample vial among those" in bench.say("throw away the unlabelled one").readback


def test_one_of_several_slices_is_not_said_to_be_the_only_one():
    known = {
        "slice the bread": "(slice bread)",
        "throw away the last slice": "(put (sliced it) garbage_can)",
    }
    event = Bench(parser=LiteralParser(known), checked=True).say(*known)
    assert "I would take the bread slice" in event.readback
