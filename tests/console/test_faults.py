"""An exception reaches the operator in plain words, and a log in full."""

import pytest

from console.api import Setup, open_session
from console.cli import review_commands
from tests.harness.doubles import Bench
from tests.harness.faulty import FaultyBody


class DeadParser:
    def parse(self, text, world):
        raise BrokenPipeError(32, "Broken pipe")


def unloadable():
    raise KeyError("port")


@pytest.fixture
def fault_file(tmp_path):
    return tmp_path / "data" / "didyoumean" / "faults.log"


def test_a_dead_parser_gets_plain_words_and_replay_shows_the_exception(cli, tmp_path):
    with open_session(Setup(), tmp_path / "log.sqlite", DeadParser()) as session:
        said = session.submit("pick up the egg").readback
    assert said == "Something went wrong in working that out, so I did nothing: the parser failed."
    assert "BrokenPipeError" in cli("replay", "log.sqlite", "--record", 3)[1]


def test_a_fault_in_judging_is_named_only_in_the_log():
    bench = Bench()
    assert "RuntimeError" not in bench.say("crash").readback
    assert "RuntimeError: the parser broke" in bench.log.events[-1].exception


def test_a_fault_in_the_body_is_named_only_in_the_log():
    bench = Bench()
    bench.session.set_body(body := FaultyBody(bench.clock))
    body.fault = "begin"
    bench.say("(pick tomato)")
    end = bench.log.events[-1]
    assert end.problem == "I couldn't finish: the robot's software failed."
    assert "OSError: the cable came out" in end.exception


def test_a_fault_in_any_command_goes_to_a_file(cli, monkeypatch, fault_file):
    monkeypatch.setattr(review_commands, "LogSet", lambda _: unloadable())
    status, _, told = cli("verify", "log.sqlite")
    assert (status, told) == (
        1,
        f"didyoumean: something went wrong; the details are in {fault_file}\n",
    )
    assert "KeyError: 'port'" in fault_file.read_text()


def test_a_part_that_fails_to_load_gets_plain_words(cli, fault_file):
    status, _, told = cli("run", "--body", f"{__name__}:unloadable")
    assert (status, "KeyError" in told) == (2, False)
    assert "KeyError: 'port'" in fault_file.read_text()
