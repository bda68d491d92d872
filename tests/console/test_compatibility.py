"""What users wrote against a release, or stored with it, keeps working. Never rewrite `stored`."""

import re
from contextlib import closing
from pathlib import Path

from console.log.reader import LogReader
from console.log.verifying import verify
from console.review.replaying import moment_of
from console.review.timeline.reading import read_timeline

ROOT = Path(__file__).parents[2]


def test_a_log_of_format_1_opens_whole():
    with closing(LogReader(ROOT / "tests" / "stored" / "log-1.sqlite")) as log:
        assert verify(log).problem is None
        assert all(log.event(record) for record in log.records())
        assert moment_of(log, read_timeline(log)[-1]).world["flask"].broken


def test_the_documented_example_of_the_api_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text(), re.DOTALL)[
        1
    ]
    exec(example)  # noqa: S102 - our own page
    assert capsys.readouterr().out.split() == ["confirm", "execute", "(slice", "tomato)"]


def test_each_promise_names_a_test_that_exists():
    tests = "".join(path.read_text() for path in (ROOT / "tests").rglob("test_*.py"))
    named = re.findall(r"`(test_\w+)`", (ROOT / "docs" / "safety.md").read_text())
    assert len(named) >= 8
    assert [name for name in named if f"def {name}(" not in tests] == []
