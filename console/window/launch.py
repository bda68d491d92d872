"""Opens the windows."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from console.configuration import Setup
from console.faults import report_fault
from console.printable import printable
from console.session import signals
from console.window.display import checking_display
from console.window.own_threshold import starting_threshold
from console.window.preferences import Preferences, load_preferences
from robot_sim.files import InputError
from robot_sim.world.scene_loader import load_scene

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication, QMainWindow

    from console.annotation.labelling import Annotation
    from console.demo.script import Demo
    from console.study.sitting import Sitting
    from console.window.operator.main_window import MainWindow

# Qt is imported late, since a library that it needs may be missing.


def open_console(setup: Setup, log: Path, *, scene_given: bool) -> int:
    app, window = _console(setup, log, keeps_lessons=True)
    preferences = window.preferences
    if not scene_given and preferences.scene:
        with suppress(InputError):  # the file may have gone since
            window.controller.set_scene(load_scene(preferences.scene))
    if setup.policy_file is None:
        threshold = starting_threshold(setup, preferences)
        window.controller.change_policy(
            threshold=threshold, mode=preferences.mode, paraphrase=preferences.paraphrase
        )
    window.start()
    window.tell_of_default()
    status = _run_console(app, window)
    preferences.size = (window.width(), window.height())
    preferences.save()
    _warn(f"Logged to {log}; its head is now {window.controller.log.head}")
    return status


def open_demo(demo: "Demo", setup: Setup, log: Path) -> int:
    app, window = _console(setup, log, keeps_lessons=False)
    from console.window.operator.tour import Tour

    window.preferences.any_speech_pauses = False  # a presenter talks while the robot moves
    Tour(demo, window)
    window.start()
    return _run_console(app, window)


def open_review(
    logs: Path | Sequence[Path], threshold: float | None, policy: Path | None = None
) -> int:
    with checking_display():
        from console.window.review.review_window import ReviewWindow

    app, preferences = _application()
    window = ReviewWindow(logs, preferences)
    if threshold is not None:
        window.page.what_if.try_threshold(threshold)
    if policy:
        window.fixing.try_policy(policy, threshold)
    return _run(app, window)


def open_annotation(annotation: "Annotation") -> int:
    with checking_display():
        from console.window.annotation.annotation_window import AnnotationWindow

    app, _ = _application()
    return _run(app, AnnotationWindow(annotation))


def open_study(sitting: "Sitting") -> int:
    with checking_display():
        from console.window.study.participant_window import ParticipantWindow

    app, _ = _application()
    return _run(app, ParticipantWindow(sitting))


def _application() -> tuple["QApplication", Preferences]:
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from console.window.widgets import theme
    from console.window.world import icons

    app, preferences = QApplication(["didyoumean"]), load_preferences()
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(icons.pixmap("robot", theme.LIGHT.accent, 64)))
    theme.apply(preferences.theme, large=preferences.large_type)
    return app, preferences


def _console(
    setup: Setup, log: Path, *, keeps_lessons: bool
) -> tuple["QApplication", "MainWindow"]:
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # torch would take the core that the window needs
    with checking_display():
        from console.window.controller import Controller
        from console.window.operator.main_window import MainWindow
        from console.window.operator.menus import build_menus

    app, preferences = _application()
    window = MainWindow(Controller(setup, log, keeps_lessons=keeps_lessons), preferences)
    build_menus(window)
    return app, window


def _warn(text: str) -> None:
    print(printable(text), file=sys.stderr)  # noqa: T201 - for the terminal that opened the window


def _run_console(app: "QApplication", window: "MainWindow") -> int:
    controller = window.controller
    status = _run(app, window, controller.end_session, controller.halt_for)
    controller.close()
    if controller.last_stop:
        _warn(controller.last_stop.readback)
    return status


def _run(
    app: "QApplication",
    window: "QMainWindow",
    on_end: Callable[[str], object] = lambda _why: None,
    on_fault: Callable[[BaseException], object] = lambda error: _warn(report_fault(error)),
) -> int:
    """`on_end` is told why the program ends, before a signal closes any window."""
    from PySide6.QtCore import QTimer

    def leave(name: str) -> None:
        on_end(f"the program got {name}")
        app.closeAllWindows()

    # Qt hands an exception in a slot to this hook, and goes on.
    sys.excepthook = lambda _type, error, _trace: QTimer.singleShot(0, app, lambda: on_fault(error))
    pulse = QTimer(interval=100)  # Python sees a signal only while it runs
    pulse.timeout.connect(lambda: None)
    pulse.start()
    with signals.catching(lambda number: QTimer.singleShot(0, lambda: leave(number.name))):
        try:
            window.show()
            return app.exec()
        finally:
            sys.excepthook = sys.__excepthook__
            on_end("the session ended")
