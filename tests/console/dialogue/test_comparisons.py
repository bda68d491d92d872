"""Counts are compared only where both are sure."""

import pytest

from tests.harness.doubles import Bench


@pytest.mark.parametrize(
    ("words", "opening"),
    [
        ("are there more apples than eggs?", "Yes."),
        ("are there more forks than spoons?", "No."),
        ("are there fewer eggs than apples?", "Yes."),
        ("do we have as many eggs as apples", "No."),
        ("is there the same number of forks and spoons?", "Yes."),
        ("how many more apples than eggs are there?", "One."),
        ("how many more eggs are there than apples?", "None."),
        ("are there more ripe apples than eggs?", "I can't tell"),
        ("are there more apples than eggs in the fridge?", "I can't tell"),
    ],
)
def test_two_counts_are_compared(words, opening):
    event = Bench(checked=True).say(words)
    assert event.decision == "answer"
    assert event.readback.startswith(opening)


def test_slices_count_as_the_thing_that_they_were():
    event = Bench().say("(slice tomato)", "are there more tomatoes than apples?")
    assert event.readback.startswith("No.")
