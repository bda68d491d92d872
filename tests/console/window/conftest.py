import threading
import time

import pytest
from PySide6.QtCore import Qt

from console.configuration import Setup
from console.window.controller import Controller
from console.window.operator.main_window import MainWindow
from console.window.operator.menus import build_menus
from console.window.preferences import Preferences
from console.window.widgets import theme


class Desk:
    """The real window with the shipped model, and a clock that can be pushed on."""

    def __init__(self, qtbot, log, setup, *, keeps_lessons=False, **preferences):
        self.qtbot, self.skipped, self.events = qtbot, 0.0, []
        self.controller = Controller(
            setup, log, lambda: time.monotonic() + self.skipped, keeps_lessons=keeps_lessons
        )
        self.controller.event_happened.connect(self.events.append)
        self.window = MainWindow(
            self.controller, Preferences(**{"view": "map", "speed": 8, "muted": True} | preferences)
        )
        build_menus(self.window)
        self.window.start()
        self.window.show()
        self.window.activateWindow()

    @property
    def last(self):
        return [event for event in self.events if event.type == "decided"][-1]

    def until(self, *states):
        self.qtbot.waitUntil(lambda: self.controller.state in states, timeout=60_000)

    def type(self, text, *until):
        self.qtbot.keyClicks(self.window.line, text)
        self.qtbot.keyClick(self.window.line, Qt.Key.Key_Return)
        self.until(*(until or ("ready", "waiting", "stopped")))


@pytest.fixture
def open_desk(qtbot, tmp_path, parser):
    desks, threads = [], set(threading.enumerate())

    def open_(setup=None, *, wait=True, **preferences):
        theme.apply("light")
        setup = setup or Setup()
        if setup.model == Setup().model and setup.own_parser is None:
            vars(setup)["parser"] = parser  # loaded once for all the tests
        desks.append(Desk(qtbot, tmp_path / "log.sqlite", setup, **preferences))
        if wait:
            desks[-1].until("ready")
        return desks[-1]

    yield open_
    for desk in desks:
        desk.window.close()
        desk.window.deleteLater()
    assert {thread for thread in threading.enumerate() if not thread.daemon} <= threads, (
        "a thread outlived its window"
    )
