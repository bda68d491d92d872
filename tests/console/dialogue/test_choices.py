import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from console.english.utterance import Hearing, Source, Utterance
from tests.harness.doubles import Bench, LiteralParser

BIN_IT = "(put apple garbage_can)"
RED, GREEN = "apple", "apple#2"


def answered(answer, parsed_as=None):
    bench = Bench(parser=LiteralParser({answer: parsed_as} if parsed_as else None))
    assert bench.say(BIN_IT).decision == "clarify"
    return bench.say(answer)


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        ("red", RED),
        ("the green apple, please", GREEN),
        ("oh, I meant the red one", RED),
        ("the former", RED),
        ("the latter", GREEN),
        ("2", GREEN),
    ],
)
def test_a_clear_choice_runs(answer, key):
    decided = answered(answer)
    assert (decided.decision, decided.affected) == ("execute", (key,))


def test_left_and_right_and_landmarks_pick_by_the_logged_spots(kitchen):
    left, right = sorted((RED, GREEN), key=lambda key: kitchen.position(kitchen[key])[0])
    assert answered("the left one").affected == (left,)
    assert answered("the one on the right").affected == (right,)
    assert set(answered("the one nearest the wine").affected) <= {RED, GREEN}


@pytest.mark.parametrize(
    ("answer", "keys"),
    [("not the red one", (GREEN,)), ("either", (RED,)), ("both", (RED, GREEN)), ("two", (GREEN,))],
)
def test_a_choice_that_names_no_option_is_read_back(answer, keys):
    decided = answered(answer)
    assert (decided.decision, decided.affected) == ("confirm", keys)


@pytest.mark.parametrize(
    ("answer", "parsed_as"),
    [
        ("the red one?", "(amend_thing (color red it))"),
        ("the red one is mine", "(amend_thing (color red it))"),
        ("anything but the red one", "(amend_thing (color red it))"),
        ("the one that goes with wine", "(amend_thing wine_bottle)"),
        ("the one that goes with wine", "(put wine_bottle garbage_can)"),
        ("the purple one", "(amend_thing (color purple it))"),
    ],
)
def test_an_unclear_answer_is_asked_again_however_sure_the_parser_is(answer, parsed_as):
    decided = answered(answer, parsed_as)
    assert (decided.decision, decided.question, decided.answers) == ("clarify", 1, 1)


def test_a_choice_that_only_the_parser_understood_has_its_confidence_and_is_read_back():
    decided = answered("the ruddy fellow", "(amend_thing (color red it)) @0.6")
    assert (decided.decision, decided.confidence, decided.affected) == ("confirm", 0.6, (RED,))


@pytest.mark.parametrize("answer", ["neither", "none of them", "no"])
def test_neither_cancels(answer):
    assert answered(answer).decision == "cancel"


@pytest.mark.parametrize(("share", "decision"), [(0.95, "confirm"), (0.8, "clarify")])
def test_a_spoken_choice_needs_the_certainty_of_a_spoken_yes(share, decision):
    heard = Hearing("test", (("the red one", share), ("not the red one", 1 - share)))
    assert answered(Utterance("the red one", Source.VOICE, heard)).decision == decision


_words = st.sampled_from(
    ["the", "one", "apple", "is", "mine", "keep", "leave", "save", "I", "want"]
)


@settings(max_examples=100)
@given(
    st.lists(_words, max_size=2),
    st.sampled_from(["not", "don't", "never", "except", "keep", "spare", "but"]),
    st.lists(_words, max_size=2),
)
def test_an_option_that_is_ruled_out_is_never_taken(before, word, after):
    answer = " ".join([*before, word, "the red", *after])
    decided = answered(answer, "(amend_thing (color red it))")
    assert decided.decision != "execute"


def test_a_bare_right_may_only_be_assent_and_so_is_read_back():
    assert answered("right").decision == "confirm"


def test_an_answer_that_is_also_the_wording_of_a_routine_starts_nothing_unasked():
    assert answered("some water").decision == "confirm"
