import threading

from console.configuration import Setup
from tests.harness.endless_body import EndlessBody, StoveParser


def moving_desk(open_desk, parser=None):
    desk = open_desk(Setup(own_parser=parser or StoveParser(), own_body=EndlessBody()))
    desk.type("turn on the stove")
    desk.type("yes, the stove")  # its pans are empty
    desk.type("pick up the tomato", "moving")
    assert desk.controller.world["stove"].on
    return desk


def test_closing_the_window_brakes_the_robot_and_switches_off(open_desk):
    desk = moving_desk(open_desk)
    desk.window.close()
    assert desk.last.readback == "Halted: the session ended. I switched off the stove."
    assert not desk.controller.world["stove"].on


def test_closing_the_window_ends_the_session_without_waiting_for_the_parser(open_desk):
    ended, waits = threading.Event(), []

    class Hanging(StoveParser):
        def parse(self, text, world):
            if "egg" in text:
                waits.append(None)
                waits.append(ended.wait(20))
            return super().parse(text, world)

    desk = moving_desk(open_desk, Hanging())
    desk.controller.event_happened.connect(lambda event: event.type == "ended" and ended.set())
    desk.type("pick up the egg", "thinking")
    desk.qtbot.waitUntil(lambda: bool(waits))
    desk.window.close()
    assert waits[-1] is True


def test_an_exception_that_nothing_caught_halts_the_robot_and_is_logged_once(open_desk):
    desk = moving_desk(open_desk)
    for _ in range(3):
        desk.controller.halt_for(KeyError("icon"))
    (stop,) = (e for e in desk.events if e.type == "decided" and e.decision == "stop")
    assert (desk.controller.state, desk.controller.world["stove"].on) == ("stopped", False)
    assert ("KeyError" in stop.exception, "KeyError" in desk.window.notice.text()) == (True, False)
