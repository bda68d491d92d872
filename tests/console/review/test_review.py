import csv
import json
from contextlib import closing
from datetime import date
from functools import partial

import pytest
from mcap.reader import make_reader

from console.dialogue.utterance import Source, Utterance
from console.gate.policy import Policy
from console.log.reader import LogReader
from console.log.verifying import verify
from console.log.writer import LogWriter
from console.review import replaying
from console.review.exporting import export
from console.review.filtering import Filter
from console.review.reporting import report
from console.review.timeline import read_timeline
from console.review.verdicts import Verdict, Verdicts, random_sample
from console.review.what_if import Tally, WhatIf, with_model
from console.session.events import Stepped
from console.testing.doubles import Bench, LiteralParser
from parser.corpus.rows import read_corpus
from robot_sim.files import InputError
from robot_sim.world.steps import Grasp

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
def test_filters(log, wanted, count):
    assert len(wanted.apply(read_timeline(log))) == count


def test_the_world_can_be_rebuilt_at_any_point_across_checkpoints(bench, log):
    worlds = []
    for line in ("(put key_chain fridge)", "undo") * 25:
        worlds.append(bench.world)
        bench.say(line)
    assert [replaying.moment_of(log, entry).world for entry in read_timeline(log)[-50:]] == worlds
    assert sum(record.type == "checkpoint" for record in log.records()) > 1
    assert list(replaying.differences(log)) == []


def test_replay_survives_changed_rules_and_reports_the_difference(bench, log, monkeypatch):
    monkeypatch.setattr("robot_sim.world.effects.SLICES", 2)
    assert len(list(replaying.differences(log))) == 2
    assert "tomato/3" in replaying.moment_of(log, read_timeline(log)[-1]).world.items


def test_motion_with_no_decision_is_reported(bench, log):
    bench.log.append(Stepped(Grasp("egg"), bench.world.robot))
    assert "no decision before it" in next(replaying.differences(log))


def test_what_if_counts_prompts_and_says_what_is_unknown(log):
    what_if = WhatIf(read_timeline(log))
    assert list(what_if.changes(lambda policy: policy)) == []
    stricter = what_if.changes(partial(Policy.changed, threshold=1.0))
    assert stricter.tally == Tally(decided_otherwise=2, prompts_gained=2)
    assert ["unknown" in change.explanation() for change in stricter] == [True, True]
    laxer = what_if.changes(partial(Policy.changed, threshold=0.6)).tally
    assert laxer == Tally(decided_otherwise=2, prompts_saved=2, rejected_but_would_run=1)
    assert {
        change.decision for change in what_if.changes(partial(Policy.changed, forbid=["cut"]))
    } == {"refuse"}


def test_another_model_is_judged_in_each_recorded_world(log):
    other = LiteralParser(
        {"(heat potato) @0.7": "(slice tomato)"}
    )  # which was already sliced by then
    [change] = with_model(log, read_timeline(log), other, lambda policy: policy)
    assert (change.entry.text, change.decision) == ("(heat potato) @0.7", "refuse")


def test_verdicts_leave_the_log_alone_and_export_as_a_corpus(log, tmp_path):
    entries, head = read_timeline(log), verify(log).head
    for entry, verdict in zip(
        entries, ({"right": True}, {"right": False, "program": "(heat egg)"}), strict=False
    ):
        Verdicts(log).add(Verdict(hash=log.record(entry.seq).hash, seq=entry.seq, **verdict))
    Verdicts(log).add(Verdict(hash="of another log", seq=entries[3].seq, right=True))
    export(log, "corpus", tmp_path / "out.jsonl")
    assert [str(row.program) for row in read_corpus(tmp_path / "out.jsonl")] == [
        "(slice tomato)",
        "(heat egg)",
    ]
    assert (Verdicts(log).hand_picked, verify(log).head) == (True, head)
    assert report(log).count("<img") == 3


def test_a_wrong_command_is_never_left_out_of_a_corpus(log, tmp_path):
    seq = read_timeline(log)[0].seq
    Verdicts(log).add(Verdict(hash=log.record(seq).hash, seq=seq, right=False))
    with pytest.raises(InputError, match=f"record {seq} is marked wrong"):
        export(log, "corpus", tmp_path / "out.jsonl")


def test_a_run_with_the_gate_off_is_flagged_as_that(bench, log):
    bench.session.set_policy(bench.session.policy.changed(mode="accept", threshold=1.0))
    bench.say("(slice lettuce) @0.3")
    assert [(e.rule, e.flags) for e in read_timeline(log)][-1] == ("ungated", ("ungated",))


def test_a_random_sample_is_of_commands_and_cannot_be_drawn_again(log):
    entries = read_timeline(log)
    assert random_sample(entries, 3) == random_sample(entries[::-1], 3)
    assert not any(entry.reply for entry in random_sample(entries, 99))


def test_what_was_typed_stays_text_everywhere(log, tmp_path):
    for form in ("csv", "jsonl", "mcap"):
        export(log, form, tmp_path / form)
    with (tmp_path / "csv").open(encoding="utf-8-sig", newline="") as file:
        assert f"'{NASTY}" in [row["text"] for row in csv.DictReader(file)]
    assert NASTY in [
        json.loads(line).get("text") for line in (tmp_path / "jsonl").read_text().splitlines()
    ]
    with (tmp_path / "mcap").open("rb") as file:
        assert NASTY in [
            json.loads(message.data)["text"]
            for _, _, message in make_reader(file).iter_messages(["/decided"])
        ]
    assert ("<script>" in report(log), "&lt;script&gt;" in report(log)) == (False, True)


def test_a_live_log_is_handed_over_as_one_whole_file(bench, log, tmp_path):
    export(log, "sqlite", tmp_path / "copy.sqlite")
    assert len(list(tmp_path.glob("copy*"))) == 1
    with closing(LogReader(tmp_path / "copy.sqlite")) as copy:
        assert verify(copy, bench.log.head).problem is None
    with pytest.raises(InputError, match="the log itself"):
        export(log, "csv", log.path)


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
