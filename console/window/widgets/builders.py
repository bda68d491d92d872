"""Small builders that keep two habits: text stays text, and every control has a name."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

_Widget = TypeVar("_Widget", bound=QWidget)
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None  # None is a stretch


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    if wrap:  # one long word must not widen the window
        policy = widget.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        widget.setSizePolicy(policy)
    return widget


def named(widget: _Widget, name: str, **properties: object) -> _Widget:
    """With its accessible name, and any other of its Qt properties."""
    widget.setAccessibleName(name)
    for key, value in properties.items():
        widget.setProperty(key, value)
    return widget


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def button(text: str, act: Callable[[], object], role: str = "", name: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setAccessibleName(name or text.replace("&", ""))
    widget.setProperty("role", role)
    widget.clicked.connect(lambda: act())  # noqa: PLW0108 - drops Qt's `checked` argument
    return widget


def action(menu: QMenu, text: str, act: Callable[[], object], keys: str = "") -> QAction:
    entry = menu.addAction(text)
    entry.setShortcut(QKeySequence(keys))
    entry.setAutoRepeat(False)
    entry.triggered.connect(lambda: act())  # noqa: PLW0108 - drops Qt's `checked` argument
    return entry


def row(*parts: Part) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts)


def column(*parts: Part) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts)


def boxed(layout: QLayout, role: str = "", margin: int = 0) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


def clear(layout: QLayout, keep: int = 0) -> None:
    """Removes the first widgets, until `keep` are left."""
    while layout.count() > keep and (item := layout.takeAt(0)):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def message(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    box = QMessageBox(
        QMessageBox.Icon.Information, title, "", QMessageBox.StandardButton.Ok, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(
        Qt.TextInteractionFlag.TextSelectableByMouse
        | Qt.TextInteractionFlag.TextSelectableByKeyboard
    )
    box.setText(text)
    return box


def ask_path(
    parent: QWidget, title: str, then: Callable[[Path], object], start: str = ""
) -> QFileDialog:
    """Not modal, so that the stop button stays in reach."""
    dialog = QFileDialog(parent, title, start)
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.show()
    return dialog


def _filled(layout: QBoxLayout, parts: tuple[Part, ...]) -> QBoxLayout:
    layout.setSpacing(8)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        thing, stretch = part if isinstance(part, tuple) else (part, 0)
        if thing is None:
            layout.addStretch(1)
        elif isinstance(thing, QLayout):
            layout.addLayout(thing, stretch)
        else:
            layout.addWidget(thing, stretch)
    return layout
