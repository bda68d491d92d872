import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QAction

from console.demo.curve import read_curve
from console.demo.script import TOUR, Demo, read_demo
from console.window.operator.menus import save_demo
from console.window.operator.tour import Tour
from console.window.review.chart_view import ChartView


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


def test_the_tour_finds_and_fixes_its_wrong_run_and_ends_on_the_room(open_desk):
    desk, demo = open_desk(), read_demo(TOUR)
    tour, window = Tour(demo, desk.window), desk.window
    [incident] = [step.say for step in demo.steps if step.rule == "ungated"]
    for position, step in enumerate(demo.steps, 1):
        play(desk, tour, position)
        assert "{" not in tour.caption.text()
        assert "_" not in window.strip.accessibleDescription()
        if step.rule == "threshold":
            assert (
                "Its rival: Fry the egg in the pan, then heat"
                in window.strip.accessibleDescription()
            )
        if step.show == "curve":
            [chart] = [each for each in window.findChildren(ChartView) if each.isVisible()]
            desk.qtbot.waitUntil(lambda chart=chart: chart.figure is not None, timeout=60_000)
            assert read_curve().source in chart.figure.get_supxlabel()
        if step.review:
            desk.qtbot.wait(20)
            shown = tour.review.page.details.toPlainText()
            assert (incident in shown, "wrong: it was to bring" in shown) == (True, True)
            assert (tour.review.isVisible(), window.stop.isVisible()) == (True, True)
            assert window.focusWidget() is window.line
            assert not on_screen(tour.review).intersects(on_screen(tour.panel))
        if step.fix:
            assert "1 of 1 wrong run is held; 0 of" in tour.caption.text()
            assert "Keep the gate on" in tour.review.page.policy.toPlainText()
            assert desk.controller.policy.mode == "chosen"
            tour.back()  # which makes the wrong run once more
            play(desk, tour, position)
            assert "2 of 2 wrong runs are held; 0 of" in tour.caption.text()
    assert (window.view.isVisible(), window.strip.isVisible()) == (True, False)
    tour.restart()
    desk.type("pick up the egg")
    assert (tour.position, window.strip.isVisible(), desk.controller.world.held.id) == (
        0,
        True,
        "egg",
    )


@pytest.fixture
def washing(open_desk):
    desk = open_desk()
    steps = [
        {
            "caption": "Held.",
            "say": "wash the phone",
            "expect": "confirm",
            "program": "(wash cell_phone)",
        },
        {"caption": "Saved.", "say": "no", "expect": "cancel", "readback": "Cancelled"},
    ]
    return desk, Tour(Demo(format=3, steps=steps), desk.window)


def test_other_words_with_the_same_outcome_take_the_place_of_a_step(washing):
    desk, tour = washing
    assert "wash the phone" in desk.window.line.placeholderText()
    desk.type("please rinse my phone", "waiting")
    assert (tour.position, tour.caption.text()) == (1, "Held.")
    desk.type("never mind", "ready")
    assert (tour.position, tour.caption.text()) == (2, "Saved.")


def test_words_with_another_outcome_lose_the_caption_and_can_be_tried_again(washing):
    desk, tour = washing
    play(desk, tour, 1)
    desk.type("drop the phone", "waiting")
    desk.type("no", "ready")
    assert (tour.position, "not in the script" in tour.caption.text()) == (1, True)
    tour.back()
    assert (tour.position, tour.caption.text(), desk.controller.state) == (1, "Held.", "waiting")


def test_after_words_that_came_to_nothing_the_next_try_still_counts(washing):
    desk, tour = washing
    desk.type("polish the moon", "ready")
    assert (tour.position, "not in the script" in tour.caption.text()) == (0, True)
    desk.type("rinse my phone", "waiting")
    assert (tour.position, tour.caption.text()) == (1, "Held.")


def test_once_the_room_has_changed_off_the_script_no_words_count_as_a_step(washing):
    desk, tour = washing
    desk.type("open the fridge", "ready")
    desk.type("rinse my phone", "waiting")
    assert (tour.position, "not in the script" in tour.caption.text()) == (0, True)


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


def test_saving_a_demo_says_that_earlier_lessons_are_not_in_it(open_desk, tmp_path):
    first = open_desk(keeps_lessons=True)
    first.type("never cut the bread")
    save_demo(first.window, tmp_path / "show.toml")
    assert "had learnt before" not in first.window.notice.text()
    first.window.close()
    desk = open_desk(keeps_lessons=True)
    desk.type("cut the bread")
    save_demo(desk.window, tmp_path / "show.toml")
    assert (desk.last.rule, "had learnt before" in desk.window.notice.text()) == ("taught", True)
