from console.configuration import Setup
from tests.harness.endless_body import StoveParser


def test_a_hazard_takes_the_place_of_ready_and_is_labelled_until_it_ends(open_desk):
    desk = open_desk(Setup(own_parser=StoveParser()))
    banner, room = desk.window.banner, desk.window.view.map

    def dangers():
        room.grab()
        return {label.items[0].id for label, _ in room.labels if label.emphasis == "danger"}

    desk.type("turn on the stove")
    assert dangers() == set()
    desk.type("yes, the stove")
    assert banner.text().startswith("⚠ With nothing to cook")
    assert dangers() == {"pan", "kettle"}
    desk.type("make it safe")
    assert (banner.text(), dangers()) == ("● Ready", set())


def test_the_window_switches_off_what_was_left_on_with_no_input(open_desk):
    desk = open_desk(Setup(own_parser=StoveParser()))
    desk.type("turn on the stove")
    desk.type("yes, the stove")
    desk.skipped += desk.controller.policy.heater_time
    desk.qtbot.waitUntil(lambda: not desk.controller.world["stove"].on, timeout=20_000)
    assert desk.last.readback.startswith("The stove has been on for 15 minutes")
