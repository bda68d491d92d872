from contextlib import closing
from datetime import date
from functools import partial

import pytest

from console.english.utterance import Source, Utterance
from console.gate.policy import Policy
from console.gate.rules import decide
from console.log.reader import LogReader
from console.log.writer import LogWriter
from console.review import replaying
from console.review.entry_text import account, notes
from console.review.progress import unwatched
from console.review.report.figures import Figures, objections_and_refusals
from console.review.retrial import Trial
from console.review.review import Review
from console.review.thresholds import Thresholds
from console.review.timeline.filtering import Filter
from console.review.timeline.reading import read_timeline
from console.review.what_if import Tally, retried, with_policy
from console.session.events import Stepped
from robot_sim.world.steps import Grasp
from tests.harness.doubles import Bench, LiteralParser, write_log

NASTY = '=cmd|"<script>alert(1)</script>'


@pytest.fixture
def bench(tmp_path):
    bench = Bench(log=LogWriter(tmp_path / "log.sqlite"))
    bench.say(
        "(slice tomato) @0.951",
        "(slice egg) @0.9",
        "no",
        "(slice bread) @0.8",
        Utterance("yes"),
        NASTY,
    )
    bench.say("(put key_chain sink)", "undo")
    bench.session.set_policy(bench.session.policy.changed(threshold=0.5))
    bench.say("(heat potato) @0.7")
    yield bench
    bench.log.close()


@pytest.fixture
def log(bench):
    with closing(LogReader(bench.log.path)) as reader:
        yield reader


@pytest.fixture
def review(bench):
    with closing(Review([bench.log.path])) as opened:
        yield opened


def test_what_deserves_a_look_is_flagged(log):
    assert {entry.text: entry.flags for entry in read_timeline(log) if entry.flags} == {
        "(slice tomato) @0.951": ("margin",),
        "yes": ("hasty",),
        "(put key_chain sink)": ("regret",),
        "threshold: 0.95 to 0.5": ("policy",),
    }


@pytest.mark.parametrize(
    ("wanted", "count"),
    [
        (Filter(search="SLICE"), 4),
        (Filter(decision="confirm"), 2),
        (Filter(loss="cooked"), 1),
        (Filter(loss="any", least=0.85), 2),
        (Filter(source="keyboard"), 1),
        (Filter(operator="nobody"), 0),
        (Filter(until=date(2001, 1, 1)), 0),
        (Filter(since=date(2001, 1, 1), flagged=True), 4),
    ],
)
def test_filters(review, wanted, count):
    assert len(wanted.apply(review)) == count


def test_the_world_can_be_rebuilt_at_any_point_across_checkpoints(bench, log):
    worlds = []
    for line in ("(put key_chain fridge)", "undo") * 25:
        worlds.append(bench.world)
        bench.say(line)
    assert [replaying.moment_of(log, entry).world for entry in read_timeline(log)[-50:]] == worlds
    assert sum(record.type == "checkpoint" for record in log.records()) > 1
    assert list(replaying.differences(log)) == []


def test_replay_survives_changed_rules_and_reports_the_difference(bench, log, monkeypatch):
    def without_losses(world, step, apply=replaying.apply):
        changed, losses = apply(world, step)
        return changed, () if step.step == "cut" else losses

    monkeypatch.setattr(replaying, "apply", without_losses)
    assert len(list(replaying.differences(log))) == 2
    assert "tomato/3" in replaying.moment_of(log, read_timeline(log)[-1]).world.items


def test_motion_with_no_decision_is_reported(bench, log):
    bench.log.append(Stepped(Grasp("egg"), bench.world.robot))
    assert "no decision before it" in next(replaying.differences(log))


def test_what_if_counts_prompts_and_says_what_is_unknown(review):
    def tried(**changes):
        found = with_policy(review.timeline, partial(Policy.changed, **changes))
        return found.tally, list(found.listed(Filter().apply(review)))

    assert tried() == (Tally(), [])
    tally, stricter = tried(threshold=1.0)
    assert tally == Tally(decided_otherwise=2, prompts_gained=2)
    assert ["unknown" in change.explanation() for change in stricter] == [True, True]
    laxer = Tally(decided_otherwise=2, prompts_saved=2, rejected_but_would_run=1)
    assert tried(threshold=0.6)[0] == laxer
    assert {change.decision for change in tried(forbid=["cut"])[1]} == {"refuse"}


@pytest.mark.parametrize("threshold", [0.0, 0.3, 0.7, 0.8, 0.9, 0.951, 0.952, 0.99, 1.0])
def test_the_sweep_of_thresholds_agrees_with_the_gate(review, threshold):
    by_gate = [
        entry.bits is not None
        and decide(entry.facts(), entry.policy.changed(threshold=threshold))[0] != entry.decision
        for entry in review.timeline.entries()
    ]
    rewrite = partial(Policy.changed, threshold=threshold)
    assert Thresholds(review).changes(threshold).changed.tolist() == by_gate
    assert with_policy(review.timeline, rewrite).changed.tolist() == by_gate


