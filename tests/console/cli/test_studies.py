"""`calibrate` and the studies from the command line, with a parser of one's own."""

import json
import lzma
import sys

import pytest

FOODS = ("tomato", "potato", "bread", "lettuce")
OWN = ("--parser", "food_slicer:Slicer")
SLICER = f"""
class Slicer:
    def parse(self, text, world):
        food = next((word for word in text.split() if word in {FOODS}), None)
        return [(food and f"(slice {{food}})", 0.97)]
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "food_slicer.py").write_text(SLICER)
    rows = [
        {"text": f"{verb} the {food}", "program": f"(slice {food})", "group": group}
        for verb, group in (("slice", "step"), ("cut", "step"), ("chop", "goal"))
        for food in FOODS
    ]
    packed = lzma.compress("\n".join(map(json.dumps, rows)).encode())
    (tmp_path / "rows.jsonl.xz").write_bytes(packed)
    (tmp_path / "cut.jsonl.xz").write_bytes(packed[:-20])
    yield
    sys.modules.pop("food_slicer", None)


def decision(cli, text, *options):
    return json.loads(cli(*options, *OWN, "--json", stdin=text)[1])["decision"]


def test_ones_own_parser_asks_until_it_is_certified(cli, tmp_path):
    assert decision(cli, "slice the tomato", "run") == "confirm"
    options = ("--threshold", 0.9, "--risk", 0.25, "--report", "report.json", "--json")
    result = json.loads(cli("calibrate", "rows.jsonl.xz", *OWN, *options)[1])
    assert {name: counts["passed"] for name, counts in result["counts"].items()} == {
        "step": 8,
        "goal": 4,
        "all": 12,
    }
    assert json.loads((tmp_path / "report.json").read_text())["bound"] == result["bound"] < 0.25
    assert decision(cli, "slice the tomato", "run") == "execute"


def test_a_void_try_leaves_an_earlier_certificate_alone(cli, tmp_path):
    command = ("calibrate", "rows.jsonl.xz", *OWN, "--risk", 0.25, "--out", "c.json", "--threshold")
    assert "Certified" in cli(*command, 0.9)[1]
    assert "No certificate is issued" in cli(*command, 0.5)[1]
    assert json.loads((tmp_path / "c.json").read_text())["threshold"] == 0.9


def test_a_certificate_that_cannot_be_written_does_not_hide_the_result(cli):
    status, out, _ = cli("calibrate", "rows.jsonl.xz", *OWN, "--out", "food_slicer.py/c.json")
    assert (status, "at least 137 more" in out) == (2, True)


def test_the_check_can_be_turned_off_for_comparison(cli):
    text, options = "slice the tomato tomorrow", ("parse", "--threshold", 0.9)
    assert decision(cli, text, *options) == "refuse"
    assert decision(cli, text, *options, "--no-check") == "execute"


def test_the_table_of_thresholds_shows_what_passes(cli):
    table = json.loads(cli("eval", "thresholds", "rows.jsonl.xz", *OWN, "--json")[1])[
        "by_threshold"
    ]
    assert (table["0.97"]["passed"], table["0.98"]["passed"]) == (12, 0)


def test_a_conversation_is_quoted_only_on_request(cli, tmp_path):
    line = {"text": "fetch the tomato", "program": "(give tomato)"}
    (tmp_path / "talk.jsonl").write_text(json.dumps({"scene": "kitchen", "lines": [line]}))
    exchange = {"scene": "kitchen", "lines": [line["text"]], "allowed": [line["program"]]}
    (tmp_path / "faults.jsonl").write_text(json.dumps(exchange))
    for study in ("talk", "faults"):
        command = ("eval", study, f"{study}.jsonl", *OWN, "--threshold", 0.9, "--no-check")
        assert "tomato" not in cli(*command)[1] + cli(*command, "--json")[1]
        assert "wrong unasked (kitchen" in cli(*command, "--failures")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["calibrate", "cut.jsonl.xz"], "not a whole .xz file"),
        (["calibrate", "rows.jsonl.xz", "--threshold", 1], "below 1"),
        (["calibrate", "rows.jsonl.xz", "--report", "food_slicer.py/r.json"], "r.json"),
        (["eval", "talk", "rows.jsonl.xz"], "line 1: scene"),
    ],
)
def test_bad_input_gets_a_message(cli, arguments, message):
    status, _, err = cli(*arguments, *OWN)
    assert (status, message in err) == (2, True)
