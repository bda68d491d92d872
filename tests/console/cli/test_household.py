import json
import subprocess
import sys
from pathlib import Path

import pytest

from console.api import InputError, Setup, open_session
from console.outputs import Protected, check_output

RULE = "never throw away my keys"


def said(cli, command, *lines, options=("--household", "home.toml")):
    status, out, err = cli(command, "--json", *options, stdin="\n".join(lines))
    assert status == 0, err
    return [json.loads(line) for line in out.splitlines()]


def test_a_lesson_outlasts_a_run_only_in_its_file(cli):
    (taught,) = said(cli, "run", RULE, options=("--household", "home.toml", "--operator", "ann"))
    assert [each["text"] for each in taught["learnt"]] == ["never throw away the keys"]
    (held,) = said(cli, "run", "throw away the keys")
    assert (held["rule"], held["overrides"][0]["by"]) == ("taught", "ann")
    assert said(cli, "run", "throw away the keys", options=())[0]["overrides"] == []


def test_parse_reads_the_household_and_never_writes_it(cli):
    assert cli("parse", "--household", "home.toml", stdin=RULE)[0] == 2
    assert not Path("home.toml").exists()
    said(cli, "run", RULE)
    before = Path("home.toml").read_bytes()
    taught, held = said(cli, "parse", "never cut the tomato", "throw away the keys")
    assert taught["learnt"]
    assert held["rule"] == "taught"
    assert Path("home.toml").read_bytes() == before


@pytest.mark.parametrize(
    ("name", "text", "others", "why"),
    [
        ("notes.md", "# Shopping\n", (), "ends in .toml"),
        ("home.toml", "format = 1\n\n[[words]]\nword = 3\n", (), "line 3"),
        ("policy.toml", "threshold = 1\n", (), "line 1"),
        ("policy.toml", "", ("--policy", "policy.toml"), "uses that file already"),
        ("new.toml", None, ("--log", "new.toml"), "uses that file already"),
    ],
)
def test_no_other_file_is_taken_for_a_household(cli, name, text, others, why):
    if text is not None:
        Path(name).write_text(text)
    status, _, err = cli("run", "--household", name, *others, stdin=RULE)
    assert status == 2
    assert why in err
    assert (Path(name).read_text() if Path(name).exists() else None) == text


def test_no_output_takes_the_place_of_a_household(tmp_path):
    home = tmp_path / "home.toml"
    with open_session(Setup(household=home), tmp_path / "log.sqlite") as session:
        session.submit(RULE)
    for allowed in (None, Protected.LOG, Protected.SETTINGS, Protected.DEMO):
        with pytest.raises(InputError, match="that is a household"):
            check_output(home, allow=allowed)


def test_a_timer_fires_while_the_pipe_is_silent_and_the_rest_are_cancelled(tmp_path):
    command = [sys.executable, "-m", "console", "run", "--json", "--log", tmp_path / "log.sqlite"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as run:
        run.stdin.write("open the drawer in ten minutes\nopen the fridge in two seconds\n")
        run.stdin.flush()
        *_, fired = (json.loads(run.stdout.readline()) for _ in range(3))
        _, err = run.communicate(timeout=60)
    assert (fired["source"], fired["executed"]) == ("timer", "(open fridge)")
    assert "I won't open the drawer" in err
    assert run.returncode == 0
