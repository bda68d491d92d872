"""No output replaces a log, its side files, a scene, a policy, a model or its command's input."""

import json
import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

import assets
from console.api import LogError
from console.demo.script import TOUR, read_demo, write_demo
from console.log.writer import LogWriter
from console.outputs import check_output, remove_drafts, writing
from console.window.preferences import Preferences
from robot_sim.files import InputError
from tests.harness.doubles import Bench, write_log

_PARSER = ("--parser", "examples.keyword_parser:KeywordParser")
_PROTECTED = (
    "b.sqlite", "renamed", "garbled.sqlite", "link", "hard_link", "dangling",
    "b.sqlite-wal", "b.sqlite-shm", "b.sqlite-journal", "b.sqlite.verdicts.jsonl",
    "b.sqlite.verdicts.head", "b.sqlite.audio", "kept.sqlite.audio/clip.flac", "moved.verdicts.jsonl",
    "scene.toml", "scene", "policy.toml", "mistaken.toml", "empty.toml",
    "model/weights.safetensors", "model/model.json", "model/calibrator.json",
    "model/gloss/vocabulary.json", "whisper/config.json", "vosk/conf/model.conf",
)  # fmt: skip
_WRITERS = {
    "export": ("export", "a.sqlite", "--format", "csv", "--out"),
    "copy": ("export", "a.sqlite", "--format", "sqlite", "--out"),
    "report": ("report", "a.sqlite", "--out"),
    "certificate": ("calibrate", "corpus.jsonl", *_PARSER, "--out"),
    "results": ("calibrate", "corpus.jsonl", *_PARSER, "--report"),
    "annotate": ("annotate", "corpus.jsonl", "--out"),
    "transcript": ("eval", "talk", "corpus.jsonl", "--transcript"),
    "fit": ("eval", "speech", "corpus.jsonl", "--fit"),
    "hearings": ("eval", "speech", "corpus.jsonl", "--hearings"),
}


@pytest.fixture
def folder(tmp_path):
    """One of each thing that is protected."""
    for name in ("a.sqlite", "b.sqlite", "kept.sqlite", "renamed"):
        write_log(tmp_path / name, "(pick egg)")
    scene = (assets.ROOT / "scenes" / "lab.toml").read_text("utf-8")
    row = {"text": "slice the egg", "program": "(slice egg)", "audio": "clip.wav"}
    texts = {"scene.toml": scene, "scene": scene, "policy.toml": "threshold = 1", "empty.toml": ""}
    others = (
        "garbled.sqlite", "kept.sqlite.audio/clip.flac", "moved.verdicts.jsonl", "mistaken.toml",
        "model/weights.safetensors", "model/model.json", "model/gloss/weights.safetensors",
        "model/gloss/vocabulary.json", "whisper/model.safetensors", "whisper/config.json",
        "whisper/tokenizer.json", "vosk/am/final.mdl", "vosk/conf/model.conf",
    )  # fmt: skip
    for name, text in (
        texts | dict.fromkeys(others, "?") | {"corpus.jsonl": json.dumps(row)}
    ).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "link").symlink_to("b.sqlite")
    (tmp_path / "dangling").symlink_to("b.sqlite-wal")
    (tmp_path / "hard_link").hardlink_to(tmp_path / "b.sqlite")
    return tmp_path


@pytest.fixture
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("writer", _WRITERS)
def test_no_command_writes_over_what_is_protected(cli, folder, writer):
    before = contents(folder)
    for name in _PROTECTED:
        status, _, told = cli(*_WRITERS[writer], name)
        assert (status, told.startswith(f"didyoumean: {name}: that is")) == (2, True), told
    assert contents(folder) == before


@pytest.mark.parametrize("writer", ["certificate", "results", "annotate", "fit", "hearings"])
def test_no_command_writes_over_its_own_input(cli, folder, writer):
    (folder / "alias").symlink_to("corpus.jsonl")
    status, _, told = cli(*_WRITERS[writer], "alias")
    assert (status, "uses that file already" in told) == (2, True)


def test_two_outputs_of_one_command_are_never_one_file(cli, folder):
    assert "uses that file already" in cli(*_WRITERS["certificate"], "x", "--report", "./x")[2]


def test_a_demo_replaces_only_a_demo(folder):
    demo, before = read_demo(TOUR), contents(folder)
    for name in _PROTECTED:
        with pytest.raises(InputError, match="that is"):
            write_demo(demo, folder / name)
    assert contents(folder) == before
    write_demo(demo, Path(shutil.copy(TOUR, folder)))
    assert read_demo(folder / TOUR.name).steps == demo.steps


