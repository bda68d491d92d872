import json
import re
import sqlite3
from contextlib import closing

import pytest

from tests.harness.sample_logs import WRONG_RUNS, write_week


@pytest.fixture
def week(tmp_path):
    return write_week(tmp_path / "week")[0].parent


def listed(cli, *arguments):
    return [json.loads(line) for line in cli("replay", *arguments, "--json")[1].splitlines()]


def test_a_script_gives_verdicts_and_the_reports_heads_vouch_for_them(cli, week, tmp_path, qapp):
    for text, meant in zip(WRONG_RUNS, ("none", "slice the lettuce"), strict=True):
        [entry] = listed(cli, week, "--search", text)
        finding = ("--wrong", "--program", meant, "--severity", "Major", "--note", "Seen on film.")
        assert cli("verdict", entry["log"], entry["seq"], *finding)[0] == 0
    wrong = listed(cli, week, "--verdict", "wrong")
    assert [entry["verdict"]["program"] for entry in wrong] == [None, "(slice lettuce)"]
    assert "0.99 would have held both wrong runs" in cli("replay", week, "--threshold", 0.99)[1]
    assert cli("report", week)[0] == 0
    heads = re.findall(r"<code>([0-9a-f]{64})</code>", (tmp_path / "week.html").read_text())
    given = [word for head in heads for word in ("--head", head)]
    assert (len(heads), cli("verify", week, *given)[0]) == (5, 0)
    for file in week.glob("operator-2.sqlite.verdicts.*"):
        file.unlink()
    assert (cli("verify", week)[0], cli("verify", week, *given)[0]) == (0, 1)


def test_a_script_works_through_the_sample_in_its_order(cli, week):
    log = week / "operator-2.sqlite"
    first, second, _ = (entry["seq"] for entry in listed(cli, log, "--sample"))
    assert cli("verdict", log, second, "--right", "--sampled")[0] == 2
    assert json.loads(cli("verdict", log, first, "--right", "--sampled", "--json")[1])["sampled"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([3], "either --right or --wrong"),
        ([3, "--right", "--wrong"], "either --right or --wrong"),
        ([3, "--right", "--program", "none"], "go with --wrong"),
        ([1, "--right"], "is no command"),
        ([10**30, "--right"], "is no command"),
        ([3, "--wrong", "--program", "(slice"], "no program"),
        ([3, "--wrong", "--note", "a" * 2001], "at most 2000"),
    ],
)
def test_a_bad_verdict_is_refused_and_nothing_is_saved(cli, week, arguments, message):
    status, _, err = cli("verdict", week / "operator-1.sqlite", *arguments)
    assert (status, message in err, list(week.glob("*verdicts*"))) == (2, True, [])


@pytest.mark.parametrize("out", ["out.csv", "out.jsonl", "out.mcap", "out.sqlite"])
@pytest.mark.parametrize("lost", ["seq = 4", "seq > 9"])
def test_a_damaged_log_is_exported_as_far_as_it_goes_with_a_warning(cli, week, tmp_path, out, lost):
    log = week / "operator-1.sqlite"
    with closing(sqlite3.connect(log)) as db:
        db.executescript(f"DROP TRIGGER no_delete; DELETE FROM records WHERE {lost}")
    status, _, err = cli("export", log, "--out", out)
    assert (status, "NOT WHOLE" in err, (tmp_path / out).stat().st_size > 500) == (1, True, True)


def test_a_broken_file_in_a_folder_is_named_and_the_others_are_read(cli, week):
    (week / "broken.sqlite").write_text("not a log")
    status, out, _ = cli("verify", week)
    assert (status, out.count("Whole:"), "broken.sqlite" in out) == (1, 3, True)


@pytest.mark.parametrize("command", [[], ["replay"], ["eval", "parser"]])
def test_help_shows_no_value_for_a_flag(cli, command):
    status, out, _ = cli(*command, "--help")
    assert (status, "--help" in out, "bool" in out.lower()) == (0, True, False)