def test_the_index_gives_back_the_timeline_whatever_the_batches(review, log, monkeypatch):
    whole = read_timeline(log)
    monkeypatch.setattr("console.log.reader._BATCH", 2)
    with closing(Review([log.path])) as in_batches:
        assert list(in_batches.timeline.entries()) == list(review.timeline.entries()) == whole


def test_a_record_shows_the_same_room_however_it_was_reached(review):
    entries = list(review.timeline.entries())
    forward = [review.moment(entry).world for entry in entries]
    assert [review.moment(entry).world for entry in entries[::-1]] == forward[::-1]


def test_another_model_is_judged_and_checked_in_each_recorded_world(tmp_path, opened):
    known = {
        "slice the tomato": "(slice tomato)",
        "heat the egg": "(heat egg)",
        "wash the fork": "(wash fork)",
    }
    write_log(tmp_path / "words.sqlite", *known, parser=LiteralParser(known), checked=True)
    review = opened(tmp_path / "words.sqlite")
    other = LiteralParser(
        known | {"heat the egg": "(heat potato)", "wash the fork": "(slice tomato)"}
    )
    swapped, impossible = retried(review, Filter().apply(review), Trial({}, other))
    assert "since the check objects" in swapped.explanation()
    assert (impossible.decision, impossible.objection) == ("refuse", "")  # it was sliced by then


def test_an_objection_is_shown_with_its_words_and_holds_at_any_threshold(tmp_path, opened):
    text = "slice the mouldy tomato"
    write_log(
        tmp_path / "words.sqlite",
        text,
        "yes",
        parser=LiteralParser({text: "(slice tomato)"}),
        checked=True,
    )
    review = opened(tmp_path / "words.sqlite")
    sections = account(review, 0, review.moment(review.timeline[0]))
    assert "mouldy" in sections["Objections"][0]
    assert sections["Words"][0] == "Not used: mouldy"
    assert "tomato (thing)" in sections["Words"][1]
    assert Filter(objected=True).apply(review).tolist() == [0]
    assert Thresholds(review).changes(0).tally == Tally()
    objections, _ = objections_and_refusals(review, unwatched)
    assert [(count, example) for _, count, example in objections.commonest()] == [(1, text)]


def test_pauses_and_kept_commands_are_shown_and_each_input_counts_once(tmp_path, opened):
    bench = Bench(log=LogWriter(tmp_path / "pauses.sqlite"), timed=True)
    lines = ("(slice tomato)", "hang on", "carry on", "and then (wash fork)", "carry on", "yes")
    for line in lines:
        bench.say(line)
        bench.wait(0.3)
    bench.wait(90)
    bench.log.close()
    review = opened(bench.log.path)
    entries = list(review.timeline.entries())
    assert {note for entry in entries for note in notes(entry)} >= {
        "paused the robot", "the paused plan went on", "kept until the plan is done",
    }  # fmt: skip
    counts = Figures(review).in_all()
    assert (counts["Inputs"], counts["Plans run"]) == (len(lines), 2)
    assert [(e.program, e.outcome) for e in entries if e.is_command] == [
        ("(slice tomato)", "done"), ("(wash fork)", "done"),
    ]  # fmt: skip
    assert review.moment(entries[0]).finished.losses[0].kind == "cut"
    assert list(replaying.differences(review.logs[0])) == []


def test_a_run_with_the_gate_off_is_flagged_as_that(bench, log):
    bench.session.set_policy(bench.session.policy.changed(mode="accept", threshold=1.0))
    bench.say("(slice lettuce) @0.3")
    assert [(e.rule, e.flags) for e in read_timeline(log)][-1] == ("ungated", ("ungated",))


def test_a_decision_comes_back_from_the_log_as_it_went_in(bench, log):
    decided = bench.say("(slice potato) @0.3 | (slice egg) @0.2")
    assert replaying.moment_of(log, read_timeline(log)[-1]).decided == decided


def test_a_new_command_during_a_question_can_be_judged_and_a_failed_clip_voids_nothing(bench, log):
    bench.say(
        "(slice egg) @0.1",
        "(wash fork)",
        "(heat egg) @0.1",
        Utterance("", Source.VOICE, fault="No words."),
        "yes",
    )
    first, second, third, _, _ = entries = read_timeline(log)[-5:]
    assert [entry.is_command for entry in entries] == [True, True, True, False, False]
    assert (first.answer, second.decision, third.answer) == ("none", "execute", "yes")