def test_a_log_is_not_started_in_place_of_anything_else(folder):
    before = contents(folder)
    for name in _PROTECTED[5:]:
        with pytest.raises(LogError, match="that is"):
            LogWriter(folder / name)
    assert contents(folder) == before


def test_training_leaves_another_kind_of_model_and_a_linked_one_alone(cli, folder):
    (folder / "linked").mkdir()
    (folder / "linked" / "model.json").symlink_to("../model/model.json")
    for out in ("whisper", "linked", "model/gloss"):
        status, _, told = cli("train", "corpus.jsonl", "--out", out)
        assert (status, "that is part of" in told) == (2, True)


def test_a_live_log_goes_on_whole_after_an_export_was_aimed_at_it(cli, folder):
    with closing(LogWriter(folder / "live")) as log:
        bench = Bench(log=log)
        assert cli(*_WRITERS["copy"], "live")[0] == 2
        bench.say("(pick egg)")
    assert cli("verify", "live", "--head", log.head)[0] == 0


def test_a_log_that_appears_during_the_writing_is_kept(tmp_path):
    def write():
        with writing(tmp_path / "out") as draft:
            draft.write_text("a table")
            write_log(tmp_path / "out", "(pick egg)")

    with pytest.raises(InputError, match="that is a log"):
        write()
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_an_earlier_export_is_replaced_through_a_link(cli, folder):
    (folder / "week.csv").write_text("old")
    (folder / "latest.csv").symlink_to("week.csv")
    assert cli(*_WRITERS["export"], "latest.csv")[0] == 0
    assert "(pick egg)" in (folder / "week.csv").read_text()


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="a folder or a device"):
        check_output(tmp_path / "pipe")


def test_the_draft_of_a_killed_export_can_be_removed(tmp_path):
    with writing(tmp_path / "a[1].csv") as draft:
        draft.write_text("half")
        remove_drafts(tmp_path / "a[1].csv")
        assert list(tmp_path.iterdir()) == []
        draft.parent.mkdir()
        draft.touch()


@pytest.mark.parametrize(
    "script",
    [
        "DROP TRIGGER no_update; UPDATE records SET time = '2001' WHERE seq = 3",
        "DROP TRIGGER no_delete; DELETE FROM records WHERE seq > 4",
    ],
)
def test_nothing_is_added_to_a_damaged_log(cli, folder, script):
    with closing(sqlite3.connect(folder / "a.sqlite")) as db:
        db.executescript(script)
    before = contents(folder)
    status, _, told = cli("run", *_PARSER, "--log", "a.sqlite", stdin="pick up the egg")
    assert (status, "a.sqlite is not whole" in told, contents(folder)) == (2, True, before)


def test_a_side_file_whose_log_is_gone_is_not_overwritten(tmp_path):
    (tmp_path / "log.sqlite-wal").write_text("the newest records")
    with pytest.raises(LogError, match="a log that is gone"):
        LogWriter(tmp_path / "log.sqlite")
    assert (tmp_path / "log.sqlite-wal").read_text() == "the newest records"


def test_the_error_of_a_read_only_log_names_the_file(tmp_path):
    with closing(LogWriter(tmp_path / "log.sqlite")) as log:
        bench = Bench(log=log)
        log._db.execute("PRAGMA query_only = ON")  # even root can't write then
        assert str(log.path) in bench.say("(pick egg)").readback


def test_logs_verdicts_exports_and_settings_are_created_private(cli, tmp_path, open_umask):
    with closing(LogWriter(tmp_path / "a.sqlite")) as log:
        Bench(log=log).say("(pick egg)")
        cli("verdict", "a.sqlite", 3, "--right")
        for form in ("sqlite", "csv", "jsonl", "corpus"):
            cli("export", "a.sqlite", "--format", form)
        Preferences().save()
        files = [path for path in tmp_path.rglob("*") if path.is_file()]
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in files}
    assert {"a.sqlite-wal", "a-copy.sqlite.verdicts.head", "a.csv", "preferences.json"} < {*modes}
    assert modes == dict.fromkeys(modes, 0o600)


def test_verdicts_that_were_opened_to_a_group_stay_so(cli, tmp_path):
    write_log(tmp_path / "a.sqlite", "(pick egg)")
    cli("verdict", "a.sqlite", 3, "--right")
    (tmp_path / "a.sqlite.verdicts.jsonl").chmod(0o660)
    cli("verdict", "a.sqlite", 3, "--wrong")
    assert stat.S_IMODE((tmp_path / "a.sqlite.verdicts.head").stat().st_mode) == 0o660
