from functools import partial

import pytest

from console.gate.policy import Policy
from console.review.report.charts import ChartStyle, threshold_chart
from console.review.thresholds import Thresholds
from console.review.timeline.filtering import Filter
from console.review.twins import twins_of
from console.review.what_if import Tally, with_policy
from console.window.world.labels import labels_for
from console.window.world.marks import Marks
from tests.harness.doubles import Bench, LiteralParser, write_log
from tests.harness.sample_logs import WRONG_RUNS

KNOWN = {
    "throw away everything on the table": "(do (put key_chain garbage_can) (put plate garbage_can))",
    "sort it out": "(put mug sink)",
    "empty it": "(pour mug sink)",
    "where are my keys": "(where key_chain)",
    "toss me the egg": "(put egg garbage_can)",
    "please toss me the egg": "(put egg garbage_can)",
    "bin the egg": "(put egg garbage_can)",
    "slice the mouldy tomato": "(slice tomato)",
}


@pytest.fixture
def logged(tmp_path, opened):
    def logged(*sessions, **options):
        for number, lines in enumerate(sessions):
            write_log(tmp_path / f"{number}.sqlite", *lines, parser=LiteralParser(KNOWN), **options)
        return opened(tmp_path)

    return logged


def texts(review, rows):
    return [entry.text for entry in review.timeline.entries(rows)]


def flags(review):
    return {entry.text: entry.flags for entry in review.timeline.entries() if entry.flags}


def test_search_and_listings_cover_what_was_lost_or_moved(logged):
    review = logged(["throw away everything on the table", "yes", "empty it", "yes", "sort it out"])
    found = partial(texts, review)
    assert found(Filter(search="keys").apply(review)) == [
        "throw away everything on the table",
        "yes",
    ]
    assert found(Filter(search="Coffee").apply(review))[0] == "empty it"
    assert found(Filter(search="mug", decision="execute").apply(review))[-1] == "sort it out"
    assert found(Filter(search="fork").apply(review)) == []
    assert review.handled(review.timeline[0]).notes() == ["lost: keys, plate"]
    assert review.handled(review.timeline[len(review.timeline) - 1]).notes() == ["moved: mug"]


def test_search_and_listings_cover_what_was_carried_in_something_else(logged):
    lines = "(put key_chain bowl)", "(pick bowl)", "(put bowl fridge)", "(give mug)", "(give egg)"
    review = logged(lines)
    assert texts(review, Filter(search="keys").apply(review)) == [*lines[:3]]
    assert texts(review, Filter(search="coffee").apply(review)) == ["(give mug)"]
    moved = [review.handled(entry).moved for entry in review.timeline.entries()]
    assert moved[1:4] == [("bowl", "keys"), ("bowl", "keys"), ("mug", "coffee")]


@pytest.mark.parametrize(("between", "is_flagged"), [(0, True), (9, True), (10, False)])
def test_a_run_is_flagged_when_what_it_lost_is_asked_for(logged, between, is_flagged):
    first = "throw away everything on the table"
    review = logged([first, "yes", *["(where fork)"] * between, "where are my keys"])
    assert flags(review) == {"yes": ("grave",)} | ({first: ("missed",)} if is_flagged else {})


def test_a_run_is_flagged_when_what_it_put_away_is_asked_for_at_once(logged):
    review = logged(["(put egg drawer)", "(where egg)", "(put mug sink)", "(where egg)"])
    assert flags(review) == {"(put egg drawer)": ("sought",)}


def test_a_run_at_less_than_an_even_chance_is_flagged(logged):
    review = logged(["(give egg) @0.45", "(give mug) @0.55"])
    assert flags(review) == {"(give egg) @0.45": ("unsure",)}


def test_a_timer_that_is_set_at_an_open_question_is_a_command(logged):
    review = logged(["(drop mug)", "bin the egg in five seconds"])
    assert (review.timeline[1].is_command, review.timeline[1].asked_in) == (True, 0)


def test_talk_of_what_was_cut_is_no_flag(logged):
    assert flags(logged(["(slice tomato)", "(where tomato)", "(put bread fridge)"])) == {}


def test_a_yes_over_an_objection_is_flagged(logged):
    review = logged(["slice the mouldy tomato", "yes"], checked=True)
    assert flags(review) == {"yes": ("objected",)}


def test_a_yes_to_a_hazard_is_flagged(logged):
    assert flags(logged(["(switch_on microwave)", "yes"])) == {"yes": ("hazard",)}


def test_a_wrong_runs_twins_are_found_in_every_log(logged, judge):
    review = logged(["toss me the egg"], ["please toss me the egg"], ["bin the egg"])
    wrong = judge(review, "toss me the egg")
    assert texts(review, twins_of(review, [wrong])) == ["please toss me the egg"]
    assert texts(review, Filter(verdict="twins").apply(review)) == ["please toss me the egg"]


def test_a_new_refusal_is_no_prompt_saved(logged):
    review = logged(["(slice tomato) @0.5", "yes"])
    tally = with_policy(review.timeline, partial(Policy.changed, forbid=["cut"])).tally
    assert tally == Tally(decided_otherwise=1, newly_refused=1)


def test_hand_picked_verdicts_plot_no_risk(week, opened, judge):
    judge(review := opened(week), WRONG_RUNS[0])
    risk = threshold_chart(Thresholds(review), ChartStyle()).axes[0]
    assert (list(risk.lines), "Hand-picked" in risk.texts[0].get_text()) == ([], True)


def test_a_picture_of_one_run_marks_no_earlier_loss():
    bench = Bench()
    bench.say("(put egg garbage_can)", "(slice bread)")
    marks = Marks(("tomato",), frozenset({"tomato"}), alone=True)
    labels = labels_for(bench.world, marks, every=False)
    assert [label.items[0].id for label in labels if label.sign] == ["tomato"]
