"""Builders of widgets. Their text is never read as HTML, and each control has an accessible name."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

_Margins = tuple[int, int, int, int]  # left, top, right, bottom
_Widget = TypeVar("_Widget", bound=QWidget)
LayoutItem = QWidget | QLayout | tuple[QWidget | QLayout, int] | None  # None is a stretch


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


def set_text(widget: QLabel, text: str, role: str | None = None) -> None:
    """A label with no text is hidden."""
    widget.setText(text)
    widget.setVisible(bool(text))
    if role is not None:
        set_role(widget, role)


def progress_bar(name: str) -> QProgressBar:
    return named(QProgressBar(textVisible=False), name)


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


def row(*items: LayoutItem, spacing: int = 8) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, (0, 0, 0, 0))


def column(*items: LayoutItem, spacing: int = 8, margins: _Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def boxed(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def clear(layout: QLayout, keep: int = 0) -> None:
    """Removes the first widgets, until `keep` are left."""
    while layout.count() > keep and (item := layout.takeAt(0)):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _filled(
    layout: QBoxLayout, items: tuple[LayoutItem, ...], spacing: int, margins: _Margins
) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for item in items:
        thing, stretch = item if isinstance(item, tuple) else (item, 0)
        if thing is None:
            layout.addStretch(1)
        elif isinstance(thing, QLayout):
            layout.addLayout(thing, stretch)
        else:
            layout.addWidget(thing, stretch)
    return layout
