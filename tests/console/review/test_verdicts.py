import re
import shutil

import pytest

from console.review.integrity import check_integrity
from console.review.report.findings import finding, worst_first
from console.review.thresholds import Risk, Thresholds
from console.review.timeline.filtering import Filter
from robot_sim.files import InputError
from tests.harness.doubles import write_log
from tests.harness.sample_logs import WRONG_RUNS


@pytest.fixture
def judged(week, opened, judge):
    """A log with three verdicts, and their file."""
    review = opened(week / "operator-2.sqlite")
    for text in ("put the fork in the sink", WRONG_RUNS[0], "slice the bread"):
        judge(review, text, right=text not in WRONG_RUNS)
    return review, week / "operator-2.sqlite.verdicts.jsonl"


@pytest.mark.parametrize(
    ("tamper", "problem"),
    [
        (lambda lines: lines[1:], "line 1 .* follows a verdict that was removed"),
        (lambda lines: lines[::2], "line 2 .* follows a verdict that was removed"),
        (lambda lines: lines[:2], "the last verdicts"),
        (lambda lines: lines[::-1], "line 1"),
        (lambda lines: [line.replace('"right":false', '"right":true') for line in lines], "2 .* changed"),
        (lambda lines: [*lines, lines[1].replace('"format":2', '"format":1')], "outside the chain"),
        (lambda lines: [*lines[:2], lines[2][:40]], "can't be read"),
        (lambda lines: [], "the last verdicts"),
    ],
)  # fmt: skip
def test_a_removed_or_changed_verdict_is_caught_even_after_more_are_added(
    judged, judge, tamper, problem
):
    review, path = judged
    assert check_integrity(review.logs).problems == []
    path.write_text("\n".join(tamper(path.read_text().splitlines())))
    assert re.search(problem, check_integrity(review.logs).problems[0])
    judge(review, "slice the bread", right=True)
    assert check_integrity(review.logs).problems


def test_verdicts_saved_with_other_line_ends_are_still_whole(judged):
    review, path = judged
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert check_integrity(review.logs).problems == []


def test_a_noted_head_shows_that_all_verdicts_are_gone(judged):
    review, path = judged
    head = check_integrity(review.logs).logs[0].verdicts.head
    assert check_integrity(review.logs, [head]).problems == []
    for file in path.parent.glob("*.verdicts.*"):
        file.unlink()
    assert check_integrity(review.logs, [head]).problems


def test_verdicts_that_match_no_record_are_reported_and_not_used(judged, week, opened):
    shutil.copy(judged[1], week / "operator-1.sqlite.verdicts.jsonl")
    other = opened(week / "operator-1.sqlite")
    assert "match no record" in check_integrity(other.logs).problems[0]
    assert other.verdicts.by_row == {}


def test_a_copied_session_counts_once_and_keeps_the_copys_verdicts(week, opened, judge):
    rows = len(opened(week).timeline)
    shutil.copy(week / "operator-2.sqlite", week / "backup.sqlite")
    judge(opened(week / "backup.sqlite"), WRONG_RUNS[0])
    write_log(week / "operator-2.sqlite", "(where egg)")
    review = opened(week, week / "operator-1.sqlite")
    assert (len(review.logs), len(review.timeline)) == (4, rows + 1)
    assert [review.timeline[row].text for row in review.wrong_runs()] == [WRONG_RUNS[0]]


def test_the_sample_is_in_one_random_order_and_a_skip_ends_it(tmp_path, opened):
    write_log(tmp_path / "log.sqlite", *["(where egg)"] * 20, "(slice egg) @0.5", "no")
    verdicts = opened(tmp_path / "log.sqlite").verdicts
    sample = verdicts.sample.tolist()
    assert sample != sorted(sample) == list(range(21))
    assert opened(tmp_path / "log.sqlite").verdicts.sample.tolist() == sample
    given = [verdicts.add(sample[n], right=True, reviewer="", sampling=True) for n in (0, 1, 3)]
    assert [verdict.sampled for verdict in given] == [True, True, False]
    assert verdicts.next_of_sample() == sample[2]


def test_filters_by_verdict(judged):
    counts = [
        len(Filter(verdict=v).apply(judged[0])) for v in ("right", "wrong", "judged", "unjudged")
    ]
    assert counts == [2, 1, 3, 0]


def test_what_if_uses_the_verdicts_and_risk_counts_only_losses(week, opened, judge):
    review = opened(week)
    for row in review.verdicts.sample:
        review.verdicts.add(row, right=review.timeline[row].text not in WRONG_RUNS, reviewer="")
    thresholds = Thresholds(review)
    assert (
        str(thresholds.effect(0.99))
        == "0.99 would have held both wrong runs, for 3 more questions."
    )
    assert "one of the two wrong runs" in str(thresholds.effect(0.98))
    assert thresholds.lowest_that_holds() == 0.981
    assert thresholds.risk(0.95, thresholds.judged()) == Risk(wrong=2, unasked=5)
    judge(review, "heat the egg")
    assert "let 1 wrong command run unasked, with 2 fewer" in str(thresholds.effect(0.5))


def test_the_interval_is_the_exact_one():
    assert Risk(2, 5).interval == pytest.approx((0.0527, 0.8534), abs=1e-4)
    assert Risk(0, 100).interval == pytest.approx((0, 1 - 0.025**0.01))


def test_a_wrong_run_is_followed_through_its_questions_and_the_worst_comes_first(
    tmp_path, opened, judge
):
    lines = ("(put fork sink)", "(slice apple) @0.5", "the red one", "yes")
    write_log(tmp_path / "log.sqlite", *lines)
    review = opened(tmp_path / "log.sqlite")
    rows = [judge(review, text) for text in lines[:2]]
    assert worst_first(review) == rows[::-1]
    found = finding(review, rows[1])
    assert [said for said, _ in found.exchange] == list(lines[1:])
    assert (found.confirmed, found.lost) == (True, "cutting the red apple")
    assert review.row_to_judge(3) == review.weighed_row(rows[1]) == 2


def test_a_corpus_says_how_its_rows_were_chosen_and_hides_no_wrong_command(week, opened, judge):
    review = opened(week / "operator-2.sqlite")
    first, second, third = review.verdicts.sample
    review.verdicts.add(first, right=True, reviewer="", sampling=True)
    review.verdicts.add(third, right=True, reviewer="")
    assert sorted(row.chosen for _, row in review.corpus()) == ["hand-picked", "random"]
    assert [row.chosen for _, row in review.corpus(sampled_only=True)] == ["random"]
    review.verdicts.add(second, right=False, reviewer="")
    with pytest.raises(InputError, match="is marked wrong with no right program"):
        list(review.corpus())
    review.verdicts.add(second, right=False, must_not_act=True, reviewer="")
    assert [row.chosen for _, row in review.corpus()] == ["all"] * 3
