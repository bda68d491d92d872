"""Menu entries that follow a setting, and the View menu that the windows share."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from console.window.preferences import Preferences
from console.window.widgets import theme
from console.window.widgets.builders import action

_SPEEDS = {speed: f"{speed:g}\N{MULTIPLICATION SIGN}" for speed in (0.5, 1.0, 2.0, 4.0)}
_THEMES = {name: f"{name.capitalize()} theme" for name in theme.CHOICES}


class RoomView(Protocol):
    def choose(self) -> None: ...
    def restyle(self) -> None: ...
    def reset_camera(self) -> None: ...
    def window(self) -> QWidget: ...


def choices(
    menu: QMenu,
    options: Mapping[Any, str],
    current: Callable[[], object],
    choose: Callable[[Any], object],
) -> None:
    group = QActionGroup(menu)
    for value, text in options.items():
        entry = action(menu, text, partial(choose, value))
        entry.setCheckable(True)
        group.addAction(entry)
        entry.setChecked(value == current())
        menu.aboutToShow.connect(
            lambda entry=entry, value=value: entry.setChecked(value == current())
        )


def switch(
    menu: QMenu, text: str, preferences: Preferences, name: str, then: Callable[[], object]
) -> QAction:
    entry = action(menu, text, lambda: _prefer(preferences, name, then, entry.isChecked()))
    entry.setCheckable(True)
    entry.setChecked(getattr(preferences, name))
    return entry


def preference_choices(
    menu: QMenu,
    options: Mapping[Any, str],
    preferences: Preferences,
    name: str,
    then: Callable[[], object] = lambda: None,
) -> None:
    choices(
        menu,
        options,
        partial(getattr, preferences, name),
        partial(_prefer, preferences, name, then),
    )


def _prefer(preferences: Preferences, name: str, then: Callable[[], object], value: object) -> None:
    setattr(preferences, name, value)
    then()


def view_menu(menu: QMenu, view: RoomView, preferences: Preferences) -> None:
    def restyle() -> None:
        theme.apply(preferences.theme, large=preferences.large_type)
        view.restyle()

    preference_choices(menu, {"3D": "&3D", "map": "&Map"}, preferences, "view", view.choose)
    switch(menu, "Camera &follows the robot", preferences, "follow", view.restyle)
    action(menu, "&Reset the camera", view.reset_camera, "Ctrl+0")
    switch(menu, "Label &everything", preferences, "all_labels", view.restyle).setShortcut("Ctrl+L")
    preference_choices(menu.addMenu("&Speed"), _SPEEDS, preferences, "speed", view.restyle)
    menu.addSeparator()
    preference_choices(menu, _THEMES, preferences, "theme", restyle)
    switch(menu, "&Large type", preferences, "large_type", restyle)
    action(
        menu,
        "F&ull screen",
        lambda: view.window().setWindowState(
            view.window().windowState() ^ Qt.WindowState.WindowFullScreen
        ),
        "F11",
    )
