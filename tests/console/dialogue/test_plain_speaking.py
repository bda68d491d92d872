"""The console quotes only what was said, says it once, and gives advice only where it helps."""

import pytest

from tests.harness.doubles import Bench, LiteralParser

KNOWN = {
    "turn the force on": "(switch_on it)",
    "turn the force off": "(switch_off it)",
    "throw the end out": "(put (any it) garbage_can)",
    "throw that away": "(put it garbage_can)",
    "turn on": "(switch_on it)",
    "throw away the keys": "(put key_chain garbage_can)",
    "slice the tomato": "(slice tomato) @0.7",
    "put the fork in the microwave and switch it on": "(do (put fork microwave) (switch_on microwave))",
    "put the keys away": "(put_away key_chain)",
    "bring me the purple keys": "(give (color purple key_chain))",
    "bring me the keys from the bed": "(give (from key_chain bed))",
    "bring me the right pen": "(give (rightmost pen))",
}


def answer(*lines, scene="kitchen"):
    return Bench(scene, parser=LiteralParser(KNOWN), checked=True).say(*lines).readback


@pytest.mark.parametrize(
    ("said", "opening"),
    [
        ("turn the force on", "I don't know what you mean by “the force”. Do you mean the"),
        ("turn the force off", "I don't know what you mean by “the force”. Please name it."),
        ("throw the end out", "I don't know what you mean by “the end”. Do you mean the"),
        ("throw that away", "I can't tell what “that” means here. Do you mean the"),
        ("turn on", "I can't tell which thing you mean. Do you mean the"),
    ],
)
def test_a_pronoun_that_nobody_said_is_not_quoted(said, opening):
    words = answer(said)
    assert words.startswith(opening)
    assert "“it”" not in words


@pytest.mark.parametrize(
    ("said", "is_advised"),
    [
        ("throw away the keys", False),
        ("put the fork in the microwave and switch it on", False),
        ("slice the tomato", True),
    ],
)
def test_other_words_are_asked_for_only_where_understanding_was_in_doubt(said, is_advised):
    words = answer(said, "no")
    assert words.startswith("Cancelled.")
    assert ("other words" in words) == is_advised


@pytest.mark.parametrize(
    ("scene", "said", "opening"),
    [
        ("living_room", "put the keys away", "There are no keys here."),
        ("living_room", "where are the keys?", "There are no keys here."),
        ("bedroom", "bring me the purple keys", "There are no purple keys here"),
        ("bedroom", "bring me the keys from the bed", "There are no keys on the bed."),
        ("living_room", "the keys live in the drawer", "There are no keys here, so I haven't kept"),
        ("living_room", "the egg is rotten", "There is no egg here, so I haven't kept"),
        ("living_room", "the watch lives in the fridge", "There is no fridge here, so I haven't"),
    ],
)
def test_it_says_what_the_room_lacks(scene, said, opening):
    assert answer(said, scene=scene).startswith(opening)


@pytest.mark.parametrize(
    ("lines", "noted"),
    [
        (["the left pen is Dave's"], "the left pen is Dave's"),
        (["bring me the right pen", "the pen is Dave's"], "the pen with you is Dave's"),
        (["the pens are Dave's"], "the pens are Dave's"),
        (["the mug is an heirloom"], "the mug is an heirloom"),
        (["the book is a family heirloom"], "the book is a family heirloom"),
    ],
)
def test_a_fact_is_said_back_of_the_very_thing(lines, noted):
    assert answer(*lines, scene="bedroom").startswith(f"Noted: {noted}.")


@pytest.mark.parametrize(
    ("said", "is_kept"),
    [
        ("the potato looks like it's next", False),
        ("the potato seems like that's all", False),
        ("the potato is my sister's", True),
    ],
)
def test_a_contraction_is_not_taken_for_an_owner(said, is_kept):
    assert answer(said).startswith("Noted") is is_kept
