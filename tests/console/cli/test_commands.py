import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness.doubles import write_log

COMMANDS = Path(__file__).parents[2] / "sentences" / "dev_commands.jsonl"


def objects(out):
    return [json.loads(line) for line in out.splitlines()]


def test_a_session_in_json(cli):
    lines = [
        "slice the tomato",
        "maybe",
        "",
        "yes",
        "yes",
        "throw away the keys",
        "no",
        "stop",
        "reset",
        "heat the egg",
    ]
    status, out, err = cli(
        "run",
        "--threshold",
        1,
        "--json",
        "--log",
        "log.sqlite",
        "--operator",
        "tester",
        stdin="\n".join(lines),
    )
    rows = objects(out)
    assert [row["decision"] for row in rows] == [
        "confirm",
        "confirm",
        "execute",
        "refuse",
        "confirm",
        "cancel",
        "stop",
        "answer",
        "confirm",
    ]
    assert [
        (row["executed"], row["losses"][0]["kind"])
        for row in rows
        if row["executed"] or row["losses"]
    ] == [("(slice tomato)", "cut")]
    assert rows[0].keys() >= {
        "text",
        "program",
        "confidence",
        "threshold",
        "irreversible",
        "rule",
        "readback",
    }
    assert (status, cli("verify", "log.sqlite", "--head", err.split()[-1])[0]) == (0, 0)
    last = objects(cli("replay", "log.sqlite", "--json")[1])[-1]
    assert (last["decision"], last["operator"]) == ("cancel", "tester")


def test_parse_judges_each_line_alone_and_logs_nothing(cli, tmp_path):
    rows = objects(
        cli(
            "parse",
            "--json",
            stdin="throw away the egg\nthrow away the egg\nyes\nstop\n\x1b[2J\n" + "a" * 501,
        )[1]
    )
    assert rows[0] == rows[1]
    assert [row["decision"] for row in rows[2:]] == ["refuse", "stop", "refuse", "refuse"]
    assert list(tmp_path.rglob("*.sqlite")) == []
    assert "\x1b" not in cli("parse", stdin="throw away the \x1b[2J")[1]


def test_a_corpus_row_is_judged_in_its_own_room(cli, tmp_path):
    rows = [
        {"text": "put it in the trash", "room": ["laptop", "garbage_can"], "holding": "laptop"},
        {
            "text": "now slice it",
            "room": ["bread", "knife", "counter"],
            "previous": "(put bread counter)",
        },
    ]
    (tmp_path / "c.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert [row["program"] for row in objects(cli("parse", "c.jsonl", "--json")[1])] == [
        "(put laptop garbage_can)",
        "(slice bread)",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "--scene", "moon"], "one of bathroom"),
        (["run", "missing.txt"], "missing.txt"),
        (["run", "--threshold", "nan"], "--threshold"),
        (["run", "--model", "."], "model.json"),
        (["run", "--log", "."], "log"),
        (["--threshold", "1", "run"], "after the command"),
        (["verify", "missing.sqlite"], "no such file"),
        (["eval", "parser"], "corpus alfred"),
        (["corpus", "alfred", "."], "traj_data"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(cli, arguments, message):
    status, _, err = cli(*arguments)
    assert (status, message in err) == (2, True)


def test_without_a_display_it_says_what_to_do(cli, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert cli()[0] == 2
    assert "or `didyoumean run` in this terminal" in cli()[2]


def test_a_reviewer_needs_neither_torch_nor_qt(tmp_path):
    write_log(tmp_path / "log.sqlite", "(slice egg)")
    for arguments in (
        ["--help"],
        ["verify", "log.sqlite"],
        ["replay", "log.sqlite", "--threshold", "1"],
    ):
        run = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "console", *arguments],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=True,
        )
        assert ("pydantic" in run.stderr, "torch" in run.stderr, "PySide6" in run.stderr) == (
            True,
            False,
            False,
        )


def test_the_reviewers_commands(cli, tmp_path):
    write_log(tmp_path / "log.sqlite", "(slice egg) @0.9", "no")
    assert "THE OPERATOR SAID NO" in cli("replay", "log.sqlite", "--threshold", 0.5)[1]
    assert "cutting the egg" in cli("replay", "log.sqlite", "--record", 3)[1]
    assert [cli(command, "log.sqlite")[0] for command in ("export", "report")] == [0, 0]
    assert {"log.csv", "log.html"} <= {path.name for path in tmp_path.iterdir()}
    with closing(sqlite3.connect(tmp_path / "log.sqlite")) as db:
        db.executescript("DROP TRIGGER no_delete; DELETE FROM records WHERE seq = 3")
    assert cli("verify", "log.sqlite")[:2] == (1, "NOT WHOLE: record 3 was removed or moved.\n")


def test_a_demo_check_fails_when_a_decision_differs(cli, tmp_path):
    step = '[[steps]]\ncaption = "Look."\nsay = "where is the egg"\nexpect = "{}"\n'
    for expect, status in (("Answer", 0), ("execute", 1), ("dance", 2)):
        (tmp_path / "d.toml").write_text(step.format(expect))
        assert cli("demo", "d.toml", "--check")[0] == status


def test_too_small_a_corpus_certifies_nothing_and_says_so(cli, tmp_path):
    (tmp_path / "few.jsonl").write_text("\n".join(COMMANDS.read_text().splitlines()[:45]))
    status, out, _ = cli("calibrate", "few.jsonl", "--out", "c.json")
    assert (status, "No threshold qualifies" in out) == (0, True)
    assert json.loads((tmp_path / "c.json").read_text())["threshold"] is None
    assert json.loads(cli("calibrate", "few.jsonl", "--risk", 0.5, "--json")[1])["threshold"] < 1


@pytest.mark.parametrize(
    ("study", "path", "least"),
    [
        ("parser", ("corpus", "all", "exact_match"), 0.8),
        ("gate", ("whole set, all commands, perfect operator", "chosen", "F1"), 0.8),
        ("annotation", ("by threshold", "1.0", "exact_match"), 0.99),
        ("selection", ("by confidence", "all", "right_one_listed"), 0.8),
        ("gloss", ("paraphrases", "grammar", "cycle_consistency"), 0.9),
    ],
)
def test_each_study_gives_figures_and_plots(cli, tmp_path, study, path, least):
    figure = json.loads(
        cli("eval", study, COMMANDS, "--limit", 25, "--json", "--plots", "plots")[1]
    )
    for key in path:
        figure = figure[key]
    assert figure >= least
    assert list((tmp_path / "plots").glob("*.png"))


def test_the_doctor_says_how_to_mend_a_missing_part(cli, qapp):
    status, out, _ = cli("doctor", "--json")
    parts = json.loads(out)
    assert (status, parts["parser"]["ok"], "doctor --fetch" in parts["speech model"]["detail"]) == (
        1,
        True,
        True,
    )
