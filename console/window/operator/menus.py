"""The console's menus."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from console.demo.script import write_demo
from console.gate.policy import Mode
from console.window.operator.main_window import MainWindow
from console.window.widgets.builders import action
from console.window.widgets.dialogs import ask_path, ask_where_to_save, message
from console.window.widgets.menus import choices, view_menu
from robot_sim.files import InputError
from robot_sim.world.naming import capitalised
from robot_sim.world.scene import shipped_scenes
from robot_sim.world.scene_loader import load_scene

_MODES = {
    Mode.CHOSEN: "Read back, and run on a yes",
    Mode.REPARSED: "Read back, and parse the readback again",
    Mode.SELECTION: "Offer a list of readings",
    Mode.TUNED: "Refuse what is doubtful",
    Mode.ACCEPT: "Never ask (demonstrations only)",
}
_WITHOUT_LESSONS = (
    " A demo starts without what the robot had learnt before, so teach that in its first steps."
)


def build_menus(window: MainWindow) -> None:
    bar = window.menuBar()
    file = bar.addMenu("&File")
    action(file, "&Review this log", lambda: open_log(window, window.controller.log.path), "Ctrl+R")
    action(file, "&Open a log…", lambda: _choose_log(window), "Ctrl+O")
    action(file, "&Save as a demo…", lambda: _choose_demo_file(window), "Ctrl+S")
    action(file, "&End the session and show its digest", lambda: _end(window))
    action(file, "&Quit", window.close, "Ctrl+Q")
    _scene_menu(bar.addMenu("&Scene"), window)
    examples = bar.addMenu("&Examples")
    examples.aboutToShow.connect(lambda: _fill_examples(examples, window))
    _gate_menu(bar.addMenu("&Gate"), window)
    window.voice_bar.fill_menu(bar.addMenu("V&oice"))
    view = bar.addMenu("&View")
    _panel_switches(view, window)
    view_menu(view, window.view, window.preferences)


def open_log(window: MainWindow, path: Path) -> None:
    from console.window.review.review_window import ReviewWindow  # noqa: PLC0415 - keeps the start quick

    try:
        review = ReviewWindow(path, window.preferences, window)
    except InputError as error:
        window.notify(str(error))
        return
    review.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    review.show()


def save_demo(window: MainWindow, path: Path) -> None:
    try:
        demo = window.recorder.demo(capitalised(path.stem), window.controller.scene.name)
        write_demo(demo, path)
    except InputError as error:
        window.notify(str(error))
    else:
        lessons = _WITHOUT_LESSONS * window.recorder.had_lessons
        window.notify(
            f"Saved {path}. Put your own captions in it, and play it with “didyoumean demo FILE”.{lessons}"
        )


def _choose_demo_file(window: MainWindow) -> None:
    ask_where_to_save(window, "Save as a demo", partial(save_demo, window), "toml").setNameFilter(
        "*.toml"
    )


def _panel_switches(menu: QMenu, window: MainWindow) -> None:
    def show_stage(shown: bool) -> None:
        window.show_stage(shown=shown)
        if not window.arrangement.has_caption:  # a demo leaves the operator's choice alone
            window.preferences.stage = shown

    def toggle_lessons() -> None:
        window.taught.lessons_wanted = not window.taught.lessons_wanted
        window.refresh()

    _panel_switch(menu, "S&tage", "F7", window.strip, show_stage)
    lessons = action(menu, "What has been lear&nt", toggle_lessons, "F9")
    lessons.setCheckable(True)
    lessons.setChecked(True)
    menu.addSeparator()


def _panel_switch(
    menu: QMenu, text: str, keys: str, panel: QWidget, show: Callable[[bool], None]
) -> None:
    entry = action(menu, text, lambda: show(panel.isHidden()), keys)
    entry.setCheckable(True)
    menu.aboutToShow.connect(lambda: entry.setChecked(not panel.isHidden()))


def _choose_log(window: MainWindow) -> None:
    ask_path(
        window, "Open a log", partial(open_log, window), str(window.controller.log.path.parent)
    )


def _end(window: MainWindow) -> None:
    window.controller.close()
    log = window.controller.log
    text = (
        "Keep this digest apart from the log. With it, “didyoumean verify LOG --head DIGEST” "
        f"shows a cut tail or a rewrite.\n\n{log.path}\n\n{log.head}"
    )
    message(window, "The session has ended", text).exec()
    window.close()


def _scene_menu(menu: QMenu, window: MainWindow) -> None:
    def choose(name: str) -> None:
        try:
            window.controller.set_scene(scene := load_scene(name))
            if window.controller.scene is scene:
                window.preferences.scene = name
        except InputError as error:
            window.notify(str(error))

    def browse() -> None:
        ask_path(window, "Open a scene", lambda path: choose(str(path))).setNameFilter("*.toml")

    for name in shipped_scenes():
        action(menu, name.replace("_", " ").capitalize(), partial(choose, name))
    menu.addSeparator()
    action(menu, "&Open a scene file…", browse)
    action(
        menu,
        "&Start this scene afresh",
        lambda: window.controller.set_scene(window.controller.scene),
        "Ctrl+N",
    )


def _fill_examples(menu: QMenu, window: MainWindow) -> None:
    menu.clear()
    for text in (*window.controller.scene.examples, "What are you holding?"):
        action(menu, text.replace("&", "&&"), partial(window.press, text))


def _gate_menu(menu: QMenu, window: MainWindow) -> None:
    controller, preferences = window.controller, window.preferences

    def change(name: str, value: object) -> None:
        controller.change_policy(**{name: value})
        if value is not Mode.ACCEPT:  # the gate is never off at the next start
            setattr(preferences, name, value)

    choices(
        menu,
        {mode: f"{mode.capitalize()}: {text}" for mode, text in _MODES.items()},
        lambda: controller.policy.mode,
        partial(change, "mode"),
    )
    menu.addSeparator()
    wordings = {"grammar": "Readback by grammar", "neural": "Neural readback, checked"}
    choices(menu, wordings, lambda: controller.policy.paraphrase, partial(change, "paraphrase"))
    menu.addSeparator()
    threshold = window.threshold_row
    _panel_switch(menu, "T&hreshold and guarantee", "F8", threshold, threshold.setVisible)
    action(menu, "Use the &certified threshold", lambda: window.set_threshold(None))
