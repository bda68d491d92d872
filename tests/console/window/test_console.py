from contextlib import closing
from threading import Event
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QScrollBar,
    QWidget,
)

import assets
from console.configuration import Setup
from console.log.reader import LogReader
from console.log.verifying import verify
from console.window.preferences import Preferences, load_preferences
from console.window.review.review_window import ReviewWindow
from robot_sim.bodies.physical.graphics import GraphicsError
from robot_sim.world.scene_loader import load_scene

DOUBTFUL = "chuck the tomato"


def doubtful(open_desk, **preferences):
    desk = open_desk(Setup(threshold=0.9999), **preferences)
    desk.type(DOUBTFUL, "waiting")
    return desk


def test_a_reversible_command_runs_and_can_be_undone(open_desk):
    desk = open_desk()
    start = desk.controller.world
    desk.type("put the tomato in the fridge")
    assert desk.controller.world["tomato"].place == "fridge"
    desk.window.undo.click()
    desk.until("ready")
    assert desk.controller.world == start


def test_a_confident_irreversible_command_runs(open_desk):
    desk = open_desk(Setup(threshold=0.95))
    desk.type("slice the tomato")
    assert (desk.last.rule, "tomato/1" in desk.controller.world.items) == ("clear", True)


def test_a_doubtful_command_waits_and_runs_on_yes(open_desk, qtbot):
    desk = doubtful(open_desk)
    card = desk.window.card
    assert (
        card.isVisible(),
        card.confirm.text() == "Throw away the tomato",
        "Waiting" in desk.window.banner.text(),
    ) == (True, True, True)
    assert (card.confirm.isEnabled(), card.confirm.isDefault(), card.confirm.hasFocus()) == (
        False,
        False,
        False,
    )
    qtbot.waitUntil(card.confirm.isEnabled)
    qtbot.mouseClick(card.confirm, Qt.MouseButton.LeftButton)
    desk.until("ready")
    assert desk.controller.world["tomato"].place == "garbage_can"


@pytest.mark.parametrize("answer", ["no", None])
def test_it_does_not_run_on_no_or_a_time_out(open_desk, answer):
    desk = doubtful(open_desk)
    if answer:
        desk.type(answer)
    desk.skipped = 31
    desk.until("ready")
    assert (desk.last.decision, desk.controller.world, desk.window.card.isVisible()) == (
        "cancel",
        desk.controller.scene.world,
        False,
    )


def test_a_key_that_was_already_down_does_not_confirm(open_desk):
    desk = doubtful(open_desk)
    desk.window.line.setText("yes")
    QApplication.sendEvent(
        desk.window.line,
        QKeyEvent(
            QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, autorep=True
        ),
    )
    assert desk.controller.state == "waiting"


@pytest.mark.parametrize("view", ["map", "3D"])
def test_escape_halts_a_moving_robot(open_desk, qtbot, graphics, view):
    desk = open_desk(view=view, speed=1)
    qtbot.waitUntil(
        lambda: desk.window.isActiveWindow() and bool(desk.window.view.view_3d) == (view == "3D"),
        timeout=30_000,
    )
    desk.type("put the tomato in the fridge", "moving")
    qtbot.wait(400)
    qtbot.keyClick(desk.window.line, Qt.Key.Key_Escape)
    halted = desk.controller.world
    qtbot.wait(300)
    assert (desk.controller.state, desk.controller.world, halted["tomato"].place == "counter") == (
        "stopped",
        halted,
        True,
    )
    assert halted.robot != desk.controller.scene.world.robot
    desk.window.reset.click()
    assert desk.controller.state == "ready"


def test_a_picture_that_is_slow_to_render_keeps_no_stop_waiting(open_desk, qtbot, graphics):
    desk = open_desk(view="3D", speed=0.5)
    qtbot.waitUntil(lambda: desk.window.view.view_3d is not None, timeout=30_000)
    view = desk.window.view.view_3d
    view.settle(still=False)
    before, painter = view.grab().toImage(), view.frames.renderer._painter
    desk.type("put the tomato in the fridge", "moving")
    render, stuck, stopped, released = painter.paint, Event(), Event(), []

    def slowly(*size):
        stuck.set()
        released.append(stopped.wait(10))
        return render(*size)

    painter.paint = slowly
    qtbot.waitUntil(stuck.is_set)
    qtbot.wait(500)
    desk.window.stop.click()
    assert desk.controller.state == "stopped"
    stopped.set()
    view.settle(still=False)
    assert view.grab().toImage() != before
    assert set(released) == {True}


def test_a_command_typed_while_the_model_loads_is_carried_out_once_it_has(open_desk):
    desk = open_desk(wait=False)
    desk.window.line.entered.emit("pick up the egg")
    assert "pick up the egg" in desk.window.banner.aside
    desk.until("ready")
    assert (desk.last.decision, desk.controller.world.held.kind) == ("execute", "egg")
    assert "egg" not in desk.window.banner.aside


@pytest.mark.parametrize(
    ("later", "threshold"), [("yes", 1), ("no", 0), ("cancel", 0), ("undo", 0), ("wait", 0)]
)
def test_words_after_an_early_command_may_retract_it_and_never_confirm_it(
    open_desk, later, threshold
):
    desk = open_desk(Setup(threshold=threshold), wait=False)
    for text in ("slice the tomato", later):
        desk.window.line.entered.emit(text)
    desk.until("ready", "waiting", "paused", "stopped")
    assert "execute" not in [event.decision for event in desk.events if event.type == "decided"]


