import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from console.log.format import SCHEMA
from console.log.log_set import LogSet
from console.log.reader import LogReader
from console.log.verifying import verify
from console.log.writer import LogWriter
from console.review.integrity import check_integrity
from console.review.timeline.reading import read_timeline
from console.session.journal import LogError
from robot_sim.files import InputError
from tests.harness.doubles import Bench, write_log
from tests.killing import kill_once

LINES = ("(put tomato fridge)", "(slice egg) @0.5", "yes", "undo")


@pytest.fixture
def log(tmp_path):
    write_log(tmp_path / "log.sqlite", *LINES)
    return tmp_path / "log.sqlite"


def checked(path, head=None):
    with closing(LogSet([path])) as logs:
        return check_integrity(logs, [head] if head else []).logs[0].records


def forge(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            f"DROP TRIGGER IF EXISTS no_update; DROP TRIGGER IF EXISTS no_delete; {script}"
        )


def test_the_log_is_one_append_only_file(log):
    assert [path.name for path in log.parent.glob("log*")] == ["log.sqlite"]
    with (
        closing(sqlite3.connect(log)) as db,
        pytest.raises(sqlite3.IntegrityError, match="append-only"),
    ):
        db.execute("DELETE FROM records")


@pytest.mark.parametrize(
    ("script", "first_bad"),
    [
        ("UPDATE records SET body = replace(body, 'tomato', 'potato') WHERE seq = 3", 3),
        ("UPDATE records SET time = '2001' WHERE seq = 7", 7),
        ("UPDATE records SET summary = x'ff' WHERE seq = 3", 3),
        ("DELETE FROM records WHERE seq = 5", 5),
        ("DELETE FROM records WHERE seq = 1", 1),
        (
            "UPDATE records SET seq = -seq WHERE seq IN (4, 5);"
            "UPDATE records SET seq = 9 + seq WHERE seq < 0",
            4,
        ),
    ],
)
def test_the_first_record_changed_removed_or_reordered_is_named(log, script, first_bad):
    assert checked(log).problem is None
    forge(log, script)
    assert checked(log).first_bad == first_bad


def test_a_cut_tail_shows_and_only_the_head_shows_one_whose_traces_were_removed(log):
    head = checked(log).head
    forge(log, "DELETE FROM records WHERE seq > 9")
    assert "tail was cut off" in checked(log).problem
    forge(log, "DELETE FROM marks")
    assert "may have been cut off" in checked(log).problem
    forge(log, ";".join(statement for statement in SCHEMA if "TRIGGER" in statement))
    assert (checked(log).problem, "no end" in checked(log).caution) == (None, True)
    assert "cut off" in checked(log, head).problem


@pytest.fixture
def crashed(tmp_path):
    """A log and its side file as a crash leaves them, and its head."""
    bench = Bench(log=LogWriter(tmp_path / "live.sqlite"))
    bench.say(*LINES)
    (tmp_path / "copy").mkdir()
    copying = "import shutil, sys; [shutil.copy(path, sys.argv[1]) for path in sys.argv[2:]]"
    files = [tmp_path / name for name in ("copy", "live.sqlite", "live.sqlite-wal")]
    subprocess.run([sys.executable, "-c", copying, *files], check=True)
    bench.log.close()
    return tmp_path / "copy" / "live.sqlite", bench.log.head


def test_a_log_without_its_side_file_is_not_whole(crashed):
    path, _ = crashed
    path.with_name("live.sqlite-wal").unlink()
    assert "live.sqlite-wal is missing" in checked(path).problem
    assert [file.name for file in path.parent.iterdir()] == ["live.sqlite"]


def test_a_new_log_that_has_no_side_file_yet_is_whole(tmp_path):
    """As another console may find it, an instant after the first has created it."""
    LogWriter(path := tmp_path / "log.sqlite")._db.close()
    assert not path.with_name("log.sqlite-wal").exists()
    write_log(path, "(where egg)")
    assert checked(path).problem is None


def test_a_crashed_log_is_read_in_full_where_nothing_can_be_written(crashed):
    path, head = crashed
    path.with_name("live.sqlite-shm").symlink_to("absent/shm")  # even root can't create it
    assert (checked(path).problem, checked(path).head) == (None, head)


