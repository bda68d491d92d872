import json
import time
from pathlib import Path

import pytest

from console.api import Setup, open_session
from parser.calibration.digest import SHIPPED_MODEL

RULE = "never throw away the keys (given by ann on "


@pytest.fixture
def log(tmp_path, parser):
    setup = Setup(operator="ann")
    vars(setup)["parser"] = parser
    lines = (
        "open the drawer", "never throw away my keys", "when I say spud I mean the potato", "yes",
        "put the spud in the sink", "throw away the keys", "yes", "open the fridge in one second",
    )  # fmt: skip
    with open_session(setup, tmp_path / "log.sqlite") as session:
        for line in lines:
            session.submit(line)
        time.sleep(1)
        session.tick()
    return tmp_path / "log.sqlite"


def test_replay_and_the_report_use_the_household_of_each_moment(cli, log):
    status, out, _ = cli("replay", log, "--json")
    rows = {row["text"]: row for row in map(json.loads, out.splitlines())}

    def in_full(text):
        return json.loads(cli("replay", log, "--record", rows[text]["seq"], "--json")[1])

    assert status == 0
    assert rows["open the fridge"]["source"] == "timer"
    assert f"against: {RULE}" in cli("replay", log, "--search", "throw away the keys")[1]
    assert "Household" not in in_full("open the drawer")
    held = in_full("throw away the keys")
    assert held["Against"][0].startswith(RULE)
    assert len(held["Household"]) == 2

    assert cli("replay", log, "--model", SHIPPED_MODEL, "--json")[:2] == (0, "")

    cli("verdict", log, rows["throw away the keys"]["seq"], "--wrong")
    cli("report", log, "--out", "report.html")
    assert RULE in Path("report.html").read_text("utf-8")
