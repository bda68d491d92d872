import pytest

from console.speech.recognition.transcripts import pooled
from console.speech.recognition.word_pairs import count_pairs, phrases_with


def best(free, expected, lead=25.0):
    return pooled([(free, 100.0)], [(expected, 100.0 + lead)])[0][0]


def test_expecting_a_command_mends_words_only_where_it_fits_the_sound_much_better():
    assert best("slice the to may toe", "slice the tomato") == "slice the tomato"
    assert best("slice the mango", "slice the tomato", lead=5) == "slice the mango"


@pytest.mark.parametrize(
    ("free", "expected"),
    [
        ("do not break the mug", "drop the mug"),
        ("slice the egg if it's cold", "slice the egg in the bowl"),
        ("guess", "yes"),
        ("that's wrong", "the spoon"),
        ("", "slice it"),
    ],
)
def test_expecting_a_command_never_hides_a_not_or_decides_a_reply(free, expected):
    assert pooled([(free, 100.0)], [(expected, 150.0)]) == ((free, 1.0),)


def test_a_transcript_that_both_decoders_offer_has_both_shares():
    assert pooled([("cut it", 0.0), ("cup it", 0.0)], [("cut it", 10.0)]) == (
        ("cut it", 0.6667),
        ("cup it", 0.3333),
    )


def test_the_phrases_given_to_vosk_have_the_counted_pairs():
    counts = count_pairs(["Slice the egg.", "Wash the pan", "Put the egg down", "don't"])
    assert count_pairs(phrases_with(counts)) == counts
