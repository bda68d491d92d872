"""What is said to a moving robot counts."""

import pytest

from tests.harness.doubles import Bench, LiteralParser

KNOWN = {
    "slice the tomato and the potato": "(do (slice tomato) (slice potato))",
    "slice the vegetables": "(slice (all vegetable))",
    "bring me the tomato": "(give tomato)",
    "throw away the potato": "(put potato garbage_can)",
    "throw it away": "(put it garbage_can)",
    "where are my keys?": "(where key_chain)",
    "where are you taking my potato?": "(where potato)",
}


def lost_after(*lines, wait=0.3):
    bench = Bench(timed=True, parser=LiteralParser(KNOWN), checked=True)
    for line in lines:
        bench.say(line)
        bench.wait(wait)
    bench.wait(25)
    return {x.thing for e in bench.log.events if e.type == "stepped" for x in e.losses}


RETRACTIONS = ["not the potato", "don't cut the potato", "keep the potato", "skip the potato"]


@pytest.mark.parametrize("retraction", RETRACTIONS)
def test_a_retraction_takes_its_thing_out_and_the_rest_is_read_back(retraction):
    lines = ("slice the tomato and the potato", retraction)
    assert lost_after(*lines) == set()
    assert lost_after(*lines, "yes") == {"tomato"}
    assert lost_after(*lines, "no", "carry on") == set()


@pytest.mark.parametrize("retraction", RETRACTIONS)
def test_a_retraction_reaches_the_kept_commands(retraction):
    first = "bring me the tomato"
    assert lost_after(first, "and then throw away the potato") == {"potato"}
    assert lost_after(first, "and then throw away the potato", retraction, "carry on") == set()


def test_a_retraction_of_one_of_a_group_leaves_the_others():
    assert lost_after("slice the vegetables", "not the potato", "yes") == {"tomato", "lettuce"}


@pytest.mark.parametrize("words", ["where are you taking my potato?", "I was saving that"])
def test_after_any_talk_a_loss_ahead_needs_a_yes(words):
    lines = ("throw away the potato", words)
    assert lost_after(*lines) == lost_after(*lines, "carry on") == set()
    assert lost_after(*lines, "carry on", "no", "carry on") == set()
    assert lost_after(*lines, "carry on", "yes") == {"potato"}


def test_after_a_mere_hang_on_it_carries_on():
    assert lost_after("throw away the potato", "hang on", "carry on") == {"potato"}


def test_a_kept_pronoun_means_what_it_did_when_it_was_spoken():
    first, kept, question = "bring me the tomato", "and then throw it away", "where are my keys?"
    assert lost_after(first, kept, question) == {"tomato"}
    assert lost_after(first, question, kept) == set()


def test_undo_asks_before_it_reaches_past_a_loss():
    bench = Bench()
    decided = bench.say("(give mug)", "(slice potato)", "undo")
    assert decided.decision == "confirm"
    assert decided.readback.startswith(
        "Cutting the potato can't be undone. Undo “bring you the mug”"
    )


@pytest.mark.parametrize("words", ["oh I want that", "I'd like that", "that looks good"])
def test_wanting_the_thing_is_no_yes_to_its_loss(words):
    bench = Bench(threshold=1)
    assert bench.say("(put potato garbage_can)", words).decision != "execute"