def test_an_early_command_is_not_carried_into_another_scene(open_desk):
    desk = open_desk(wait=False)
    desk.window.line.entered.emit("pick up the egg")
    desk.controller.set_scene(desk.controller.scene)
    desk.until("ready")
    assert "decided" not in [event.type for event in desk.events]


def test_a_stop_while_the_model_loads_stays_latched_and_nothing_runs(open_desk, qtbot):
    desk = open_desk(wait=False)
    desk.window.line.entered.emit("pick up the egg")
    desk.window.stop.click()
    desk.window.line.entered.emit("reset")
    qtbot.waitUntil(lambda: desk.controller.session is not None, timeout=30_000)
    assert (desk.controller.state, desk.window.line.text()) == ("stopped", "reset")
    assert "execute" not in [event.decision for event in desk.events if event.type == "decided"]


@pytest.mark.parametrize("view", ["map", "3D"])
def test_clicking_a_thing_answers_which_one(open_desk, qtbot, graphics, view):
    desk = open_desk(view=view)
    world_view = desk.window.view
    qtbot.waitUntil(lambda: bool(world_view.view_3d) == (view == "3D"), timeout=30_000)
    desk.type("pick up the apple", "waiting")
    world_view.grab()
    qtbot.mouseClick(
        world_view.currentWidget(),
        Qt.MouseButton.LeftButton,
        pos=world_view.where("apple#2").toPoint(),
    )
    desk.until("ready")
    assert desk.controller.world.held.color == "green"


def test_selection_is_by_click(open_desk, qtbot):
    readings = [("(slice tomato)", 0.5), ("(slice potato)", 0.4)]
    desk = open_desk(Setup(own_parser=SimpleNamespace(parse=lambda *_: readings)))
    desk.controller.change_policy(mode="selection")
    desk.type("slice that", "waiting")
    options = desk.last.options
    qtbot.waitUntil(desk.window.card.options.isEnabled)
    desk.window.card.options.findChildren(QAbstractButton)[1].click()
    desk.until("ready")
    assert ("the potato" in options[1], desk.last.program) == (True, "(slice potato)")


def test_without_opengl_the_map_takes_over(open_desk, qtbot, monkeypatch):
    def broken():
        raise GraphicsError("OpenGL doesn't work here")

    monkeypatch.setattr("console.window.world.world_view.find_backend", broken)
    desk = open_desk(view="3D")
    qtbot.waitUntil(lambda: "OpenGL" in desk.window.notice.text())
    desk.type("pick up the egg")
    assert (desk.window.view.currentWidget(), desk.controller.world.held.id) == (
        desk.window.view.map,
        "egg",
    )


def test_a_change_of_threshold_is_logged_and_has_no_guarantee(open_desk):
    desk = open_desk()
    desk.window.threshold.number.setValue(0.5)
    assert (desk.events[-1].policy.threshold, "no guarantee" in desk.window.guarantee.text()) == (
        0.5,
        True,
    )
    desk.controller.change_policy(mode="accept")
    assert desk.window.warning.isVisible()


def test_another_scene_history_and_markup(open_desk, qtbot):
    desk = open_desk()
    desk.controller.set_scene(load_scene("lab"))
    desk.type("<b>wash</b> it")
    [shown] = [label for label in desk.window.findChildren(QLabel) if "<b>wash" in label.text()]
    qtbot.keyClick(desk.window.line, Qt.Key.Key_Up)
    assert (shown.textFormat(), desk.window.line.text(), desk.controller.world.room.name) == (
        Qt.TextFormat.PlainText,
        "<b>wash</b> it",
        "Lab",
    )


@pytest.mark.parametrize("state", ["loading", "thinking", "waiting", "moving", "stopped"])
def test_closing_in_any_state_leaves_a_whole_log(open_desk, state):
    desk = open_desk(wait=state != "loading", speed=0.5)
    lines = {
        "thinking": "pick up the egg",
        "waiting": "wash the phone",
        "moving": "pick up the egg",
        "stopped": "stop",
    }
    if state in lines:
        desk.type(lines[state], state)
    desk.window.close()
    with closing(LogReader(desk.controller.log.path)) as log:
        assert verify(log).problem is None
        assert [record.type for record in log.records()][-1:] == (
            [] if state == "loading" else ["ended"]
        )


def test_every_control_has_a_name_and_a_keyboard_route(open_desk):
    desk = open_desk()
    desk.type("slice the apple")
    review = ReviewWindow(desk.controller.log.path, desk.window.preferences, desk.window)
    kinds = (QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox)
    controls = [
        w
        for w in desk.window.findChildren(QWidget)
        if isinstance(w, kinds)
        and not isinstance(w, QScrollBar)
        and w.metaObject().className()
        not in ("QToolButton", "QMenuBarExtension", "QTableCornerButton", "QLineEditIconButton")
    ]
    review.close()
    assert len(controls) > 25
    assert [
        w
        for w in controls
        if not w.accessibleName() or not w.focusPolicy() & Qt.FocusPolicy.TabFocus
    ] == []


def test_settings_persist():
    Preferences(theme="dark", history=["wash the mug"]).save()
    assert (load_preferences().theme, load_preferences().history) == ("dark", ["wash the mug"])


def test_a_scene_with_a_name_that_halts_opens_with_a_notice(open_desk, tmp_path):
    lab = (assets.ROOT / "scenes" / "lab.toml").read_text("utf-8")
    path = tmp_path / "lab.toml"
    path.write_text(f"{lab}\n[kinds.door_stop]\n", "utf-8")
    assert "“door stop” can't be said" in open_desk(Setup(scene=str(path))).window.notice.text()
