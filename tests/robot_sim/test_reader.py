import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robot_sim.language.canonical import canonical
from robot_sim.language.reader import WRAPPERS, ProgramError, read_program
from robot_sim.language.verbs import Verb
from tests.strategies import programs


@given(programs)
def test_a_printed_program_reads_back_the_same(program):
    assert read_program(str(program)) == program


@settings(max_examples=500)
@given(
    st.text()
    | st.lists(
        st.sampled_from(["(", "(", ")", ")", "do", "2", "red", "egg", "it", *Verb, *WRAPPERS])
    ).map(" ".join)
)
def test_any_text_is_a_program_or_a_clear_error(text):
    try:
        program = read_program(text)
    except ProgramError as error:
        program, message = None, str(error)
    assert read_program(str(program)) == program if program else message


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("(juggle egg)", "use go, pick"),
        ("(put egg)", "expected a thing"),
        ("(pieces 4 (heat egg))", "goes with"),
        ("(do (where egg) (pick egg))", "question"),
        ("(pick " + "(with box " * 100, "nest at most"),
        ("(" * 5000, "at most 4000"),
    ],
)
def test_an_error_says_what_was_expected(text, hint):
    with pytest.raises(ProgramError, match=hint):
        read_program(text)


@pytest.mark.parametrize(
    ("twin", "program"),
    [
        ("(do (heat potato) (put it sink))", "(put (hot potato) sink)"),
        ("(do (pick egg) (go fridge) (put it fridge))", "(put egg fridge)"),
        ("(do (slice egg) (heat potato))", "(do (slice egg) (heat potato))"),
        ("(slice (sliced egg))", "(slice egg)"),
    ],
)
def test_one_meaning_has_one_program(twin, program):
    assert str(canonical(read_program(twin))) == program
