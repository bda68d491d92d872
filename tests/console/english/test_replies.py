import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from console.english.reading import read


@pytest.mark.parametrize(
    ("reply", "texts"),
    [
        (
            "yes",
            [
                "yes",
                "YES!",
                "yep, go ahead",
                "ok do it",
                "That\N{RIGHT SINGLE QUOTATION MARK}s right.",
                "y",
            ],
        ),
        ("no", ["no", "nope", "that's wrong", "not that one", "yes no"]),
        (
            "unsure",
            [
                "maybe",
                "I don't know",
                "is that right",
                "are you sure",
                "yes?",
                "that's okay",
                "yes, but",
                "oh is that right",
                "actually what I meant to say is",
                "yes what I said was",
                "yes I mean",
                "I want to do it",
            ],
        ),
        ("cancel", ["never mind", "no, cancel that"]),
        ("again", ["say again", "pardon?", "could you repeat that"]),
        ("help", ["Help!", "what can you do?", "can you help me"]),
        ("stop", ["stop", "robot STOP now", "(stop)", "freeze", "emergency!"]),
        ("undo", ["undo", "take that back", "undo the last command"]),
        (
            None,
            [
                "no, the green one",
                "yes but in the sink",
                "freeze the apple",
                "go to the sink",
                "stopwatch",
                "help me slice the bread",
                "fetch the emergency kit",
            ],
        ),
    ],
)
def test_natural_replies_are_understood(reply, texts):
    assert [read(text).reply for text in texts] == [reply] * len(texts)


_words = st.lists(
    st.sampled_from(["yes", "ok", "sure", "do it", "that", "is", "right", "please", ","])
    | st.text(max_size=6),
    max_size=4,
)


@settings(max_examples=1000)
@given(
    _words,
    st.sampled_from(["no", "not", "don't", "never", "but", "maybe", "wait", "if", "later"]),
    _words,
)
def test_no_reply_with_a_negation_or_a_hedge_is_a_yes(before, word, after):
    assert read(" ".join([*before, word, *after])).reply != "yes"


@settings(max_examples=1000)
@given(st.text())
def test_text_without_a_letter_is_never_a_yes(text):
    assert read(text).reply != "yes" or any(character.isalpha() for character in text)


@pytest.mark.parametrize(
    "text",
    [
        "it's perfect as it is",
        "I will just do it",
        "I can go ahead and do it",
        "ok I have to go",
        "ok it's for me",
        "that's quite all right, thank you",
        "that's totally okay",
        "right, I'm on it",
        "sure you do",
        "the right one",
        "you do it for me",
    ],
)
def test_the_words_of_a_yes_in_another_phrase_are_no_yes(text):
    assert read(text).reply != "yes"


def test_real_typed_replies(public_data):
    data = json.loads((public_data / "clinc" / "data_full.json").read_text())
    rows = data["train"] + data["val"]
    yeses = [read(text).reply == "yes" for text, intent in rows if intent == "yes"]
    assert sum(yeses) / len(yeses) >= 0.7
    assert [
        text
        for text, intent in rows
        if intent in ("no", "maybe", "cancel") and read(text).reply == "yes"
    ] == []