def test_the_writer_syncs_in_full(log):
    with closing(LogWriter(log)) as writer:
        settings = [
            writer._db.execute(f"PRAGMA {n}").fetchone() for n in ("synchronous", "fullfsync")
        ]
    assert settings == [(2,), (1,)]


def test_an_earlier_head_still_holds_after_a_later_session(log):
    head = checked(log).head
    write_log(log, "(where egg)")
    assert (checked(log, head).problem, checked(log, head).added_since) == (None, 4)


def test_reading_changes_nothing_even_while_a_console_writes(log):
    before = log.read_bytes()
    log.chmod(0o444)
    assert checked(log).problem is None
    assert (log.read_bytes(), len(list(log.parent.glob("log*")))) == (before, 1)
    log.chmod(0o644)
    bench = Bench(log=LogWriter(log))
    bench.say("(pick egg)")
    assert checked(log).head == bench.log.head
    bench.log.close()


def test_reviewing_its_own_log_does_not_cost_a_console_its_lock(log):
    def in_another_process(code):
        command = [sys.executable, "-c", f"import sqlite3, sys; {code}", str(log)]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    count = "print(sqlite3.connect(sys.argv[1]).execute('SELECT count(*) FROM records').fetchone())"
    bench = Bench(log=LogWriter(log))
    checked(log)
    in_another_process(count)  # the last to close a log removes its side files
    before = in_another_process(count)
    bench.say("(pick egg)")
    assert in_another_process(count) != before
    bench.log.close()


def test_a_console_that_wrote_nothing_gives_the_logs_true_head(log):
    with closing(LogWriter(log)) as writer:
        assert writer.head == checked(log).head


@pytest.mark.parametrize("content", [b"", b"hello, this is no database at all" * 20])
def test_a_file_that_is_no_log_is_neither_read_nor_written(tmp_path, content):
    path = tmp_path / "notes.txt"
    path.write_bytes(content)
    with pytest.raises(InputError, match="not a DidYouMean log"):
        LogReader(path)
    if content:
        with pytest.raises(LogError):
            LogWriter(path)
    assert path.read_bytes() == content


def test_a_log_from_a_newer_release_says_so(log):
    forge(log, "PRAGMA user_version = 99")
    for opener in (LogReader, LogWriter):
        with pytest.raises((InputError, LogError), match="newer release"):
            opener(log)


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: data[: len(data) * 2 // 3],
        lambda data: data[:-40_000] + bytes(20_000) + data[-20_000:],
    ],
)
def test_the_readable_part_of_a_damaged_log_can_be_reviewed(tmp_path, harm):
    path = tmp_path / "log.sqlite"
    write_log(path, *("(put tomato fridge)", "undo") * 40)
    path.write_bytes(harm(path.read_bytes()))
    with closing(LogReader(path)) as reader:
        assert len(read_timeline(reader)) > 30
        assert "damaged" in verify(reader).problem


def test_a_really_full_log_stops_the_robot(tmp_path):
    bench = Bench(log=LogWriter(tmp_path / "log.sqlite"))
    bench.log._db.execute("PRAGMA max_page_count = 1")  # as small as it already is
    last = bench.say(*("(put tomato fridge)", "undo") * 20)
    assert last.decision == "refuse"
    assert "disk is full" in last.readback
    bench.log.close()
    assert checked(tmp_path / "log.sqlite").problem is None


def test_two_consoles_share_a_log(tmp_path):
    path = tmp_path / "log.sqlite"
    consoles = [
        threading.Thread(target=write_log, args=(path, *("(put tomato fridge)", "undo") * 15))
        for _ in range(2)
    ]
    for console in consoles:
        console.start()
    for console in consoles:
        console.join()
    with closing(LogReader(path)) as reader:
        assert [entry.outcome for entry in read_timeline(reader)] == ["done"] * 60
    assert checked(path).problem is None


def test_killing_the_console_at_100_random_moments_loses_nothing(tmp_path):
    interrupted = sum(kill_once(tmp_path / f"{seed // 10}.sqlite", seed) for seed in range(100))
    assert interrupted > 30
