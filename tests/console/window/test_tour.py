import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QAction

from console.demo.script import TOUR, Demo, read_demo
from console.window.operator.menus import save_demo
from console.window.operator.tour import Tour


def demo_of(*steps):
    keys = ("say", "expect", "after")
    return Demo(
        steps=[{"caption": step[0], **dict(zip(keys, step, strict=False))} for step in steps]
    )


def play(desk, tour, position):
    """With the clock pushed on, so that nothing is waited for."""

    def arrived():
        if tour.position < position:
            tour.next()
        for _ in range(20):
            if desk.controller.state == "moving" and tour.position < position:
                desk.skipped += 0.02
                desk.controller.tick()
                tour.poll()
        return tour.position == position and not tour.busy

    desk.qtbot.waitUntil(arrived, timeout=60_000)
    assert desk.window.notice.text() == ""


def on_screen(widget):
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def test_the_tour_plays_and_ends_in_review_on_the_incident(open_desk):
    desk, demo = open_desk(), read_demo(TOUR)
    tour = Tour(demo, desk.window)
    for position in range(1, len(demo.steps) + 1):
        play(desk, tour, position)
        assert "{" not in tour.caption.text()
        if tour.review:
            desk.qtbot.wait(20)
            [incident] = [step.say for step in demo.steps if step.rule == "ungated"]
            shown = tour.review.page.details.toPlainText()
            assert (incident in shown, "ungated" in shown) == (True, True)
            assert (tour.review.isVisible(), tour.caption.isVisible()) == (True, True)
            assert not on_screen(tour.review).intersects(on_screen(tour.panel))
    assert tour.review
    tour.restart()
    desk.type("pick up the egg")
    assert (tour.position, tour.review, desk.window.view.isVisible()) == (0, None, True)
    assert (desk.controller.policy.mode, desk.controller.world.held.id) == ("chosen", "egg")


def test_the_scripts_yes_never_confirms_the_presenters_own_command(open_desk, qtbot):
    desk = open_desk()
    tour = Tour(demo_of(("wash the phone", "confirm"), ("yes", "execute")), desk.window)
    tour.next()
    desk.until("waiting")
    desk.type("drop the phone", "waiting")
    tour.next()
    qtbot.waitUntil(lambda: desk.last.decision == "execute")
    assert desk.last.program == "(wash cell_phone)"


@pytest.mark.parametrize(
    ("words", "decision"), [("hang on", "pause"), ("where is the egg", "answer")]
)
def test_an_interruption_meets_a_moving_robot_also_after_going_back(open_desk, words, decision):
    desk = open_desk(speed=1)
    tour = Tour(
        demo_of(("put the tomato in the fridge", "execute"), (words, decision, 1)), desk.window
    )
    for _ in range(2):
        play(desk, tour, 2)
        tour.back()
        assert tour.position == 0
    assert [e.text for e in desk.events if e.type == "decided" and e.rule == "pause"] == [words] * 2


def test_a_step_that_differs_is_reported(open_desk, qtbot):
    desk = open_desk()
    Tour(demo_of(("where is the egg", "refuse")), desk.window).next()
    qtbot.waitUntil(lambda: "expected refuse, but it was answer" in desk.window.notice.text())


def test_the_stage_is_a_choice_for_operators_and_the_default_in_a_demo(open_desk):
    window = open_desk().window
    [switch] = [a for a in window.findChildren(QAction) if a.text() == "S&tage"]
    assert not window.strip.isVisible()
    switch.trigger()
    assert (window.strip.isVisible(), window.preferences.stage) == (True, True)
    switch.trigger()
    Tour(demo_of(("hello", "answer")), window)
    assert (window.strip.isVisible(), window.preferences.stage) == (True, False)


def test_type_grows_with_the_window_and_shrinks_again(open_desk, qtbot):
    window = open_desk(size=(1280, 720)).window
    Tour(demo_of(("hello", "answer")), window)
    usual = window.strip.fontInfo().pixelSize()
    for size, wanted in (((2560, 1440), 2 * usual), ((1280, 720), usual)):
        window.resize(*size)
        qtbot.waitUntil(lambda wanted=wanted: window.strip.fontInfo().pixelSize() == wanted)
        assert window.size().toTuple() == size


def test_what_was_typed_is_saved_as_a_demo(open_desk, tmp_path):
    desk = open_desk()
    desk.type("wash the phone")
    desk.type("no")
    save_demo(desk.window, tmp_path / "show.toml")
    demo = read_demo(tmp_path / "show.toml")
    steps = [(step.say, step.expect) for step in demo.steps]
    assert (demo.scene, steps) == ("kitchen", [("wash the phone", "confirm"), ("no", "cancel")])
