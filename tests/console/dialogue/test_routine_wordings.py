import pytest

from console.dialogue.routines import routine_for


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("I fancy a coffee", "make a coffee"),
        ("how about a nice cup of coffee?", "make a coffee"),
        ("could you rustle up some breakfast", "make breakfast"),
        ("tidy the kitchen up a bit", "tidy up"),
        ("clear our table", "clear the table"),
        ("I am so thirsty", "get me a glass of water"),
    ],
)
def test_another_way_of_wishing_for_it_starts_a_routine(kitchen, text, wording):
    assert routine_for(text, kitchen).wordings[0] == wording


@pytest.mark.parametrize(
    "text",
    [
        "I want the toast", "bring me some toast", "coffee", "I have coffee", "do we have coffee",
        "I don't want coffee", "wash me", "clean me", "I'd like an egg", "make toast tomorrow",
    ],
)  # fmt: skip
def test_words_that_only_resemble_a_wording_do_not(kitchen, text):
    assert routine_for(text, kitchen) is None
