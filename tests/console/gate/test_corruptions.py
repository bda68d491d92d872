"""Promise 9, against a parser that is sure of programs one step away from the right one."""

from pathlib import Path
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from console.studies.trials import case_of
from parser.corpus.rows import read_corpus
from robot_sim.language.program import Program
from robot_sim.world.scene_loader import load_scene
from tests.harness.check_trial import handed_in, is_objected_to, try_corruptions
from tests.harness.corruptions import CORRUPTIONS

ROWS = read_corpus(Path(__file__).parents[2] / "sentences" / "dev_commands.jsonl")
KITCHEN = load_scene("kitchen").world
CASES = [
    case_of(row, KITCHEN)
    for row in ROWS
    if isinstance(row.program, Program) and not row.program.is_question
]


@settings(max_examples=500)
@given(st.sampled_from(range(len(CASES))), st.integers(0, 10**6))
def test_no_corrupted_program_with_a_loss_runs_unasked(number, seed):
    tried = try_corruptions(Random(seed), CASES[number])
    assert [each for each in tried if each.has_a_loss and each.ran] == []


def test_nearly_every_corrupted_program_without_a_loss_is_caught_too():
    rng = Random(0)
    tried = [each for case in CASES for each in try_corruptions(rng, case)]
    harmless = [each for each in tried if not each.has_a_loss]
    assert {each.sort for each in tried} == set(CORRUPTIONS)
    assert len(tried) - len(harmless) > 100
    assert sum(each.ran for each in harmless) < 0.05 * len(harmless)


def test_the_same_programs_run_where_the_check_is_off():
    rng = Random(0)
    cases = [case_of(row, KITCHEN, check=False) for row in ROWS[:16]]
    tried = [each for case in cases for each in try_corruptions(rng, case) if each.has_a_loss]
    assert sum(each.ran for each in tried) > len(tried) / 2


def test_the_right_program_of_a_plain_command_meets_no_objection():
    plain = [case for case in CASES if case.group in ("plain", "polite", "shouting")]
    assert len(plain) > 40
    assert [case.text for case in plain if is_objected_to(handed_in(case, case.meant))] == []


def test_few_right_programs_of_peoples_sentences_meet_an_objection(public_data):
    cases = [case_of(row, KITCHEN) for row in read_corpus(public_data / "as_worded" / "tune.jsonl")]
    trials = [handed_in(case, case.meant) for case in cases if isinstance(case.meant, Program)]
    assert len(trials) > 300
    assert sum(map(is_objected_to, trials)) <= 0.1 * len(trials)
