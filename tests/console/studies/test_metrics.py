import pytest

from console.gate.policy import Policy
from console.studies.metrics import Counts, calibration_error, risk_coverage, share_interval
from console.studies.operators import OPERATORS, Operator, play
from console.studies.trials import case_of, generated_case, try_case
from parser.corpus.example import Example
from parser.corpus.rows import Row
from parser.meaning import Context
from robot_sim.language.reader import read_program
from robot_sim.world.kinds import KindEntry, with_own
from tests.harness.doubles import LiteralParser


@pytest.mark.parametrize(
    ("right", "wrong", "published"),
    [
        (33, 67, (1.00, 0.67, 0.50, 0.38)),
        (16, 16, (0.32, 0.50, 0.49, 0.50)),
        (31, 37, (0.68, 0.54, 0.61, 0.51)),
    ],
)
def test_the_published_table_follows_from_its_counts(right, wrong, published):
    counts = Counts(100, 33, right, wrong)
    assert (
        tuple(
            round(x, 2)
            for x in (counts.coverage, counts.risk, counts.f_score(), counts.f_score(0.5))
        )
        == published
    )


def test_calibration_error_is_the_weighted_gap():
    assert calibration_error([0.95] * 3 + [0.25], [True, True, False, False]) == pytest.approx(
        0.75 * (0.95 - 2 / 3) + 0.25 * 0.25
    )


def test_tied_confidences_are_one_point_of_the_risk_curve():
    assert risk_coverage([0.9, 0.9, 0.5, 0.1], [True, False, True, False]) == [
        (0.5, 0.5),
        (0.75, 1 / 3),
        (1, 0.5),
    ]


def test_resampling_writers_gives_a_wider_interval_when_they_differ():
    flags = [n < 100 for n in range(200)]
    (low, high), (alone_low, alone_high) = (
        share_interval(w, flags) for w in ([str(n // 20) for n in range(200)], [""] * 200)
    )
    assert high - low > 3 * (alone_high - alone_low)


def test_a_perfect_operator_rescues_a_wrong_guess_and_a_careless_one_does_not(kitchen):
    row = Row(text="(slice potato) @0.5 | (slice tomato) @0.4", program="(slice tomato)")
    case = case_of(row, kitchen, check=False)
    trial = try_case(case, LiteralParser(), Policy())
    perfect, careless = (
        play(trial, LiteralParser(), Policy(), each)
        for each in (OPERATORS["perfect"], Operator(1, 1))
    )
    assert (perfect.right, perfect.prompts, perfect.unwanted_losses) == (True, 2, 0)
    assert (careless.right, careless.prompts, careless.unwanted_losses) == (False, 1, 1)


def test_a_generated_sentence_keeps_the_names_of_its_own_kinds():
    kinds = with_own({"own_0": KindEntry(name="curtain")})
    context = Context(frozenset({"own_0"}), kinds=kinds)
    example = Example("fetch the curtain", read_program("(give own_0)"), context, "commands")
    case = generated_case(example)
    assert case.context.kinds["own_0"].name == "curtain"
