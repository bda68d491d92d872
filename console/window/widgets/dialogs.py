"""Dialogs that show a message, or ask for a file or a folder."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget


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


def ask_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    ask_path(parent, title, then).setFileMode(QFileDialog.FileMode.Directory)


def ask_where_to_save(
    parent: QWidget, title: str, then: Callable[[Path], object], suffix: str
) -> QFileDialog:
    dialog = ask_path(parent, title, then)
    dialog.setFileMode(QFileDialog.FileMode.AnyFile)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    return dialog
