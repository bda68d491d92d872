import pytest

from console.studies.trials import case_of
from parser.corpus.rows import Row
from robot_sim.language.reader import read_program
from tests.harness.check_trial import handed_in


@pytest.mark.parametrize(("program", "right"), [("(pick egg)", True), ("(pick apple)", False)])
def test_a_label_with_a_source_is_judged_without_it_in_a_plain_world(kitchen, program, right):
    row = Row(
        text="take the white egg off the counter",
        program="(pick (from (color white egg) counter))",
        room=("egg", "apple", "counter"),
    )
    assert handed_in(case_of(row, kitchen), read_program(program)).right is right
