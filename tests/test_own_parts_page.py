"""Runs what docs/own-parts.md shows. Each line of output there must be in the real output."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "own-parts.md").read_text(encoding="utf-8")
COMMANDS = [
    command.strip().split("\n")
    for block in re.findall(r"```console\n(.*?)```", PAGE, re.DOTALL)
    for command in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
]


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "PYTHONPATH": str(ROOT)}
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize("lines", COMMANDS, ids=lambda lines: lines[0][-50:])
def test_each_command_prints_what_the_page_shows(lines, tmp_path, request):
    command, *shown = lines
    if "lm:" in command:
        assert request.getfixturevalue("language_model") in command
    done = run(["sh", "-c", command], tmp_path)
    output = done.stdout + done.stderr
    assert shown
    assert [line for line in shown if line.strip() not in output] == [], output
    assert ("Traceback" in output, done.returncode) == (False, int("FAILED" in output))


def test_the_python_example_runs(tmp_path):
    code = re.findall(r"```python\n(from pathlib.*?)```", PAGE, re.DOTALL)[0]
    done = run([sys.executable, "-c", code], tmp_path)
    assert done.returncode == 0, done.stderr
