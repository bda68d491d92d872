"""Light and dark colours, and the style sheet made from them."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

import assets

CHOICES = ("system", "light", "dark")


@dataclass(frozen=True)
class Theme:
    window: str
    panel: str
    text: str
    quiet: str
    line: str
    accent: str
    good: str
    warn: str
    bad: str
    warn_fill: str
    floor: str
    furniture: str


LIGHT = Theme(
    "#eef1f5",
    "#ffffff",
    "#1b212a",
    "#56606e",
    "#c9d0da",
    "#1f5fc4",
    "#1b7a3d",
    "#9a5b00",
    "#b3261e",
    "#fff5df",
    "#f7f3ea",
    "#ffffff",
)
DARK = Theme(
    "#14181e",
    "#1f252e",
    "#e9edf2",
    "#a3adbb",
    "#414b59",
    "#7fb0ff",
    "#6fd08f",
    "#f2b84b",
    "#ff8a80",
    "#352c17",
    "#232932",
    "#39424f",
)
_current = [LIGHT]


def current() -> Theme:
    return _current[0]


def apply(choice: str, *, large: bool = False) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = QGuiApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
    theme = _current[0] = (
        DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    )
    palette, role = QPalette(QColor(theme.panel), QColor(theme.window)), QPalette.ColorRole
    roles = {
        theme.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.panel: (role.Base, role.HighlightedText, role.ToolTipBase),
        theme.accent: (role.Highlight, role.Link, role.Accent),
        theme.quiet: (role.PlaceholderText,),
        theme.window: (role.AlternateBase,),
    }
    for color, group in roles.items():
        for each in group:
            palette.setColor(each, QColor(color))
    app.setPalette(palette)
    size = 19 if large else 15
    sizes = {"base": size, "small": size - 2, "big": size + 4, "huge": size + 7}
    app.setStyleSheet(
        Template((assets.ROOT / "style.qss").read_text("utf-8")).substitute(asdict(theme), **sizes)
    )
