"""Once a safe way round a danger is offered, the operator can still have what was asked for."""

import pytest

from tests.harness.doubles import Bench, LiteralParser

OPENING = ("open the centrifuge", "open it anyway", "no, open it")
KNOWN = dict.fromkeys(OPENING, "(open centrifuge)") | {
    "start the centrifuge": "(switch_on centrifuge)"
}


def offered():
    bench = Bench("lab", parser=LiteralParser(KNOWN))
    assert "first" in bench.say("start the centrifuge", "open the centrifuge").readback
    return bench


@pytest.mark.parametrize(
    "lines",
    [
        "do it anyway",
        "yes, do it anyway",
        "no, leave it running",
        "don't switch it off",
        "no, open it",
        "no / do it anyway",
        "cancel / open it anyway",
    ],
)
def test_insisting_leads_to_a_question_about_the_danger_itself(lines):
    bench = offered()
    decided = bench.say(*lines.split(" / "))
    assert (decided.decision, decided.rule) == ("confirm", "hazard")
    assert decided.readback.endswith("Open the centrifuge anyway?")
    bench.say("do it anyway")
    assert bench.world["centrifuge"].on
    assert bench.world["centrifuge"].open


def test_a_plain_no_cancels_and_the_safe_way_is_offered_the_next_time():
    bench = offered()
    assert bench.say("no").decision == "cancel"
    assert "first" in bench.say("open the centrifuge").readback


def test_there_is_nothing_to_insist_on_once_something_else_was_done():
    bench = offered()
    assert bench.say("no", "(give pen)", "do it anyway").decision == "refuse"
