"""Every way out brakes the robot, switches off what it switched on, and logs that."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from console.api import Setup, open_session, steps
from console.log.reader import LogReader
from console.log.verifying import verify
from console.review.replaying import differences
from tests.harness.doubles import Bench
from tests.harness.endless_body import EndlessBody, StoveParser

_PARTS = "tests.harness.endless_body"
_OPTIONS = ("--parser", f"{_PARTS}:StoveParser", "--body", f"{_PARTS}:EndlessBody")
_LINES = "turn on the stove\nyes\npick up the tomato\n"
_STOVE_OFF = steps.Switch("stove", on=False, remote=True)
_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT)
_API = f"""
import sys
from pathlib import Path
from console.api import Setup, open_session
from {_PARTS} import EndlessBody, StoveParser
with open_session(Setup(), Path(sys.argv[1]), StoveParser(), EndlessBody()) as session:
    for line in sys.stdin:
        session.submit(line)
        session.wait()
"""
_WINDOW = f"""
import sys
from console.cli.app import main
from console.english.utterance import Source
from console.window.controller import Controller
lines, tick = list(sys.stdin), Controller.tick
def type_when_ready(controller):
    tick(controller)
    if lines and controller.state in ("ready", "waiting"):
        controller.say(lines.pop(0), Source.SCRIPT)
Controller.tick = type_when_ready
sys.argv[1:] = ["--log", sys.argv[1], *{_OPTIONS}]
main()
"""


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.sqlite"


def heed_signals():
    """A shell starts a background job with some of them ignored, and its children inherit that."""
    for number in _SIGNALS:
        signal.signal(number, signal.SIG_DFL)


@pytest.fixture
def start(log):
    programs = {
        "run": ("-m", "console", "run", *_OPTIONS, "--log"),
        "api": ("-c", _API),
        "window": ("-c", _WINDOW),
    }
    started = []

    def start_(program, **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, *programs[program], log]
        root = Path(__file__).parents[3]
        options = {"cwd": root, "text": True, "preexec_fn": heed_signals}
        started.append(subprocess.Popen(command, **options | pipes | streams))
        return started[-1]

    yield start_
    for process in started:
        with process:
            process.kill()


@contextmanager
def moving(log, body):
    with open_session(Setup(), log, StoveParser(), body) as session:
        for line in _LINES.splitlines():
            session.submit(line)
            while session.state == "moving" and not isinstance(body.step, steps.Grasp):
                session.tick()
        yield


def read_until(stream, wanted):
    assert any(wanted in line for line in stream)


def events_of(log):
    with closing(LogReader(log)) as reader:
        assert (verify(reader).problem, list(differences(reader))) == (None, [])
        return [record.event() for record in reader.records()]


def stop_in(log):
    """The stop that the log ends with, which has switched the stove off."""
    events = events_of(log)
    assert [event.step for event in events if event.type == "stepped"][-1] == _STOVE_OFF
    assert events[-1].type == "ended"
    (stop,) = (event for event in events if event.type == "decided" and event.decision == "stop")
    return stop


@pytest.mark.parametrize("number", _SIGNALS)
@pytest.mark.parametrize("program", ["run", "api", "window"])
def test_a_signal_brakes_the_robot_and_switches_off(start, log, program, number):
    console = start(program)
    console.stdin.write(_LINES)
    console.stdin.close()
    read_until(console.stderr, "body: grasp")
    console.send_signal(number)
    calls = [line.strip() for line in console.stderr if line.startswith("body:")]
    console.wait()
    assert calls == ["body: halt", "body: switch"]
    assert (
        stop_in(log).readback == f"Halted: the program got {number.name}. I switched off the stove."
    )


def test_more_signals_do_not_cut_the_braking_short(log):
    class Impatient(EndlessBody):
        def halt(self):
            os.kill(os.getpid(), signal.SIGTERM)
            return super().halt()

    with pytest.raises(SystemExit), moving(log, Impatient()):
        os.kill(os.getpid(), signal.SIGTERM)
    assert "SIGTERM" in stop_in(log).readback


def test_a_program_keeps_its_own_signal_handlers(log):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with open_session(Setup(), log, StoveParser()):
            assert signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL
    finally:
        signal.signal(signal.SIGHUP, before)


def test_a_terminal_that_goes_away_leaves_nothing_running(start, log):
    ours, theirs = pty.openpty()
    console = start("run", stdin=theirs, stdout=theirs)
    os.close(theirs)
    os.write(ours, b"turn on the stove\nyes, the stove\n")
    read_until(console.stderr, "body: switch")
    os.close(ours)
    assert "Traceback" not in console.stderr.read()
    assert "I switched off the stove" in stop_in(log).readback


def test_a_closed_pipe_leaves_nothing_running(start, log):
    console = start("run")
    console.stdin.write("turn on the stove\n")
    console.stdin.flush()
    read_until(console.stdout, "rule hazard")
    console.stdout.close()
    console.stdin.write("yes\npick up the tomato\n")
    console.stdin.close()
    assert "Traceback" not in console.stderr.read()
    assert "I switched off the stove" in stop_in(log).readback


def test_the_end_of_the_input_switches_off_what_a_finished_plan_switched_on(cli, log):
    status, _, told = cli("run", *_OPTIONS, "--log", log, stdin="turn on the stove\nyes\n")
    assert (status, stop_in(log).readback in told) == (0, True)


def test_an_exception_halts_the_robot_and_is_logged(log):
    with pytest.raises(KeyError), moving(log, EndlessBody()):
        raise KeyError("lost")
    assert stop_in(log).readback.startswith("Halted: the program failed.")
    assert "KeyError: 'lost'" in events_of(log)[-1].exception


@pytest.mark.parametrize("then", [(), ("(slice tomato) @0.5",), ("(pick tomato)", "hang on")])
def test_closing_switches_off_while_at_rest_asking_or_paused(then):
    bench = Bench(timed=True)
    bench.say("(switch_on coffee_machine)")
    bench.session.wait()
    for line in then:
        bench.say(line)
    assert bench.world["coffee_machine"].on
    bench.session.close()
    assert not bench.world["coffee_machine"].on


def test_closing_with_nothing_running_logs_no_stop():
    bench = Bench()
    bench.say("(pick tomato)")
    assert bench.session.close() is None
    assert [event.type for event in bench.log.events[-2:]] == ["finished", "ended"]


def test_a_change_of_scene_switches_off_without_a_latched_stop():
    bench = Bench()
    bench.say("(switch_on stove)", "yes")
    bench.session.set_scene(bench.start)
    assert (bench.log.events[-2].step, bench.session.state) == (_STOVE_OFF, "ready")
